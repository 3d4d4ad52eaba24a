package org.jhergm.bayes.move.coefficient;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;

/**
 * Updates each block's block-specific coefficients. For a small block, importance resampling under
 * the approximate posterior selects among the current coefficients and several new draws, and the
 * exchange correction then accepts or rejects the selection. {@link AdaptiveMetropolis} steps with
 * the plain exchange ratio cover the blocks where that approximation is poor.
 *
 * <p>Both updates satisfy detailed balance, and their choice and order do not depend on the
 * coefficients, so the posterior is invariant.
 */
public final class BlockCoefficientMove implements Move {
  private static final int MAX_RESAMPLED_BLOCK_SIZE = 16;

  private final State state;
  private final Exchange exchange;
  private final RandomStream random;
  private final boolean hasLatentNodes;

  /**
   * Latent blocks share one sampler for each value of ⌊log₂ size⌋. Under a fixed partition, each
   * block has one.
   */
  private final Map<Object, AdaptiveMetropolis> samplers = new HashMap<>();

  public BlockCoefficientMove(State state, Exchange exchange) {
    this.state = state;
    this.exchange = exchange;
    random = exchange.getRandom();
    hasLatentNodes = state.getPosterior().hasLatentNodes();
  }

  @Override
  public void apply(boolean tuning) {
    for (NodeSet nodeSet : state.getNodeSets()) {
      for (int slot : nodeSet.getPartition().getOccupiedSlots()) {
        int blockSize = nodeSet.getPartition().getBlockSize(slot);
        boolean useRandomWalk =
            blockSize > MAX_RESAMPLED_BLOCK_SIZE || (blockSize > 4 && random.nextInt(2) == 0);
        boolean randomWalkFirst = useRandomWalk && random.nextInt(2) == 0;
        if (randomWalkFirst) {
          attemptRandomWalk(nodeSet, slot, tuning);
        }
        if (blockSize > 1
            && blockSize <= MAX_RESAMPLED_BLOCK_SIZE
            && (blockSize > 5 || random.nextInt(2) == 0)) {
          attemptResampling(nodeSet, slot);
        }
        if (useRandomWalk && !randomWalkFirst) {
          attemptRandomWalk(nodeSet, slot, tuning);
        }
      }
    }
  }

  private void attemptResampling(NodeSet nodeSet, int slot) {
    Block current = nodeSet.getPartition().getBlock(slot);
    Block proposed =
        new BlockProposal(state, nodeSet, exchange, current).resampleWithCurrent(random).block();
    exchange.getContext().addWork(200.0 * Math.min(current.getNodeCount(), 8));
    if (proposed != current
        && random.acceptsProposal(
            exchange.drawBirthCorrection(proposed) + exchange.drawDeathCorrection(current))) {
      nodeSet.getPartition().setBlock(slot, proposed);
    }
  }

  private void attemptRandomWalk(NodeSet nodeSet, int slot, boolean tuning) {
    Block current = nodeSet.getPartition().getBlock(slot);
    BlockCurvature curvature = new BlockCurvature(state, current);
    Object samplerKey =
        hasLatentNodes
            ? Integer.numberOfLeadingZeros(current.getNodeCount())
            : List.of(nodeSet, slot);
    AdaptiveMetropolis sampler =
        samplers.computeIfAbsent(
            samplerKey,
            _ -> new AdaptiveMetropolis(state.getBlockColumns().length, !hasLatentNodes, random));
    sampler.attemptStep(
        curvature.selectBlockColumns(current.getCoefficients()),
        curvature.getPrecision(),
        tuning,
        step -> {
          double[] proposedCoefficients =
              curvature.addStep(current.getCoefficients(), 1, step.increment());
          double logPriorRatio =
              state.computeBlockLogPrior(proposedCoefficients)
                  - state.computeBlockLogPrior(current.getCoefficients());
          Block proposed =
              current.withDistributions(
                  nodeSet.getDistributions().createBlockDistributions(proposedCoefficients));
          return attemptReplacement(
              nodeSet,
              slot,
              proposed,
              logPriorRatio + step.logProposalRatio(),
              sampler.getAisStageCount());
        });
  }

  private boolean attemptReplacement(
      NodeSet nodeSet,
      int slot,
      Block proposed,
      double logPriorAndProposalRatio,
      int aisStageCount) {
    Block current = nodeSet.getPartition().getBlock(slot);
    double screeningLogRatio =
        exchange.computeScreeningPenalty(current) - exchange.computeScreeningPenalty(proposed);
    boolean accepted =
        random.acceptsProposal(screeningLogRatio)
            && random.acceptsProposal(
                logPriorAndProposalRatio
                    + exchange.estimateLogLikelihoodRatio(current, proposed, aisStageCount)
                    - screeningLogRatio);
    if (accepted) {
      nodeSet.getPartition().setBlock(slot, proposed);
    }
    return accepted;
  }
}
