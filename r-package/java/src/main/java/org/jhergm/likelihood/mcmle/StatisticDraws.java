package org.jhergm.likelihood.mcmle;

import java.util.Arrays;
import java.util.List;
import org.jhergm.likelihood.problem.DyadTable;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;

/** The statistics of graphs drawn by Markov chains of equal length, concatenated by chain. */
final class StatisticDraws {

  /** The minimum number of batch means. Affects the estimate of the Monte Carlo error. */
  private static final int MIN_BATCHES = 40;

  /** Above that minimum, n draws form √n divided by this many batches. */
  private static final int BATCH_COUNT_DIVISOR = 2;

  /** Added to the relative diagonal of the covariance, which keeps it invertible. */
  private static final double RELATIVE_RIDGE = 1e-9;

  // A statistic is bimodal if its standard deviation exceeds the minimum, and the fraction of draws
  // near its mean is outside this range. They affect which fits are reported as degenerate.
  private static final double MIN_BIMODAL_SD = 4;
  private static final double MIN_CENTRAL_FRACTION = 0.1;
  private static final double MAX_CENTRAL_FRACTION = 0.8;

  private final double[][] deviations;
  private final int chainCount;
  private final double[] mean;
  private final double[][] covariance;

  StatisticDraws(List<double[]> rows, int chainCount) {
    this.chainCount = chainCount;
    // Subtracting the first draw makes the variance of a constant statistic exactly 0.
    double[] firstDraw = rows.getFirst();
    deviations =
        rows.stream()
            .map(row -> Matrices.computeScaledSum(row, -1, firstDraw))
            .toArray(double[][]::new);
    SecondOrderExpansion moments =
        DyadTable.expandLogSumExp(deviations, new double[firstDraw.length]);
    Arrays.stream(deviations).forEach(row -> Arithmetic.addScaled(row, -1, moments.gradient));
    mean = Matrices.computeScaledSum(firstDraw, 1, moments.gradient);
    covariance = new double[firstDraw.length][firstDraw.length];
    Matrices.addScaled(covariance, -1, moments.information);
  }

  double[] getMean() {
    return mean;
  }

  double[][] getCovariance() {
    return covariance;
  }

  /**
   * The importance sampling estimate of the log moment-generating function log E[exp(δ·s)] at δ =
   * {@code step}, minus δ·mean and up to a constant.
   */
  SecondOrderExpansion expandLogMgf(double[] step) {
    return DyadTable.expandLogSumExp(deviations, step);
  }

  /**
   * The effective fraction (Σ w)² / (n Σ w²) of the n draws, with importance weights w =
   * exp(step·s).
   */
  double computeEffectiveFraction(double[] step) {
    double logSquaredWeightSum = expandLogMgf(Matrices.computeScaledSum(step, 1, step)).value;
    return Math.exp(2 * expandLogMgf(step).value - logSquaredWeightSum) / deviations.length;
  }

  /** The minimum effective sample size (ESS) over the statistics. */
  double computeMinEss() {
    double[][] identity = new double[mean.length][mean.length];
    for (int c = 0; c < identity.length; c++) {
      identity[c][c] = 1;
    }
    return computeMinEss(identity);
  }

  /**
   * The minimum ESS over linear combinations of the statistics, one for each row of {@code
   * combinations}.
   */
  double computeMinEss(double[][] combinations) {
    double maxAutocorrelationTime = 1;
    for (double[] weights : combinations) {
      maxAutocorrelationTime =
          Math.max(
              maxAutocorrelationTime,
              computeAutocorrelationTime(Matrices.multiply(deviations, weights)));
    }
    return deviations.length / maxAutocorrelationTime;
  }

  /** The inverse covariance, which maps an error in the mean to the error in the coefficients. */
  double[][] computePrecision() {
    double[][] regularised = new double[mean.length][mean.length];
    Matrices.addScaled(regularised, 1, covariance);
    for (int c = 0; c < regularised.length; c++) {
      regularised[c][c] = regularised[c][c] > 0 ? regularised[c][c] * (1 + RELATIVE_RIDGE) : 1;
    }
    return Matrices.invertPositiveDefinite(regularised);
  }

  /**
   * The Monte Carlo variance of the mean, with importance weights exp(step·s), by batch means. It
   * is 0 for fewer than {@link #MIN_BATCHES} draws; a single draw is the observed data, which has
   * no Monte Carlo error.
   */
  double[][] computeVarianceOfMean(double[] step) {
    int drawCount = deviations.length;
    int batchCount =
        drawCount < MIN_BATCHES
            ? 0
            : Math.max(MIN_BATCHES, (int) Math.sqrt(drawCount) / BATCH_COUNT_DIVISOR);
    SecondOrderExpansion logMgf = expandLogMgf(step);
    double[][] variance = new double[mean.length][mean.length];
    for (long batch = 0; batch < batchCount; batch++) {
      double[] sum = new double[mean.length];
      for (int k = (int) (batch * drawCount / batchCount);
          k < (batch + 1) * drawCount / batchCount;
          k++) {
        double weight = Math.exp(Arithmetic.computeDotProduct(step, deviations[k]) - logMgf.value);
        Arithmetic.addScaled(sum, weight, deviations[k]);
        Arithmetic.addScaled(sum, -weight, logMgf.gradient);
      }
      Arithmetic.addOuterProduct(variance, batchCount / (batchCount - 1.0), sum);
    }
    return variance;
  }

  /**
   * Whether a statistic has two well-separated modes. A normal variable is within half a standard
   * deviation of its mean with probability 0.38. That fraction is near 0 if the mean lies between
   * two modes, and near 1 if one mode is rare.
   */
  boolean isBimodal(int column) {
    double sd = Math.sqrt(covariance[column][column]);
    double centralCount =
        Arrays.stream(deviations).filter(row -> Math.abs(row[column]) < sd / 2).count();
    return sd > MIN_BIMODAL_SD
        && (centralCount < MIN_CENTRAL_FRACTION * deviations.length
            || centralCount > MAX_CENTRAL_FRACTION * deviations.length);
  }

  /**
   * The integrated autocorrelation time, by Geyer's initial positive sequence estimator. Deviations
   * are from the mean of all chains, so chains with different means give a long time.
   */
  private double computeAutocorrelationTime(double[] series) {
    double variance = computeAutocovariance(series, 0);
    double time = -1;
    for (int lag = 0; variance > 0 && lag + 1 < series.length / chainCount; lag += 2) {
      double pairSum = computeAutocovariance(series, lag) + computeAutocovariance(series, lag + 1);
      if (pairSum <= 0) {
        break;
      }
      time += 2 * pairSum / variance;
    }
    return time;
  }

  private double computeAutocovariance(double[] series, int lag) {
    int chainLength = series.length / chainCount;
    double sum = 0;
    for (int chainStart = 0; chainStart < series.length; chainStart += chainLength) {
      for (int k = chainStart + lag; k < chainStart + chainLength; k++) {
        sum += series[k] * series[k - lag];
      }
    }
    return sum / series.length;
  }
}
