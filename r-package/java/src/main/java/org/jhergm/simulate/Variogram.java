package org.jhergm.simulate;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The empirical variogram of each statistic: its mean squared difference at each lag, pooled over
 * pilot runs. It gives autocorrelations without an estimate of the mean, which short runs would
 * bias. Pooling gives the most weight to runs that cross between modes, which mix slowest.
 */
final class Variogram {
  private static final int[] LAGS = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256};

  /**
   * The mixing time τ is estimated at the lag where the autocorrelation falls to this value, which
   * is small but still measurable.
   */
  private static final double CORRELATION_THRESHOLD = 0.15;

  /** The floor on an autocorrelation before its log is interpolated. Affects the estimate of τ. */
  private static final double MIN_CORRELATION = 0.02;

  /**
   * A deviation from the median up to this is rounding error, and does not set the winsorising
   * limit.
   */
  private static final double DEVIATION_TOLERANCE = 1e-9;

  /**
   * The winsorising limit, as a multiple of the lower tercile of the nonzero absolute deviations.
   * Affects the estimate of τ.
   */
  private static final double WINSORISING_FACTOR = 4;

  /**
   * Sums over pilot runs, indexed by column and lag index. The last entry of each column is the
   * sill, the limit at long lags.
   */
  private final double[][] variogramSums;

  private double effectivePilotCount;
  private double mixingTime;

  Variogram(int columnCount) {
    variogramSums = new double[columnCount][LAGS.length + 1];
  }

  /** Returns the number of pilot runs, each counted with its discounted weight. */
  double getEffectivePilotCount() {
    return effectivePilotCount;
  }

  /**
   * Returns the τ for which the autocorrelation of the slowest-mixing statistic is approximately
   * exp(−lag / τ).
   */
  double getMixingTime() {
    return mixingTime;
  }

  void discountPilots(double factor) {
    effectivePilotCount *= factor;
    for (double[] sumsByLag : variogramSums) {
      Arrays.setAll(sumsByLag, lagIndex -> factor * sumsByLag[lagIndex]);
    }
  }

  /**
   * Adds a pilot run of two chains. The sill is the mean squared difference between the chains, so
   * a chain that is stuck in one mode does not appear to mix quickly.
   *
   * @param traces the statistics after each step of the first chain, followed by those of the
   *     second
   */
  void addPilot(double[][] traces) {
    int stepCount = traces.length / 2;
    effectivePilotCount++;
    mixingTime = 0;
    for (int column = 0; column < variogramSums.length; column++) {
      double[] values = winsoriseColumn(traces, column);
      double[] firstTrace = Arrays.copyOf(values, stepCount);
      double[] secondTrace = Arrays.copyOfRange(values, stepCount, values.length);
      double meanDifference = StatUtils.mean(firstTrace) - StatUtils.mean(secondTrace);
      double sill =
          StatUtils.populationVariance(firstTrace)
              + StatUtils.populationVariance(secondTrace)
              + meanDifference * meanDifference;
      for (int k = 0; k < LAGS.length; k++) {
        variogramSums[column][k] +=
            2 * LAGS[k] < stepCount
                ? (computeMeanSquaredDifference(firstTrace, LAGS[k])
                        + computeMeanSquaredDifference(secondTrace, LAGS[k]))
                    / 2
                : sill;
      }
      variogramSums[column][LAGS.length] += sill;
      mixingTime = Math.max(mixingTime, estimateMixingTime(variogramSums[column]));
    }
  }

  /**
   * Returns a column's deviations from its median, winsorised so that a visit to a distant mode
   * contributes by its duration and not by its distance.
   */
  private static double[] winsoriseColumn(double[][] traces, int column) {
    double[] values = Arrays.stream(traces).mapToDouble(row -> row[column]).toArray();
    double median = Arrays.stream(values).sorted().toArray()[values.length / 2];
    double[] absoluteDeviations =
        Arrays.stream(values)
            .map(value -> Math.abs(value - median))
            .filter(deviation -> deviation > DEVIATION_TOLERANCE)
            .sorted()
            .toArray();
    double maxDeviation =
        absoluteDeviations.length == 0
            ? 0
            : WINSORISING_FACTOR * absoluteDeviations[absoluteDeviations.length / 3];
    return Arrays.stream(values)
        .map(value -> Math.clamp(value - median, -maxDeviation, maxDeviation))
        .toArray();
  }

  private static double computeMeanSquaredDifference(double[] trace, int lag) {
    double sum = 0;
    for (int t = lag; t < trace.length; t++) {
      double difference = trace[t] - trace[t - lag];
      sum += difference * difference;
    }
    return sum / (trace.length - lag);
  }

  private static double estimateMixingTime(double[] sumsByLag) {
    double sill = sumsByLag[LAGS.length];
    double lag = 0;
    double logCorrelation = 0;
    double logThreshold = Math.log(CORRELATION_THRESHOLD);
    for (int k = 0; k < LAGS.length && sill > 0; k++) {
      double nextLogCorrelation = Math.log(Math.max(MIN_CORRELATION, 1 - sumsByLag[k] / sill));
      if (nextLogCorrelation <= logThreshold) {
        lag +=
            (LAGS[k] - lag)
                * (logThreshold - logCorrelation)
                / (nextLogCorrelation - logCorrelation);
        break;
      }
      lag = LAGS[k];
      logCorrelation = nextLogCorrelation;
    }
    return lag / -logThreshold;
  }
}
