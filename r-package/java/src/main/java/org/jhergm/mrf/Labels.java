package org.jhergm.mrf;

/** A binary label for each node, with the cached weight of its ties to associated nodes. */
public final class Labels {
  final WeightedGraph graph;
  final boolean[] associated;

  /** A_i, the total weight of the ties from node i to associated nodes. */
  final double[] associatedWeight;

  int associatedCount;

  /** Creates labels in which no node is associated. */
  Labels(WeightedGraph graph) {
    this.graph = graph;
    associated = new boolean[graph.getNodeCount()];
    associatedWeight = new double[graph.getNodeCount()];
  }

  /** Node i is associated if {@code values[i]} is positive. */
  public static Labels of(WeightedGraph graph, double[] values) {
    Labels labels = new Labels(graph);
    for (int node = 0; node < values.length; node++) {
      if (values[node] > 0) {
        labels.flip(node);
      }
    }
    return labels;
  }

  /** The labels as +1 and −1. */
  public int[] toSigns() {
    int[] signs = new int[associated.length];
    for (int node = 0; node < signs.length; node++) {
      signs[node] = associated[node] ? 1 : -1;
    }
    return signs;
  }

  void flip(int node) {
    associated[node] = !associated[node];
    int sign = associated[node] ? 1 : -1;
    associatedCount += sign;
    int[] arcTarget = graph.arcTarget;
    double[] arcWeight = graph.arcWeight;
    for (int arc = graph.firstArc[node], end = graph.firstArc[node + 1]; arc < end; arc++) {
      associatedWeight[arcTarget[arc]] += sign * arcWeight[arc];
    }
  }

  Labels copy() {
    Labels copy = new Labels(graph);
    copy.copyFrom(this);
    return copy;
  }

  void copyFrom(Labels source) {
    associatedCount = source.associatedCount;
    System.arraycopy(source.associated, 0, associated, 0, associated.length);
    System.arraycopy(source.associatedWeight, 0, associatedWeight, 0, associatedWeight.length);
  }

  /**
   * The sufficient statistics of h, τ0 and τ1: the number of associated nodes, the total weight of
   * the ties between unassociated nodes, and that of the ties between associated nodes.
   */
  double[] computeStatistics() {
    double unassociatedArcWeight = 0;
    double associatedArcWeight = 0;
    for (int node = 0; node < associated.length; node++) {
      if (associated[node]) {
        associatedArcWeight += associatedWeight[node];
      } else {
        unassociatedArcWeight += graph.strength[node] - associatedWeight[node];
      }
    }
    return new double[] {associatedCount, unassociatedArcWeight / 2, associatedArcWeight / 2};
  }
}
