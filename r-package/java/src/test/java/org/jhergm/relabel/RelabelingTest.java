package org.jhergm.relabel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.run.Workers;
import org.junit.jupiter.api.Test;

class RelabelingTest {
  /** In decreasing order, so sorting the labels by block size reproduces the planted labels. */
  private static final int[] BLOCK_SIZES = {40, 32, 25, 19, 14};

  private final Workers workers = new Workers(1);

  @Property(tries = 10, seed = "1")
  void recoversPlantedLabelsFromShuffledDraws(@ForAll long seed) {
    assertPlantedLabelsRecovered(1, new Random(seed));
  }

  /** Two chains with swapped labels give a uniform ξ, a fixed point of the plain algorithm. */
  @Test
  void alignsChainsWithSwappedLabels() {
    short[][] draws = new short[200][];
    Arrays.setAll(draws, s -> s < 100 ? new short[] {0, 0, 1} : new short[] {1, 1, 0});
    for (short[] draw :
        applyPermutations(Relabeling.findPermutations(draws, 2, 0, workers), draws)) {
      assertArrayEquals(new short[] {0, 0, 1}, draw);
    }
  }

  @Property(tries = 10, seed = "2")
  void recoversPlantedLabelsFromSwitchedChains(@ForAll long seed) {
    assertPlantedLabelsRecovered(250, new Random(seed));
  }

  @Property(tries = 150, seed = "3")
  void everyPermutationIsOptimalForTheFinalProbabilities(
      @ForAll @IntRange(min = 1, max = 120) int drawCount,
      @ForAll @IntRange(min = 1, max = 12) int noiseNodeCount,
      @ForAll @IntRange(min = 3, max = 6) int blockCount,
      @ForAll @IntRange(max = 2) int fixedLabelCount,
      @ForAll long seed) {
    Random random = new Random(seed);
    short[][] plantedDraws =
        simulatePlantedDraws(
            drawCount, new int[] {1, 3, 2}, noiseNodeCount, blockCount, 0.3, random);
    short[][] draws = switchLabels(plantedDraws, blockCount, fixedLabelCount, 1, random);
    int[][] permutations =
        Relabeling.findPermutations(draws, blockCount, fixedLabelCount, workers, 0);

    assertValidPermutations(permutations, draws, blockCount, fixedLabelCount);
    int[][] counts = countLabels(applyPermutations(permutations, draws), blockCount);
    for (int s = 0; s < drawCount; s++) {
      assertEquals(0, computeRegret(draws[s], permutations[s], counts, fixedLabelCount), 1e-4);
    }
  }

  @Test
  void meanRegretIsWithinDefaultTolerance() {
    short[][] draws = simulatePlantedDraws(1000, new int[] {4, 3}, 20, 6, 0.6, new Random(4));
    int[][] permutations = Relabeling.findPermutations(draws, 6, 0, workers);
    int[][] counts = countLabels(applyPermutations(permutations, draws), 6);
    double totalRegret = 0;
    for (int s = 0; s < draws.length; s++) {
      totalRegret += computeRegret(draws[s], permutations[s], counts, 0);
    }
    assertEquals(0, totalRegret / draws.length / counts.length, Relabeling.TOLERANCE);
  }

  @Test
  void fixedLabelsAreNotPermutedEvenIfLossWouldDecrease() {
    short[][] draws = {{0, 1, 1, 2, 2}, {0, 1, 1, 2, 2}, {1, 0, 0, 3, 3}};
    assertArrayEquals(
        new int[][] {{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 3, 2}},
        Relabeling.findPermutations(draws, 4, 2, workers));
  }

  @Test
  void resultIsIndependentOfThreadCount() {
    Random random = new Random(5);
    short[][] draws =
        switchLabels(simulatePlantedDraws(800, BLOCK_SIZES, 60, 70, 0.2, random), 70, 1, 1, random);
    int[][] serialPermutations = Relabeling.findPermutations(draws, 70, 1, workers);
    assertValidPermutations(serialPermutations, draws, 70, 1);
    assertArrayEquals(
        serialPermutations, Relabeling.findPermutations(draws, 70, 1, new Workers(2)));
  }

  @Test
  void labelsOfSingleDrawAreSortedByBlockSize() {
    short[][] draws = {{0, 3, 3, 3, 1, 1}};
    assertArrayEquals(
        new int[][] {{2, 1, 3, 0}}, Relabeling.findPermutations(draws, 4, 0, workers));
  }

  @Test
  void singleNodeIsAlwaysGivenLabelZero() {
    short[][] draws = {{2}, {0}, {1}};
    assertArrayEquals(
        new short[3][1],
        applyPermutations(Relabeling.findPermutations(draws, 3, 0, workers), draws));
  }

  @Test
  void trivialInputsGiveIdentityPermutations() {
    assertArrayEquals(new int[2][1], Relabeling.findPermutations(new short[2][3], 1, 0, workers));
    int[][] identity = {{0, 1}};
    assertArrayEquals(identity, Relabeling.findPermutations(new short[][] {{1, 1}}, 2, 2, workers));
    assertArrayEquals(identity, Relabeling.findPermutations(new short[1][0], 2, 0, workers));
    assertEquals(0, Relabeling.findPermutations(new short[0][], 2, 0, workers).length);
  }

  @Test
  void rejectsMalformedInput() {
    assertRejected(new short[][] {{0, 2}}, 2, 0);
    assertRejected(new short[][] {{0, -1}}, 2, 0);
    assertRejected(new short[][] {{0, 1}, {0}}, 2, 0);
    assertRejected(new short[][] {{0}}, 2, 3);
    assertRejected(new short[][] {{0}}, 2, -1);
    assertRejected(new short[0][], 0, 0);
  }

  private void assertRejected(short[][] draws, int blockCount, int fixedLabelCount) {
    assertThrows(
        IllegalArgumentException.class,
        () -> Relabeling.findPermutations(draws, blockCount, fixedLabelCount, workers));
  }

  /** Labels that hold only noise are not identified, so only planted blocks are compared. */
  private void assertPlantedLabelsRecovered(int drawsPerSwitch, Random random) {
    int blockCount = 30;
    short[][] expected = simulatePlantedDraws(1000, BLOCK_SIZES, 50, blockCount, 0.1, random);
    short[][] draws = switchLabels(expected, blockCount, 0, drawsPerSwitch, random);
    short[][] actual =
        applyPermutations(Relabeling.findPermutations(draws, blockCount, 0, workers), draws);
    for (int s = 0; s < expected.length; s++) {
      for (int node = 0; node < expected[s].length; node++) {
        assertEquals(
            Math.min(expected[s][node], BLOCK_SIZES.length),
            Math.min(actual[s][node], BLOCK_SIZES.length));
      }
    }
  }

  private static void assertValidPermutations(
      int[][] permutations, short[][] draws, int blockCount, int fixedLabelCount) {
    int[] labels = IntStream.range(0, blockCount).toArray();
    for (int[] permutation : permutations) {
      assertArrayEquals(labels, Arrays.stream(permutation).sorted().toArray());
      assertTrue(Arrays.equals(labels, 0, fixedLabelCount, permutation, 0, fixedLabelCount));
    }
    int[][] counts = countLabels(applyPermutations(permutations, draws), blockCount);
    int[] blockSizes = new int[blockCount];
    Arrays.setAll(
        blockSizes, label -> Arrays.stream(counts).mapToInt(nodeCounts -> nodeCounts[label]).sum());
    for (int label = fixedLabelCount + 1; label < blockCount; label++) {
      assertTrue(blockSizes[label - 1] >= blockSizes[label], Arrays.toString(blockSizes));
    }
  }

  /** The loss of {@code permutation} minus the minimum loss, under the ξ of {@code counts}. */
  private static double computeRegret(
      short[] draw, int[] permutation, int[][] counts, int fixedLabelCount) {
    int freeLabelCount = permutation.length - fixedLabelCount;
    double[][] cost = new double[freeLabelCount][freeLabelCount];
    double loss = 0;
    for (int node = 0; node < draw.length; node++) {
      if (draw[node] >= fixedLabelCount) {
        double[] smoothedCounts =
            Arrays.stream(counts[node]).mapToDouble(c -> c + LabelCosts.PSEUDO_COUNT).toArray();
        double total = Arrays.stream(smoothedCounts).sum();
        loss -= Math.log(smoothedCounts[permutation[draw[node]]] / total);
        for (int k = 0; k < freeLabelCount; k++) {
          cost[draw[node] - fixedLabelCount][k] -=
              Math.log(smoothedCounts[fixedLabelCount + k] / total);
        }
      }
    }
    return loss - BruteForceAssignment.computeMinCost(cost);
  }

  /**
   * Members of the planted blocks get a uniformly random label with probability {@code
   * noiseProbability}. The last {@code noiseNodeCount} nodes always do.
   */
  private static short[][] simulatePlantedDraws(
      int drawCount,
      int[] blockSizes,
      int noiseNodeCount,
      int blockCount,
      double noiseProbability,
      Random random) {
    int[] plantedLabels =
        IntStream.range(0, blockSizes.length)
            .flatMap(block -> IntStream.range(0, blockSizes[block]).map(member -> block))
            .toArray();
    short[][] draws = new short[drawCount][plantedLabels.length + noiseNodeCount];
    for (short[] draw : draws) {
      for (int node = 0; node < draw.length; node++) {
        boolean hasRandomLabel =
            node >= plantedLabels.length || random.nextDouble() < noiseProbability;
        draw[node] = (short) (hasRandomLabel ? random.nextInt(blockCount) : plantedLabels[node]);
      }
    }
    return draws;
  }

  private static short[][] switchLabels(
      short[][] draws, int blockCount, int fixedLabelCount, int drawsPerSwitch, Random random) {
    List<Integer> labels =
        Arrays.asList(IntStream.range(0, blockCount).boxed().toArray(Integer[]::new));
    int[][] permutations = new int[draws.length][];
    for (int s = 0; s < draws.length; s++) {
      if (s % drawsPerSwitch == 0) {
        Collections.shuffle(labels.subList(fixedLabelCount, blockCount), random);
      }
      permutations[s] = labels.stream().mapToInt(Integer::intValue).toArray();
    }
    return applyPermutations(permutations, draws);
  }

  private static short[][] applyPermutations(int[][] permutations, short[][] draws) {
    short[][] relabeled = new short[draws.length][draws[0].length];
    for (int s = 0; s < draws.length; s++) {
      for (int node = 0; node < draws[s].length; node++) {
        relabeled[s][node] = (short) permutations[s][draws[s][node]];
      }
    }
    return relabeled;
  }

  private static int[][] countLabels(short[][] draws, int blockCount) {
    int[][] counts = new int[draws[0].length][blockCount];
    for (short[] draw : draws) {
      for (int node = 0; node < draw.length; node++) {
        counts[node][draw[node]]++;
      }
    }
    return counts;
  }
}
