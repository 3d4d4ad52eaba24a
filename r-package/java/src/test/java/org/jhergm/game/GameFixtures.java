package org.jhergm.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.model.ModelParameters;
import org.jhergm.term.Statistic;
import org.jhergm.term.Terms;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.dyadic.Mutual;
import org.jhergm.term.dyadic.NodeMatch;
import org.jhergm.term.dyadic.NodeSum;
import org.jhergm.term.structural.DegreeSum;
import org.jhergm.term.structural.DyadwisePartners;
import org.jhergm.term.structural.EdgewisePartners;
import org.jhergm.term.structural.PartnerType;
import org.jhergm.term.structural.Triangle;
import org.jhergm.term.structural.Triples;
import org.jhergm.term.structural.TwoPath;
import org.jhergm.term.structural.WeightFunction;

/** Generators of random games, and direct implementations of Mele's utility and potential. */
final class GameFixtures {
  private static final WeightFunction GEOMETRIC_WEIGHT =
      new WeightFunction(WeightFunction.Shape.GEOMETRIC, 0.5);
  private static final WeightFunction ISOLATE_WEIGHT =
      new WeightFunction(WeightFunction.Shape.EXACTLY, 0);

  private GameFixtures() {}

  /**
   * Returns the terms of Mele's model: edges, triangles, and a match on the parity of the node
   * index.
   */
  static Terms createMeleTerms(int nodeCount) {
    int[] parity = new int[nodeCount];
    Arrays.setAll(parity, node -> node % 2);
    return new Terms(List.of(new Edges(), new Triangle(), new NodeMatch(parity)), false);
  }

  /** Returns {@code edges} and a random subset of other terms. */
  static Terms drawTerms(int nodeCount, boolean directed, Random random) {
    double[] attributeValues = random.ints(nodeCount, 0, 3).asDoubleStream().toArray();
    PartnerType partner = directed ? PartnerType.RTP : PartnerType.UNDIRECTED;
    List<Statistic> statistics = new ArrayList<>();
    statistics.add(new NodeSum(attributeValues, true, !directed));
    statistics.add(new EdgewisePartners(directed ? PartnerType.OTP : partner, GEOMETRIC_WEIGHT));
    statistics.add(new DyadwisePartners(partner, GEOMETRIC_WEIGHT));
    statistics.add(
        new DegreeSum(
            directed ? DegreeSum.DegreeType.TOTAL : DegreeSum.DegreeType.UNDIRECTED,
            ISOLATE_WEIGHT));
    statistics.addAll(
        directed
            ? List.of(new Mutual(), new Triples(true, true), new TwoPath())
            : List.of(new Triangle()));
    statistics.removeIf(_ -> random.nextBoolean());
    statistics.add(new Edges());
    return new Terms(statistics, directed);
  }

  /** Draws one to three blocks, which may be empty, and standard normal coefficients. */
  static ModelParameters drawParameters(int nodeCount, Terms terms, Random random) {
    int blockCount = 1 + random.nextInt(3);
    double[][] coefficientRows = new double[blockCount + 1][terms.getColumnCount()];
    for (double[] row : coefficientRows) {
      Arrays.setAll(row, column -> random.nextGaussian());
    }
    for (int column : terms.getDependenceColumns()) {
      coefficientRows[blockCount][column] = 0;
    }
    return new ModelParameters(
        random.ints(nodeCount, 0, blockCount).toArray(),
        Arrays.copyOf(coefficientRows, blockCount),
        coefficientRows[blockCount]);
  }

  static Graph drawGraph(int nodeCount, boolean directed, Random random) {
    double density = random.nextDouble() * random.nextDouble();
    SparseGraph graph = new SparseGraph(nodeCount, directed);
    for (int[] dyad : listDyads(nodeCount, directed)) {
      graph.setTie(dyad[0], dyad[1], random.nextDouble() < density);
    }
    return graph;
  }

  static List<int[]> listDyads(int nodeCount, boolean directed) {
    List<int[]> dyads = new ArrayList<>();
    for (int i = 0; i < nodeCount; i++) {
      for (int j = directed ? 0 : i + 1; j < nodeCount; j++) {
        if (i != j) {
          dyads.add(new int[] {i, j});
        }
      }
    }
    return dyads;
  }

  /**
   * Returns the undirected graph in which dyad k of {@link #listDyads} is tied if bit k of {@code
   * bitmask} is set.
   */
  static Graph decodeGraph(int nodeCount, int bitmask) {
    SparseGraph graph = new SparseGraph(nodeCount, false);
    List<int[]> dyads = listDyads(nodeCount, false);
    for (int bit = 0; bit < dyads.size(); bit++) {
      graph.setTie(dyads.get(bit)[0], dyads.get(bit)[1], (bitmask >> bit & 1) == 1);
    }
    return graph;
  }

  /**
   * Returns Σ_j g_ij u_ij + {@code triangleWeight} · Σ_j Σ_r g_ij g_jr g_ri v_ijr, for the terms of
   * {@link #createMeleTerms}.
   */
  static double computeMelePayoffSum(
      Graph g, ModelParameters parameters, int i, double triangleWeight) {
    int[] z = parameters.blockByNode();
    double sum = 0;
    for (int j = 0; j < g.getNodeCount(); j++) {
      if (g.hasTie(i, j)) {
        double[] theta =
            z[i] == z[j] ? parameters.withinCoefficients()[z[i]] : parameters.betweenCoefficients();
        sum += (theta[0] + (i % 2 == j % 2 ? theta[2] : 0)) / 2;
        for (int r = 0; r < g.getNodeCount(); r++) {
          if (g.hasTie(j, r) && g.hasTie(r, i) && z[i] == z[j] && z[j] == z[r]) {
            sum += triangleWeight * theta[1] / 4;
          }
        }
      }
    }
    return sum;
  }

  /** Returns Mele's potential Q, in which the sum over triangles has the factor 2/3. */
  static double computeMelePotential(Graph graph, ModelParameters parameters) {
    double sum = 0;
    for (int node = 0; node < graph.getNodeCount(); node++) {
      sum += computeMelePayoffSum(graph, parameters, node, 2.0 / 3);
    }
    return sum;
  }
}
