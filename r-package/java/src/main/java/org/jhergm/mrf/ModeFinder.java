package org.jhergm.mrf;

import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;

/** Finds the most probable labels of a {@link MarkovRandomField}. */
public final class ModeFinder {
  /** The target for the number of restarts × the sweep cost. */
  private static final long RESTART_WORK_BUDGET = 2_000_000;

  /**
   * A flip's minimum increment, which exceeds the rounding error in {@link
   * Labels#associatedWeight}.
   */
  private static final double MIN_LOG_DENSITY_INCREMENT = 1e-9;

  // The bounds on the number of restarts. They can affect which local mode is found.
  private static final int MIN_RESTARTS = 32;
  private static final int MAX_RESTARTS = 2048;

  // The annealing schedule: the length of a cycle, and the restarts over which the coupling
  // doubles. They can affect which local mode is found.
  private static final int RESTARTS_PER_CYCLE = 16;
  private static final double RESTARTS_PER_DOUBLING = 3;

  private ModeFinder() {}

  /**
   * Exact if τ0 + τ1 ≥ 0. Otherwise the problem is NP-hard, and the result is the best local mode
   * found.
   */
  public static Labels findMode(MarkovRandomField field, int seed, Workers workers) {
    return field.getCoupling() >= 0
        ? MinimumCut.findMode(field, workers)
        : searchWithRestarts(field, new RandomStream(seed, -1), workers);
  }

  /**
   * Iterated conditional modes (Besag 1986), restarted from the states of a Markov chain. To escape
   * local modes, the chain is annealed cyclically: its coupling rises geometrically to the full
   * value in each cycle.
   */
  private static Labels searchWithRestarts(
      MarkovRandomField field, RandomStream random, Workers workers) {
    WeightedGraph graph = field.graph();
    LabelSampler sampler = new LabelSampler(graph, random);
    Labels state = Labels.of(graph, field.evidence());
    Labels best = findLocalMode(field, state);
    int restartCount =
        Math.clamp(RESTART_WORK_BUDGET / graph.getSweepCost(), MIN_RESTARTS, MAX_RESTARTS);
    for (int restart = 0; restart < restartCount; restart++) {
      workers.checkCancelled();
      int remainingInCycle = RESTARTS_PER_CYCLE - 1 - restart % RESTARTS_PER_CYCLE;
      double couplingFraction = Math.pow(2, -remainingInCycle / RESTARTS_PER_DOUBLING);
      sampler.runStep(
          new MarkovRandomField(
              graph,
              field.h(),
              couplingFraction * field.tau0(),
              couplingFraction * field.tau1(),
              field.evidence()),
          state);
      Labels localMode = findLocalMode(field, state);
      if (field.computeLogDensity(localMode) > field.computeLogDensity(best)) {
        best = localMode;
      }
    }
    return best;
  }

  private static Labels findLocalMode(MarkovRandomField field, Labels initialLabels) {
    Labels labels = initialLabels.copy();
    double minIncrement =
        MIN_LOG_DENSITY_INCREMENT * (1 - field.getCoupling() * field.graph().maxStrength);
    for (boolean hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (int node = 0; node < labels.associated.length; node++) {
        if (field.computeLogOdds(labels, node) * (labels.associated[node] ? -1 : 1)
            > minIncrement) {
          labels.flip(node);
          hasChanged = true;
        }
      }
    }
    return labels;
  }
}
