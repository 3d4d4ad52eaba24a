package org.jhergm.graph;

import java.util.Arrays;

/**
 * A graph stored as sorted adjacency lists. Its memory is linear in the numbers of nodes and ties.
 */
public final class SparseGraph implements Graph {
  private final AdjacencyLists outLists;
  private final AdjacencyLists inLists;

  /** A graph without ties. */
  public SparseGraph(int nodeCount, boolean directed) {
    outLists = new AdjacencyLists(nodeCount);
    inLists = directed ? new AdjacencyLists(nodeCount) : outLists;
  }

  /** A graph with the distinct ties {@code from[t]} to {@code to[t]}. */
  public static SparseGraph of(int nodeCount, boolean directed, int[] from, int[] to) {
    SparseGraph graph = new SparseGraph(nodeCount, directed);
    for (int t = 0; t < from.length; t++) {
      graph.addTie(from[t], to[t]);
    }
    return graph;
  }

  public static SparseGraph copyOf(Graph other) {
    SparseGraph graph = new SparseGraph(other.getNodeCount(), other.isDirected());
    other.forEachTie(graph::addTie);
    return graph;
  }

  /** The neighbour at {@code index} in the node's sorted adjacency list. */
  public int getNeighbour(int node, TieDirection direction, int index) {
    return getLists(direction).neighbours[node][index];
  }

  @Override
  public int getNodeCount() {
    return outLists.lengths.length;
  }

  @Override
  public boolean isDirected() {
    return inLists != outLists;
  }

  @Override
  public boolean hasTie(int from, int to) {
    return outLists.binarySearch(from, to) >= 0;
  }

  @Override
  public void addTie(int from, int to) {
    outLists.insert(from, to);
    inLists.insert(to, from);
  }

  @Override
  public void removeTie(int from, int to) {
    outLists.delete(from, to);
    inLists.delete(to, from);
  }

  @Override
  public int getDegree(int node, TieDirection direction) {
    return getLists(direction).lengths[node];
  }

  @Override
  public int findNextNeighbour(int node, TieDirection direction, int start) {
    int index = getLists(direction).findCeilingIndex(node, start);
    return index < getDegree(node, direction) ? getNeighbour(node, direction, index) : NONE;
  }

  @Override
  public int countCommonNeighbours(
      int a, TieDirection directionOfA, int b, TieDirection directionOfB) {
    int count = 0;
    int node = findNextCommonNeighbour(a, directionOfA, b, directionOfB, 0);
    for (;
        node != NONE;
        node = findNextCommonNeighbour(a, directionOfA, b, directionOfB, node + 1)) {
      count++;
    }
    return count;
  }

  @Override
  public int findNextCommonNeighbour(
      int a, TieDirection directionOfA, int b, TieDirection directionOfB, int start) {
    // Iterating over the shorter list keeps the cost logarithmic in the larger degree.
    if (getDegree(a, directionOfA) > getDegree(b, directionOfB)) {
      return findNextCommonNeighbour(b, directionOfB, a, directionOfA, start);
    }
    for (int index = getLists(directionOfA).findCeilingIndex(a, start);
        index < getDegree(a, directionOfA);
        index++) {
      int node = getNeighbour(a, directionOfA, index);
      if (getLists(directionOfB).binarySearch(b, node) >= 0) {
        return node;
      }
    }
    return NONE;
  }

  private AdjacencyLists getLists(TieDirection direction) {
    return direction == TieDirection.OUT ? outLists : inLists;
  }

  private static final class AdjacencyLists {
    private static final int[] EMPTY = {};
    final int[][] neighbours;
    final int[] lengths;

    AdjacencyLists(int nodeCount) {
      neighbours = new int[nodeCount][];
      Arrays.fill(neighbours, EMPTY);
      lengths = new int[nodeCount];
    }

    int binarySearch(int node, int neighbour) {
      return Arrays.binarySearch(neighbours[node], 0, lengths[node], neighbour);
    }

    int findCeilingIndex(int node, int neighbour) {
      int index = binarySearch(node, neighbour);
      return index >= 0 ? index : -index - 1;
    }

    void insert(int node, int neighbour) {
      int index = findCeilingIndex(node, neighbour);
      int length = lengths[node]++;
      if (length == neighbours[node].length) {
        neighbours[node] = Arrays.copyOf(neighbours[node], Math.max(4, 2 * length));
      }
      System.arraycopy(neighbours[node], index, neighbours[node], index + 1, length - index);
      neighbours[node][index] = neighbour;
    }

    void delete(int node, int neighbour) {
      int index = binarySearch(node, neighbour);
      int length = --lengths[node];
      System.arraycopy(neighbours[node], index + 1, neighbours[node], index, length - index);
    }
  }
}
