package org.jhergm.gof;

import java.util.Arrays;
import org.jhergm.graph.SparseGraph;
import org.jhergm.graph.TieDirection;

/**
 * Counts geodesic distances by bit-parallel breadth-first search from 64 sources at a time. Each
 * node has a bit mask of sources, so searches that reach it at the same distance expand it once.
 */
final class GeodesicCounter {
  private final SparseGraph graph;
  private final Histogram distanceHistogram = new Histogram();
  private final long[] visitedSources;

  private GeodesicCounter(SparseGraph graph) {
    this.graph = graph;
    visitedSources = new long[graph.getNodeCount()];
  }

  /** Counts dyads by distance, with unreachable ones in bin 0. Directed dyads are ordered pairs. */
  static double[] countDistances(SparseGraph graph, Runnable checkCancelled) {
    GeodesicCounter counter = new GeodesicCounter(graph);
    for (int firstSource = 0; firstSource < graph.getNodeCount(); firstSource += Long.SIZE) {
      checkCancelled.run();
      counter.searchFromSources(
          firstSource, Math.min(graph.getNodeCount(), firstSource + Long.SIZE));
    }
    double[] counts = counter.distanceHistogram.toArray();
    counts[0] = graph.getNodeCount() * (graph.getNodeCount() - 1.0) - Arrays.stream(counts).sum();
    return graph.isDirected() ? counts : Arrays.stream(counts).map(count -> count / 2).toArray();
  }

  private void searchFromSources(int firstSource, int endSource) {
    Arrays.fill(visitedSources, 0);
    Frontier current = new Frontier(graph.getNodeCount());
    Frontier next = new Frontier(graph.getNodeCount());
    for (int source = firstSource; source < endSource; source++) {
      visitedSources[source] = 1L << (source - firstSource);
      current.add(source, visitedSources[source]);
    }
    for (int distance = 1; current.size > 0; distance++) {
      long reachedCount = expandFrontier(current, next);
      if (reachedCount > 0) {
        distanceHistogram.add(distance, (double) reachedCount);
      }
      Frontier emptied = current;
      current = next;
      next = emptied;
    }
  }

  /**
   * Empties {@code current}, adds its unvisited neighbours to {@code next}, and returns the number
   * of (source, node) pairs newly reached.
   */
  private long expandFrontier(Frontier current, Frontier next) {
    long reachedCount = 0;
    while (current.size > 0) {
      int node = current.nodes[--current.size];
      for (int k = 0; k < graph.getDegree(node, TieDirection.OUT); k++) {
        int neighbour = graph.getNeighbour(node, TieDirection.OUT, k);
        long newSources = current.sourceMasks[node] & ~visitedSources[neighbour];
        if (newSources != 0) {
          visitedSources[neighbour] |= newSources;
          next.add(neighbour, newSources);
          reachedCount += Long.bitCount(newSources);
        }
      }
      current.sourceMasks[node] = 0;
    }
    return reachedCount;
  }

  /** The nodes at one distance, each with a bit mask of the sources at that distance from it. */
  private static final class Frontier {
    final int[] nodes;
    final long[] sourceMasks;
    int size;

    Frontier(int nodeCount) {
      nodes = new int[nodeCount];
      sourceMasks = new long[nodeCount];
    }

    void add(int node, long sourceMask) {
      if (sourceMasks[node] == 0) {
        nodes[size++] = node;
      }
      sourceMasks[node] |= sourceMask;
    }
  }
}
