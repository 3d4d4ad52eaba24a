package org.jhergm.bayes.move;

import org.jhergm.simulate.SamplingContext;

/**
 * Applies the coefficient moves and the single-node moves in a random order, and repeats the
 * cheaper group until both take about the same work. Either group can limit mixing, and which is
 * more expensive depends on the blocks. Each group leaves the posterior invariant, and so does
 * their composition, because the repeat counts are constant after warm-up.
 */
public final class Balanced implements Move {
  private static final int MOST_REPEATS = 6;
  private static final double MEMORY = 20;

  private final SamplingContext simulation;
  private final Group coefficients;
  private final Group nodes;

  private static final class Group {
    final Move move;
    double work = 1;

    Group(Move move) {
      this.move = move;
    }
  }

  public Balanced(Move onCoefficients, Move onNodes, SamplingContext simulation) {
    this.simulation = simulation;
    coefficients = new Group(onCoefficients);
    nodes = new Group(onNodes);
  }

  @Override
  public void apply(boolean tuning) {
    boolean nodesFirst = simulation.getRandom().nextInt(2) == 0;
    repeat(nodesFirst ? nodes : coefficients, tuning);
    repeat(nodesFirst ? coefficients : nodes, tuning);
  }

  private void repeat(Group group, boolean tuning) {
    double otherWork = (group == nodes ? coefficients : nodes).work;
    int repeats = (int) Math.max(1, Math.min(otherWork / group.work, MOST_REPEATS));
    double before = simulation.getWork();
    for (int repeat = 0; repeat < repeats; repeat++) {
      group.move.apply(tuning);
    }
    if (tuning) {
      group.work += ((simulation.getWork() - before) / repeats - group.work) / MEMORY;
    }
  }
}
