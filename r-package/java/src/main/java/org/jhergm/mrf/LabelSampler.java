package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.logistic;

import org.jhergm.numeric.RandomStream;

/** Gibbs sweeps and cluster moves, each of which leaves a {@link MarkovRandomField} invariant. */
final class LabelSampler {

  /**
   * Interpolates between Gibbs sampling, at 0, and the Metropolised update, at 1. Affects only
   * efficiency.
   */
  private static final double METROPOLISATION_WEIGHT = 0.9;

  private final RandomStream random;
  private final SwendsenWangMove clusterMove;

  LabelSampler(WeightedGraph graph, RandomStream random) {
    this.random = random;
    clusterMove = new SwendsenWangMove(graph, random);
  }

  /** Runs a Gibbs sweep, a cluster move and another Gibbs sweep. */
  void runStep(MarkovRandomField field, Labels labels) {
    runGibbsSweep(field, labels);
    clusterMove.apply(field, labels);
    runGibbsSweep(field, labels);
  }

  void runClusterMove(MarkovRandomField field, Labels labels) {
    clusterMove.apply(field, labels);
  }

  private void runGibbsSweep(MarkovRandomField field, Labels labels) {
    for (int node = 0; node < labels.associated.length; node++) {
      if (random.nextBernoulliLogit(field.computeLogOdds(labels, node))
          != labels.associated[node]) {
        labels.flip(node);
      }
    }
  }

  /**
   * Runs a Metropolised Gibbs sweep, and adds each node's conditional probability p to {@code
   * probabilitySums}. The mean of p is a Rao-Blackwellised estimate of the marginal probability,
   * with less variance than the mean of the labels.
   *
   * <p>A label flips with probability q / M, where q is the conditional probability of the opposite
   * label. M is the same for both labels, so the update is reversible. Gibbs sampling has M = 1.
   * The minimum, M = max(p, 1 − p), mixes best (Liu 1996) but can be periodic, so this sweep uses
   * the slightly larger M = 1 − c + c max(p, 1 − p), where c is {@link #METROPOLISATION_WEIGHT}.
   */
  void runMetropolisedSweep(MarkovRandomField field, Labels labels, double[] probabilitySums) {
    for (int node = 0; node < probabilitySums.length; node++) {
      double probability = logistic(field.computeLogOdds(labels, node));
      probabilitySums[node] += probability;
      double oppositeProbability = Math.abs((labels.associated[node] ? 1 : 0) - probability);
      double divisor =
          1 - METROPOLISATION_WEIGHT / 2 + METROPOLISATION_WEIGHT * Math.abs(probability - 0.5);
      if (random.nextDouble() * divisor < oppositeProbability) {
        labels.flip(node);
      }
    }
  }
}
