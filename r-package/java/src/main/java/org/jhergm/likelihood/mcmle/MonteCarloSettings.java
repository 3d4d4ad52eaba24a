package org.jhergm.likelihood.mcmle;

import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.likelihood.problem.ObservedBlock;

/**
 * Settings for the simulation of blocks.
 *
 * @param targetEss the target effective sample size (ESS) of each block's final sample, or 0 to
 *     derive it from the number of ties
 * @param auxiliaryScale a multiplier of the thinning interval, the warm-up and the maximum
 *     autocorrelation time
 */
public record MonteCarloSettings(
    int seed, boolean largeSteps, double targetEss, double auxiliaryScale) {

  // The default target ESS is the maximum up to MAX_TIES_AT_FULL_ESS ties, and then inversely
  // proportional to the tie count, down to the minimum. They set the Monte Carlo error.
  private static final double MAX_DEFAULT_ESS = 2000;
  private static final double MIN_DEFAULT_ESS = 100;
  private static final double MAX_TIES_AT_FULL_ESS = 2000;

  /**
   * The target ESS. Monte Carlo errors are 1/√ESS of the standard errors. By default that is 2.2%
   * in networks of up to 2,000 ties, and at most 10%, which widens a confidence interval by 0.5%.
   */
  double computeTargetEss(LikelihoodProblem problem) {
    double tieCount = problem.getBlocks().stream().mapToDouble(ObservedBlock::getTieCount).sum();
    return targetEss > 0
        ? targetEss
        : Math.max(MIN_DEFAULT_ESS, MAX_DEFAULT_ESS * Math.min(1, MAX_TIES_AT_FULL_ESS / tieCount));
  }
}
