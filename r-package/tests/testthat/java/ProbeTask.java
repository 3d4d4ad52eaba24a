package org.jhergm.bridge;

import java.util.List;
import org.jhergm.run.UserError;
import org.jhergm.run.Workers;
import org.jhergm.term.Statistic;

/** Returns its deserialised fields to R, or fails or loops as {@code action} specifies. */
public record ProbeTask(
    Action action, List<Double> numbers, List<NestedRecord> records, Statistic statistic)
    implements Task {
  public enum Action {
    ECHO,
    RETURN_EVERY_TYPE,
    THROW_USER_ERROR,
    THROW_INTERNAL_ERROR,
    EXHAUST_HEAP,
    LOOP_UNTIL_CANCELLED
  }

  public record NestedRecord(int[] ints, double[] doubles, String text) {}

  public ProbeTask {
    if (numbers != null && numbers.isEmpty()) {
      throw new UserError("empty", "`numbers` is empty.");
    }
  }

  @Override
  public Columns run(Workers workers) {
    workers.addExpectedSteps(4);
    workers.addCompletedSteps(1);
    workers.forEach(4, _ -> performAction(workers));
    Columns columns = new Columns().put("threads", workers.getThreadCount());
    if (action == Action.RETURN_EVERY_TYPE) {
      columns.put("types", createEveryType());
    }
    if (numbers != null) {
      columns.put("numbers", numbers.stream().mapToDouble(Double::doubleValue).toArray());
    }
    if (statistic != null) {
      columns.put(statistic.getClass().getSimpleName(), new int[0]);
    }
    for (NestedRecord nested : records == null ? List.<NestedRecord>of() : records) {
      columns.put(nested.text() + " ints", nested.ints());
      columns.put(nested.text() + " doubles", nested.doubles());
    }
    return columns;
  }

  private Columns createEveryType() {
    return new Columns()
        .put("flag", true)
        .put("count", 3)
        .put("number", 0.5)
        .putBytes("bytes", new byte[] {1, 2})
        .putStrings("strings", List.of("a", "b"))
        .putEnum("constant", action)
        .putEnums(
            "constants",
            Action.class,
            List.of(Action.EXHAUST_HEAP, Action.ECHO, Action.EXHAUST_HEAP))
        .putEnums("no_constants", Action.class, List.of())
        .putMatrix("matrix", new double[][] {{1, 2, 3}, {4, 5, 6}})
        .putMatrix("no_columns", new double[2][0]);
  }

  private void performAction(Workers workers) {
    switch (action) {
      case ECHO, RETURN_EVERY_TYPE -> {}
      case THROW_USER_ERROR -> throw new UserError("probe", "Invalid {stop('evaluated')}.");
      case THROW_INTERNAL_ERROR -> throw new IllegalStateException("simulated bug");
      case EXHAUST_HEAP -> new Columns().put("oversized", new double[Integer.MAX_VALUE]);
      case LOOP_UNTIL_CANCELLED -> {
        while (true) {
          workers.checkCancelled();
        }
      }
    }
  }
}
