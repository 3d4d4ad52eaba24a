package org.jhergm.bayes.move.coefficient;

import org.jhergm.bayes.state.State;

/**
 * The deterministic shift of one block's coefficients that accompanies an increment of the
 * within-block parameters, which are the shared coefficients and the means μ.
 */
interface ConditionalShift {
  /**
   * Returns the block's coefficients after {@code increment} is added to the within-block
   * parameters.
   */
  double[] shiftCoefficients(double[] coefficients, double[] increment);

  /**
   * Adds the block's information on the within-block parameters, given that its coefficients shift
   * with them.
   */
  void addResidualInformation(double[][] totalInformation);

  /**
   * The block-specific coefficients stay constant, so each is one observation of its mean, with
   * precision 1/σ².
   */
  record NoShift(State state) implements ConditionalShift {
    @Override
    public double[] shiftCoefficients(double[] coefficients, double[] increment) {
      return coefficients;
    }

    @Override
    public void addResidualInformation(double[][] totalInformation) {
      for (int column : state.getBlockColumns()) {
        totalInformation[column][column] +=
            Math.pow(state.getParameters().standardDeviation()[column], -2);
      }
    }
  }
}
