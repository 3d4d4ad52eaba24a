package org.jhergm.community;

import java.util.Arrays;
import org.jhergm.numeric.Grouping;

/**
 * An undirected multigraph in compressed sparse row (CSR) format, whose vertices may represent
 * groups of nodes. Ties within a vertex have no entry, but count in its degree.
 *
 * @param rowOffsets the index of each vertex's first entry, followed by the total number of entries
 * @param weights the number of ties that each entry represents
 * @param sizes the number of nodes that each vertex represents
 */
public record CsrMultigraph(
    int[] rowOffsets, int[] targets, int[] weights, int[] degrees, int[] sizes) {

  /** Directions are ignored, and a dyad that is listed twice has two ties. */
  public static CsrMultigraph of(int nodeCount, int[] from, int[] to) {
    int[] degrees = new int[nodeCount];
    for (int t = 0; t < from.length; t++) {
      degrees[from[t]]++;
      degrees[to[t]]++;
    }
    int[] rowOffsets = new int[nodeCount + 1];
    for (int node = 0; node < nodeCount; node++) {
      rowOffsets[node + 1] = rowOffsets[node] + degrees[node];
    }
    int[] nextEntry = rowOffsets.clone();
    int[] targets = new int[rowOffsets[nodeCount]];
    for (int t = 0; t < from.length; t++) {
      targets[nextEntry[from[t]]++] = to[t];
      targets[nextEntry[to[t]]++] = from[t];
    }
    return new CsrMultigraph(
        rowOffsets, targets, createOnes(targets.length), degrees, createOnes(nodeCount));
  }

  int getVertexCount() {
    return degrees.length;
  }

  /**
   * The subgraph on {@code nonIsolates}, which lists the vertices that have a tie in ascending
   * order.
   */
  CsrMultigraph withoutIsolates(int[] nonIsolates) {
    if (nonIsolates.length == getVertexCount()) {
      return this;
    }
    int[] newIndices = new int[getVertexCount()];
    int[] newRowOffsets = new int[nonIsolates.length + 1];
    for (int k = 0; k < nonIsolates.length; k++) {
      newIndices[nonIsolates[k]] = k;
      newRowOffsets[k + 1] = rowOffsets[nonIsolates[k] + 1];
    }
    return new CsrMultigraph(
        newRowOffsets,
        Partitions.compose(targets, newIndices),
        weights,
        Partitions.compose(nonIsolates, degrees),
        Partitions.compose(nonIsolates, sizes));
  }

  /**
   * The quotient graph, with one vertex for each group. Groups are numbered from 0 without gaps.
   */
  CsrMultigraph contractGroups(int[] groupOf) {
    int groupCount = Partitions.countLabels(groupOf);
    int[][] members = Grouping.groupIndices(groupOf, groupCount);
    int[] newRowOffsets = new int[groupCount + 1];
    int[] newTargets = new int[Math.min(targets.length, 1024)];
    int[] newWeights = new int[newTargets.length];
    SparseAccumulator tiesByGroup = new SparseAccumulator(groupCount);
    for (int group = 0; group < groupCount; group++) {
      tiesByGroup.clear();
      for (int vertex : members[group]) {
        accumulateTies(vertex, groupOf, tiesByGroup);
      }
      int end = newRowOffsets[group];
      if (end + tiesByGroup.getKeyCount() > newTargets.length) {
        newTargets =
            Arrays.copyOf(
                newTargets, Math.min(targets.length, 2 * (end + tiesByGroup.getKeyCount())));
        newWeights = Arrays.copyOf(newWeights, newTargets.length);
      }
      for (int k = 0; k < tiesByGroup.getKeyCount(); k++) {
        if (tiesByGroup.getKey(k) != group) {
          newTargets[end] = tiesByGroup.getKey(k);
          newWeights[end++] = (int) tiesByGroup.getSum(tiesByGroup.getKey(k));
        }
      }
      newRowOffsets[group + 1] = end;
    }
    return new CsrMultigraph(
        newRowOffsets,
        newTargets,
        newWeights,
        Partitions.sumByLabel(degrees, groupOf, groupCount),
        Partitions.sumByLabel(sizes, groupOf, groupCount));
  }

  /** Adds to {@code tiesByGroup} the number of ties from {@code vertex} to each group. */
  void accumulateTies(int vertex, int[] groupOf, SparseAccumulator tiesByGroup) {
    for (int e = rowOffsets[vertex]; e < rowOffsets[vertex + 1]; e++) {
      tiesByGroup.add(groupOf[targets[e]], weights[e]);
    }
  }

  /** Twice the number of ties within {@code vertex}. */
  double computeInternalDegree(int vertex) {
    return degrees[vertex]
        - Arrays.stream(weights, rowOffsets[vertex], rowOffsets[vertex + 1]).sum();
  }

  private static int[] createOnes(int length) {
    int[] ones = new int[length];
    Arrays.fill(ones, 1);
    return ones;
  }
}
