package org.jhergm.term;

import static org.jhergm.model.ModelFixtures.createRange;
import static org.jhergm.model.ModelFixtures.drawMatrix;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jhergm.model.GraphSpace;
import org.jhergm.term.structural.Triangle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks expected values in Bernoulli graphs, both closed forms and {@link SimulatedExpectation}.
 */
class ExpectedValueTest {
  private static final double[] DENSITIES = {0, 0.2, 0.75, 1};
  private static final double MAX_Z_SCORE = 5;

  /** A statistic's value, minus that on the empty graph, on every graph of {@link GraphSpace}. */
  private record Enumeration(int possibleTieCount, double[] values) {
    static Enumeration of(Variant variant, int nodeCount, boolean directed) {
      int[] nodes = createRange(nodeCount);
      List<int[]> possibleTies = GraphSpace.listPossibleTies(nodes, directed);
      int[][] y = new int[nodeCount][nodeCount];
      double emptyValue = variant.computeValue(y, nodes);
      double[] values = new double[1 << possibleTies.size()];
      for (int graph = 0; graph < values.length; graph++) {
        GraphSpace.writeGraph(possibleTies, directed, graph, y);
        values[graph] = variant.computeValue(y, nodes) - emptyValue;
      }
      return new Enumeration(possibleTies.size(), values);
    }

    double computeMean(double density, DoubleUnaryOperator function) {
      double[] probabilityByTieCount =
          IntStream.rangeClosed(0, possibleTieCount)
              .mapToDouble(k -> Math.pow(density, k) * Math.pow(1 - density, possibleTieCount - k))
              .toArray();
      double mean = 0;
      for (int graph = 0; graph < values.length; graph++) {
        mean +=
            probabilityByTieCount[Integer.bitCount(graph)] * function.applyAsDouble(values[graph]);
      }
      return mean;
    }

    /** Returns the mean change statistic of the first possible tie. */
    double computeMeanChange(double density) {
      double[] changes =
          IntStream.range(0, values.length)
              .mapToDouble(g -> values[g | 1] - values[g & ~1])
              .toArray();
      return new Enumeration(possibleTieCount, changes).computeMean(density, change -> change);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closedFormsEqualTheMeanOverAllGraphs(boolean directed) {
    for (Variant variant : drawClosedFormVariants(directed)) {
      Dependence statistic = variant.getDependence();
      for (int nodeCount = 0; nodeCount <= getMaxEnumeratedNodeCount(directed); nodeCount++) {
        Enumeration enumeration = Enumeration.of(variant, nodeCount, directed);
        for (double density : DENSITIES) {
          assertEquals(
              enumeration.computeMean(density, value -> value),
              statistic.computeExpectedValue(density, nodeCount, directed),
              1e-9,
              variant::toString);
          if (nodeCount >= 2) {
            // The default is a difference quotient with the step 1e-6.
            assertEquals(
                enumeration.computeMeanChange(density),
                statistic.computeExpectedChange(density, nodeCount, directed),
                1e-4,
                variant::toString);
          }
        }
      }
    }
  }

  /** Reaches configurations of more nodes than can be enumerated. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closedFormsMatchCompleteAndRandomGraphsOnSevenNodes(boolean directed) {
    Random random = new Random(1);
    int[][] completeMatrix = drawMatrix(7, directed, 1, random);
    List<int[][]> sample =
        Stream.generate(() -> drawMatrix(7, directed, 0.6, random)).limit(500).toList();
    for (Variant variant : drawClosedFormVariants(directed)) {
      Dependence statistic = variant.getDependence();
      double emptyValue = variant.computeValue(new int[7][7]);
      assertEquals(
          variant.computeValue(completeMatrix) - emptyValue,
          statistic.computeExpectedValue(1, 7, directed),
          1e-8,
          variant::toString);
      SummaryStatistics values = new SummaryStatistics();
      sample.forEach(y -> values.addValue(variant.computeValue(y) - emptyValue));
      // The added variance covers configurations that are too rare to occur in the sample.
      double standardError = Math.sqrt((values.getVariance() + 0.01) / sample.size());
      assertEquals(
          values.getMean(),
          statistic.computeExpectedValue(0.6, 7, directed),
          MAX_Z_SCORE * standardError,
          variant::toString);
    }
  }

  /**
   * With at most 64 possible ties the estimate is unbiased. Each completion of the graph adds the
   * conditional mean of the value given the order of the ties, whose variance is at most that of
   * the value. There are at least 20,000 / (number of possible ties) completions.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void simulatedExpectationMatchesEnumerationWithinMonteCarloError(boolean directed) {
    int nodeCount = getMaxEnumeratedNodeCount(directed);
    for (Variant variant :
        TermCatalogue.drawVariants(Dependence.class, nodeCount, directed, new Random(1))) {
      Enumeration enumeration = Enumeration.of(variant, nodeCount, directed);
      SimulatedExpectation simulated =
          SimulatedExpectation.of(variant.getDependence(), nodeCount, directed);
      for (double density : DENSITIES) {
        double mean = enumeration.computeMean(density, value -> value);
        double variance =
            enumeration.computeMean(density, value -> (value - mean) * (value - mean));
        double standardError = Math.sqrt(variance * enumeration.possibleTieCount() / 20_000);
        assertEquals(
            mean,
            simulated.evaluate(density),
            MAX_Z_SCORE * standardError + 1e-9,
            variant::toString);
      }
    }
  }

  /**
   * The Bernstein polynomial of degree 64 differs from f by at most max |f″| · p(1 − p) / 128. For
   * triangles, f(p) = C(20, 3) · p³.
   */
  @Test
  void simulatedExpectationOfLargeGraphIsWithinBiasBound() {
    SimulatedExpectation simulated = SimulatedExpectation.of(new Triangle(), 20, false);
    for (double p : DENSITIES) {
      assertEquals(1140 * p * p * p, simulated.evaluate(p), 6 * 1140 * p * (1 - p) / 128 + 1e-9);
    }
  }

  @Test
  void simulatedExpectationIsZeroWithoutPossibleTies() {
    for (int nodeCount = 0; nodeCount < 2; nodeCount++) {
      assertEquals(
          0, new CustomStatistics.ConnectedPairs().computeExpectedValue(0.5, nodeCount, true));
    }
  }

  private static int getMaxEnumeratedNodeCount(boolean directed) {
    return directed ? 4 : 5;
  }

  /** A closed form need be exact only if all nodes have the same key. */
  private static List<Variant> drawClosedFormVariants(boolean directed) {
    int nodeCount = 20;
    return TermCatalogue.drawVariants(Dependence.class, nodeCount, directed, new Random(1)).stream()
        .filter(variant -> hasClosedForm(variant.getDependence()))
        .filter(variant ->
            new Terms(List.of(variant.getStatistic()), directed)
                .areNodesExchangeable(new int[] {0}, nodeCount))
        .toList();
  }

  private static boolean hasClosedForm(Dependence statistic) {
    return Stream.of(statistic.getClass().getMethods())
        .anyMatch(method ->
            method.getName().equals("computeExpectedValue")
                && method.getDeclaringClass() != Dependence.class);
  }
}
