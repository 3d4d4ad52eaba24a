package org.jhergm.term.structural;

import static org.jhergm.graph.Graph.NONE;
import static org.jhergm.graph.TieDirection.IN;
import static org.jhergm.graph.TieDirection.OUT;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.term.InteractionRange;

/**
 * The number of cycles of {@code length} nodes, at least 3: {@code cycle}. A tie closes one cycle
 * for each simple path from its receiver back to its sender.
 *
 * @param semi whether to ignore the direction of ties in a directed graph
 */
@JsonTypeName("cycle")
public record Cycle(@JsonProperty("length") int length, @JsonProperty("semi") boolean semi)
    implements StructuralCount {
  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    if (semi && graph.hasTie(to, from)) {
      return 0;
    }
    int[] path = new int[length];
    path[0] = from;
    path[1] = to;
    return countClosingPaths(graph, path, 2);
  }

  @Override
  public InteractionRange getInteractionRange() {
    return switch (length) {
      case 3 -> InteractionRange.TRIAD;
      case 4 -> InteractionRange.PATHS;
      default -> InteractionRange.GLOBAL;
    };
  }

  @Override
  public int getMinNodeCount() {
    return length;
  }

  @Override
  public boolean dependsOnReverseTie() {
    return semi;
  }

  /** A closing path of three ties is determined by one neighbour of each endpoint. */
  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    if (coefficient <= 0 || length == 3) {
      return 0;
    }
    double maxNeighbourCount = semi ? 2.0 * maxDegree : maxDegree;
    return length == 4
        ? coefficient * maxNeighbourCount * maxNeighbourCount
        : Double.POSITIVE_INFINITY;
  }

  /** Each cycle is {@code length} ordered tuples of nodes, or twice that without direction. */
  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    double adjacencyProbability = semi ? density * (2 - density) : density;
    double expectedTupleCount = 1;
    for (int k = 0; k < length; k++) {
      expectedTupleCount *= Math.max(0, nodeCount - k) * adjacencyProbability;
    }
    return expectedTupleCount / (directed && !semi ? length : 2 * length);
  }

  /** Counts the ways to extend the first {@code nodeCount} nodes of {@code path} to a cycle. */
  private long countClosingPaths(Graph graph, int[] path, int nodeCount) {
    int last = path[nodeCount - 1];
    if (nodeCount == length) { // Only semicycles reach this depth.

      return graph.hasTie(last, path[0]) || graph.hasTie(path[0], last) ? 1 : 0;
    }
    if (nodeCount == length - 1 && !semi) {
      long count = graph.countCommonNeighbours(last, OUT, path[0], IN);
      for (int k = 1; k < nodeCount - 1; k++) {
        count -= graph.hasTie(path[k], path[0]) && graph.hasTie(last, path[k]) ? 1 : 0;
      }
      return count;
    }
    long count = 0;
    for (int next = findNextNode(graph, last, 0);
        next != NONE;
        next = findNextNode(graph, last, next + 1)) {
      if (!containsNode(path, nodeCount, next)) {
        path[nodeCount] = next;
        count += countClosingPaths(graph, path, nodeCount + 1);
      }
    }
    return count;
  }

  /** Returns the lowest node of at least {@code start} that can follow {@code node}, or NONE. */
  private int findNextNode(Graph graph, int node, int start) {
    int receiver = graph.findNextNeighbour(node, OUT, start);
    int sender = semi ? graph.findNextNeighbour(node, IN, start) : NONE;
    return receiver == NONE || (sender != NONE && sender < receiver) ? sender : receiver;
  }

  private static boolean containsNode(int[] path, int nodeCount, int node) {
    for (int k = 0; k < nodeCount; k++) {
      if (path[k] == node) {
        return true;
      }
    }
    return false;
  }
}
