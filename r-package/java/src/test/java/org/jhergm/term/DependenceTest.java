package org.jhergm.term;

import static org.jhergm.model.ModelFixtures.createRange;
import static org.jhergm.model.ModelFixtures.drawMatrix;
import static org.jhergm.model.ModelFixtures.drawNodes;
import static org.jhergm.model.ModelFixtures.toGraph;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;

/** Checks the properties that each {@link Dependence} in {@link TermCatalogue} declares. */
class DependenceTest {
  private static final double[] COEFFICIENTS = {-1.5, -1, 1, 1.5};

  @Property(tries = 60, seed = "1")
  void undirectedChangeStatisticIsSymmetric(
      @ForAll @DoubleRange(max = 1) double density, @ForAll long seed) {
    Random random = new Random(seed);
    Graph graph = toGraph(drawMatrix(8, false, density, random), false);
    graph.setTie(0, 1, false);
    for (Variant variant : drawVariants(8, false, random)) {
      assertEquals(
          computeChange(variant, graph, 0, 1),
          computeChange(variant, graph, 1, 0),
          1e-9,
          variant::toString);
    }
  }

  @Property(tries = 100, seed = "1")
  void valueIsConstantBelowMinNodeCount(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    int networkSize = 10;
    int[][] y = drawMatrix(networkSize, directed, random.nextDouble(0.3, 1), random);
    for (Variant variant : drawVariants(networkSize, directed, random)) {
      int minNodeCount = variant.getDependence().getMinNodeCount();
      assertTrue(minNodeCount >= 2, variant::toString);
      int[] nodes = drawNodes(Math.min(minNodeCount - 1, networkSize), networkSize, random);
      assertEquals(
          variant.getDependence().computeEmptyValue(nodes),
          variant.computeValue(y, nodes),
          1e-9,
          variant::toString);
    }
  }

  @Property(tries = 50, seed = "1")
  void changeStatisticIgnoresReverseTieUnlessDeclared(
      @ForAll @DoubleRange(max = 1) double density, @ForAll long seed) {
    Random random = new Random(seed);
    Graph graph = toGraph(drawMatrix(8, true, density, random), true);
    graph.setTie(0, 1, false);
    for (Variant variant : drawVariants(8, true, random)) {
      if (!variant.getDependence().dependsOnReverseTie()) {
        graph.setTie(1, 0, false);
        double unreciprocatedChange = computeChange(variant, graph, 0, 1);
        graph.setTie(1, 0, true);
        assertEquals(unreciprocatedChange, computeChange(variant, graph, 0, 1), variant::toString);
      }
    }
  }

  @Property(tries = 50, seed = "1")
  void valueDependsOnlyOnDegreesIfDeclared(@ForAll TieDirection direction, @ForAll long seed) {
    Random random = new Random(seed);
    int nodeCount = 8;
    int[][] y = drawMatrix(nodeCount, true, random.nextDouble(0.1, 0.8), random);
    Graph graph = toGraph(y, true);
    int[][] rewired = new int[nodeCount][nodeCount];
    for (int i = 0; i < nodeCount; i++) {
      for (int offset : drawNodes(graph.getDegree(i, direction), nodeCount - 1, random)) {
        int j = (i + 1 + offset) % nodeCount;
        rewired[direction == TieDirection.OUT ? i : j][direction == TieDirection.OUT ? j : i] = 1;
      }
    }
    for (Variant variant : drawVariants(nodeCount, true, random)) {
      if (variant.getDependence().dependsOnlyOnDegrees(direction)) {
        assertEquals(
            variant.computeValue(y), variant.computeValue(rewired), 1e-9, variant::toString);
      }
    }
  }

  @Property(tries = 60, seed = "1")
  void twoPathWeightsSumToDefinitionIfDeclared(
      @ForAll boolean directed, @ForAll @DoubleRange(max = 1) double density, @ForAll long seed) {
    Random random = new Random(seed);
    int[][] y = drawMatrix(8, directed, density, random);
    Subgraph subgraph = new Subgraph(y, createRange(8), directed);
    for (Variant variant : drawVariants(8, directed, random)) {
      Dependence statistic = variant.getDependence();
      if (!Double.isNaN(statistic.getTwoPathWeight(0))) {
        double sum =
            subgraph.sumOverTies(
                (i, j) -> statistic.getTwoPathWeight(subgraph.countTwoPaths(i, j)));
        assertEquals(variant.computeValue(y), sum, 1e-9, variant::toString);
      }
    }
  }

  @Property(tries = 150, seed = "1")
  void distantBoundHoldsForEveryDyadThatItCovers(
      @ForAll @IntRange(min = 2, max = 14) int nodeCount,
      @ForAll boolean directed,
      @ForAll @DoubleRange(max = 0.4) double density,
      @ForAll long seed) {
    Random random = new Random(seed);
    int[][] y = drawMatrix(nodeCount, directed, density, random);
    List<Variant> variants = drawVariants(nodeCount, directed, random);
    for (int i = 0; i < nodeCount; i++) {
      for (int j = 0; j < nodeCount; j++) {
        if (i != j && y[i][j] + y[j][i] == 0) {
          assertDistantBounds(variants, y, directed, i, j);
        }
      }
    }
  }

  /** Each other node is adjacent to at most one of the nodes 0 and 1, so their dyad is distant. */
  @Property(tries = 400, seed = "1")
  void distantBoundHoldsInDenseGraphs(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    int[][] y = drawMatrix(2 + random.nextInt(9), directed, random.nextDouble(), random);
    for (int k = 1; k < y.length; k++) {
      int disconnectedNode = k == 1 ? 0 : random.nextInt(2);
      y[disconnectedNode][k] = 0;
      y[k][disconnectedNode] = 0;
    }
    assertDistantBounds(drawVariants(y.length, directed, random), y, directed, 1, 0);
  }

  @Property(tries = 400, seed = "1")
  void changeStatisticSatisfiesTwoPathBoundIfDeclared(@ForAll long seed) {
    Random random = new Random(seed);
    int[][] y = drawMatrix(3 + random.nextInt(6), true, random.nextDouble(), random);
    y[0][1] = 0;
    Graph graph = toGraph(y, true);
    int checkedCount = 0;
    for (Variant variant : drawVariants(y.length, true, random)) {
      Dependence statistic = variant.getDependence();
      for (double coefficient : COEFFICIENTS) {
        double boundPerTwoPath = statistic.computeBoundPerTwoPath(coefficient, y.length);
        if (!Double.isNaN(boundPerTwoPath)) {
          double bound =
              statistic.computeDistantBound(coefficient, y.length)
                  + countTwoPaths(y, 0, 1) * boundPerTwoPath;
          assertTrue(
              coefficient * computeChange(variant, graph, 0, 1) <= bound + 1e-9, variant::toString);
          checkedCount++;
        }
      }
    }
    assertTrue(checkedCount > 0);
  }

  /**
   * Checks the tie i → j of an empty dyad, alone and as the second tie, for each statistic whose
   * bound covers that dyad.
   */
  private static void assertDistantBounds(
      List<Variant> variants, int[][] y, boolean directed, int i, int j) {
    Graph graph = toGraph(y, directed);
    int degree = Math.max(getMaxDegree(graph, i), getMaxDegree(graph, j));
    boolean distant = countTwoPaths(y, i, j) == 0;
    for (int reverseTie = 0; reverseTie <= (directed ? 1 : 0); reverseTie++) {
      graph.setTie(j, i, reverseTie == 1);
      for (Variant variant : variants) {
        if (distant || variant.getDependence().boundsEveryEmptyDyad()) {
          assertBounded(variant, computeChange(variant, graph, i, j), degree);
        }
      }
    }
  }

  private static void assertBounded(Variant variant, double change, int degree) {
    for (double coefficient : COEFFICIENTS) {
      for (int maxDegree : new int[] {degree, degree + 1, degree + 3}) {
        double bound = variant.getDependence().computeDistantBound(coefficient, maxDegree);
        assertTrue(coefficient * change <= bound + 1e-12, variant::toString);
      }
    }
  }

  private static List<Variant> drawVariants(int nodeCount, boolean directed, Random random) {
    return TermCatalogue.drawVariants(Dependence.class, nodeCount, directed, random);
  }

  private static double computeChange(Variant variant, Graph graph, int from, int to) {
    return variant
        .getDependence()
        .computeChange(graph, createRange(graph.getNodeCount()), from, to);
  }

  /** Counts the two-paths of any orientation between i and j. */
  private static int countTwoPaths(int[][] y, int i, int j) {
    return IntStream.range(0, y.length).map(k -> (y[i][k] + y[k][i]) * (y[j][k] + y[k][j])).sum();
  }

  private static int getMaxDegree(Graph graph, int node) {
    return Math.max(
        graph.getDegree(node, TieDirection.OUT), graph.getDegree(node, TieDirection.IN));
  }
}
