package org.jhergm.graph;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/**
 * Compares both graph implementations with an adjacency matrix that receives the same random edits.
 */
class GraphTest {
  private static final int MAX_NODE_COUNT = 140;

  @Property(tries = 40, seed = "1")
  void matchesAdjacencyMatrixAfterRandomTieEdits(
      @ForAll @IntRange(min = 2, max = MAX_NODE_COUNT) int nodeCount,
      @ForAll boolean directed,
      @ForAll boolean sparse,
      @ForAll long seed) {
    Random random = new Random(seed);
    Graph graph = sparse ? new SparseGraph(nodeCount, directed) : new BitGraph(nodeCount, directed);
    boolean[][] adjacency = new boolean[MAX_NODE_COUNT][MAX_NODE_COUNT];
    for (int iteration = 0; iteration < 3; iteration++) {
      editRandomTies(graph, adjacency, nodeCount * nodeCount / 4, random);
      assertMatchesMatrix(adjacency, nodeCount, graph, random);
    }
    assertMatchesMatrix(adjacency, nodeCount, SparseGraph.copyOf(graph), random);
  }

  @Property(tries = 12, seed = "1")
  void bitGraphMatchesAdjacencyMatrixWhenResizedAcrossAWordBoundary(
      @ForAll @IntRange(min = 1, max = 2) int wordCount,
      @ForAll boolean directed,
      @ForAll long seed) {
    Random random = new Random(seed);
    int nodeCount = 64 * wordCount - 3;
    BitGraph graph = new BitGraph(nodeCount, directed);
    boolean[][] adjacency = new boolean[MAX_NODE_COUNT][MAX_NODE_COUNT];
    for (int step = 0; step < 24; step++) {
      editRandomTies(graph, adjacency, 600, random);
      if (step / 6 % 2 == 0) {
        graph.addNode();
        nodeCount++;
      } else {
        int node = random.nextInt(4) == 0 ? nodeCount - 1 : random.nextInt(nodeCount);
        graph.removeNode(node);
        replaceWithLastNode(adjacency, node, --nodeCount);
      }
      assertMatchesMatrix(adjacency, nodeCount, graph, random);
      assertMatchesMatrix(adjacency, nodeCount, graph.copy(), random);
    }
  }

  /** Above 4,096 nodes, several words of a row map to one bit of its summary bitmap. */
  @Example
  void bitGraphMatchesSparseGraphAbove4096Nodes() {
    int[] nodes = {0, 1, 63, 64, 2000, 4095, 4096, 4097, 4160, 4199};
    Graph bitGraph = new BitGraph(4200, true);
    Graph sparseGraph = new SparseGraph(4200, true);
    Random random = new Random(1);
    for (int edit = 0; edit < 2000; edit++) {
      int a = nodes[random.nextInt(nodes.length)];
      int b = nodes[random.nextInt(nodes.length)];
      boolean present = a != b && random.nextBoolean();
      bitGraph.setTie(a, b, present);
      sparseGraph.setTie(a, b, present);
      assertEquals(
          sparseGraph.countCommonNeighbours(a, TieDirection.OUT, b, TieDirection.IN),
          bitGraph.countCommonNeighbours(a, TieDirection.OUT, b, TieDirection.IN));
      assertArrayEquals(
          collectNodes(start ->
              sparseGraph.findNextCommonNeighbour(a, TieDirection.OUT, b, TieDirection.IN, start)),
          collectNodes(start ->
              bitGraph.findNextCommonNeighbour(a, TieDirection.OUT, b, TieDirection.IN, start)));
    }
  }

  private static void replaceWithLastNode(boolean[][] adjacency, int node, int lastNode) {
    adjacency[node] = adjacency[lastNode];
    adjacency[lastNode] = new boolean[MAX_NODE_COUNT];
    for (boolean[] row : adjacency) {
      row[node] = row[lastNode];
      row[lastNode] = false;
    }
  }

  private static void editRandomTies(
      Graph graph, boolean[][] adjacency, int editCount, Random random) {
    for (int edit = 0; edit < editCount; edit++) {
      int i = random.nextInt(graph.getNodeCount());
      int j = (i + 1 + random.nextInt(graph.getNodeCount() - 1)) % graph.getNodeCount();
      adjacency[i][j] = random.nextBoolean();
      adjacency[j][i] = graph.isDirected() ? adjacency[j][i] : adjacency[i][j];
      graph.setTie(i, j, adjacency[i][j]);
    }
  }

  private static void assertMatchesMatrix(
      boolean[][] adjacency, int nodeCount, Graph graph, Random random) {
    assertEquals(nodeCount, graph.getNodeCount());
    int[][] visitCounts = new int[nodeCount][nodeCount];
    graph.forEachTie((i, j) -> visitCounts[i][j]++);
    for (int i = 0; i < nodeCount; i++) {
      for (int j = 0; j < nodeCount; j++) {
        assertEquals(adjacency[i][j], graph.hasTie(i, j));
        assertEquals(adjacency[i][j] && (graph.isDirected() || i < j) ? 1 : 0, visitCounts[i][j]);
      }
    }
    assertEquals(Arrays.stream(visitCounts).flatMapToInt(IntStream::of).sum(), graph.getTieCount());
    for (int trial = 0; trial < 20; trial++) {
      int a = random.nextInt(nodeCount);
      int b = random.nextInt(nodeCount);
      TieDirection directionOfA = random.nextBoolean() ? TieDirection.OUT : TieDirection.IN;
      TieDirection directionOfB = random.nextBoolean() ? TieDirection.OUT : TieDirection.IN;
      int[] expectedNeighbours =
          IntStream.range(0, nodeCount)
              .filter(k -> hasTie(adjacency, a, directionOfA, k))
              .toArray();
      int[] expectedCommon =
          IntStream.of(expectedNeighbours)
              .filter(k -> hasTie(adjacency, b, directionOfB, k))
              .toArray();
      assertEquals(expectedNeighbours.length, graph.getDegree(a, directionOfA));
      assertEquals(
          expectedCommon.length, graph.countCommonNeighbours(a, directionOfA, b, directionOfB));
      assertArrayEquals(
          expectedNeighbours,
          collectNodes(start -> graph.findNextNeighbour(a, directionOfA, start)));
      assertArrayEquals(
          expectedCommon,
          collectNodes(
              start -> graph.findNextCommonNeighbour(a, directionOfA, b, directionOfB, start)));
    }
  }

  private static int[] collectNodes(IntUnaryOperator findNext) {
    return IntStream.iterate(
            findNext.applyAsInt(0), k -> k != Graph.NONE, k -> findNext.applyAsInt(k + 1))
        .toArray();
  }

  private static boolean hasTie(
      boolean[][] adjacency, int node, TieDirection direction, int other) {
    return direction == TieDirection.OUT ? adjacency[node][other] : adjacency[other][node];
  }
}
