package org.jhergm.game;

import java.util.Arrays;
import org.jhergm.numeric.RandomStream;

/**
 * Draws the ordered pair of players that meets in a period. Each within-block pair has weight 1,
 * and each between-block pair has weight {@code betweenWeight}. A draw takes O(log n) time for n
 * nodes.
 */
public final class MeetingSampler {
  /** The nodes, grouped by block. The other arrays are indexed in the same order. */
  private final int[] nodes;

  private final int[] blockStarts;
  private final int[] blockSizes;
  private final double[] cumulativeWeights;
  private final double betweenWeight;

  /**
   * Tabulates the cumulative weights of the senders.
   *
   * @param members the nodes of each block
   * @param betweenWeight the meeting rate of a between-block pair, relative to that of a
   *     within-block pair
   */
  public MeetingSampler(int[][] members, double betweenWeight) {
    this.betweenWeight = betweenWeight;
    nodes = Arrays.stream(members).flatMapToInt(Arrays::stream).toArray();
    blockStarts = new int[nodes.length];
    blockSizes = new int[nodes.length];
    int blockStart = 0;
    for (int[] blockMembers : members) {
      Arrays.fill(blockStarts, blockStart, blockStart + blockMembers.length, blockStart);
      Arrays.fill(blockSizes, blockStart, blockStart + blockMembers.length, blockMembers.length);
      blockStart += blockMembers.length;
    }
    cumulativeWeights = new double[nodes.length];
    double totalWeight = 0;
    for (int index = 0; index < nodes.length; index++) {
      totalWeight += computeSenderWeight(index);
      cumulativeWeights[index] = totalWeight;
    }
  }

  /** An ordered pair of distinct players. */
  public record Pair(int from, int to) {}

  public Pair drawPair(RandomStream random) {
    double threshold = random.nextDouble() * cumulativeWeights[nodes.length - 1];
    int searchResult = Arrays.binarySearch(cumulativeWeights, threshold);
    int fromIndex =
        Math.min(searchResult >= 0 ? searchResult + 1 : -searchResult - 1, nodes.length - 1);
    int blockStart = blockStarts[fromIndex];
    int blockSize = blockSizes[fromIndex];
    int toIndex;
    if (random.nextDouble() * computeSenderWeight(fromIndex) < blockSize - 1) {
      toIndex = blockStart + random.nextInt(blockSize - 1);
      toIndex += toIndex >= fromIndex ? 1 : 0;
    } else {
      toIndex = random.nextInt(nodes.length - blockSize);
      toIndex += toIndex >= blockStart ? blockSize : 0;
    }
    return new Pair(nodes[fromIndex], nodes[toIndex]);
  }

  /** Returns the total weight of the pairs whose first player is {@code nodes[index]}. */
  private double computeSenderWeight(int index) {
    return blockSizes[index] - 1 + betweenWeight * (nodes.length - blockSizes[index]);
  }
}
