package org.jhergm.likelihood.problem;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.model.ParameterMap;
import org.jhergm.model.Scope;
import org.jhergm.numeric.Grouping;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.run.Workers;
import org.jhergm.term.Statistic;

/**
 * A simulated network with known blocks and missing ties, and its exact log-likelihood. That is a
 * sum over factors, the blocks and the dyads between blocks, whose graphs are enumerated. Each
 * column has one coefficient, which applies within blocks and, if dyadic, between them.
 */
public final class EnumeratedLikelihood {
  /** The statistics of all graphs of a factor, and of those that agree with the observed ties. */
  private record Factor(List<double[]> all, List<double[]> consistent) {}

  private final List<NaiveTerm> terms;
  private final boolean directed;
  private final int[] blockByNode;
  private final double missingProbability;
  private final int[][] y;
  private final int[][] missing;
  private final List<Factor> factors = new ArrayList<>();

  /** Draws the network at {@code coefficients}, and then its missing ties. */
  public EnumeratedLikelihood(
      List<NaiveTerm> terms,
      boolean directed,
      int[] blockByNode,
      double[] coefficients,
      double missingProbability,
      Random random) {
    this.terms = terms;
    this.directed = directed;
    this.blockByNode = blockByNode;
    this.missingProbability = missingProbability;
    y = new int[blockByNode.length][blockByNode.length];
    missing = new int[y.length][y.length];
    for (int[] nodes : Grouping.groupIndices(blockByNode, countBlocks())) {
      addFactor(nodes, true, coefficients, random);
    }
    for (int[] dyad : GraphSpace.listPossibleTies(ModelFixtures.createRange(y.length), false)) {
      if (blockByNode[dyad[0]] != blockByNode[dyad[1]]) {
        addFactor(dyad, false, coefficients, random);
      }
    }
  }

  public LikelihoodProblem createProblem() {
    List<Statistic> statistics =
        ModelFixtures.createTerms(terms, directed, ModelFixtures.createRange(y.length))
            .getStatistics();
    List<Scope> scopes = Collections.nCopies(terms.size(), new Scope.Shared());
    return new LikelihoodProblem(
        List.of(ModelFixtures.createNetwork(statistics, directed, y, missing)),
        List.of(blockByNode),
        new ParameterMap(scopes, statistics, countBlocks()),
        new Workers(1));
  }

  /** Returns the log-likelihood, the score and the observed information. */
  public SecondOrderExpansion evaluate(double[] coefficients) {
    SecondOrderExpansion sum = new SecondOrderExpansion(coefficients.length);
    for (Factor factor : factors) {
      addLogNormaliser(factor.consistent, coefficients, 1, sum);
      addLogNormaliser(factor.all, coefficients, -1, sum);
    }
    return sum;
  }

  private int countBlocks() {
    return IntStream.of(blockByNode).max().orElseThrow() + 1;
  }

  private void addFactor(int[] nodes, boolean withinBlock, double[] coefficients, Random random) {
    List<int[]> ties = GraphSpace.listPossibleTies(nodes, directed);
    List<double[]> statistics = new ArrayList<>();
    for (int graph = 0; graph < 1 << ties.size(); graph++) {
      GraphSpace.writeGraph(ties, directed, graph, y);
      statistics.add(
          terms.stream()
              .mapToDouble(
                  term -> withinBlock || term.dyadIndependent() ? term.computeValue(y, nodes) : 0)
              .toArray());
    }
    int drawnGraph =
        GraphSpace.drawIndex(
            statistics.stream()
                .mapToDouble(s -> GraphSpace.computeWeight(coefficients, s))
                .toArray(),
            random);
    int missingMask =
        IntStream.range(0, ties.size())
            .map(bit -> random.nextDouble() < missingProbability ? 1 << bit : 0)
            .sum();
    GraphSpace.writeGraph(ties, directed, drawnGraph & ~missingMask, y);
    GraphSpace.writeGraph(ties, directed, missingMask, missing);
    factors.add(
        new Factor(
            statistics,
            IntStream.range(0, statistics.size())
                .filter(graph -> ((graph ^ drawnGraph) & ~missingMask) == 0)
                .mapToObj(statistics::get)
                .toList()));
  }

  /**
   * Adds {@code sign} times log Σ exp(θ·s), whose gradient is the mean of s and Hessian its
   * covariance.
   */
  private static void addLogNormaliser(
      List<double[]> statistics, double[] coefficients, int sign, SecondOrderExpansion sum) {
    double normaliser =
        statistics.stream().mapToDouble(s -> GraphSpace.computeWeight(coefficients, s)).sum();
    double[] mean = new double[coefficients.length];
    for (double[] s : statistics) {
      double probability = GraphSpace.computeWeight(coefficients, s) / normaliser;
      addScaled(mean, probability, s);
      addOuterProduct(sum.information, -sign * probability, s);
    }
    sum.value += sign * Math.log(normaliser);
    addScaled(sum.gradient, sign, mean);
    addOuterProduct(sum.information, sign, mean);
  }
}
