package org.jhergm.graph;

import java.util.stream.IntStream;

/** A mutable binary network on the nodes 0 to {@code getNodeCount() - 1}, without self-loops. */
public interface Graph {
  /** Returned by the {@code findNext} methods when there is no further node. */
  int NONE = -1;

  /** Receives ties one at a time. */
  @FunctionalInterface
  interface TieConsumer {
    void accept(int from, int to);
  }

  int getNodeCount();

  boolean isDirected();

  boolean hasTie(int from, int to);

  /** Adds a tie, which must be absent. */
  void addTie(int from, int to);

  /** Removes a tie, which must be present. */
  void removeTie(int from, int to);

  int getDegree(int node, TieDirection direction);

  /** The lowest neighbour that is at least {@code start}, or {@link #NONE}. */
  int findNextNeighbour(int node, TieDirection direction, int start);

  /** The number of nodes that are neighbours of both a and b, each in its given direction. */
  int countCommonNeighbours(int a, TieDirection directionOfA, int b, TieDirection directionOfB);

  /** The lowest common neighbour that is at least {@code start}, or {@link #NONE}. */
  int findNextCommonNeighbour(
      int a, TieDirection directionOfA, int b, TieDirection directionOfB, int start);

  default int getTieCount() {
    int degreeSum = 0;
    for (int node = 0; node < getNodeCount(); node++) {
      degreeSum += getDegree(node, TieDirection.OUT);
    }
    return isDirected() ? degreeSum : degreeSum / 2;
  }

  /** Visits each tie once, in order; an undirected tie has {@code from < to}. */
  default void forEachTie(TieConsumer consumer) {
    for (int from = 0; from < getNodeCount(); from++) {
      int to = findNextNeighbour(from, TieDirection.OUT, isDirected() ? 0 : from + 1);
      for (; to != NONE; to = findNextNeighbour(from, TieDirection.OUT, to + 1)) {
        consumer.accept(from, to);
      }
    }
  }

  /** Makes a tie present or absent, regardless of its current state. */
  default void setTie(int from, int to, boolean present) {
    if (present != hasTie(from, to)) {
      if (present) {
        addTie(from, to);
      } else {
        removeTie(from, to);
      }
    }
  }

  /** Returns the ties as consecutive pairs of nodes, in the order of {@link #forEachTie}. */
  default int[] toTiePairs() {
    IntStream.Builder pairs = IntStream.builder();
    forEachTie((from, to) -> pairs.add(from).add(to));
    return pairs.build().toArray();
  }
}
