package org.jhergm.mrf;

import java.util.Arrays;
import org.jhergm.run.Workers;

/**
 * The exact mode of a field with τ0 + τ1 ≥ 0 (Greig, Porteous and Seheult 1989). A node's supply of
 * flow is its bias, a negative supply is a demand, and a tie of weight w has capacity J w in each
 * direction. The capacity of a cut is then a constant minus the log density of the labels in which
 * the nodes on its source side are associated. Dinic's algorithm finds the maximum flow.
 */
final class MinimumCut {
  private static final int UNREACHED = -1;

  private final WeightedGraph graph;
  private final double[] supply;
  private final double[] residualCapacity;
  private final int[] level;
  private final int[] nextArc;
  private final int[] queue;
  private final int[] path;

  private MinimumCut(MarkovRandomField field) {
    graph = field.graph();
    supply = new double[graph.getNodeCount()];
    Arrays.setAll(supply, field::computeBias);
    residualCapacity =
        Arrays.stream(graph.arcWeight).map(weight -> field.getCoupling() * weight).toArray();
    level = new int[graph.getNodeCount()];
    nextArc = new int[graph.getNodeCount()];
    queue = new int[graph.getNodeCount()];
    path = new int[graph.getNodeCount()];
  }

  static Labels findMode(MarkovRandomField field, Workers workers) {
    MinimumCut cut = new MinimumCut(field);
    while (cut.buildLevelGraph()) {
      workers.checkCancelled();
      System.arraycopy(cut.graph.firstArc, 0, cut.nextArc, 0, cut.nextArc.length);
      for (int node = 0; node < cut.supply.length; node++) {
        cut.pushFlow(node);
      }
    }
    return Labels.of(
        cut.graph,
        Arrays.stream(cut.level).mapToDouble(distance -> distance - UNREACHED).toArray());
  }

  /**
   * Sets each node's level, its distance in the residual graph from the nodes with positive supply.
   * Returns whether a node with negative supply is reachable.
   */
  private boolean buildLevelGraph() {
    int queueSize = 0;
    for (int node = 0; node < level.length; node++) {
      level[node] = supply[node] > 0 ? 0 : UNREACHED;
      if (supply[node] > 0) {
        queue[queueSize++] = node;
      }
    }
    boolean isDemandReachable = false;
    for (int head = 0; head < queueSize; head++) {
      int node = queue[head];
      isDemandReachable |= supply[node] < 0;
      for (int arc = graph.firstArc[node]; arc < graph.firstArc[node + 1]; arc++) {
        if (residualCapacity[arc] > 0 && level[graph.arcTarget[arc]] == UNREACHED) {
          level[graph.arcTarget[arc]] = level[node] + 1;
          queue[queueSize++] = graph.arcTarget[arc];
        }
      }
    }
    return isDemandReachable;
  }

  /**
   * Pushes flow from {@code source} along paths of the level graph, until its supply is 0 or every
   * path is saturated.
   */
  private void pushFlow(int source) {
    int node = source;
    int pathLength = 0;
    while (supply[source] > 0) {
      int arc = nextArc[node];
      if (supply[node] < 0) {
        augmentPath(source, node, pathLength);
        node = source;
        pathLength = 0;
      } else if (arc == graph.firstArc[node + 1]) {
        if (pathLength == 0) {
          return;
        }
        node = graph.arcTarget[graph.reverseArc[path[--pathLength]]];
        nextArc[node]++;
      } else if (residualCapacity[arc] > 0 && level[graph.arcTarget[arc]] == level[node] + 1) {
        path[pathLength++] = arc;
        node = graph.arcTarget[arc];
      } else {
        nextArc[node]++;
      }
    }
  }

  /** The bottleneck becomes exactly 0, so rounding error cannot prolong the search. */
  private void augmentPath(int source, int sink, int pathLength) {
    double flow = Math.min(supply[source], -supply[sink]);
    for (int step = 0; step < pathLength; step++) {
      flow = Math.min(flow, residualCapacity[path[step]]);
    }
    supply[source] -= flow;
    supply[sink] += flow;
    for (int step = 0; step < pathLength; step++) {
      residualCapacity[path[step]] -= flow;
      residualCapacity[graph.reverseArc[path[step]]] += flow;
    }
  }
}
