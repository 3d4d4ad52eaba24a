package org.jhergm.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Enumerates all graphs on a few nodes. A graph is encoded as an integer with one bit per possible
 * tie. Dyads are in sweep order, and a directed dyad has two adjacent bits.
 */
public final class GraphSpace {
  private final List<NaiveTerm> terms;
  private final boolean directed;
  private final int[] nodes;
  private final List<int[]> possibleTies;
  private final double[][] statisticsByGroup;
  private final int[][] graphsByGroup;

  public GraphSpace(List<NaiveTerm> terms, boolean directed, int[] nodes) {
    this.terms = terms;
    this.directed = directed;
    this.nodes = nodes;
    possibleTies = listPossibleTies(nodes, directed);
    Map<List<Long>, List<Integer>> groups = new LinkedHashMap<>();
    for (int graph = 0; graph < getGraphCount(); graph++) {
      List<Long> key =
          Arrays.stream(computeStatistics(graph)).mapToObj(s -> Math.round(s * 1e9)).toList();
      groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(graph);
    }
    graphsByGroup =
        groups.values().stream()
            .map(group -> group.stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
    statisticsByGroup =
        Arrays.stream(graphsByGroup).map(g -> computeStatistics(g[0])).toArray(double[][]::new);
  }

  /** Returns the two endpoints of each possible tie among {@code nodes}, in sweep order. */
  public static List<int[]> listPossibleTies(int[] nodes, boolean directed) {
    List<int[]> ties = new ArrayList<>();
    for (int a = 0; a < nodes.length; a++) {
      for (int b = a + 1; b < nodes.length; b++) {
        ties.add(new int[] {nodes[a], nodes[b]});
        if (directed) {
          ties.add(new int[] {nodes[b], nodes[a]});
        }
      }
    }
    return ties;
  }

  public int getGraphCount() {
    return 1 << possibleTies.size();
  }

  /** Returns the two endpoints of each bit's tie. */
  public List<int[]> getPossibleTies() {
    return possibleTies;
  }

  /**
   * Writes the ties of {@code graph} into the adjacency matrix {@code y}, and returns the matrix.
   */
  public int[][] writeGraph(int graph, int[][] y) {
    return writeGraph(possibleTies, directed, graph, y);
  }

  /**
   * Sets each of {@code possibleTies} in {@code y} to its bit of {@code graph}, and returns {@code
   * y}.
   */
  public static int[][] writeGraph(
      List<int[]> possibleTies, boolean directed, int graph, int[][] y) {
    for (int bit = 0; bit < possibleTies.size(); bit++) {
      int[] tie = possibleTies.get(bit);
      y[tie[0]][tie[1]] = (graph >> bit) & 1;
      if (!directed) {
        y[tie[1]][tie[0]] = (graph >> bit) & 1;
      }
    }
    return y;
  }

  public double[] computeStatistics(int graph) {
    int matrixSize = nodes[nodes.length - 1] + 1;
    return computeStatistics(writeGraph(graph, new int[matrixSize][matrixSize]));
  }

  public double[] computeStatistics(int[][] y) {
    double[] statistics = new double[terms.size()];
    Arrays.setAll(statistics, c -> terms.get(c).computeValue(y, nodes));
    return statistics;
  }

  public double computeNormaliser(double[] coefficients) {
    double sum = 0;
    for (int group = 0; group < statisticsByGroup.length; group++) {
      sum += graphsByGroup[group].length * computeWeight(coefficients, statisticsByGroup[group]);
    }
    return sum;
  }

  /** Returns the expected statistics. */
  public double[] computeExpectedStatistics(double[] coefficients) {
    double[] means = new double[terms.size()];
    double normaliser = computeNormaliser(coefficients);
    for (int group = 0; group < statisticsByGroup.length; group++) {
      double probability =
          graphsByGroup[group].length
              * computeWeight(coefficients, statisticsByGroup[group])
              / normaliser;
      for (int c = 0; c < means.length; c++) {
        means[c] += probability * statisticsByGroup[group][c];
      }
    }
    return means;
  }

  /** Writes an exact draw from the ERGM into the adjacency matrix {@code y}. */
  public void drawGraph(double[] coefficients, RandomGenerator random, int[][] y) {
    double[] masses = new double[statisticsByGroup.length];
    Arrays.setAll(
        masses, g -> graphsByGroup[g].length * computeWeight(coefficients, statisticsByGroup[g]));
    int[] group = graphsByGroup[drawIndex(masses, random)];
    writeGraph(group[random.nextInt(group.length)], y);
  }

  /** Returns exp(θ·s). */
  public static double computeWeight(double[] coefficients, double[] statistics) {
    double potential = 0;
    for (int c = 0; c < statistics.length; c++) {
      potential += coefficients[c] * statistics[c];
    }
    return Math.exp(potential);
  }

  /** Draws an index with probability proportional to its entry in {@code masses}. */
  public static int drawIndex(double[] masses, RandomGenerator random) {
    double total = 0;
    for (double mass : masses) {
      total += mass;
    }
    double remainingMass = random.nextDouble() * total;
    int index = 0;
    while (index < masses.length - 1 && (remainingMass -= masses[index]) >= 0) {
      index++;
    }
    return index;
  }
}
