package org.jhergm.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jhergm.game.Dyads;
import org.jhergm.game.FormationProcess;
import org.jhergm.game.FormationProcess.Action;
import org.jhergm.game.FormationProcess.Event;
import org.jhergm.game.Game;
import org.jhergm.game.MeetingSampler;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.term.StatisticValues;

/**
 * Simulates the sequential formation game, starting from the request's network. {@code potential}
 * and the matrix of monitored {@code statistics} have a row for each of {@code recordedPeriods}.
 * {@code finalTies} holds the ties of the final network, and {@code events} the meetings, if they
 * are kept.
 *
 * @param recordedPeriods the periods after which the network is measured, in ascending order
 */
public record FormationTask(
    SimulationTask simulation, double betweenWeight, double[] recordedPeriods, boolean keepEvents)
    implements Task {
  private static final int PERIODS_PER_CANCELLATION_CHECK = 1024;

  @Override
  public Columns run(Workers workers) {
    long periodCount = (long) recordedPeriods[recordedPeriods.length - 1];
    Workers.requireHeap(keepEvents ? 100.0 * (double) periodCount : 0, periodCount + " events");
    workers.addExpectedSteps(periodCount);
    Game game = simulation.createGame();
    MeetingSampler meetingSampler =
        new MeetingSampler(game.getParameters().groupNodesByBlock(), betweenWeight);
    FormationProcess process =
        new FormationProcess(game, meetingSampler, new RandomStream(simulation.seed(), 0));
    DoubleStream.Builder potentials = DoubleStream.builder();
    List<double[]> statistics = new ArrayList<>();
    List<Event> events = new ArrayList<>();
    long period = 0;
    for (double recordedPeriod : recordedPeriods) {
      for (; period < (long) recordedPeriod; period++) {
        Event event = process.simulatePeriod();
        if (keepEvents) {
          events.add(event);
        }
        if (period % PERIODS_PER_CANCELLATION_CHECK == 0) {
          workers.checkCancelled();
          workers.addCompletedSteps(PERIODS_PER_CANCELLATION_CHECK);
        }
      }
      workers.checkCancelled();
      potentials.add(game.computePotential());
      statistics.add(
          StatisticValues.computeForNetwork(simulation.monitoredStatistics(), game.getNetwork()));
    }
    Dyads finalTies = Dyads.of(game.getNetwork());
    return new Columns()
        .put("potential", potentials.build().toArray())
        .putMatrix("statistics", statistics.toArray(double[][]::new))
        .put("finalTies", new Columns().put("from", finalTies.from()).put("to", finalTies.to()))
        .put("events", toEventColumns(events));
  }

  private static Columns toEventColumns(List<Event> events) {
    return new Columns()
        .put("from", events.stream().mapToInt(Event::from).toArray())
        .put("to", events.stream().mapToInt(Event::to).toArray())
        .put("surplus", events.stream().mapToDouble(Event::surplus).toArray())
        .put("shock", events.stream().mapToDouble(Event::shock).toArray())
        .putEnums("action", Action.class, events.stream().map(Event::getAction).toList());
  }
}
