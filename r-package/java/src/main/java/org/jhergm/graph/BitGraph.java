package org.jhergm.graph;

/**
 * A graph stored as one bitset row per node, so that counting common neighbours is a population
 * count. It represents one block, and is resized as nodes join and leave.
 */
public final class BitGraph implements Graph {
  private BitRows outRows;
  private BitRows inRows;

  /** A graph without ties. */
  public BitGraph(int nodeCount, boolean directed) {
    outRows = new BitRows(nodeCount);
    inRows = directed ? new BitRows(nodeCount) : outRows;
  }

  private BitGraph(BitGraph other) {
    outRows = new BitRows(other.outRows);
    inRows = other.isDirected() ? new BitRows(other.inRows) : outRows;
  }

  public BitGraph copy() {
    return new BitGraph(this);
  }

  /** The backing rows, not a copy, for bit-parallel kernels. */
  public BitRows getRows(TieDirection direction) {
    return direction == TieDirection.OUT ? outRows : inRows;
  }

  /** Appends a node without ties. */
  public void addNode() {
    if (!outRows.tryGrow() || (isDirected() && !inRows.tryGrow())) {
      rebuildRows(getNodeCount() + 1);
    }
  }

  /** Removes a node and its ties. The last node takes its index. */
  public void removeNode(int node) {
    int lastNode = getNodeCount() - 1;
    transferTies(node, NONE);
    if (node != lastNode) {
      transferTies(lastNode, node);
    }
    if (isDirected()) {
      inRows.shrink();
    }
    if (!outRows.shrink()) {
      rebuildRows(lastNode);
    }
  }

  @Override
  public int getNodeCount() {
    return outRows.getRowCount();
  }

  @Override
  public boolean isDirected() {
    return inRows != outRows;
  }

  @Override
  public boolean hasTie(int from, int to) {
    return outRows.get(from, to);
  }

  @Override
  public void addTie(int from, int to) {
    outRows.set(from, to);
    inRows.set(to, from);
  }

  @Override
  public void removeTie(int from, int to) {
    outRows.clear(from, to);
    inRows.clear(to, from);
  }

  @Override
  public int getDegree(int node, TieDirection direction) {
    return countCommonNeighbours(node, direction, node, direction);
  }

  @Override
  public int findNextNeighbour(int node, TieDirection direction, int start) {
    return findNextCommonNeighbour(node, direction, node, direction, start);
  }

  @Override
  public int countCommonNeighbours(
      int a, TieDirection directionOfA, int b, TieDirection directionOfB) {
    return getRows(directionOfA).countCommonBits(a, getRows(directionOfB), b);
  }

  @Override
  public int findNextCommonNeighbour(
      int a, TieDirection directionOfA, int b, TieDirection directionOfB, int start) {
    return getRows(directionOfA).findNextCommonBit(a, getRows(directionOfB), b, start);
  }

  /**
   * Transfers the ties of {@code source} to {@code target}, which must have none. Removes them if
   * {@code target} is {@link #NONE}.
   */
  private void transferTies(int source, int target) {
    for (int j; (j = findNextNeighbour(source, TieDirection.OUT, 0)) != NONE; ) {
      removeTie(source, j);
      if (target != NONE) {
        addTie(target, j);
      }
    }
    for (int j; (j = findNextNeighbour(source, TieDirection.IN, 0)) != NONE; ) {
      removeTie(j, source);
      if (target != NONE) {
        addTie(j, target);
      }
    }
  }

  /** Copies the ties to new rows whose word count fits {@code nodeCount}. */
  private void rebuildRows(int nodeCount) {
    BitGraph resized = new BitGraph(nodeCount, isDirected());
    forEachTie(resized::addTie);
    outRows = resized.outRows;
    inRows = resized.inRows;
  }
}
