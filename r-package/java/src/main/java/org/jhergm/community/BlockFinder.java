package org.jhergm.community;

import static org.jhergm.community.Memberships.ENTRIES_PER_NODE;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jhergm.numeric.RandomStream;

/**
 * Estimates the blocks and their number. It alternates between optimising the partition at fixed
 * rates and estimating the rates of that partition, so modularity's resolution parameter is
 * estimated, which avoids the resolution limit.
 *
 * @param maxBlocks its product with {@code maxBlockSize} must be at least the number of nodes
 */
public record BlockFinder(int maxBlocks, int maxBlockSize, int seed, Runnable checkCancelled) {

  /** The limit on alternations from one start. Can affect the blocks found. */
  private static final int MAX_ITERATIONS = 12;

  /**
   * The search ends after an iteration that increases the integrated classification likelihood
   * (ICL) by less than this per tie.
   */
  private static final double MIN_ICL_DELTA_PER_TIE = 0.003;

  /**
   * Limits the number of random starts times the number of ties, so small networks get more starts.
   */
  private static final int MAX_TIES_OVER_STARTS = 300_000;

  /** The limit on random starts, of which the best is kept. Can affect the blocks found. */
  private static final int MAX_STARTS = 8;

  private record Candidate(int[] blockOf, PlantedPartitionModel model) {}

  public Memberships findMemberships(CsrMultigraph fullGraph) {
    int[] nonIsolates =
        IntStream.range(0, fullGraph.getVertexCount())
            .filter(i -> fullGraph.degrees()[i] > 0)
            .toArray();
    CsrMultigraph graph = fullGraph.withoutIsolates(nonIsolates);
    int startCount = Math.min(MAX_STARTS, 2 * MAX_TIES_OVER_STARTS / (1 + graph.targets().length));
    Candidate best = searchFromSingletons(graph, 0);
    for (int startIndex = 1; startIndex < startCount; startIndex++) {
      Candidate candidate = searchFromSingletons(graph, startIndex);
      best = candidate.model.relativeIcl() > best.model.relativeIcl() ? candidate : best;
    }
    Memberships memberships =
        best.model.isAssortative()
            ? VariationalRefiner.refineMemberships(
                graph, best.blockOf, best.model, maxBlockSize, checkCancelled)
            : Memberships.fromPartition(best.blockOf);
    // Even a random graph has a partition of high modularity, but a single block has a higher ICL.
    boolean spurious =
        best.model.relativeIcl() + memberships.computeEntropy() <= 0
            && maxBlockSize >= fullGraph.getVertexCount();
    return spurious
        ? Memberships.fromPartition(new int[fullGraph.getVertexCount()])
        : assignIsolates(memberships.relabelBySize(), nonIsolates, fullGraph.degrees())
            .relabelBySize();
  }

  /**
   * The ties give no information on an isolate's block, and assigning all isolates to one block
   * would distort its density. Each joins the smallest block, which is a new block while {@link
   * #maxBlocks} permits.
   */
  private Memberships assignIsolates(Memberships memberships, int[] nonIsolates, int[] degrees) {
    int[] sizes = new int[Math.min(maxBlocks, degrees.length)];
    Arrays.stream(memberships.toPartition()).forEach(block -> sizes[block]++);
    PriorityQueue<Integer> blocksBySize =
        new PriorityQueue<>(Comparator.<Integer>comparingInt(k -> sizes[k]).thenComparing(k -> k));
    int availableBlockCount =
        Partitions.countLabels(memberships.blocks()) + degrees.length - nonIsolates.length;
    IntStream.range(0, Math.min(availableBlockCount, sizes.length)).forEach(blocksBySize::add);
    int[] blockOf = new int[degrees.length];
    for (int node = 0; node < degrees.length; node++) {
      if (degrees[node] == 0) {
        blockOf[node] = blocksBySize.remove();
        sizes[blockOf[node]]++;
        blocksBySize.add(blockOf[node]);
      }
    }
    Memberships allMemberships = Memberships.fromPartition(blockOf);
    for (int k = 0; k < nonIsolates.length; k++) {
      System.arraycopy(
          memberships.blocks(),
          ENTRIES_PER_NODE * k,
          allMemberships.blocks(),
          ENTRIES_PER_NODE * nonIsolates[k],
          ENTRIES_PER_NODE);
      System.arraycopy(
          memberships.probabilities(),
          ENTRIES_PER_NODE * k,
          allMemberships.probabilities(),
          ENTRIES_PER_NODE * nonIsolates[k],
          ENTRIES_PER_NODE);
    }
    return allMemberships;
  }

  private Candidate searchFromSingletons(CsrMultigraph graph, int startIndex) {
    RandomStream random = new RandomStream(seed, startIndex);
    Candidate best =
        runIteration(graph, Partitions.createSingletons(graph.getVertexCount()), 1, random);
    for (int iteration = 1; iteration < MAX_ITERATIONS; iteration++) {
      Candidate candidate =
          runIteration(graph, best.blockOf, best.model.computeResolution(), random);
      double iclDelta = candidate.model.relativeIcl() - best.model.relativeIcl();
      best = iclDelta > 0 ? candidate : best;
      if (!(iclDelta > MIN_ICL_DELTA_PER_TIE * graph.targets().length / 2)) {
        break;
      }
    }
    return best;
  }

  private Candidate runIteration(
      CsrMultigraph graph, int[] initialBlockOf, double resolution, RandomStream random) {
    double scaledResolution = resolution / Arrays.stream(graph.degrees()).asDoubleStream().sum();
    int[] leidenLabels =
        new Leiden(scaledResolution, maxBlockSize, random, checkCancelled)
            .optimisePartition(graph, initialBlockOf);
    CsrMultigraph blockGraph = graph.contractGroups(leidenLabels);
    int[] mergedLabels =
        GreedyBlockMerger.mergeBlocks(
            blockGraph,
            PlantedPartitionModel.fit(blockGraph),
            maxBlocks,
            maxBlockSize,
            checkCancelled);
    int[] blockOf = Partitions.compose(leidenLabels, mergedLabels);
    if (Partitions.countLabels(mergedLabels) <= maxBlocks) {
      return new Candidate(
          blockOf, PlantedPartitionModel.fit(blockGraph.contractGroups(mergedLabels)));
    }
    blockOf = reassignExcessBlocks(graph, blockOf);
    return new Candidate(blockOf, PlantedPartitionModel.fit(graph.contractGroups(blockOf)));
  }

  /**
   * Reassigns the nodes of the smallest blocks individually, for when merging whole blocks cannot
   * satisfy both {@link #maxBlocks} and {@link #maxBlockSize}.
   */
  private int[] reassignExcessBlocks(CsrMultigraph graph, int[] unsortedBlockOf) {
    int[] blockOf = Memberships.fromPartition(unsortedBlockOf).relabelBySize().toPartition();
    int[] sizes = Partitions.sumByLabel(graph.sizes(), blockOf, Partitions.countLabels(blockOf));
    SparseAccumulator tiesByBlock = new SparseAccumulator(sizes.length);
    int firstNonFullBlock = 0;
    for (int node = 0; node < blockOf.length; node++) {
      if (blockOf[node] >= maxBlocks) {
        while (sizes[firstNonFullBlock] >= maxBlockSize) {
          firstNonFullBlock++;
        }
        tiesByBlock.clear();
        graph.accumulateTies(node, blockOf, tiesByBlock);
        int bestBlock = firstNonFullBlock;
        for (int k = 0; k < tiesByBlock.getKeyCount(); k++) {
          int block = tiesByBlock.getKey(k);
          if (block < maxBlocks
              && sizes[block] < maxBlockSize
              && tiesByBlock.getSum(block) > tiesByBlock.getSum(bestBlock)) {
            bestBlock = block;
          }
        }
        blockOf[node] = bestBlock;
        sizes[bestBlock]++;
      }
    }
    return blockOf;
  }
}
