package org.jhergm.bayes.move.partition;

import java.util.stream.IntStream;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.State;
import org.jhergm.model.Ergm;
import org.jhergm.term.Terms;

/**
 * Rescales a block's dependence coefficients when its members change, so that they are constant in
 * units that depend on the members.
 *
 * <p>An observed block has more triangles than its model's sparse mode can produce, so its
 * coefficient lies just below the critical value at which the complete graph dominates. One more
 * node lowers that value by as much as the posterior's width, so a block with a constant
 * coefficient could hardly grow. The unit is the smaller of the critical value and the prior scale
 * |μ| + σ. Units depend on no dependence coefficient, so a change of members is a linear map of
 * those coefficients, and its Jacobian is the product of the scale factors.
 */
public final class DependenceRescaling {

  /**
   * The prior scale is at most this many units, which keeps the unit positive. Affects only
   * efficiency.
   */
  private static final double MAX_SCALE_TO_UNIT_RATIO = 1000;

  private final State state;
  private final int[] rescaledColumns;

  DependenceRescaling(State state) {
    this.state = state;
    Terms terms = state.getPosterior().getTerms();
    rescaledColumns =
        IntStream.of(state.getBlockColumns()).filter(c -> !terms.appliesBetweenBlocks(c)).toArray();
  }

  /**
   * Returns {@code proposed} with its dependence coefficients rescaled from the units of {@code
   * current} to those of its members. Both arguments must have the same coefficients.
   */
  @SuppressWarnings("ReferenceEquality") // An unchanged array is shared, not copied.
  Block rescaleCoefficients(Block current, Block proposed) {
    double[] coefficients = current.getCoefficients();
    for (int column : rescaledColumns) {
      double scale = computeUnit(proposed, column) / computeUnit(current, column);
      if (scale != 1) {
        coefficients = coefficients.clone();
        coefficients[column] *= scale;
      }
    }
    return coefficients == current.getCoefficients()
        ? proposed
        : proposed.withDependenceCoefficients(coefficients);
  }

  /**
   * The log ratio of the coefficients' prior density in {@code to} to that in {@code from},
   * including the Jacobian.
   */
  @SuppressWarnings("ReferenceEquality") // An unchanged array is shared, not copied.
  double computeLogPriorRatio(Block from, Block to) {
    if (from.getCoefficients() == to.getCoefficients()) {
      return 0;
    }
    double logRatio =
        state.computeBlockLogPrior(to.getCoefficients())
            - state.computeBlockLogPrior(from.getCoefficients());
    for (int column : rescaledColumns) {
      logRatio += Math.log(computeUnit(to, column) / computeUnit(from, column));
    }
    return logRatio;
  }

  private double computeUnit(Block block, int column) {
    Parameters parameters = state.getParameters();
    double priorScale =
        Math.abs(parameters.within()[column]) + parameters.standardDeviation()[column];
    Ergm model = block.getModel(0);
    double criticalValue =
        (model.getDyadicLogNormaliser() - model.getLogCompleteWeight())
            / model.getTerms().computeExpectedValue(column, 1, model.getNodeCount());
    return criticalValue > 0
        ? Math.clamp(criticalValue, priorScale / MAX_SCALE_TO_UNIT_RATIO, priorScale)
        : priorScale;
  }
}
