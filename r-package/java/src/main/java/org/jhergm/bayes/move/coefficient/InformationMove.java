package org.jhergm.bayes.move.coefficient;

import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.State;

/**
 * Estimates each block's Fisher information by simulation, at doubling intervals during warm-up. It
 * is used only with a fixed partition. The estimate gives far better proposal covariances than the
 * approximation from the observed ties. The move changes no unknown, so the posterior is invariant.
 */
public final class InformationMove implements Move {
  private final State state;
  private final Exchange exchange;
  private int iteration;
  private int nextEstimationIteration = 10;

  public InformationMove(State state, Exchange exchange) {
    this.state = state;
    this.exchange = exchange;
  }

  @Override
  public void apply(boolean tuning) {
    if (tuning && ++iteration == nextEstimationIteration) {
      int drawCount =
          Math.min(nextEstimationIteration, 25 * state.getPosterior().columnPriors().size());
      nextEstimationIteration *= 2;
      for (Block block : state.collectBlocks()) {
        if (block.hasDependence()) {
          block.setSimulatedInformation(
              exchange.getAuxiliaryGraphs().estimateCovariance(block, drawCount + 20));
        }
      }
    }
  }
}
