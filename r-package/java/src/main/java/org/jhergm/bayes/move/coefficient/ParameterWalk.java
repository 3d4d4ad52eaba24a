package org.jhergm.bayes.move.coefficient;

import java.util.List;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Cholesky;

/**
 * {@link AdaptiveMetropolis} steps on a {@link ParameterSubset}, with a {@link ConditionalShift} of
 * every block's coefficients. The proposal precision and the shifts depend only on the blocks'
 * members and on σ, so a step is a shear with Jacobian 1, and the exchange step leaves the
 * posterior invariant. The coefficients of a block with little data shift by the full increment of
 * their mean, and those of a block with much data hardly shift.
 */
public final class ParameterWalk implements Move {
  private final State state;
  private final ParameterSubset subset;
  private final JointParameterUpdate jointUpdate;
  private final AdaptiveMetropolis sampler;
  private final int repeatCount;

  public ParameterWalk(State state, Exchange exchange, ParameterSubset subset, int repeatCount) {
    this.state = state;
    this.subset = subset;
    this.repeatCount = repeatCount;
    sampler =
        new AdaptiveMetropolis(
            subset.size(), !state.getPosterior().hasLatentNodes(), exchange.getRandom());
    jointUpdate = new JointParameterUpdate(state, exchange, sampler.getAisStageCount());
  }

  @Override
  public void apply(boolean tuning) {
    List<ConditionalShift> shifts =
        subset.affectsWithinBlocks()
            ? state.collectBlocks().stream().map(this::createShift).toList()
            : List.of();
    Cholesky precision = computePrecision(shifts);
    for (int repeat = 0; repeat < repeatCount; repeat++) {
      sampler.attemptStep(
          subset.extractValues(state.getParameters()),
          precision,
          tuning,
          step -> attemptStep(step, shifts));
    }
  }

  /**
   * A block that does not shift needs no auxiliary graph, and the shift of the largest blocks would
   * be negligible.
   */
  private ConditionalShift createShift(Block block) {
    return subset.containsMeans() && block.hasInformativeData()
        ? new ConditionalShift.NoShift(state)
        : new BlockCurvature(state, block);
  }

  private boolean attemptStep(CrankNicolsonProposal.Step step, List<ConditionalShift> shifts) {
    Parameters current = state.getParameters();
    Parameters proposed = subset.addIncrement(current, step.increment());
    double[] withinIncrement = proposed.within().clone();
    Arithmetic.addScaled(withinIncrement, -1, current.within());
    JointParameterUpdate.CoefficientTransform transform =
        (blockIndex, coefficients) ->
            shifts.get(blockIndex).shiftCoefficients(coefficients, withinIncrement);
    return jointUpdate.attemptUpdate(
        proposed, shifts.isEmpty() ? null : transform, step.logProposalRatio());
  }

  private Cholesky computePrecision(List<ConditionalShift> shifts) {
    int columnCount = state.getPosterior().columnPriors().size();
    double[][] withinInformation = new double[columnCount][columnCount];
    double[][] betweenInformation = new double[columnCount][columnCount];
    shifts.forEach(shift -> shift.addResidualInformation(withinInformation));
    if (subset.affectsBetweenBlocks()) {
      state.getNodeSets().forEach(nodeSet -> nodeSet.addBetweenInformation(betweenInformation));
    }
    return new Cholesky(subset.computePrecision(withinInformation, betweenInformation));
  }
}
