package org.jhergm.relabel;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jhergm.run.Workers;

/**
 * The relabeling algorithm of Stephens (2000) for draws of block memberships.
 *
 * <p>It seeks permutations ν[s] and membership probabilities ξ that minimise the loss Σ_s Σ_i -log
 * ξ[i][ν[s](z[s][i])], by coordinate descent. A pass finds every draw's optimal permutation given
 * ξ, then the optimal ξ given the permutations. Neither step increases the loss, so passes approach
 * a local minimum.
 *
 * <p>Identity permutations are a poor initial value: chains that have switched labels average to a
 * uniform ξ, under which all permutations have the same loss. So ξ is initialised from a single
 * pivot draw, the best of {@code START_COUNT} on a small sample of draws, and is refined on growing
 * samples.
 */
public final class Relabeling {
  /** Descent stops when a pass lowers the loss by at most this, in nats per node and draw. */
  static final double TOLERANCE = 0.002;

  private static final int START_COUNT = 4;
  private static final int INITIAL_SAMPLE_SIZE = 48;
  private static final int SAMPLE_GROWTH_FACTOR = 8;
  private static final int DRAWS_PER_TASK = 16;

  private final short[][] draws;
  private final int nodeCount;
  private final int blockCount;
  private final int fixedLabelCount;
  private final Workers workers;
  private final int[][] permutations;
  private final LabelCosts costs;
  private final Queue<DrawMatcher> matcherPool = new ConcurrentLinkedQueue<>();

  private Relabeling(short[][] draws, int blockCount, int fixedLabelCount, Workers workers) {
    this.draws = draws;
    this.blockCount = blockCount;
    this.fixedLabelCount = fixedLabelCount;
    this.workers = workers;
    nodeCount = draws.length == 0 ? 0 : draws[0].length;
    Workers.requireHeap(
        4.0 * blockCount * ((double) nodeCount + draws.length), "relabeling the draws");
    int[] identity = IntStream.range(0, blockCount).toArray();
    permutations = new int[draws.length][];
    Arrays.setAll(permutations, s -> identity.clone());
    costs = new LabelCosts(nodeCount, blockCount, fixedLabelCount);
  }

  /**
   * Returns permutations that align the labels of {@code draws}, with the free labels in order of
   * decreasing mean block size. The result is the same for any number of threads. Excluding the
   * result, this needs about 4 × nodeCount × blockCount bytes.
   *
   * @param draws the draws of all chains; {@code draws[s][i]} is node i's label in 0..blockCount-1
   * @param fixedLabelCount the labels below this value are known blocks, and map to themselves
   * @return for each draw a permutation of 0..blockCount-1 that maps each old label to its new
   *     label
   * @throws IllegalArgumentException if the draws differ in length, or a label or count is out of
   *     range
   */
  public static int[][] findPermutations(
      short[][] draws, int blockCount, int fixedLabelCount, Workers workers) {
    return findPermutations(draws, blockCount, fixedLabelCount, workers, TOLERANCE);
  }

  /** With {@code tolerance} 0, each permutation is optimal for the ξ estimated from the result. */
  static int[][] findPermutations(
      short[][] draws, int blockCount, int fixedLabelCount, Workers workers, double tolerance) {
    validateArguments(draws, blockCount, fixedLabelCount);
    Relabeling relabeling = new Relabeling(draws, blockCount, fixedLabelCount, workers);
    if (relabeling.nodeCount > 0 && blockCount - fixedLabelCount > 1) {
      relabeling.minimiseLoss(tolerance);
      relabeling.sortLabelsBySize();
    }
    return relabeling.permutations;
  }

  private void minimiseLoss(double tolerance) {
    int[] drawIndices = selectEvenlySpacedDraws(INITIAL_SAMPLE_SIZE);
    initialisePermutations(drawIndices, tolerance);
    while (drawIndices.length < draws.length) {
      // A sample of over half the draws would cost nearly as much as all of them.
      long sampleSize = (long) SAMPLE_GROWTH_FACTOR * drawIndices.length;
      drawIndices =
          selectEvenlySpacedDraws(2 * sampleSize > draws.length ? draws.length : (int) sampleSize);
      runCoordinateDescent(drawIndices, tolerance);
    }
  }

  /** Sets ξ and the sampled draws' permutations to the best local minimum over the pivot draws. */
  private void initialisePermutations(int[] drawIndices, double tolerance) {
    double minLoss = Double.POSITIVE_INFINITY;
    int[][] bestPermutations = new int[drawIndices.length][];
    for (int pivotDraw : selectEvenlySpacedDraws(START_COUNT)) {
      costs.estimateCosts(draws, permutations, new int[] {pivotDraw});
      double loss = runCoordinateDescent(drawIndices, tolerance);
      if (loss < minLoss) {
        minLoss = loss;
        Arrays.setAll(bestPermutations, j -> permutations[drawIndices[j]].clone());
      }
    }
    for (int j = 0; j < drawIndices.length; j++) {
      permutations[drawIndices[j]] = bestPermutations[j];
    }
    costs.estimateCosts(draws, permutations, drawIndices);
  }

  /** Runs passes over the draws at {@code drawIndices} from the current ξ, and returns the loss. */
  private double runCoordinateDescent(int[] drawIndices, double tolerance) {
    double loss = Double.POSITIVE_INFINITY;
    double previousLoss;
    do {
      previousLoss = loss;
      int taskCount = (drawIndices.length + DRAWS_PER_TASK - 1) / DRAWS_PER_TASK;
      workers.forEach(taskCount, task -> matchDraws(drawIndices, task * DRAWS_PER_TASK));
      loss = costs.estimateCosts(draws, permutations, drawIndices);
    } while (previousLoss - loss > tolerance);
    return loss;
  }

  private void matchDraws(int[] drawIndices, int startIndex) {
    DrawMatcher matcher = matcherPool.poll();
    if (matcher == null) {
      matcher = new DrawMatcher(costs, nodeCount, blockCount, fixedLabelCount);
    }
    for (int j = startIndex; j < Math.min(startIndex + DRAWS_PER_TASK, drawIndices.length); j++) {
      matcher.findPermutation(draws[drawIndices[j]], permutations[drawIndices[j]]);
    }
    matcherPool.add(matcher);
  }

  /** The middle index of each of {@code sampleSize} equal intervals, or all indices if fewer. */
  private int[] selectEvenlySpacedDraws(int sampleSize) {
    int[] drawIndices = new int[Math.min(sampleSize, draws.length)];
    Arrays.setAll(
        drawIndices, j -> (int) ((2L * j + 1) * draws.length / (2L * drawIndices.length)));
    return drawIndices;
  }

  private void sortLabelsBySize() {
    long[] totalSize = new long[blockCount];
    for (int s = 0; s < draws.length; s++) {
      for (short label : draws[s]) {
        totalSize[permutations[s][label]]++;
      }
    }
    Integer[] order = new Integer[blockCount];
    Arrays.setAll(order, label -> label);
    Arrays.sort(
        order, fixedLabelCount, blockCount, Comparator.comparingLong(label -> -totalSize[label]));
    int[] rank = new int[blockCount];
    for (int index = 0; index < blockCount; index++) {
      rank[order[index]] = index;
    }
    for (int[] permutation : permutations) {
      for (int label = 0; label < blockCount; label++) {
        permutation[label] = rank[permutation[label]];
      }
    }
  }

  private static void validateArguments(short[][] draws, int blockCount, int fixedLabelCount) {
    if (blockCount < 1 || fixedLabelCount < 0 || fixedLabelCount > blockCount) {
      throw new IllegalArgumentException(
          "Expected blockCount (%d) >= 1 and fixedLabelCount (%d) in 0..blockCount."
              .formatted(blockCount, fixedLabelCount));
    }
    for (int s = 0; s < draws.length; s++) {
      if (draws[s].length != draws[0].length) {
        throw new IllegalArgumentException(
            "Draw %d has %d nodes, but draw 0 has %d."
                .formatted(s, draws[s].length, draws[0].length));
      }
      for (short label : draws[s]) {
        if (label < 0 || label >= blockCount) {
          throw new IllegalArgumentException(
              "Draw %d has the label %d, outside 0..%d.".formatted(s, label, blockCount - 1));
        }
      }
    }
  }
}
