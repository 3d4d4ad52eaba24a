package org.jhergm.community;

import java.util.Arrays;

/**
 * Merges blocks while that increases {@link PlantedPartitionModel#relativeIcl}, the integrated
 * classification likelihood (ICL), at fixed rates, and further while their number exceeds {@code
 * maxBlocks}. Each pass finds every block's best partner, and applies those merges in descending
 * order of the change in ICL.
 */
final class GreedyBlockMerger {

  /**
   * A pass forces one merge, and one more for this many blocks above {@code maxBlocks}. They are
   * few, since each changes the next best one. Affects the blocks found.
   */
  private static final int EXCESS_BLOCKS_PER_FORCED_MERGE = 8;

  private final CsrMultigraph graph;
  private final PlantedPartitionModel model;
  private final int maxBlockSize;
  private final double penaltyPerBlock;
  private final int[] degrees;
  private final int[] sizes;

  private GreedyBlockMerger(CsrMultigraph graph, PlantedPartitionModel model, int maxBlockSize) {
    this.graph = graph;
    this.model = model;
    this.maxBlockSize = maxBlockSize;
    degrees = graph.degrees().clone();
    sizes = graph.sizes().clone();
    penaltyPerBlock = Math.log(Arrays.stream(sizes).sum()) / 2;
  }

  /**
   * The merged block of each vertex of {@code blockGraph}. More than {@code maxBlocks} remain only
   * if every merge would exceed {@code maxBlockSize}.
   */
  static int[] mergeBlocks(
      CsrMultigraph blockGraph,
      PlantedPartitionModel model,
      int maxBlocks,
      int maxBlockSize,
      Runnable checkCancelled) {
    int[] mergedLabels = Partitions.createSingletons(blockGraph.getVertexCount());
    for (CsrMultigraph graph = blockGraph; ; ) {
      checkCancelled.run();
      int[] passLabels =
          new GreedyBlockMerger(graph, model, maxBlockSize)
              .runMergePass(graph.getVertexCount() - maxBlocks);
      if (Partitions.countLabels(passLabels) == graph.getVertexCount()) {
        return mergedLabels;
      }
      mergedLabels = Partitions.compose(mergedLabels, passLabels);
      graph = graph.contractGroups(passLabels);
    }
  }

  private int[] runMergePass(int excessBlockCount) {
    int blockCount = graph.getVertexCount();
    int[] partners = new int[blockCount];
    double[] partnerTieCounts = new double[blockCount];
    double[] iclDeltas = new double[blockCount];
    findPartners(partners, partnerTieCounts, iclDeltas);
    int[] mergeTargets = Partitions.createSingletons(blockCount);
    int forcedMergeCount =
        excessBlockCount > 0 ? 1 + excessBlockCount / EXCESS_BLOCKS_PER_FORCED_MERGE : 0;
    for (int block : Partitions.sortIndicesDescending(iclDeltas)) {
      int partner = partners[block];
      if (mergeTargets[partner] == partner
          && partner != block
          && sizes[block] == graph.sizes()[block]) {
        double iclDelta = computeIclDelta(block, partner, partnerTieCounts[block]);
        if (iclDelta > 0 || (forcedMergeCount > 0 && iclDelta > Double.NEGATIVE_INFINITY)) {
          mergeTargets[block] = partner;
          sizes[partner] += sizes[block];
          degrees[partner] += degrees[block];
          forcedMergeCount--;
        }
      }
    }
    return Partitions.compactLabels(mergeTargets);
  }

  /**
   * A block's candidate partners are its neighbours, the largest block and the next larger block.
   */
  private void findPartners(int[] partners, double[] partnerTieCounts, double[] iclDeltas) {
    int[] blocksBySize =
        Partitions.sortIndicesDescending(Arrays.stream(sizes).asDoubleStream().toArray());
    int[] identityLabels = Partitions.createSingletons(sizes.length);
    SparseAccumulator tiesByBlock = new SparseAccumulator(sizes.length);
    for (int rank = 0; rank < blocksBySize.length; rank++) {
      int block = blocksBySize[rank];
      tiesByBlock.clear();
      graph.accumulateTies(block, identityLabels, tiesByBlock);
      partners[block] = block;
      iclDeltas[block] = Double.NEGATIVE_INFINITY;
      for (int k = -2; k < tiesByBlock.getKeyCount(); k++) {
        int candidate =
            k >= 0 ? tiesByBlock.getKey(k) : blocksBySize[k == -1 ? 0 : Math.max(0, rank - 1)];
        double iclDelta = computeIclDelta(block, candidate, tiesByBlock.getSum(candidate));
        if (candidate != block && iclDelta > iclDeltas[block]) {
          partners[block] = candidate;
          partnerTieCounts[block] = tiesByBlock.getSum(candidate);
          iclDeltas[block] = iclDelta;
        }
      }
    }
  }

  private double computeIclDelta(int a, int b, double tieCount) {
    double mergedSize = (double) sizes[a] + sizes[b];
    if (mergedSize > maxBlockSize) {
      return Double.NEGATIVE_INFINITY;
    }
    double labelLogLikelihoodDelta =
        sizes[a] * Math.log(mergedSize / sizes[a]) + sizes[b] * Math.log(mergedSize / sizes[b]);
    return model.computeLogRateRatio() * tieCount
        - model.computeDegreePenalty() * degrees[a] * degrees[b]
        + labelLogLikelihoodDelta
        + penaltyPerBlock;
  }
}
