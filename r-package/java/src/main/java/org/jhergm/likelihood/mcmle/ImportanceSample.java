package org.jhergm.likelihood.mcmle;

import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;

/**
 * One block's log-likelihood near the coefficients θ₀, up to a constant, by importance sampling
 * (Geyer and Thompson 1992): log E[exp(δ·s) | data] − log E[exp(δ·s)], where δ = θ − θ₀.
 *
 * @param coefficients θ₀
 * @param unconditional draws from the model at θ₀
 * @param conditional draws given the observed dyads; only the observed statistics if no dyad is
 *     missing
 */
record ImportanceSample(
    double[] coefficients, StatisticDraws unconditional, StatisticDraws conditional)
    implements LogLikelihoodTerm {
  @Override
  public SecondOrderExpansion evaluate(double[] targetCoefficients) {
    double[] step = computeStepTo(targetCoefficients);
    SecondOrderExpansion sum = conditional.expandLogMgf(step);
    sum.addScaled(-1, unconditional.expandLogMgf(step));
    double[] score = computeScore();
    sum.value += Arithmetic.computeDotProduct(step, score);
    Arithmetic.addScaled(sum.gradient, 1, score);
    return sum;
  }

  double[] computeStepTo(double[] targetCoefficients) {
    return Matrices.computeScaledSum(targetCoefficients, -1, coefficients);
  }

  /** The gradient at θ₀. */
  double[] computeScore() {
    return Matrices.computeScaledSum(conditional.getMean(), -1, unconditional.getMean());
  }

  /** The Monte Carlo covariance matrix of the score at {@code targetCoefficients}. */
  double[][] computeMonteCarloVariance(double[] targetCoefficients) {
    double[][] variance = unconditional.computeVarianceOfMean(computeStepTo(targetCoefficients));
    Matrices.addScaled(
        variance, 1, conditional.computeVarianceOfMean(computeStepTo(targetCoefficients)));
    return variance;
  }

  /**
   * The effective fraction of the draws under the importance weights for {@code
   * targetCoefficients}: the minimum over both sets of draws.
   */
  double computeEffectiveFraction(double[] targetCoefficients) {
    return Math.min(
        unconditional.computeEffectiveFraction(computeStepTo(targetCoefficients)),
        conditional.computeEffectiveFraction(computeStepTo(targetCoefficients)));
  }
}
