package org.jhergm.bayes.move.coefficient;

import java.util.List;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.move.StepSize;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.State;

/**
 * Multiplies one column's σ by s, and each block's deviation from the mean by s^w. The exponent w
 * is near 1 for a block with little data and near 0 for one with much. It depends only on the
 * block's members, so 1/s inverts the step and the Jacobian is s^Σw. With that Jacobian and a
 * symmetric proposal for log s, the exchange step leaves the posterior invariant.
 */
public final class ScaleMove implements Move {
  private final State state;
  private final Exchange exchange;
  private final JointParameterUpdate jointUpdate;
  private final int column;
  private final StepSize stepSize = new StepSize(1);

  public ScaleMove(State state, Exchange exchange, int column) {
    this.state = state;
    this.exchange = exchange;
    this.column = column;
    jointUpdate = new JointParameterUpdate(state, exchange, 0);
  }

  @Override
  public void apply(boolean tuning) {
    double priorSd = state.getPosterior().columnPriors().get(column).within().sd();
    List<Block> blocks = state.collectBlocks();
    double[] exponents = new double[blocks.size()];
    double exponentSum = 0;
    for (int b = 0; b < exponents.length; b++) {
      Block block = blocks.get(b);
      exponents[b] =
          block.hasInformativeData()
              ? 0
              : 1 / (1 + block.getInformation()[column][column] * priorSd * priorSd);
      exponentSum += exponents[b];
    }
    double logScale = stepSize.getScale() * exchange.getRandom().nextGaussian() / 4;
    Parameters current = state.getParameters();
    double[] standardDeviations = current.standardDeviation().clone();
    standardDeviations[column] *= Math.exp(logScale);
    double mean = current.within()[column];
    JointParameterUpdate.CoefficientTransform transform =
        (blockIndex, coefficients) -> {
          double[] rescaled = coefficients.clone();
          rescaled[column] +=
              (coefficients[column] - mean) * Math.expm1(exponents[blockIndex] * logScale);
          return rescaled;
        };
    boolean accepted =
        jointUpdate.attemptUpdate(
            new Parameters(current.within(), current.between(), standardDeviations),
            transform,
            exponentSum * logScale);
    if (tuning) {
      stepSize.tuneScale(accepted);
    }
  }
}
