package org.jhergm.bayes.move.partition;

import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.move.StepSize;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;

/**
 * Random-walk Metropolis steps on log φ, the log concentration. Their target is its conditional
 * distribution given the partition, with the block weights integrated out, so the posterior is
 * invariant.
 */
public final class ConcentrationMove implements Move {

  /** The Metropolis steps in one move. Affects only efficiency. */
  private static final int STEP_COUNT = 3;

  private final State state;
  private final RandomStream random;
  private final StepSize stepSize = new StepSize(1);

  public ConcentrationMove(State state, RandomStream random) {
    this.state = state;
    this.random = random;
  }

  @Override
  public void apply(boolean tuning) {
    double currentLogDensity = computeLogDensity(state.getConcentration());
    for (int attempt = 0; attempt < STEP_COUNT; attempt++) {
      double proposedConcentration =
          state.getConcentration() * Math.exp(stepSize.getScale() * random.nextGaussian());
      double proposedLogDensity = computeLogDensity(proposedConcentration);
      boolean accepted = random.acceptsProposal(proposedLogDensity - currentLogDensity);
      if (accepted) {
        state.setConcentration(proposedConcentration);
        currentLogDensity = proposedLogDensity;
      }
      if (tuning) {
        stepSize.tuneScale(accepted);
      }
    }
  }

  /** The conditional log density of log φ, including the Jacobian, up to a constant. */
  private double computeLogDensity(double concentration) {
    double logDensity =
        state.getPosterior().partitionPrior().computeLogConcentrationDensity(concentration);
    for (NodeSet nodeSet : state.getNodeSets()) {
      logDensity += nodeSet.getPartition().computeLogPrior(concentration);
    }
    return logDensity;
  }
}
