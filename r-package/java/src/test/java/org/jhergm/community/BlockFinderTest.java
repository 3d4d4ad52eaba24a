package org.jhergm.community;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.numeric.RandomStream;
import org.junit.jupiter.api.Test;

class BlockFinderTest {
  private static final int UNBOUNDED = Integer.MAX_VALUE / 2;

  /** At resolution 1, maximising modularity merges adjacent cliques of this ring. */
  @Test
  void findsEveryCliqueOfARingDespiteTheResolutionLimit() {
    int cliqueCount = 300;
    IntStream.Builder from = IntStream.builder();
    IntStream.Builder to = IntStream.builder();
    for (int node = 0; node < 6 * cliqueCount; node++) {
      for (int offset = 1; offset < Math.max(2, 6 - node % 6); offset++) {
        from.add(node);
        to.add((node + offset) % (6 * cliqueCount));
      }
    }
    CsrMultigraph ring =
        CsrMultigraph.of(6 * cliqueCount, from.build().toArray(), to.build().toArray());
    int[] blockOf =
        new BlockFinder(UNBOUNDED, UNBOUNDED, 1, () -> {}).findMemberships(ring).toPartition();
    assertEquals(cliqueCount, Partitions.countLabels(blockOf));
    IntStream.range(0, blockOf.length).forEach(i -> assertEquals(blockOf[i - i % 6], blockOf[i]));
  }

  @Test
  void findsOneBlockInARandomGraph() {
    CsrMultigraph graph = drawRandomGraph(1000, 4000, new Random(1));
    assertEquals(
        1,
        Partitions.countLabels(
            new BlockFinder(UNBOUNDED, UNBOUNDED, 1, () -> {})
                .findMemberships(graph)
                .toPartition()));
  }

  @Property(tries = 200, seed = "1")
  void respectsBlockCountAndSizeLimitsAndNormalisesProbabilities(
      @ForAll long seed,
      @ForAll @IntRange(min = 2, max = 60) int nodeCount,
      @ForAll @IntRange(min = 1, max = 12) int maxBlocks,
      @ForAll @IntRange(max = 10) int extraCapacity) {
    Random random = new Random(seed);
    CsrMultigraph graph = drawRandomGraph(nodeCount, 1 + random.nextInt(3 * nodeCount), random);
    int maxBlockSize = (nodeCount + maxBlocks - 1) / maxBlocks + extraCapacity;
    Memberships memberships =
        new BlockFinder(maxBlocks, maxBlockSize, 1, () -> {}).findMemberships(graph);
    int[] sizes =
        Partitions.sumByLabel(
            graph.sizes(), memberships.toPartition(), Partitions.countLabels(memberships.blocks()));
    assertTrue(
        sizes.length <= maxBlocks && sizes[0] <= maxBlockSize && sizes[sizes.length - 1] > 0);
    IntStream.range(1, sizes.length).forEach(k -> assertTrue(sizes[k] <= sizes[k - 1]));
    for (int firstEntry = 0;
        firstEntry < memberships.blocks().length;
        firstEntry += Memberships.ENTRIES_PER_NODE) {
      double[] nodeProbabilities =
          Arrays.copyOfRange(
              memberships.probabilities(), firstEntry, firstEntry + Memberships.ENTRIES_PER_NODE);
      assertEquals(1, Arrays.stream(nodeProbabilities).sum(), 1e-12);
      assertEquals(Arrays.stream(nodeProbabilities).max().orElseThrow(), nodeProbabilities[0]);
    }
  }

  @Property(tries = 200, seed = "1")
  void leidenNeverDecreasesModularity(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 80) int nodeCount) {
    Random random = new Random(seed);
    CsrMultigraph graph = drawRandomGraph(nodeCount, 2 * nodeCount, random);
    double scaledResolution = (0.3 + 3 * random.nextDouble()) / graph.targets().length;
    Leiden leiden = new Leiden(scaledResolution, UNBOUNDED, new RandomStream(1, 0), () -> {});
    int[] initial = random.ints(nodeCount, 0, 1 + nodeCount / 5).toArray();
    int[] improvedOnce = leiden.optimisePartition(graph, initial);
    int[] improvedTwice = leiden.optimisePartition(graph, improvedOnce);
    assertTrue(
        computeModularity(graph, improvedOnce, scaledResolution)
            >= computeModularity(graph, initial, scaledResolution) - 1e-9);
    assertTrue(
        computeModularity(graph, improvedTwice, scaledResolution)
            >= computeModularity(graph, improvedOnce, scaledResolution) - 1e-9);
  }

  private static double computeModularity(
      CsrMultigraph graph, int[] blockOf, double scaledResolution) {
    double sum = 0;
    for (int i = 0; i < blockOf.length; i++) {
      for (int e = graph.rowOffsets()[i]; e < graph.rowOffsets()[i + 1]; e++) {
        sum += blockOf[graph.targets()[e]] == blockOf[i] ? 1 : 0;
      }
      for (int j = 0; j < blockOf.length; j++) {
        sum -=
            blockOf[i] == blockOf[j]
                ? scaledResolution * graph.degrees()[i] * graph.degrees()[j]
                : 0;
      }
    }
    return sum;
  }

  private static CsrMultigraph drawRandomGraph(int nodeCount, int tieCount, Random random) {
    int[] from = random.ints(tieCount, 0, nodeCount).toArray();
    int[] to =
        Arrays.stream(from).map(i -> (i + 1 + random.nextInt(nodeCount - 1)) % nodeCount).toArray();
    return CsrMultigraph.of(nodeCount, from, to);
  }
}
