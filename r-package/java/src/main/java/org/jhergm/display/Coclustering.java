package org.jhergm.display;

import java.util.Arrays;
import org.jhergm.numeric.Grouping;
import org.jhergm.run.Workers;

/** The co-clustering matrix of partitions. Its cost grows with the number of within-block dyads. */
public final class Coclustering {
  private Coclustering() {}

  /**
   * Returns the fraction of partitions in which nodes i and j are in the same block, at index
   * {@code i * nodeCount + j}.
   *
   * @param partitions each node's zero-based block, concatenated over the partitions
   */
  public static double[] computeMatrix(int[] partitions, int nodeCount, Workers workers) {
    Workers.requireHeap(
        8.0 * nodeCount * nodeCount, "the co-clustering of " + nodeCount + " nodes");
    int partitionCount = partitions.length / nodeCount;
    int blockCount = Arrays.stream(partitions).max().orElseThrow() + 1;
    int[][][] members = new int[partitionCount][][];
    workers.forEach(
        partitionCount,
        p ->
            members[p] =
                Grouping.groupIndices(
                    Arrays.copyOfRange(partitions, p * nodeCount, (p + 1) * nodeCount),
                    blockCount));
    double[] fractions = new double[nodeCount * nodeCount];
    workers.addExpectedSteps(nodeCount);
    workers.forEach(
        nodeCount,
        node -> {
          int[] sameBlockCounts = new int[nodeCount];
          for (int p = 0; p < partitionCount; p++) {
            for (int otherNode : members[p][partitions[p * nodeCount + node]]) {
              sameBlockCounts[otherNode]++;
            }
          }
          for (int otherNode = 0; otherNode < nodeCount; otherNode++) {
            fractions[node * nodeCount + otherNode] =
                sameBlockCounts[otherNode] / (double) partitionCount;
          }
          workers.addCompletedSteps(1);
        });
    return fractions;
  }
}
