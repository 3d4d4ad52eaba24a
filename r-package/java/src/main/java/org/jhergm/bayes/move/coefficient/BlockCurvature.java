package org.jhergm.bayes.move.coefficient;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.Arrays;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.Cholesky;

/**
 * A Gaussian approximation to the conditional posterior of one block's block-specific coefficients.
 * Its precision is I + Λ, the block's Fisher information plus the prior precision, which depends on
 * no coefficient and on no prior mean.
 */
public final class BlockCurvature implements ConditionalShift {
  private final int[] blockColumns;
  private final double[][] information;
  private final Cholesky precision;

  public BlockCurvature(State state, Block block) {
    blockColumns = state.getBlockColumns();
    information = block.getInformation();
    double[][] precisionMatrix = new double[blockColumns.length][blockColumns.length];
    for (int a = 0; a < blockColumns.length; a++) {
      for (int b = 0; b <= a; b++) {
        precisionMatrix[a][b] = information[blockColumns[a]][blockColumns[b]];
      }
      double sd = state.getParameters().standardDeviation()[blockColumns[a]];
      precisionMatrix[a][a] += 1 / (sd * sd);
    }
    precision = new Cholesky(precisionMatrix);
  }

  public Cholesky getPrecision() {
    return precision;
  }

  double[] selectBlockColumns(double[] coefficients) {
    double[] blockSpecificValues = new double[blockColumns.length];
    Arrays.setAll(blockSpecificValues, a -> coefficients[blockColumns[a]]);
    return blockSpecificValues;
  }

  /**
   * Adds {@code increment} to the coefficients, and then subtracts (I + Λ)⁻¹ (information ·
   * increment) from the block columns, which preserves their offset from the mean of the
   * approximation.
   */
  @Override
  public double[] shiftCoefficients(double[] coefficients, double[] increment) {
    double[] informationTimesIncrement = new double[blockColumns.length];
    for (int a = 0; a < blockColumns.length; a++) {
      informationTimesIncrement[a] = computeDotProduct(information[blockColumns[a]], increment);
    }
    double[] shifted = addStep(coefficients, -1, precision.solve(informationTimesIncrement));
    addScaled(shifted, 1, increment);
    return shifted;
  }

  @Override
  public void addResidualInformation(double[][] totalInformation) {
    double[][] whitened = new double[blockColumns.length][totalInformation.length];
    double[] informationColumn = new double[blockColumns.length];
    for (int c = 0; c < totalInformation.length; c++) {
      addScaled(totalInformation[c], 1, information[c]);
      for (int a = 0; a < blockColumns.length; a++) {
        informationColumn[a] = information[blockColumns[a]][c];
      }
      double[] whitenedColumn = precision.solveLower(informationColumn);
      for (int a = 0; a < blockColumns.length; a++) {
        whitened[a][c] = whitenedColumn[a];
      }
    }
    for (double[] row : whitened) {
      addOuterProduct(totalInformation, -1, row);
    }
  }

  /**
   * Returns a copy of {@code coefficients} with {@code sign} times {@code step} added to the block
   * columns.
   */
  double[] addStep(double[] coefficients, double sign, double[] step) {
    double[] shifted = coefficients.clone();
    for (int a = 0; a < blockColumns.length; a++) {
      shifted[blockColumns[a]] += sign * step[a];
    }
    return shifted;
  }
}
