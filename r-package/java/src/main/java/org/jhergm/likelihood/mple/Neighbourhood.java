package org.jhergm.likelihood.mple;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.term.InteractionRange;
import org.jhergm.term.Terms;

/**
 * Finds the dyads of a block whose change statistics can depend on a given node or tie. Paths here
 * ignore the direction of ties.
 */
final class Neighbourhood {

  private final InteractionRange range;
  private final int[][] neighbours;
  private final int[] visitStamps;
  private final int[] queue;
  private int currentStamp;
  private long[] dyadBuffer = new long[64];
  private int dyadCount;

  /**
   * Copies the adjacency lists, so later changes to {@code graph} have no effect. {@code graph} may
   * have isolates beyond the first {@code nodeCount} nodes.
   */
  Neighbourhood(Terms terms, Graph graph, int nodeCount) {
    range = terms.getInteractionRange();
    int[] degrees = new int[nodeCount];
    Graph.TieConsumer degreeCounter =
        (i, j) -> {
          degrees[i]++;
          degrees[j]++;
        };
    forEachTiedDyad(graph, degreeCounter);
    neighbours = new int[nodeCount][];
    Arrays.setAll(neighbours, node -> new int[degrees[node]]);
    forEachTiedDyad(
        graph,
        (i, j) -> {
          neighbours[i][--degrees[i]] = j;
          neighbours[j][--degrees[j]] = i;
        });
    visitStamps = new int[nodeCount];
    queue = new int[nodeCount];
  }

  /**
   * Whether a tie can affect the change statistics of every dyad that shares an endpoint with it.
   */
  boolean dependsOnDegrees() {
    return range.includes(InteractionRange.DEGREES);
  }

  /** Whether a tie can affect the change statistics of every dyad. */
  boolean isGlobal() {
    return range == InteractionRange.GLOBAL;
  }

  /**
   * Calls {@code consumer} with {@code node} and each other node within the interaction radius, by
   * breadth-first search. For any more distant node, the change statistics of the dyad are a sum of
   * one part for each endpoint.
   */
  void forEachNearbyNode(int node, Graph.TieConsumer consumer) {
    if (isGlobal()) {
      IntStream.range(0, neighbours.length)
          .filter(other -> other != node)
          .forEach(other -> consumer.accept(node, other));
      return;
    }
    visitStamps[node] = ++currentStamp;
    queue[0] = node;
    int head = 0;
    int tail = 1;
    for (int distance = 0; distance < range.getRadius(); distance++) {
      for (int levelEnd = tail; head < levelEnd; head++) {
        for (int neighbour : neighbours[queue[head]]) {
          if (visitStamps[neighbour] != currentStamp) {
            visitStamps[neighbour] = currentStamp;
            queue[tail++] = neighbour;
            consumer.accept(node, neighbour);
          }
        }
      }
    }
  }

  /**
   * The dyads whose change statistics can depend on the tie (i, j) of the graph, including the dyad
   * (i, j). Each appears once, packed in a {@code long} with its lower node in the high 32 bits.
   */
  long[] findAffectedDyads(int i, int j) {
    dyadCount = 0;
    if (isGlobal()) {
      for (int node = 0; node < neighbours.length; node++) {
        for (int other = 0; other < node; other++) {
          addDyad(other, node);
        }
      }
      return Arrays.copyOf(dyadBuffer, dyadCount);
    }
    addDyad(i, j);
    if (range != InteractionRange.DYAD) {
      addDyadsAround(i, j);
      addDyadsAround(j, i);
    }
    if (range == InteractionRange.PATHS) {
      IntStream.of(neighbours[i]).forEach(k -> addDyads(k, neighbours[j]));
    }
    if (range == InteractionRange.TRIAD) {
      return Arrays.copyOf(dyadBuffer, dyadCount);
    }
    Arrays.sort(dyadBuffer, 0, dyadCount);
    int distinctCount = 0;
    for (int k = 0; k < dyadCount; k++) {
      if (k == 0 || dyadBuffer[k] != dyadBuffer[k - 1]) {
        dyadBuffer[distinctCount++] = dyadBuffer[k];
      }
    }
    return Arrays.copyOf(dyadBuffer, distinctCount);
  }

  private void addDyadsAround(int endpoint, int otherEndpoint) {
    for (int k : neighbours[otherEndpoint]) {
      addDyad(endpoint, k);
    }
    if (dependsOnDegrees()) {
      IntStream.range(0, neighbours.length).forEach(k -> addDyad(endpoint, k));
    }
    if (range != InteractionRange.TRIAD) {
      currentStamp++;
      IntStream.of(neighbours[otherEndpoint]).forEach(k -> visitStamps[k] = currentStamp);
      for (int commonNeighbour : neighbours[endpoint]) {
        if (visitStamps[commonNeighbour] == currentStamp) {
          addDyads(endpoint, neighbours[commonNeighbour]);
          addDyads(commonNeighbour, neighbours[endpoint]);
        }
      }
    }
  }

  private void addDyads(int node, int[] others) {
    for (int other : others) {
      addDyad(node, other);
    }
  }

  private void addDyad(int a, int b) {
    if (a != b) {
      dyadBuffer =
          dyadCount < dyadBuffer.length ? dyadBuffer : Arrays.copyOf(dyadBuffer, 2 * dyadCount);
      dyadBuffer[dyadCount++] = ((long) Math.min(a, b) << 32) | Math.max(a, b);
    }
  }

  /** Visits each dyad that has a tie in either direction, once. */
  private static void forEachTiedDyad(Graph graph, Graph.TieConsumer consumer) {
    graph.forEachTie((i, j) -> {
      if (i < j || !graph.hasTie(j, i)) {
        consumer.accept(i, j);
      }
    });
  }
}
