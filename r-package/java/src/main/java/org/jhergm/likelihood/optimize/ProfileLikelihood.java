package org.jhergm.likelihood.optimize;

import java.util.Arrays;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.numeric.SparseJacobian;

/**
 * One group's log-likelihood with its block-specific parameters profiled out. Let v be their score,
 * D their information, and B their cross-information with the common parameters, whose score is u.
 * The efficient score is u − Bᵀ D⁻¹ v. The full information matrix is never formed, so the cost is
 * linear in the number of blocks.
 *
 * @param expansion the log-likelihood, indexed by column, with the ridge added to its information
 * @param ridge the values added to the diagonal of the information
 * @param specificStepMatrix maps a score, indexed by column, to the Newton step D⁻¹ v of the
 *     block-specific parameters
 * @param efficientScoreMatrix maps a score, indexed by column, to the efficient score of the common
 *     parameters
 * @param specificJacobian −D⁻¹ B, the derivative of the block-specific maximisers with respect to
 *     the common parameters
 */
public record ProfileLikelihood(
    SecondOrderExpansion expansion,
    double[] ridge,
    double[][] specificStepMatrix,
    double[][] efficientScoreMatrix,
    double[][] specificJacobian) {
  /**
   * Keeps the information invertible where a parameter is not identified. The ridge damps the steps
   * but does not change the gradient, so it does not move a maximum.
   */
  private static final double RELATIVE_RIDGE = 1e-12;

  /**
   * Adds the ridge to the information of {@code expansion}, in place, and returns the ridge.
   *
   * @param columnScales the typical magnitude of each column's change statistic
   */
  static double[] addRidge(SecondOrderExpansion expansion, double[] columnScales) {
    double[] ridge = new double[columnScales.length];
    for (int c = 0; c < ridge.length; c++) {
      ridge[c] =
          RELATIVE_RIDGE * Math.max(expansion.information[c][c], columnScales[c] * columnScales[c]);
      expansion.information[c][c] = Math.max(expansion.information[c][c], 0) + ridge[c];
    }
    return ridge;
  }

  static ProfileLikelihood of(
      SecondOrderExpansion expansion, double[] columnScales, ParameterMap parameterMap, int group) {
    double[] ridge = addRidge(expansion, columnScales);
    SparseJacobian blockJacobian =
        parameterMap.computeJacobian(group, parameterMap.findBlockParameters(group));
    SparseJacobian commonJacobian =
        parameterMap.computeJacobian(group, parameterMap.getCommonParameters());
    double[][] inverseInformation =
        Matrices.invertPositiveDefinite(blockJacobian.pullBack(expansion).information);
    double[][] specificStepMatrix = new double[blockJacobian.inputCount()][];
    double[][] specificJacobian =
        new double[blockJacobian.inputCount()][commonJacobian.inputCount()];
    for (int k = 0; k < specificStepMatrix.length; k++) {
      specificStepMatrix[k] = blockJacobian.pushForward(inverseInformation[k]);
      double[] stepTimesInformation =
          Matrices.multiply(expansion.information, specificStepMatrix[k]);
      Arithmetic.addScaled(
          specificJacobian[k], -1, commonJacobian.pullBackGradient(stepTimesInformation));
    }
    // By the chain rule, a common parameter acts directly and through the block-specific
    // maximisers.
    double[][] efficientScoreMatrix = commonJacobian.toTransposedMatrix();
    for (SparseJacobian.Entry entry : blockJacobian.entries()) {
      for (int common = 0; common < efficientScoreMatrix.length; common++) {
        efficientScoreMatrix[common][entry.output()] +=
            entry.derivative() * specificJacobian[entry.input()][common];
      }
    }
    return new ProfileLikelihood(
        expansion, ridge, specificStepMatrix, efficientScoreMatrix, specificJacobian);
  }

  /** The sum of the groups' log-likelihoods, as a function of the common parameters. */
  static SecondOrderExpansion sumProfiles(ProfileLikelihood[] profiles) {
    SecondOrderExpansion sum = new SecondOrderExpansion(profiles[0].efficientScoreMatrix.length);
    for (ProfileLikelihood profile : profiles) {
      double[][] efficientScoreMatrix = profile.efficientScoreMatrix;
      sum.value += profile.expansion.value;
      Arithmetic.addScaled(
          sum.gradient, 1, Matrices.multiply(efficientScoreMatrix, profile.expansion.gradient));
      Matrices.addScaled(
          sum.information,
          1,
          Matrices.computeSandwichProduct(
              efficientScoreMatrix, profile.expansion.information, efficientScoreMatrix));
    }
    return sum;
  }

  double[][] createRidgeMatrix() {
    double[][] matrix = new double[ridge.length][ridge.length];
    for (int c = 0; c < ridge.length; c++) {
      matrix[c][c] = ridge[c];
    }
    return matrix;
  }

  /** A copy of the information matrix, indexed by column. */
  public double[][] copyInformation() {
    return Arrays.stream(expansion.information).map(double[]::clone).toArray(double[][]::new);
  }
}
