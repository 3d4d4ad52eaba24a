package org.jhergm.bayes.prior;

import org.jhergm.numeric.Arithmetic;

/**
 * The prior of one statistic's coefficients: each is N(μ, σ²), with μ ~ N(mean, meanSd²) and 1/σ² ~
 * Gamma(shape, rate = shape · sd²). A meanSd of 0 fixes μ at mean, and a shape of 0 fixes σ at sd.
 */
public record CoefficientPrior(double mean, double meanSd, double sd, double shape) {
  private static final int GRID_HALF_WIDTH = 30;

  public double computeRate() {
    return shape * sd * sd;
  }

  /** The log density of log σ, up to a constant. */
  public double computeLogDensityOfSd(double standardDeviation) {
    return shape == 0
        ? 0
        : -2 * shape * Math.log(standardDeviation)
            - computeRate() / (standardDeviation * standardDeviation);
  }

  /** The log density of μ, up to a constant. */
  public double computeLogDensityOfMean(double value) {
    return meanSd == 0 ? 0 : Arithmetic.computeNormalLogDensity(value, mean, meanSd);
  }

  /** The variance of a single coefficient with μ integrated out and σ set to {@code sd}. */
  public double approximateMarginalVariance() {
    return meanSd * meanSd + sd * sd;
  }

  /**
   * The marginal log density, up to a constant, of a coefficient that shares μ and σ with no other.
   * μ is integrated out exactly, and log σ by the trapezoid rule over 15 of its standard deviations
   * in each direction.
   */
  public double computeMarginalLogDensity(double value) {
    if (shape == 0) {
      return Arithmetic.computeNormalLogDensity(
          value, mean, Math.sqrt(approximateMarginalVariance()));
    }
    double step = 1 / (2 * Math.sqrt(shape));
    double stepFactor = Math.exp(step);
    // σ² / sd², starting at the lowest grid point.
    double varianceRatio = Math.exp(-GRID_HALF_WIDTH * step);
    double sum = 0;
    for (int gridIndex = -GRID_HALF_WIDTH;
        gridIndex <= GRID_HALF_WIDTH;
        gridIndex++, varianceRatio *= stepFactor) {
      double variance = meanSd * meanSd + sd * sd * varianceRatio;
      double exponent =
          shape * (1 - gridIndex * step - 1 / varianceRatio)
              - (value - mean) * (value - mean) / (2 * variance);
      sum += exponent < -700 ? 0 : Math.exp(exponent) / Math.sqrt(variance);
    }
    return Math.log(sum);
  }
}
