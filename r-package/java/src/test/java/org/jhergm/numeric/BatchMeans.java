package org.jhergm.numeric;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Monte Carlo means of features of draws, with standard errors from batch means. */
public final class BatchMeans<T> {
  /** A named function of a draw. */
  public record Feature<T>(String name, ToDoubleFunction<T> function) {}

  private static final int BATCH_COUNT = 100;

  /** Under Student's t on 99 degrees of freedom, one comparison in 50,000 exceeds this. */
  private static final double MAX_T_STATISTIC = 4.5;

  /** A comparison fails as imprecise if its standard error exceeds this fraction of the sd. */
  private static final double MAX_RELATIVE_ERROR = 0.08;

  private final List<Feature<T>> features;
  private final int drawCount;
  private final double[] batchWeights = new double[BATCH_COUNT];
  private final double[][] batchSums;
  private final double[] sumsOfSquares;
  private int addedCount;

  /** The number of draws is {@code baseDrawCount} × the system property {@code jhergm.effort}. */
  public BatchMeans(List<Feature<T>> features, int baseDrawCount) {
    this.features = features;
    drawCount = baseDrawCount * Integer.getInteger("jhergm.effort", 1);
    batchSums = new double[features.size()][BATCH_COUNT];
    sumsOfSquares = new double[features.size()];
  }

  public boolean needsMoreDraws() {
    return addedCount < drawCount;
  }

  public int getDrawCount() {
    return drawCount;
  }

  public void add(T draw) {
    add(draw, 1);
  }

  /** Adds a draw with an importance weight. */
  public void add(T draw, double weight) {
    accumulateValues(weight, feature -> feature.function().applyAsDouble(draw));
  }

  /** Adds the difference in each feature, {@code after} minus {@code before}. */
  public void addDifference(T before, T after) {
    accumulateValues(
        1,
        feature ->
            feature.function().applyAsDouble(after) - feature.function().applyAsDouble(before));
  }

  /** Whether any feature took more than one value. */
  public boolean hasVariation() {
    for (int f = 0; f < features.size(); f++) {
      if (computeSd(f) > 1e-6) {
        return true;
      }
    }
    return false;
  }

  /** Compares the means with the exact values {@code expected}, in the order of the features. */
  public void assertMeans(double... expected) {
    assertMeansWithinError(expected, new double[expected.length]);
  }

  /** Compares the means with independent estimates of the same features. */
  public void assertAgreesWith(BatchMeans<T> expected) {
    double[] means = new double[features.size()];
    double[] standardErrors = new double[features.size()];
    for (int f = 0; f < means.length; f++) {
      means[f] = expected.computeMean(f);
      standardErrors[f] = expected.computeStandardError(f);
    }
    assertMeansWithinError(means, standardErrors);
  }

  private void accumulateValues(double weight, ToDoubleFunction<Feature<T>> valueOf) {
    int batch = (int) ((long) addedCount++ * BATCH_COUNT / drawCount);
    batchWeights[batch] += weight;
    for (int f = 0; f < features.size(); f++) {
      double value = valueOf.applyAsDouble(features.get(f));
      batchSums[f][batch] += weight * value;
      sumsOfSquares[f] += weight * value * value;
    }
  }

  private void assertMeansWithinError(double[] expectedMeans, double[] expectedStandardErrors) {
    List<String> failures = new ArrayList<>();
    for (int f = 0; f < features.size(); f++) {
      double standardError = Math.hypot(computeStandardError(f), expectedStandardErrors[f]);
      String message =
          "%s: %.4f, expected %.4f, standard error %.4f, sd %.4f"
              .formatted(
                  features.get(f).name(),
                  computeMean(f),
                  expectedMeans[f],
                  standardError,
                  computeSd(f));
      if (!(Math.abs(computeMean(f) - expectedMeans[f])
          <= MAX_T_STATISTIC * standardError + 1e-9)) {
        failures.add("biased " + message);
      } else if (standardError > MAX_RELATIVE_ERROR * computeSd(f) + 1e-9) {
        failures.add("imprecise " + message);
      }
    }
    assertTrue(failures.isEmpty(), () -> String.join("\n", failures));
  }

  private double computeMean(int f) {
    return sumValues(batchSums[f]) / sumValues(batchWeights);
  }

  private double computeSd(int f) {
    return Math.sqrt(
        Math.max(0, sumsOfSquares[f] / sumValues(batchWeights) - computeMean(f) * computeMean(f)));
  }

  /** The standard error of a ratio of sums, by the delta method. */
  private double computeStandardError(int f) {
    double mean = computeMean(f);
    double sum = 0;
    for (int batch = 0; batch < BATCH_COUNT; batch++) {
      sum += Math.pow(batchSums[f][batch] - mean * batchWeights[batch], 2);
    }
    return Math.sqrt(sum * BATCH_COUNT / (BATCH_COUNT - 1)) / sumValues(batchWeights);
  }

  private static double sumValues(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }
}
