package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.logistic;

import java.util.stream.IntStream;

/**
 * Corrects for model misspecification. Selecting the most probable nodes favours those whose
 * probability the model overestimates, especially in a dense subgraph that is only partly
 * associated. So each node's probability given the rest of the network, before its own evidence, is
 * multiplied by 1 − 0.25 K² / (K² + 50²), where K is the expected number of associated nodes. For
 * small K, the prior and the discreteness of the selection are already conservative enough.
 */
public final class ProbabilityShrinkage {

  /**
   * The limit of the shrinkage for large K. It affects the reported probabilities, and was chosen
   * on simulations like those of docs/node-labels.md.
   */
  private static final double MAX_SHRINKAGE = 0.25;

  /** The expected number of associated nodes at which the shrinkage is half of its maximum. */
  private static final double HALF_SHRINKAGE_COUNT = 50;

  private ProbabilityShrinkage() {}

  /** Known labels, whose evidence is infinite, are neither counted nor changed. */
  public static double[] apply(double[] probabilities, double[] evidence) {
    double expectedAssociatedCount =
        IntStream.range(0, evidence.length)
            .filter(node -> Double.isFinite(evidence[node]))
            .mapToDouble(node -> probabilities[node])
            .sum();
    double shrinkageFactor =
        1 - MAX_SHRINKAGE / (1 + Math.pow(HALF_SHRINKAGE_COUNT / expectedAssociatedCount, 2));
    double[] shrunkProbabilities = probabilities.clone();
    for (int node = 0; node < shrunkProbabilities.length; node++) {
      if (Double.isFinite(evidence[node])) {
        double priorProbability =
            shrinkageFactor * logistic(logit(probabilities[node]) - evidence[node]);
        shrunkProbabilities[node] =
            Math.min(shrunkProbabilities[node], logistic(logit(priorProbability) + evidence[node]));
      }
    }
    return shrunkProbabilities;
  }

  private static double logit(double probability) {
    return Math.log(probability / (1 - probability));
  }
}
