package org.jhergm.term;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.numeric.RandomStream;

/**
 * The expected value of a statistic in a Bernoulli graph, as a function of the density, for a
 * statistic without a closed form. Ties are added in random order until the graph is complete. The
 * mean values at evenly spaced tie counts are the coefficients of a Bernstein polynomial, which is
 * exact at densities 0 and 1.
 */
final class SimulatedExpectation {
  /** The polynomial's maximum degree. Its bias is of order 1 / degree. */
  private static final int MAX_DEGREE = 64;

  /** Small graphs are completed repeatedly, until this many ties have been added in total. */
  private static final int MIN_TIE_SAMPLE_SIZE = 20_000;

  private record GraphSize(int nodeCount, boolean directed) {}

  private static final Map<Dependence, Map<GraphSize, SimulatedExpectation>> CACHE =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Entry k is the binomial coefficient C(degree, k) times the k-th mean value. */
  private final double[] coefficients;

  private SimulatedExpectation(Dependence statistic, int nodeCount, boolean directed) {
    int[] nodeIds = IntStream.range(0, nodeCount).toArray();
    int[] cells =
        IntStream.range(0, Math.multiplyExact(nodeCount, nodeCount))
            .filter(cell ->
                directed
                    ? cell / nodeCount != cell % nodeCount
                    : cell / nodeCount < cell % nodeCount)
            .toArray();
    int degree = Math.min(cells.length, MAX_DEGREE);
    coefficients = new double[degree + 1];
    int repetitionCount = degree == 0 ? 0 : Math.ceilDiv(MIN_TIE_SAMPLE_SIZE, cells.length);
    // A fixed seed makes the result independent of the thread and the fit that first need it.
    RandomStream random = new RandomStream(1, 0);
    for (int repetition = 0; repetition < repetitionCount; repetition++) {
      cells = random.shuffle(cells);
      Graph graph = new BitGraph(nodeCount, directed);
      double value = 0;
      double binomial = 1;
      int tieCount = 0;
      for (int k = 1; k <= degree; k++) {
        for (; tieCount < Math.round((double) k * cells.length / degree); tieCount++) {
          int from = cells[tieCount] / nodeCount;
          int to = cells[tieCount] % nodeCount;
          value += statistic.computeChange(graph, nodeIds, from, to);
          graph.addTie(from, to);
        }
        binomial = binomial * (degree - k + 1) / k;
        coefficients[k] += binomial * value / repetitionCount;
      }
    }
  }

  static SimulatedExpectation of(Dependence statistic, int nodeCount, boolean directed) {
    return CACHE
        .computeIfAbsent(statistic, _ -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            new GraphSize(nodeCount, directed),
            _ -> new SimulatedExpectation(statistic, nodeCount, directed));
  }

  /** Evaluates Σ coefficients[k] · density^k · (1 − density)^(degree − k) by Horner's rule. */
  double evaluate(double density) {
    double sum = 0;
    double densityPower = 1;
    for (double coefficient : coefficients) {
      sum = sum * (1 - density) + coefficient * densityPower;
      densityPower *= density;
    }
    return sum;
  }
}
