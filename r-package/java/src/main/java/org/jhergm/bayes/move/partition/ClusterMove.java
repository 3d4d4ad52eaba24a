package org.jhergm.bayes.move.partition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.numeric.RandomStream;

/**
 * Moves a connected cluster of nodes into or out of a deferred block, which is too large for {@link
 * SplitMergeMove}. Single-node moves would have to separate each node from its neighbours in the
 * cluster.
 *
 * <p>The cluster grows from a random node along the ties of its block, each of which forms a bond
 * with the same probability (Wolff 1989). So the forward and reverse proposals differ only in the
 * ties whose bonds must fail, and in the choice of the target block: one that the cluster has ties
 * to, that of a random node, or a new one. {@link BlockPairAcceptance} includes that proposal
 * ratio, so the posterior is invariant.
 */
public final class ClusterMove implements Move {

  /** A larger cluster is not moved. Affects only efficiency. */
  private static final int MAX_CLUSTER_SIZE = 30;

  /**
   * The proposal weight of a new block, relative to that of one of the cluster's ties. Affects only
   * efficiency.
   */
  private static final double NEW_BLOCK_WEIGHT = 0.2;

  /**
   * An attempt rebuilds both blocks, so if their total size n exceeds this threshold, it proceeds
   * only with probability (threshold / n)².
   */
  private static final double THINNING_THRESHOLD = 256;

  /** A move makes one attempt, and one more for this many nodes. Affects only efficiency. */
  private static final int NODES_PER_ATTEMPT = 2;

  // Each attempt draws the probability that a bond fails uniformly from this range. Affects only
  // efficiency.
  private static final double MIN_BOND_FAILURE = 0.05;
  private static final double MAX_BOND_FAILURE = 0.5;

  /** The work of growing a cluster, for each of its ties. Affects only efficiency. */
  private static final double WORK_PER_TIE = 20;

  private final NodeSet nodeSet;
  private final Partition partition;
  private final Exchange exchange;
  private final RandomStream random;
  private final BlockPairAcceptance acceptance;
  private final boolean onlyDeferred;
  private final BitSet cluster = new BitSet();

  /** The other endpoint of each tie of the cluster's nodes. */
  private final List<Integer> tieEndpoints = new ArrayList<>();

  /**
   * If {@code onlyDeferred} is true, the source or target block must be deferred. The move is valid
   * between other blocks too, but its exchange correction is then expensive.
   */
  public ClusterMove(State state, NodeSet nodeSet, Exchange exchange, boolean onlyDeferred) {
    this.onlyDeferred = onlyDeferred;
    this.nodeSet = nodeSet;
    this.exchange = exchange;
    partition = nodeSet.getPartition();
    random = exchange.getRandom();
    acceptance = new BlockPairAcceptance(state, nodeSet, exchange);
  }

  @Override
  public void apply(boolean tuning) {
    if (IntStream.of(partition.getOccupiedSlots()).noneMatch(this::isEligibleSlot)) {
      return;
    }
    for (int attempt = 0; attempt <= partition.getNodeCount() / NODES_PER_ATTEMPT; attempt++) {
      double bondFailureProbability =
          MIN_BOND_FAILURE + (MAX_BOND_FAILURE - MIN_BOND_FAILURE) * random.nextDouble();
      int seedNode = random.nextInt(partition.getNodeCount());
      if (growCluster(seedNode, bondFailureProbability) && cluster.cardinality() > 1) {
        tieEndpoints.removeIf(cluster::get);
        attemptTransfer(partition.getSlot(seedNode), bondFailureProbability);
      }
    }
  }

  /**
   * Returns whether the cluster has at most {@link #MAX_CLUSTER_SIZE} nodes, all of them latent.
   */
  private boolean growCluster(int seedNode, double bondFailureProbability) {
    Graph graph = nodeSet.getObservedGraphs()[random.nextInt(nodeSet.getObservedGraphs().length)];
    cluster.clear();
    tieEndpoints.clear();
    addToCluster(seedNode, graph);
    for (int head = 0;
        head < tieEndpoints.size() && cluster.cardinality() <= MAX_CLUSTER_SIZE;
        head++) {
      int node = tieEndpoints.get(head);
      if (partition.getSlot(node) == partition.getSlot(seedNode)
          && !cluster.get(node)
          && random.nextDouble() >= bondFailureProbability) {
        addToCluster(node, graph);
      }
    }
    exchange.getContext().addWork(WORK_PER_TIE * tieEndpoints.size());
    return cluster.cardinality() <= MAX_CLUSTER_SIZE
        && cluster.stream().allMatch(nodeSet::isLatent);
  }

  private void addToCluster(int node, Graph graph) {
    cluster.set(node);
    for (TieDirection side :
        graph.isDirected()
            ? List.of(TieDirection.OUT, TieDirection.IN)
            : List.of(TieDirection.OUT)) {
      for (int j = -1; (j = graph.findNextNeighbour(node, side, j + 1)) != Graph.NONE; ) {
        tieEndpoints.add(j);
      }
    }
  }

  private void attemptTransfer(int sourceSlot, double bondFailureProbability) {
    int targetSlot = drawTargetSlot();
    if (targetSlot == Partition.NO_SLOT || targetSlot == sourceSlot) {
      return;
    }
    boolean targetIsEmpty = partition.getBlockSize(targetSlot) == 0;
    if (!isEligibleSlot(sourceSlot) && (targetIsEmpty || !isEligibleSlot(targetSlot))) {
      return;
    }
    int nodeCount = partition.getBlockSize(sourceSlot) + partition.getBlockSize(targetSlot);
    if (nodeCount > THINNING_THRESHOLD
        && Math.sqrt(random.nextDouble()) * nodeCount > THINNING_THRESHOLD) {
      return;
    }
    int[] newSourceMembers =
        IntStream.of(partition.getBlock(sourceSlot).getNodes())
            .filter(i -> !cluster.get(i))
            .toArray();
    IntStream targetMembers =
        targetIsEmpty ? IntStream.empty() : IntStream.of(partition.getBlock(targetSlot).getNodes());
    int[] newTargetMembers = IntStream.concat(targetMembers, cluster.stream()).toArray();
    double logRatio =
        Math.log(
                computeSlotWeight(sourceSlot, newSourceMembers.length)
                    / computeSlotWeight(targetSlot, partition.getBlockSize(targetSlot)))
            + (countTiesTo(targetSlot) - countTiesTo(sourceSlot))
                * Math.log(bondFailureProbability);
    exchange
        .getContext()
        .addWork(Math.pow(newSourceMembers.length, 2) + Math.pow(newTargetMembers.length, 2));
    if (newSourceMembers.length > 0) {
      acceptance.attemptReassignment(
          new int[] {sourceSlot, targetSlot},
          new int[][] {newSourceMembers, newTargetMembers},
          true,
          logRatio);
    } else if (!targetIsEmpty) {
      acceptance.attemptReassignment(
          new int[] {targetSlot, sourceSlot},
          new int[][] {newTargetMembers, newSourceMembers},
          true,
          logRatio);
    }
  }

  private boolean isEligibleSlot(int slot) {
    return !onlyDeferred || exchange.isDeferred(partition.getBlock(slot));
  }

  /**
   * Draws a slot with probability proportional to {@link #computeSlotWeight}. Returns {@link
   * Partition#NO_SLOT} if the draw selects a node of the cluster, or a new block when no slot is
   * empty.
   */
  private int drawTargetSlot() {
    double variate = random.nextDouble() * (tieEndpoints.size() + 1 + NEW_BLOCK_WEIGHT);
    if (variate < tieEndpoints.size()) {
      return partition.getSlot(tieEndpoints.get((int) variate));
    }
    if (variate >= tieEndpoints.size() + 1) {
      return partition.drawEmptySlot(random);
    }
    int node = random.nextInt(partition.getNodeCount());
    return cluster.get(node) ? Partition.NO_SLOT : partition.getSlot(node);
  }

  private double computeSlotWeight(int slot, int sizeWithoutCluster) {
    return sizeWithoutCluster == 0
        ? NEW_BLOCK_WEIGHT
        : countTiesTo(slot) + (double) sizeWithoutCluster / partition.getNodeCount();
  }

  private long countTiesTo(int slot) {
    return tieEndpoints.stream().filter(node -> partition.getSlot(node) == slot).count();
  }
}
