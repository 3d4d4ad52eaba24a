package org.jhergm.community;

import static org.jhergm.community.Memberships.ENTRIES_PER_NODE;

import java.util.Arrays;

/**
 * Mean-field variational inference in the {@link PlantedPartitionModel}. A node of degree d is in
 * block k with probability q(k), where
 *
 * <pre>log q(k) = log size(k) + logRateRatio · ties(k) − degreePenalty · d · degree(k) + const.
 * </pre>
 *
 * <p>Here ties(k) is the node's expected number of ties to block k, and size(k) and degree(k) are
 * expected totals over the other nodes. Only the node's current block and the blocks of its
 * neighbours are candidates, so a sweep takes time linear in the number of ties, for any number of
 * blocks.
 */
final class VariationalRefiner {

  /** The limit on sweeps over the pending nodes. Can affect the probabilities. */
  private static final int MAX_SWEEPS = 30;

  /**
   * A probability below this fraction of the node's maximum is set to 0. A change below this value
   * does not schedule the neighbours for an update.
   */
  private static final double PROBABILITY_TOLERANCE = 0.01;

  /**
   * Added to a block's expected size, so that an empty block has a finite log weight. Affects the
   * probabilities.
   */
  private static final double SIZE_PSEUDOCOUNT = 0.5;

  private final CsrMultigraph graph;
  private final PlantedPartitionModel model;
  private final int maxBlockSize;
  private final int[] blocks;
  private final double[] probabilities;
  private final double[] expectedDegrees;
  private final double[] expectedSizes;
  private final int[] memberCounts;
  private final SparseAccumulator tiesByBlock;

  private VariationalRefiner(
      CsrMultigraph graph,
      Memberships initialMemberships,
      PlantedPartitionModel model,
      int maxBlockSize) {
    this.graph = graph;
    this.model = model;
    this.maxBlockSize = maxBlockSize;
    blocks = initialMemberships.blocks();
    probabilities = initialMemberships.probabilities();
    int blockCount = Partitions.countLabels(blocks);
    expectedDegrees = new double[blockCount];
    expectedSizes = new double[blockCount];
    memberCounts = new int[blockCount];
    tiesByBlock = new SparseAccumulator(blockCount);
    for (int node = 0; node < graph.getVertexCount(); node++) {
      addToBlockTotals(node, 1);
    }
  }

  static Memberships refineMemberships(
      CsrMultigraph graph,
      int[] blockOf,
      PlantedPartitionModel model,
      int maxBlockSize,
      Runnable checkCancelled) {
    Memberships memberships = Memberships.fromPartition(blockOf);
    VariationalRefiner refiner = new VariationalRefiner(graph, memberships, model, maxBlockSize);
    boolean[] pending = new boolean[graph.getVertexCount()];
    Arrays.fill(pending, true);
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      checkCancelled.run();
      for (int node = 0; node < pending.length; node++) {
        if (pending[node] && refiner.updateNode(node)) {
          for (int e = graph.rowOffsets()[node]; e < graph.rowOffsets()[node + 1]; e++) {
            pending[graph.targets()[e]] = true;
          }
        }
        pending[node] = false;
      }
    }
    return memberships;
  }

  /**
   * Returns whether the most probable block changed, or its probability changed by more than {@link
   * #PROBABILITY_TOLERANCE}.
   */
  private boolean updateNode(int node) {
    int firstEntry = ENTRIES_PER_NODE * node;
    int currentBlock = blocks[firstEntry];
    double previousProbability = probabilities[firstEntry];
    addToBlockTotals(node, -1);
    accumulateExpectedTies(node, currentBlock);
    Arrays.fill(probabilities, firstEntry, firstEntry + ENTRIES_PER_NODE, Double.NEGATIVE_INFINITY);
    for (int k = 0; k < tiesByBlock.getKeyCount(); k++) {
      int block = tiesByBlock.getKey(k);
      if (memberCounts[block] < maxBlockSize) {
        double logLikelihood =
            model.computeLogRateRatio() * tiesByBlock.getSum(block)
                - model.computeDegreePenalty() * graph.degrees()[node] * expectedDegrees[block];
        insertEntry(
            firstEntry, block, logLikelihood + Math.log(expectedSizes[block] + SIZE_PSEUDOCOUNT));
      }
    }
    normaliseEntries(firstEntry);
    addToBlockTotals(node, 1);
    return blocks[firstEntry] != currentBlock
        || Math.abs(probabilities[firstEntry] - previousProbability) > PROBABILITY_TOLERANCE;
  }

  private void accumulateExpectedTies(int node, int currentBlock) {
    tiesByBlock.clear();
    tiesByBlock.add(currentBlock, Double.MIN_NORMAL);
    for (int e = graph.rowOffsets()[node]; e < graph.rowOffsets()[node + 1]; e++) {
      int firstEntry = ENTRIES_PER_NODE * graph.targets()[e];
      for (int entry = firstEntry;
          entry < firstEntry + ENTRIES_PER_NODE && probabilities[entry] > 0;
          entry++) {
        tiesByBlock.add(blocks[entry], graph.weights()[e] * probabilities[entry]);
      }
    }
  }

  /** Inserts a block among a node's entries, which stay in descending order of log weight. */
  private void insertEntry(int firstEntry, int block, double logWeight) {
    for (int e = firstEntry + ENTRIES_PER_NODE - 1;
        e >= firstEntry && logWeight > probabilities[e];
        e--) {
      if (e + 1 < firstEntry + ENTRIES_PER_NODE) {
        blocks[e + 1] = blocks[e];
        probabilities[e + 1] = probabilities[e];
      }
      blocks[e] = block;
      probabilities[e] = logWeight;
    }
  }

  private void normaliseEntries(int firstEntry) {
    double maxLogWeight = probabilities[firstEntry];
    double total = 0;
    for (int e = firstEntry; e < firstEntry + ENTRIES_PER_NODE; e++) {
      double weight = Math.exp(probabilities[e] - maxLogWeight);
      probabilities[e] = weight < PROBABILITY_TOLERANCE ? 0 : weight;
      total += probabilities[e];
    }
    for (int e = firstEntry; e < firstEntry + ENTRIES_PER_NODE; e++) {
      probabilities[e] /= total;
    }
  }

  private void addToBlockTotals(int node, int sign) {
    memberCounts[blocks[ENTRIES_PER_NODE * node]] += sign;
    for (int e = ENTRIES_PER_NODE * node;
        e < ENTRIES_PER_NODE * (node + 1) && probabilities[e] > 0;
        e++) {
      expectedSizes[blocks[e]] += sign * probabilities[e];
      expectedDegrees[blocks[e]] += sign * probabilities[e] * graph.degrees()[node];
    }
  }
}
