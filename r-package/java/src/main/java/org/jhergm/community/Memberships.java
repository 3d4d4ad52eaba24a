package org.jhergm.community;

import java.util.Arrays;

/**
 * Each node's most probable blocks, with their probabilities. Node i has the {@link
 * #ENTRIES_PER_NODE} entries from index {@code ENTRIES_PER_NODE * i}, of which the first is its
 * assigned block. Unused entries have probability 0.
 */
public record Memberships(int[] blocks, double[] probabilities) {
  public static final int ENTRIES_PER_NODE = 4;

  static Memberships fromPartition(int[] blockOf) {
    Memberships memberships =
        new Memberships(
            new int[ENTRIES_PER_NODE * blockOf.length],
            new double[ENTRIES_PER_NODE * blockOf.length]);
    for (int node = 0; node < blockOf.length; node++) {
      memberships.blocks[ENTRIES_PER_NODE * node] = blockOf[node];
      memberships.probabilities[ENTRIES_PER_NODE * node] = 1;
    }
    return memberships;
  }

  public int[] toPartition() {
    int[] blockOf = new int[blocks.length / ENTRIES_PER_NODE];
    for (int node = 0; node < blockOf.length; node++) {
      blockOf[node] = blocks[ENTRIES_PER_NODE * node];
    }
    return blockOf;
  }

  double computeEntropy() {
    return -Arrays.stream(probabilities).filter(p -> p > 0).map(p -> p * Math.log(p)).sum();
  }

  /**
   * Relabels the blocks in descending order of size, and drops those to which no node is assigned.
   */
  Memberships relabelBySize() {
    double[] sizes = new double[Partitions.countLabels(blocks)];
    for (int block : toPartition()) {
      sizes[block]++;
    }
    int[] ranks = new int[sizes.length];
    int[] order = Partitions.sortIndicesDescending(sizes);
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = sizes[order[rank]] > 0 ? rank : 0;
    }
    double[] newProbabilities = new double[blocks.length];
    for (int firstEntry = 0; firstEntry < blocks.length; firstEntry += ENTRIES_PER_NODE) {
      double total = 0;
      for (int e = firstEntry; e < firstEntry + ENTRIES_PER_NODE; e++) {
        newProbabilities[e] = sizes[blocks[e]] > 0 ? probabilities[e] : 0;
        total += newProbabilities[e];
      }
      for (int e = firstEntry; e < firstEntry + ENTRIES_PER_NODE; e++) {
        newProbabilities[e] /= total;
      }
    }
    return new Memberships(Partitions.compose(blocks, ranks), newProbabilities);
  }
}
