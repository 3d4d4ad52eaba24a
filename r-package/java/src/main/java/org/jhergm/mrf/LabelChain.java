package org.jhergm.mrf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;

/** One Markov chain on the labels and the free coefficients. */
final class LabelChain {

  /** A segment is thinned to at most this many draws. Affects only efficiency. */
  private static final int MAX_DRAWS = 1000;

  // A cluster move costs several sweeps, so the interval between two grows with the sweep cost, up
  // to a maximum. Affects only efficiency.
  private static final int SWEEP_COST_PER_SKIPPED_CLUSTER_MOVE = 5000;
  private static final int MAX_CLUSTER_MOVE_INTERVAL = 20;

  private final FreeCoefficients freeCoefficients;
  private final double[] evidence;
  private final Labels labels;
  private final LabelSampler sampler;
  private final CoefficientExchangeMove coefficientMove;
  private double[] freeValues;

  /**
   * The output of consecutive iterations of one chain.
   *
   * @param probabilities each node's mean conditional probability of being associated
   * @param draws evenly thinned; each is h, τ0, τ1 and the number of associated nodes
   */
  record Segment(double[] probabilities, List<double[]> draws) {}

  LabelChain(
      FreeCoefficients freeCoefficients,
      double[] freeValues,
      double[] evidence,
      Labels initialLabels,
      RandomStream random) {
    this.freeCoefficients = freeCoefficients;
    this.freeValues = freeValues;
    this.evidence = evidence;
    labels = initialLabels.copy();
    sampler = new LabelSampler(labels.graph, random);
    coefficientMove = new CoefficientExchangeMove(freeCoefficients, labels, sampler, random);
  }

  Segment run(int iterationCount, Workers workers) {
    double[] probabilitySums = new double[evidence.length];
    List<double[]> draws = new ArrayList<>();
    int thinningInterval = 1 + (iterationCount - 1) / MAX_DRAWS;

    long clusterMoveInterval =
        Math.min(
            MAX_CLUSTER_MOVE_INTERVAL,
            1 + labels.graph.getSweepCost() / SWEEP_COST_PER_SKIPPED_CLUSTER_MOVE);
    MarkovRandomField field =
        MarkovRandomField.of(labels.graph, freeCoefficients.expandValues(freeValues), evidence);
    for (int iteration = 1; iteration <= iterationCount; iteration++) {
      workers.checkCancelled();
      if ((iteration - 1) % clusterMoveInterval == 0) {
        sampler.runClusterMove(field, labels);
      }
      sampler.runMetropolisedSweep(field, labels, probabilitySums);
      if (freeValues.length > 0) {
        freeValues = coefficientMove.apply(freeValues);
        field =
            MarkovRandomField.of(labels.graph, freeCoefficients.expandValues(freeValues), evidence);
      }
      if (iteration % thinningInterval == 0) {
        draws.add(new double[] {field.h(), field.tau0(), field.tau1(), labels.associatedCount});
      }
      workers.addCompletedSteps(1);
    }
    return new Segment(
        Arrays.stream(probabilitySums).map(sum -> sum / iterationCount).toArray(), draws);
  }
}
