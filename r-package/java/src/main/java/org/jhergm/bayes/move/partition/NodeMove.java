package org.jhergm.bayes.move.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.RandomStream;

/**
 * Updates the block of one latent node at a time, by a Gibbs step under the approximate likelihood.
 * If the block changes, an exchange step then corrects the approximation (delayed acceptance), so
 * the posterior is invariant. The step holds each block's dependence coefficients fixed in the
 * units of {@link DependenceRescaling}.
 *
 * <p>The candidates are the adjacent blocks (those that contain a neighbour of the node), a few
 * randomly drawn non-adjacent blocks, and an empty block. So the cost does not grow with the
 * network. As in Neal's (2000) algorithm 8, the drawn candidates are auxiliary variables: the
 * node's current block replaces one draw if it is non-adjacent or has no other member, and each
 * drawn candidate's weight is divided by its expected number of draws.
 */
public final class NodeMove implements Move {

  /**
   * With up to this many blocks, some non-adjacent candidates are drawn uniformly over blocks.
   * Affects only efficiency.
   */
  private static final int MAX_BLOCKS_FOR_UNIFORM_DRAWS = 12;

  /**
   * The estimate of a node's entropy is at most the log of its number of candidates, so it needs
   * many.
   */
  private static final int NON_ADJACENT_DRAWS_FOR_ENTROPY = 12;

  /**
   * The probability of a uniform draw over blocks, where there are few. Affects only efficiency.
   */
  private static final double UNIFORM_DRAW_PROBABILITY = 0.5;

  /**
   * A node without an adjacent candidate draws this many times as many others. Affects only
   * efficiency.
   */
  private static final int ISOLATE_DRAW_FACTOR = 2;

  // A node's visit probability is the minimum plus the slope times its success rate in warm-up.
  // Affects only efficiency.
  private static final double MIN_VISIT_PROBABILITY = 0.15;
  private static final double VISIT_PROBABILITY_SLOPE = 6;

  // The work of a candidate: a constant, and a term in the size of the node's block. Affects only
  // efficiency.
  private static final double WORK_PER_CANDIDATE = 200;
  private static final double WORK_PER_CANDIDATE_AND_MEMBER = 10;

  private final State state;
  private final NodeSet nodeSet;
  private final Partition partition;
  private final Exchange exchange;
  private final RandomStream random;
  private final List<Candidate> candidates = new ArrayList<>();
  private final long[] lastAdjacentVisit;
  private final Visits visits;
  private final DependenceRescaling rescaling;
  private double[] logWeights = new double[16];
  private long visitId;

  private record Candidate(int slot, Block withoutNode, Block withNode) {}

  private record CandidateSet(
      Candidate currentBlock, int emptySlot, int candidateCount, boolean isIsolate) {}

  public NodeMove(State state, NodeSet nodeSet, Exchange exchange) {
    this.state = state;
    this.nodeSet = nodeSet;
    this.exchange = exchange;
    partition = nodeSet.getPartition();
    rescaling = new DependenceRescaling(state);
    random = exchange.getRandom();
    lastAdjacentVisit = new long[partition.getSlotCount()];
    visits = new Visits(partition.getNodeCount(), MIN_VISIT_PROBABILITY, VISIT_PROBABILITY_SLOPE);
  }

  @Override
  public void apply(boolean tuning) {
    for (int node : visits.drawNodes(random)) {
      if (nodeSet.isLatent(node)) {
        int slot = partition.getSlot(node);
        updateNode(node, tuning);
        if (tuning) {
          visits.recordVisit(node, slot != partition.getSlot(node));
        }
      }
    }
  }

  public Visits getVisits() {
    return visits;
  }

  /**
   * Estimates the sum over latent nodes of the conditional entropy of a node's block, given the
   * rest of the state. Each term is −log P(current block), so that the estimate's noise cancels
   * that of the log density.
   */
  public double estimateEntropy() {
    double entropy = 0;
    for (int node = 0; node < partition.getNodeCount(); node++) {
      if (nodeSet.isLatent(node)
          && !isAtDeferralThreshold(partition.getBlockSize(partition.getSlot(node)) - 1)) {
        entropy -=
            computeLogCurrentBlockProbability(drawCandidates(node, NON_ADJACENT_DRAWS_FOR_ENTROPY));
      }
    }
    return entropy;
  }

  /** Sums over the candidates, because the node's current block can be drawn more than once. */
  private double computeLogCurrentBlockProbability(CandidateSet candidateSet) {
    double currentLogWeight = Double.NEGATIVE_INFINITY;
    for (int c = 0; c < candidateSet.candidateCount(); c++) {
      int slot = c < candidates.size() ? candidates.get(c).slot() : candidateSet.emptySlot();
      currentLogWeight =
          slot == candidateSet.currentBlock().slot()
              ? Arithmetic.logSumExp(currentLogWeight, logWeights[c])
              : currentLogWeight;
    }
    return currentLogWeight
        - Arrays.stream(logWeights, 0, candidateSet.candidateCount())
            .reduce(Arithmetic::logSumExp)
            .orElseThrow();
  }

  /**
   * Fills {@link #candidates} and {@link #logWeights} for a node. The weight of an empty slot, if
   * there is one, is last.
   */
  private CandidateSet drawCandidates(int node, int nonAdjacentDrawCount) {
    int slot = partition.getSlot(node);
    Block block = partition.getBlock(slot);
    Candidate currentBlock =
        new Candidate(
            slot,
            rescaling.rescaleCoefficients(block, block.withoutMember(partition.getPosition(node))),
            block);
    partition.setBlockSize(slot, currentBlock.withoutNode().getNodeCount());
    candidates.clear();
    visitId++;
    addAdjacentBlocks(node, currentBlock);
    boolean isIsolate = candidates.isEmpty();
    addNonAdjacentBlocks(
        node,
        currentBlock,
        isIsolate ? ISOLATE_DRAW_FACTOR * nonAdjacentDrawCount : nonAdjacentDrawCount);
    int emptySlot =
        currentBlock.withoutNode().getNodeCount() == 0 ? slot : partition.drawEmptySlot(random);
    int candidateCount = candidates.size();
    if (emptySlot != Partition.NO_SLOT) {
      logWeights[candidateCount++] =
          computeLogPriorRatio(emptySlot) - partition.computeEmptySlotLogProbability(emptySlot);
    }
    partition.setBlockSize(slot, block.getNodeCount());
    exchange
        .getContext()
        .addWork(
            (WORK_PER_CANDIDATE + WORK_PER_CANDIDATE_AND_MEMBER * block.getNodeCount())
                * candidateCount);
    return new CandidateSet(currentBlock, emptySlot, candidateCount, isIsolate);
  }

  private void updateNode(int node, boolean tuning) {
    if (isAtDeferralThreshold(partition.getBlockSize(partition.getSlot(node)) - 1)) {
      return;
    }
    CandidateSet candidateSet = drawCandidates(node, 1);
    Candidate currentBlock = candidateSet.currentBlock();
    if (tuning && exchange.isDeferred(currentBlock.withNode())) {
      // Isolates are the first to leave a block, even if they seldom did in warm-up.
      visits.recordDeferredVisit(
          node,
          candidateSet.isIsolate()
              ? 1
              : -Math.expm1(computeLogCurrentBlockProbability(candidateSet)));
    }
    int emptySlot = candidateSet.emptySlot();
    int selectedIndex = random.nextCategoricalLogit(logWeights, candidateSet.candidateCount());
    if (selectedIndex < candidates.size()) {
      attemptTransfer(node, currentBlock, candidates.get(selectedIndex));
    } else if (emptySlot != currentBlock.slot()) {
      Block emptyBlock = nodeSet.createBlock(new int[0], state.drawBlockCoefficients(random));
      attemptTransfer(
          node,
          currentBlock,
          new Candidate(
              emptySlot, emptyBlock, emptyBlock.withNode(node, nodeSet.getObservedGraphs())));
    }
  }

  private void addAdjacentBlocks(int node, Candidate currentBlock) {
    for (Graph graph : nodeSet.getObservedGraphs()) {
      addAdjacentBlocks(node, currentBlock, graph, TieDirection.OUT);
      if (graph.isDirected()) {
        addAdjacentBlocks(node, currentBlock, graph, TieDirection.IN);
      }
    }
  }

  private void addAdjacentBlocks(int node, Candidate currentBlock, Graph graph, TieDirection side) {
    for (int j = graph.findNextNeighbour(node, side, 0); j != Graph.NONE; ) {
      int slot = partition.getSlot(j);
      if (lastAdjacentVisit[slot] != visitId) {
        lastAdjacentVisit[slot] = visitId;
        addCandidate(node, currentBlock, slot, 0);
      }
      j = graph.findNextNeighbour(node, side, j + 1);
    }
  }

  /**
   * Adds the blocks of randomly drawn other nodes, unless they are adjacent. An isolate has no
   * other way to join a block. If there are few blocks, some of the draws are uniform over blocks,
   * because a large block would otherwise take nearly all of them.
   */
  private void addNonAdjacentBlocks(int node, Candidate currentBlock, int drawCount) {
    int otherNodeCount = partition.getNodeCount() - 1;
    int blockCount = partition.getOccupiedSlotCount();
    double uniformDrawProbability =
        blockCount <= MAX_BLOCKS_FOR_UNIFORM_DRAWS ? UNIFORM_DRAW_PROBABILITY : 0;
    boolean currentIsNonAdjacent =
        currentBlock.withoutNode().getNodeCount() > 0
            && lastAdjacentVisit[currentBlock.slot()] != visitId;
    for (int draw = 0; draw < drawCount; draw++) {
      int slot = currentBlock.slot();
      if (draw > 0 || !currentIsNonAdjacent) {
        slot =
            random.nextDouble() < uniformDrawProbability
                ? partition.getOccupiedSlots()[random.nextInt(blockCount)]
                : partition.getSlot(
                    (node + 1 + random.nextInt(otherNodeCount)) % partition.getNodeCount());
      }
      if (lastAdjacentVisit[slot] != visitId) {
        double drawProbability =
            uniformDrawProbability / blockCount
                + (1 - uniformDrawProbability) * partition.getBlockSize(slot) / otherNodeCount;
        addCandidate(node, currentBlock, slot, Math.log(drawCount * drawProbability));
      }
    }
  }

  private void addCandidate(int node, Candidate currentBlock, int slot, double logExpectedDraws) {
    double logPriorRatio = computeLogPriorRatio(slot);
    if (logPriorRatio == Double.NEGATIVE_INFINITY
        || (slot != currentBlock.slot() && isAtDeferralThreshold(partition.getBlockSize(slot)))) {
      return;
    }
    Candidate candidate = currentBlock;
    if (slot != currentBlock.slot()) {
      Block block = partition.getBlock(slot);
      candidate =
          new Candidate(
              slot,
              block,
              rescaling.rescaleCoefficients(
                  block, block.withNode(node, nodeSet.getObservedGraphs())));
    }
    if (candidates.size() + 1 == logWeights.length) {
      logWeights = Arrays.copyOf(logWeights, 2 * logWeights.length);
    }
    double logRatio =
        exchange.approximateJoinLogRatio(
                nodeSet, candidate.withoutNode(), node, candidate.withNode())
            + rescaling.computeLogPriorRatio(candidate.withoutNode(), candidate.withNode());
    logWeights[candidates.size()] = logPriorRatio + logRatio - logExpectedDraws;
    candidates.add(candidate);
  }

  /**
   * Whether a change between {@code size} and one more node would cross the size threshold for
   * deferred blocks.
   */
  private boolean isAtDeferralThreshold(int size) {
    return exchange.crossesDeferralThreshold(size, size + 1);
  }

  private double computeLogPriorRatio(int slot) {
    return partition.computeLogPriorDelta(
        slot, partition.getBlockSize(slot) + 1, state.getConcentration());
  }

  private void attemptTransfer(int node, Candidate source, Candidate target) {
    if (target.slot() == source.slot()) {
      return;
    }
    double correction = exchange.drawRowCorrection(target.withoutNode(), null, target.withNode());
    if (source.withNode().hasDependence()) {
      Block remaining = source.withoutNode();
      Block withNodeLast =
          remaining
              .withNode(node, nodeSet.getObservedGraphs())
              .withDependenceCoefficients(source.withNode().getCoefficients());
      correction += exchange.drawRowCorrection(remaining, withNodeLast, null);
    }
    if (random.acceptsProposal(correction)) {
      partition.setBlock(source.slot(), source.withoutNode());
      partition.setBlock(target.slot(), target.withNode());
    }
  }
}
