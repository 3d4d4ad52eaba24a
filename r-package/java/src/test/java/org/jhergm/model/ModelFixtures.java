package org.jhergm.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.term.Statistic;
import org.jhergm.term.Terms;

/** Builds models and graphs under test from {@link NaiveTerm}s and adjacency matrices. */
public final class ModelFixtures {
  /** The largest difference of indices within the band of {@link #drawBandedMatrix}. */
  public static final int MAX_BANDWIDTH = 4;

  private ModelFixtures() {}

  public static int[] createRange(int nodeCount) {
    return IntStream.range(0, nodeCount).toArray();
  }

  /** Creates the statistics of the network that consists of {@code nodes}. */
  public static Terms createTerms(List<NaiveTerm> terms, boolean directed, int[] nodes) {
    return new Terms(
        terms.stream().map(term -> term.statisticFactory().apply(nodes)).toList(), directed);
  }

  public static DyadClasses createDyadClasses(
      List<NaiveTerm> terms, boolean directed, int[] nodes) {
    return new DyadClasses(createTerms(terms, directed, nodes), nodes.length);
  }

  /** Creates the model of one block that contains the whole network. */
  public static Ergm createErgm(
      List<NaiveTerm> terms, boolean directed, int nodeCount, double... coefficients) {
    return createErgm(
        createDyadClasses(terms, directed, createRange(nodeCount)),
        createRange(nodeCount),
        coefficients);
  }

  public static Ergm createErgm(DyadClasses dyadClasses, int[] members, double[] coefficients) {
    return new Ergm(
        new BlockMembers(dyadClasses, members), new DyadDistribution(dyadClasses, coefficients));
  }

  public static BitGraph toGraph(int[][] y, boolean directed) {
    return toGraph(y, directed, createRange(y.length));
  }

  /**
   * Returns the subgraph induced by {@code nodes}, in which each node is numbered by its index in
   * that array.
   */
  public static BitGraph toGraph(int[][] y, boolean directed, int[] nodes) {
    BitGraph graph = new BitGraph(nodes.length, directed);
    for (int i = 0; i < nodes.length; i++) {
      for (int j = 0; j < nodes.length; j++) {
        if (y[nodes[i]][nodes[j]] == 1) {
          graph.setTie(i, j, true);
        }
      }
    }
    return graph;
  }

  public static int[][] toMatrix(Graph graph) {
    int[][] y = new int[graph.getNodeCount()][graph.getNodeCount()];
    for (int i = 0; i < y.length; i++) {
      for (int j = 0; j < y.length; j++) {
        y[i][j] = graph.hasTie(i, j) ? 1 : 0;
      }
    }
    return y;
  }

  /**
   * Creates an adjacency matrix with the ties {@code endpoints[0]} → {@code endpoints[1]}, {@code
   * endpoints[2]} → {@code endpoints[3]}, and so on.
   */
  public static int[][] createMatrix(int nodeCount, boolean directed, int... endpoints) {
    int[][] y = new int[nodeCount][nodeCount];
    for (int t = 0; t < endpoints.length; t += 2) {
      y[endpoints[t]][endpoints[t + 1]] = 1;
      y[endpoints[t + 1]][endpoints[t]] |= directed ? 0 : 1;
    }
    return y;
  }

  public static int[][] drawMatrix(int nodeCount, boolean directed, double density, Random random) {
    int[][] y = new int[nodeCount][nodeCount];
    for (int i = 0; i < nodeCount; i++) {
      for (int j = 0; j < i; j++) {
        y[i][j] = random.nextDouble() < density ? 1 : 0;
        y[j][i] = directed ? (random.nextDouble() < density ? 1 : 0) : y[i][j];
      }
    }
    return y;
  }

  /**
   * Draws a graph that is locally dense, with many triangles, short cycles and mutual dyads, but
   * has long distances: nodes with close indices are often adjacent, and others rarely. The last
   * node is an isolate.
   */
  public static int[][] drawBandedMatrix(int nodeCount, boolean directed, Random random) {
    int bandwidth = random.nextInt(2, MAX_BANDWIDTH + 1);
    int[][] y = new int[nodeCount][nodeCount];
    for (int i = 0; i < nodeCount - 1; i++) {
      for (int j = 0; j < i; j++) {
        if (random.nextDouble() < (i - j <= bandwidth ? 0.6 : 0.2 / nodeCount)) {
          int state = directed ? Math.min(3, random.nextInt(1, 5)) : 3;
          y[i][j] = state & 1;
          y[j][i] = state >> 1;
        }
      }
    }
    return y;
  }

  /** Draws {@code count} distinct nodes below {@code nodeCount}, in random order. */
  public static int[] drawNodes(int count, int nodeCount, Random random) {
    List<Integer> nodes = new ArrayList<>(IntStream.range(0, nodeCount).boxed().toList());
    Collections.shuffle(nodes, random);
    return nodes.stream().limit(count).mapToInt(Integer::intValue).toArray();
  }

  /** {@code missing} is 1 for each unobserved tie, which must be 0 in {@code y}. */
  public static ObservedNetwork createNetwork(
      List<Statistic> statistics, boolean directed, int[][] y, int[][] missing) {
    return new ObservedNetwork(
        new Terms(statistics, directed), toGraph(y, directed), toGraph(missing, directed));
  }

  /**
   * Returns the maximum absolute change statistic over the ties of {@code graph}, but at least 1.
   */
  public static double computeChangeScale(Statistic statistic, BitGraph graph, int[] nodeIds) {
    Terms terms = new Terms(List.of(statistic), graph.isDirected());
    double[] change = new double[1];
    double scale = 1;
    int[] ties = graph.toTiePairs();
    for (int index = 0; index < ties.length; index += 2) {
      terms.computeChanges(graph, nodeIds, ties[index], ties[index + 1], change);
      scale = Math.max(scale, Math.abs(change[0]));
    }
    return scale;
  }
}
