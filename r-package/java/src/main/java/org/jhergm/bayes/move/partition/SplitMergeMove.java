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
import org.jhergm.numeric.Grouping;
import org.jhergm.numeric.RandomStream;

/**
 * Splits a block, merges two blocks or reallocates the members of two, and proposes new
 * coefficients for the resulting blocks. The first of two anchor nodes keeps its slot; the second
 * ends in another slot, or in the same one after a merge. The anchors are drawn independently of
 * the partition, and {@link BlockPairAcceptance} includes the proposal ratio of the {@link
 * SequentialAllocationProposal}, so the posterior is invariant.
 */
public final class SplitMergeMove implements Move {
  private static final double LOG_HALF = Math.log(0.5);

  /**
   * From this number of nodes on, attempts are expensive and seldom accepted, so one with n nodes
   * proceeds only with probability (LARGE_NODE_COUNT / n)².
   */
  public static final int LARGE_NODE_COUNT = 30;

  /** Bounds memory: a {@link SequentialAllocationProposal} stores one number for each dyad. */
  private static final int MAX_NODE_COUNT = 1000;

  /** A move makes one attempt, and one more for this many nodes. Affects only efficiency. */
  private static final int NODES_PER_ATTEMPT = 5;

  // On average, one in DRAWS_PER_UNIFORM_ANCHOR second anchors is drawn without a walk. The other
  // walks have from 1 to MAX_WALK_LENGTH ties. Affects only efficiency.
  private static final int DRAWS_PER_UNIFORM_ANCHOR = 8;
  private static final int MAX_WALK_LENGTH = 3;

  /**
   * On average, one in this many attempts on a deferred block proceeds. That block's other moves
   * are cheap, so this one would otherwise dominate its cost. Affects only efficiency.
   */
  private static final int DEFERRED_THINNING = 3;

  // The work of allocating n nodes is linear plus quadratic in n. Affects only efficiency.
  private static final double WORK_PER_NODE = 100;
  private static final double WORK_PER_NODE_PAIR = 6;

  private final BlockPairAcceptance acceptance;
  private final NodeSet nodeSet;
  private final Partition partition;
  private final Exchange exchange;
  private final RandomStream random;
  private final int attemptCount;
  private final int largeNodeCount;

  public SplitMergeMove(State state, NodeSet nodeSet, Exchange exchange, int largeNodeCount) {
    this.largeNodeCount = largeNodeCount;
    acceptance = new BlockPairAcceptance(state, nodeSet, exchange);
    this.nodeSet = nodeSet;
    this.exchange = exchange;
    partition = nodeSet.getPartition();
    random = exchange.getRandom();
    attemptCount = 1 + partition.getNodeCount() / NODES_PER_ATTEMPT;
  }

  @Override
  public void apply(boolean tuning) {
    for (int attempt = 0; attempt < attemptCount; attempt++) {
      int firstAnchor = random.nextInt(partition.getNodeCount());
      int secondAnchor = drawSecondAnchor(firstAnchor);
      if (firstAnchor != secondAnchor && nodeSet.isLatent(secondAnchor)) {
        attemptSplitOrMerge(firstAnchor, secondAnchor);
      }
    }
  }

  /**
   * Returns the end of a random walk along ties or, if that is {@code firstAnchor} itself, a
   * uniformly drawn node.
   */
  private int drawSecondAnchor(int firstAnchor) {
    Graph graph = nodeSet.getObservedGraphs()[random.nextInt(nodeSet.getObservedGraphs().length)];
    int currentNode = firstAnchor;
    for (int remainingSteps =
            random.nextInt(DRAWS_PER_UNIFORM_ANCHOR) == 0 ? 0 : 1 + random.nextInt(MAX_WALK_LENGTH);
        remainingSteps > 0;
        remainingSteps--) {
      TieDirection side =
          graph.isDirected() && random.nextInt(2) == 0 ? TieDirection.IN : TieDirection.OUT;
      int degree = graph.getDegree(currentNode, side);
      int neighbour = Graph.NONE;
      for (int remainingSkips = degree == 0 ? -1 : random.nextInt(degree);
          remainingSkips >= 0;
          remainingSkips--) {
        neighbour = graph.findNextNeighbour(currentNode, side, neighbour + 1);
      }
      currentNode = neighbour == Graph.NONE ? currentNode : neighbour;
    }
    return currentNode == firstAnchor ? random.nextInt(partition.getNodeCount()) : currentNode;
  }

  private void attemptSplitOrMerge(int firstAnchor, int secondAnchor) {
    int[] slots = {partition.getSlot(firstAnchor), partition.getSlot(secondAnchor)};
    boolean isSplit = slots[0] == slots[1];
    boolean isMerge = !isSplit && random.nextInt(2) == 0;
    List<Block> currentBlocks = new ArrayList<>(List.of(partition.getBlock(slots[0])));
    if (isSplit) {
      slots[1] = partition.drawEmptySlot(random);
      if (slots[1] == Partition.NO_SLOT) {
        return;
      }
    } else {
      currentBlocks.add(partition.getBlock(slots[1]));
    }
    if (currentBlocks.stream().anyMatch(exchange::isDeferred)
        && random.nextInt(DEFERRED_THINNING) > 0) {
      return;
    }
    int[] nodes = listNodesAnchorsFirst(firstAnchor, secondAnchor, currentBlocks);
    if (Math.sqrt(random.nextDouble()) * nodes.length > largeNodeCount
        || nodes.length > MAX_NODE_COUNT) {
      return;
    }
    int[] currentSides = new int[nodes.length];
    int[] fixedSides = new int[nodes.length];
    for (int a = 0; a < nodes.length; a++) {
      currentSides[a] = partition.getSlot(nodes[a]) == slots[0] ? 0 : 1;
      fixedSides[a] =
          a < 2
              ? a
              : nodeSet.isLatent(nodes[a]) ? SequentialAllocationProposal.FREE : currentSides[a];
      if (isMerge && a >= 2 && fixedSides[a] == 1) {
        return;
      }
    }
    SequentialAllocationProposal allocation =
        new SequentialAllocationProposal(nodes, fixedSides, nodeSet, random);
    double logRatio = isSplit ? LOG_HALF : allocation.computeLogProbability(currentSides);
    int[] proposedSides = new int[nodes.length];
    logRatio -= isMerge ? LOG_HALF : allocation.drawAllocation(proposedSides);
    exchange
        .getContext()
        .addWork((WORK_PER_NODE + WORK_PER_NODE_PAIR * nodes.length) * nodes.length);
    if (!Arrays.equals(proposedSides, currentSides)) {
      int[][] members = Grouping.groupIndices(proposedSides, 2);
      for (int[] sideMembers : members) {
        Arrays.setAll(sideMembers, a -> nodes[sideMembers[a]]);
      }
      // Newly drawn coefficients seldom fit a large block, so half of such attempts keep those of
      // the surviving blocks.
      acceptance.attemptReassignment(
          slots, members, nodes.length >= largeNodeCount && random.nextInt(2) == 0, logRatio);
    }
  }

  private static int[] listNodesAnchorsFirst(
      int firstAnchor, int secondAnchor, List<Block> blocks) {
    int[] nodes =
        new int
            [blocks.getFirst().getNodeCount()
                + (blocks.size() > 1 ? blocks.getLast().getNodeCount() : 0)];
    nodes[0] = firstAnchor;
    nodes[1] = secondAnchor;
    int count = 2;
    for (Block block : blocks) {
      for (int node : block.getNodes()) {
        if (node != firstAnchor && node != secondAnchor) {
          nodes[count++] = node;
        }
      }
    }
    return nodes;
  }
}
