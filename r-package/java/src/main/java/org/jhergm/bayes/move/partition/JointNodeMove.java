package org.jhergm.bayes.move.partition;

import java.util.Arrays;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.numeric.RandomStream;

/**
 * Moves a node between small blocks, and proposes new coefficients for both. One node can turn a
 * clique into a block that needs very different coefficients, so {@link NodeMove} would never add
 * it.
 *
 * <p>The target is the block of a random neighbour or, with probability {@link
 * #NEW_BLOCK_PROBABILITY}, a new block. {@link BlockPairAcceptance} includes the proposal ratio, so
 * the posterior is invariant.
 */
public final class JointNodeMove implements Move {
  /**
   * If the two blocks have more nodes than this in total, one node hardly changes the coefficients.
   */
  private static final int MAX_COMBINED_SIZE = 24;

  /**
   * The probability that a node that is not alone in its block proposes a new one. Affects only
   * efficiency.
   */
  private static final double NEW_BLOCK_PROBABILITY = 0.4;

  // A node's visit probability is the minimum plus the slope times the fraction of its proposals
  // that passed screening in warm-up. Affects only efficiency.
  private static final double MIN_VISIT_PROBABILITY = 0.05;
  private static final double VISIT_PROBABILITY_SLOPE = 4;

  /**
   * A node is skipped if {@link NodeMove} moves it at this rate or more. Affects only efficiency.
   */
  private static final double MAX_NODE_MOVE_SUCCESS_RATE = 0.2;

  private final NodeSet nodeSet;
  private final Partition partition;
  private final RandomStream random;
  private final BlockPairAcceptance acceptance;
  private final Visits visits;
  private final Visits nodeMoveVisits;

  /**
   * Skips the nodes that {@link NodeMove} already moves often, according to {@code nodeMoveVisits}.
   */
  public JointNodeMove(State state, NodeSet nodeSet, Exchange exchange, Visits nodeMoveVisits) {
    this.nodeSet = nodeSet;
    this.nodeMoveVisits = nodeMoveVisits;
    partition = nodeSet.getPartition();
    random = exchange.getRandom();
    acceptance = new BlockPairAcceptance(state, nodeSet, exchange);
    visits = new Visits(partition.getNodeCount(), MIN_VISIT_PROBABILITY, VISIT_PROBABILITY_SLOPE);
  }

  @Override
  public void apply(boolean tuning) {
    for (int node : visits.drawNodes(random)) {
      if (nodeSet.isLatent(node)
          && nodeMoveVisits.getSuccessRate(node) < MAX_NODE_MOVE_SUCCESS_RATE) {
        boolean passedScreening = attemptTransfer(node) != BlockPairAcceptance.Outcome.SCREENED_OUT;
        if (tuning) {
          visits.recordVisit(node, passedScreening);
        }
      }
    }
  }

  private BlockPairAcceptance.Outcome attemptTransfer(int node) {
    int sourceSlot = partition.getSlot(node);
    int[] neighbourSlots = drawNeighbourSlots(node);
    boolean sourceIsSingleton = partition.getBlockSize(sourceSlot) == 1;
    boolean targetIsEmpty = !sourceIsSingleton && random.nextDouble() < NEW_BLOCK_PROBABILITY;
    int[] candidateSlots =
        targetIsEmpty || sourceIsSingleton
            ? neighbourSlots
            : excludeValue(neighbourSlots, sourceSlot);
    if (candidateSlots.length == 0) {
      return BlockPairAcceptance.Outcome.SCREENED_OUT;
    }
    int targetSlot =
        targetIsEmpty
            ? partition.drawEmptySlot(random)
            : candidateSlots[random.nextInt(candidateSlots.length)];
    if (targetSlot == Partition.NO_SLOT
        || partition.getBlockSize(sourceSlot) + partition.getBlockSize(targetSlot)
            > MAX_COMBINED_SIZE) {
      return BlockPairAcceptance.Outcome.SCREENED_OUT;
    }
    double logRatio =
        computeLogProposalProbability(
                neighbourSlots, targetSlot, targetIsEmpty, sourceSlot, sourceIsSingleton)
            - computeLogProposalProbability(
                neighbourSlots, sourceSlot, sourceIsSingleton, targetSlot, targetIsEmpty);
    int[] newSourceMembers = excludeValue(partition.getBlock(sourceSlot).getNodes(), node);
    int[] newTargetMembers =
        targetIsEmpty
            ? new int[1]
            : Arrays.copyOf(
                partition.getBlock(targetSlot).getNodes(), partition.getBlockSize(targetSlot) + 1);
    newTargetMembers[newTargetMembers.length - 1] = node;
    return sourceIsSingleton
        ? acceptance.attemptReassignment(
            new int[] {targetSlot, sourceSlot},
            new int[][] {newTargetMembers, newSourceMembers},
            false,
            logRatio)
        : acceptance.attemptReassignment(
            new int[] {sourceSlot, targetSlot},
            new int[][] {newSourceMembers, newTargetMembers},
            false,
            logRatio);
  }

  /**
   * The log probability that a node with neighbours in {@code neighbourSlots} proposes {@code
   * targetSlot}.
   */
  private static double computeLogProposalProbability(
      int[] neighbourSlots,
      int sourceSlot,
      boolean sourceIsSingleton,
      int targetSlot,
      boolean targetIsEmpty) {
    if (targetIsEmpty) {
      return Math.log(NEW_BLOCK_PROBABILITY);
    }
    double neighbourFraction =
        (neighbourSlots.length - excludeValue(neighbourSlots, targetSlot).length)
            / (double) Math.max(1, excludeValue(neighbourSlots, sourceSlot).length);
    return Math.log(
        sourceIsSingleton ? neighbourFraction : (1 - NEW_BLOCK_PROBABILITY) * neighbourFraction);
  }

  /** Returns the slot of each neighbour of {@code node}, in a random wave and direction. */
  private int[] drawNeighbourSlots(int node) {
    Graph graph = nodeSet.getObservedGraphs()[random.nextInt(nodeSet.getObservedGraphs().length)];
    TieDirection side =
        graph.isDirected() && random.nextInt(2) == 0 ? TieDirection.IN : TieDirection.OUT;
    int[] slots = new int[graph.getDegree(node, side)];
    for (int count = 0, j = -1; count < slots.length; count++) {
      j = graph.findNextNeighbour(node, side, j + 1);
      slots[count] = partition.getSlot(j);
    }
    return slots;
  }

  private static int[] excludeValue(int[] values, int excluded) {
    int[] remaining = new int[values.length];
    int count = 0;
    for (int value : values) {
      if (value != excluded) {
        remaining[count++] = value;
      }
    }
    return Arrays.copyOf(remaining, count);
  }
}
