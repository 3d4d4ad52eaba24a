package org.jhergm.bayes.move.partition;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.coefficient.BlockProposal;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;

/**
 * Accepts or rejects new members for two slots, jointly with new coefficients for their blocks. One
 * of the slots may be empty before or after the move.
 *
 * <p>Delayed acceptance has three stages. The first screens out very improbable proposals with a
 * Laplace approximation of the evidence. The second uses the approximate likelihood, with each
 * block's coefficients integrated out by importance sampling ({@link BlockProposal}). The third is
 * the exchange correction. Each stage's log ratio changes sign under the reverse move, and their
 * sum is the full log acceptance ratio, so detailed balance holds.
 */
final class BlockPairAcceptance {

  // The soft threshold of the first stage's log ratio, and the bound on its magnitude. The second
  // stage corrects for both, so they affect only efficiency.
  private static final double SCREENING_THRESHOLD = 2;
  private static final double MAX_SCREENING_LOG_RATIO = 4;

  // The work of the first and the second stage. Affects only efficiency.
  private static final double SCREENING_WORK = 1500;
  private static final double RESAMPLING_WORK = 4000;

  /**
   * The result of an attempt: rejected by the first stage or before it, rejected by a later stage,
   * or accepted.
   */
  enum Outcome {
    SCREENED_OUT,
    REJECTED,
    ACCEPTED
  }

  private final State state;
  private final NodeSet nodeSet;
  private final Partition partition;
  private final Exchange exchange;
  private final RandomStream random;

  BlockPairAcceptance(State state, NodeSet nodeSet, Exchange exchange) {
    this.state = state;
    this.nodeSet = nodeSet;
    this.exchange = exchange;
    partition = nodeSet.getPartition();
    random = exchange.getRandom();
  }

  /**
   * Accepts or rejects the proposed members, and updates the partition if they are accepted.
   *
   * @param slots two slots: the first is occupied before and after; the second may be from {@link
   *     Partition#drawEmptySlot}
   * @param members the proposed members of each slot
   * @param keepCoefficients whether a block that exists both before and after keeps its
   *     coefficients
   * @param logProposalRatio log(reverse / forward proposal probability) of the members, excluding
   *     the choice of an empty slot
   */
  Outcome attemptReassignment(
      int[] slots, int[][] members, boolean keepCoefficients, double logProposalRatio) {
    double logRatio = logProposalRatio + computeLogPriorRatio(slots, members);
    if (logRatio == Double.NEGATIVE_INFINITY
        || exchange.crossesDeferralThreshold(partition.getBlockSize(slots[0]), members[0].length)
        || exchange.crossesDeferralThreshold(partition.getBlockSize(slots[1]), members[1].length)) {
      return Outcome.SCREENED_OUT;
    }
    List<Block> currentBlocks = new ArrayList<>(List.of(partition.getBlock(slots[0])));
    if (partition.getBlockSize(slots[1]) > 0) {
      currentBlocks.add(partition.getBlock(slots[1]));
    }
    int keptCount =
        !keepCoefficients ? 0 : currentBlocks.size() == 2 && members[1].length > 0 ? 2 : 1;
    int proposedCount = members[1].length > 0 ? 2 : 1;
    List<Block> proposedBlocks = new ArrayList<>();
    for (int side = 0; side < proposedCount; side++) {
      double[] coefficients =
          side < keptCount
              ? currentBlocks.get(side).getCoefficients()
              : state.getParameters().within();
      proposedBlocks.add(nodeSet.createBlock(members[side], coefficients));
    }
    logRatio +=
        computePartialLogLikelihood(proposedBlocks, keptCount)
            - computePartialLogLikelihood(currentBlocks, keptCount);
    List<BlockProposal> reverseProposals = createProposals(currentBlocks, keptCount);
    List<BlockProposal> forwardProposals = createProposals(proposedBlocks, keptCount);
    double screeningLogRatio =
        shrinkLogRatio(
            logRatio
                + sumLaplaceLogEvidence(forwardProposals)
                - sumLaplaceLogEvidence(reverseProposals));
    exchange.getContext().addWork(SCREENING_WORK);
    if (!random.acceptsProposal(screeningLogRatio)) {
      return Outcome.SCREENED_OUT;
    }
    for (BlockProposal proposal : reverseProposals) {
      logRatio -= proposal.resampleWithCurrent(random).logEvidence();
    }
    for (int side = keptCount; side < proposedCount; side++) {
      BlockProposal.ResampledBlock resampled =
          forwardProposals.get(side - keptCount).resampleBlock(random);
      proposedBlocks.set(side, resampled.block());
      logRatio += resampled.logEvidence();
    }
    exchange.getContext().addWork(RESAMPLING_WORK);
    if (!random.acceptsProposal(logRatio - screeningLogRatio)
        || !random.acceptsProposal(drawExchangeCorrection(currentBlocks, proposedBlocks))) {
      return Outcome.REJECTED;
    }
    partition.setBlock(slots[0], proposedBlocks.getFirst());
    partition.setBlock(slots[1], proposedCount == 2 ? proposedBlocks.get(1) : null);
    return Outcome.ACCEPTED;
  }

  /**
   * The log prior ratio, including the proposal probability of the slot that is empty before or
   * after.
   */
  private double computeLogPriorRatio(int[] slots, int[][] members) {
    int[] currentSizes = {partition.getBlockSize(slots[0]), partition.getBlockSize(slots[1])};
    double logRatio =
        currentSizes[1] == 0 ? -partition.computeEmptySlotLogProbability(slots[1]) : 0;
    for (int side = 0; side < 2; side++) {
      logRatio +=
          partition.computeLogPriorDelta(
              slots[side], members[side].length, state.getConcentration());
      partition.setBlockSize(slots[side], members[side].length);
    }
    logRatio += members[1].length == 0 ? partition.computeEmptySlotLogProbability(slots[1]) : 0;
    partition.setBlockSize(slots[0], currentSizes[0]);
    partition.setBlockSize(slots[1], currentSizes[1]);
    return logRatio;
  }

  /**
   * The approximate log-likelihood of the first {@code keptCount} blocks, minus the log-likelihood
   * that the dyads of all {@code blocks} would have as between-block dyads. The other blocks
   * contribute through their evidence.
   */
  private double computePartialLogLikelihood(List<Block> blocks, int keptCount) {
    double sum = 0;
    for (int side = 0; side < blocks.size(); side++) {
      sum -= nodeSet.computeLogLikelihoodAsBetween(blocks.get(side));
      sum += side < keptCount ? exchange.approximateLogLikelihood(blocks.get(side)) : 0;
    }
    return sum;
  }

  private List<BlockProposal> createProposals(List<Block> blocks, int keptCount) {
    List<BlockProposal> proposals = new ArrayList<>(2);
    for (int side = keptCount; side < blocks.size(); side++) {
      proposals.add(new BlockProposal(state, nodeSet, exchange, blocks.get(side)));
    }
    return proposals;
  }

  private static double sumLaplaceLogEvidence(List<BlockProposal> proposals) {
    double sum = 0;
    for (BlockProposal proposal : proposals) {
      sum += proposal.computeLaplaceLogEvidence();
    }
    return sum;
  }

  /**
   * Soft-thresholds an approximate log ratio and clamps it. The function is odd, and is 0 wherever
   * the approximation error could determine the sign.
   */
  private static double shrinkLogRatio(double logRatio) {
    double magnitude = Math.min(Math.abs(logRatio) - SCREENING_THRESHOLD, MAX_SCREENING_LOG_RATIO);
    return magnitude > 0 ? Math.copySign(magnitude, logRatio) : 0;
  }

  private double drawExchangeCorrection(List<Block> currentBlocks, List<Block> proposedBlocks) {
    double sum = 0;
    for (Block block : proposedBlocks) {
      sum += exchange.drawBirthCorrection(block);
    }
    for (Block block : currentBlocks) {
      sum += exchange.drawDeathCorrection(block);
    }
    return sum;
  }
}
