package org.jhergm.likelihood.optimize;

import java.util.function.IntFunction;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;

/**
 * The sandwich covariance H⁻¹ J H⁻¹ of the estimates, where H is the information and J the variance
 * of the score. It is stored as W + L Rᵀ + R Lᵀ, whose size is linear in the number of blocks. Each
 * matrix has a row for every parameter.
 *
 * @param withinBlock W: each parameter's covariances with the block-specific parameters of its
 *     block, if the common parameters were known
 * @param leftFactor L, with a column for each common parameter
 * @param rightFactor R, with a column for each common parameter
 * @param variances the diagonal of the covariance matrix
 */
public record SandwichCovariance(
    double[][] withinBlock, double[][] leftFactor, double[][] rightFactor, double[] variances) {

  /**
   * The sandwich covariance for groups whose scores are independent.
   *
   * @param scoreVarianceOfGroup the covariance matrix of a group's score, indexed by column
   */
  public static SandwichCovariance of(
      ParameterMap parameterMap,
      ProfileLikelihood[] profiles,
      IntFunction<double[][]> scoreVarianceOfGroup) {
    int[] commonParameters = parameterMap.getCommonParameters();
    double[][] inverseInformation =
        Matrices.invertPositiveDefinite(ProfileLikelihood.sumProfiles(profiles).information);
    double[][] efficientScoreVariance =
        new double[commonParameters.length][commonParameters.length];
    double[][] withinBlock =
        new double[parameterMap.getParameterCount()][parameterMap.findBlockParameters(0).length];
    double[][] leftFactor = new double[withinBlock.length][commonParameters.length];
    double[][] rightFactor = new double[withinBlock.length][commonParameters.length];
    double[] variances = new double[withinBlock.length];
    for (int k = 0; k < commonParameters.length; k++) {
      leftFactor[commonParameters[k]][k] = 1;
    }
    for (int group = 0; group < profiles.length; group++) {
      ProfileLikelihood profile = profiles[group];
      double[][] scoreVariance = scoreVarianceOfGroup.apply(group);
      Matrices.addScaled(
          efficientScoreVariance,
          1,
          Matrices.computeSandwichProduct(
              profile.efficientScoreMatrix(), scoreVariance, profile.efficientScoreMatrix()));
      double[][] specificCovariance =
          Matrices.computeSandwichProduct(
              profile.specificStepMatrix(), scoreVariance, profile.specificStepMatrix());
      double[][] crossCovariance =
          Matrices.computeSandwichProduct(
              profile.specificStepMatrix(), scoreVariance, profile.efficientScoreMatrix());
      int[] blockParameters = parameterMap.findBlockParameters(group);
      for (int k = 0; k < blockParameters.length; k++) {
        int parameter = blockParameters[k];
        withinBlock[parameter] = specificCovariance[k];
        variances[parameter] = specificCovariance[k][k];
        leftFactor[parameter] = profile.specificJacobian()[k];
        rightFactor[parameter] = Matrices.multiply(inverseInformation, crossCovariance[k]);
      }
    }
    double[][] commonCovariance =
        Matrices.computeSandwichProduct(
            inverseInformation, efficientScoreVariance, inverseInformation);
    for (int p = 0; p < withinBlock.length; p++) {
      Arithmetic.addScaled(rightFactor[p], 0.5, Matrices.multiply(commonCovariance, leftFactor[p]));
      variances[p] += 2 * Arithmetic.computeDotProduct(leftFactor[p], rightFactor[p]);
    }
    return new SandwichCovariance(withinBlock, leftFactor, rightFactor, variances);
  }

  /** The inverse information H⁻¹, which is the case J = H. */
  public static SandwichCovariance of(ParameterMap parameterMap, ProfileLikelihood[] profiles) {
    return of(parameterMap, profiles, group -> profiles[group].expansion().information);
  }

  /**
   * Marks the parameters along which the log-likelihood is flat: those for which the ridge accounts
   * for at least 1e-3 of the variance. For any other parameter that fraction is about 1e-12.
   */
  public static boolean[] findFlatParameters(
      ParameterMap parameterMap, ProfileLikelihood[] profiles) {
    double[] totalVariances = of(parameterMap, profiles).variances;
    double[] ridgeVariances =
        of(parameterMap, profiles, group -> profiles[group].createRidgeMatrix()).variances;
    boolean[] flat = new boolean[totalVariances.length];
    for (int p = 0; p < flat.length; p++) {
      flat[p] =
          parameterMap.getParameter(p).role() != Parameter.Role.FIXED
              && !(ridgeVariances[p] < 1e-3 * totalVariances[p]);
    }
    return flat;
  }
}
