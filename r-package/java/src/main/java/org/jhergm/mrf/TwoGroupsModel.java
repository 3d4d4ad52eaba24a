package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.Arrays;
import org.jhergm.run.Workers;

/**
 * Converts p-values to Bayes factors. The score u = Φ⁻¹(1 − p) is N(0, 1) at an unassociated node,
 * and a mixture of N(μ, 1) over a grid of shifts μ at an associated node:
 *
 * <pre>Bayes factor = Σ_k ω_k exp(μ_k u − μ_k² / 2).</pre>
 *
 * <p>This tends to 0 as p tends to 1, so any uniform component of the p-values counts as
 * unassociated, which is conservative. The weights ω are fitted to the scores alone, whose marginal
 * distribution is this mixture on any network.
 *
 * @param weights ω, for the shifts of {@link #getAlternativeShifts()}
 * @param logBayesFactors 0 where the score is NaN
 */
public record TwoGroupsModel(double[] weights, double[] logBayesFactors) {
  /** The means μ. Index 0 is the null component, of the unassociated nodes. */
  private static final double[] SHIFTS = {0, 1, 1.5, 2, 2.5, 3, 3.5, 4.25, 5, 6.5, 9, 14};

  /** The pseudo-count of each shift. These determine ω when few nodes are associated. */
  private static final double[] PRIOR_COUNTS = {
    10, 0.1, 0.3, 0.7, 0.9, 0.8, 0.5, 0.3, 0.2, 0.1, 0.05, 0.05
  };

  /** The limit on EM iterations. Affects ω only if {@link #TOLERANCE} is not reached. */
  private static final int MAX_ITERATIONS = 500;

  /** EM stops when no expected node count changes by more than this. */
  private static final double TOLERANCE = 1e-3;

  public static double[] getAlternativeShifts() {
    return Arrays.copyOfRange(SHIFTS, 1, SHIFTS.length);
  }

  /** Maximises the likelihood with pseudo-counts by EM. {@code scores} must lie within ±40. */
  public static TwoGroupsModel fit(double[] scores, Workers workers) {
    double[][] densityRatios =
        Arrays.stream(scores)
            .filter(score -> !Double.isNaN(score))
            .sorted()
            .mapToObj(TwoGroupsModel::computeDensityRatios)
            .toArray(double[][]::new);
    double[] counts = PRIOR_COUNTS.clone();
    double maxDelta = Double.POSITIVE_INFINITY;
    for (int iteration = 0; iteration < MAX_ITERATIONS && maxDelta > TOLERANCE; iteration++) {
      workers.checkCancelled();
      maxDelta = runEmStep(counts, densityRatios);
    }
    counts[0] = 0;
    double total = Arrays.stream(counts).sum();
    double[] weights = Arrays.stream(counts).map(count -> count / total).toArray();
    return new TwoGroupsModel(
        Arrays.copyOfRange(weights, 1, weights.length),
        Arrays.stream(scores)
            .map(score ->
                Double.isNaN(score)
                    ? 0
                    : Math.log(computeDotProduct(weights, computeDensityRatios(score))))
            .toArray());
  }

  private static double[] computeDensityRatios(double score) {
    return Arrays.stream(SHIFTS).map(shift -> Math.exp(shift * (score - shift / 2))).toArray();
  }

  /** Updates the expected node count of each shift, and returns the maximum absolute change. */
  private static double runEmStep(double[] counts, double[][] densityRatios) {
    double[] gradient = new double[counts.length];
    for (double[] nodeRatios : densityRatios) {
      addScaled(gradient, 1 / computeDotProduct(counts, nodeRatios), nodeRatios);
    }
    double maxDelta = 0;
    for (int k = 0; k < counts.length; k++) {
      double updatedCount = PRIOR_COUNTS[k] + counts[k] * gradient[k];
      maxDelta = Math.max(maxDelta, Math.abs(updatedCount - counts[k]));
      counts[k] = updatedCount;
    }
    return maxDelta;
  }
}
