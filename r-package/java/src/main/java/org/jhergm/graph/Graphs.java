package org.jhergm.graph;

/** Chooses the representation of a whole network. */
public final class Graphs {
  /** Up to this node count, a bit matrix is small, and faster to query than adjacency lists. */
  private static final int MAX_BIT_GRAPH_NODES = 2048;

  private Graphs() {}

  /** A graph without ties, whose representation depends on {@code nodeCount}. */
  public static Graph createEmpty(int nodeCount, boolean directed) {
    return nodeCount <= MAX_BIT_GRAPH_NODES
        ? new BitGraph(nodeCount, directed)
        : new SparseGraph(nodeCount, directed);
  }
}
