package org.jhergm.likelihood.mple;

import static org.jhergm.model.ModelFixtures.createRange;
import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.logistic;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.likelihood.problem.DyadTable;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.term.Statistic;
import org.jhergm.term.StatisticValues;
import org.jhergm.term.TermCatalogue;
import org.jhergm.term.Terms;
import org.jhergm.term.Variant;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.dyadic.NodeSum;
import org.jhergm.term.structural.DegreeSum;
import org.jhergm.term.structural.Triangle;
import org.jhergm.term.structural.WeightFunction;
import org.junit.jupiter.api.Test;

/** Compares the sparse sums with sums over all dyads. */
class PseudoLikelihoodTest {
  private static final int NODE_COUNT = 18;
  private static final int NETWORK_SIZE = 22;

  /**
   * A block's pseudo-likelihood, by sums over all of {@code observedDyads}.
   *
   * @param graph has the block's nodes only
   */
  private record NaivePseudoLikelihood(
      Terms terms, Graph graph, int[] nodeIds, List<int[]> observedDyads, double[] theta) {
    double[] computeChanges(int[] dyad) {
      double[] changes = new double[theta.length];
      terms.computeChanges(graph, nodeIds, dyad[0], dyad[1], changes);
      return changes;
    }

    void addScore(int[] dyad, double[] score) {
      double[] x = computeChanges(dyad);
      addScaled(
          score,
          (graph.hasTie(dyad[0], dyad[1]) ? 1 : 0) - logistic(computeDotProduct(theta, x)),
          x);
    }

    double[] computeScore() {
      double[] score = new double[theta.length];
      observedDyads.forEach(dyad -> addScore(dyad, score));
      return score;
    }

    double[][] computeInformation() {
      double[][] information = new double[theta.length][theta.length];
      for (int[] dyad : observedDyads) {
        double[] x = computeChanges(dyad);
        double p = logistic(computeDotProduct(theta, x));
        addOuterProduct(information, p * (1 - p), x);
      }
      return information;
    }

    double[][] computeScoreCovariances() {
      double[][] covariances = new double[theta.length][theta.length];
      double[] score = computeScore();
      graph.forEachTie((from, to) -> {
        double[] x = computeChanges(new int[] {from, to});
        double[] scoreDelta = score.clone();
        graph.removeTie(from, to);
        addScaled(scoreDelta, -1, computeScore());
        graph.addTie(from, to);
        // The tie's own score, which decreased by x, is excluded.
        addScaled(scoreDelta, -1, x);
        Matrices.addSymmetricProduct(
            covariances, logistic(-computeDotProduct(theta, x)), x, scoreDelta);
      });
      return covariances;
    }

    double[][] computeClusteredVariance() {
      double[][] nodeScores = new double[nodeIds.length][theta.length];
      for (int[] dyad : observedDyads) {
        addScore(dyad, nodeScores[dyad[0]]);
        addScore(dyad, nodeScores[dyad[1]]);
      }
      double[][] variance = new double[theta.length][theta.length];
      Arrays.stream(nodeScores).forEach(score -> addOuterProduct(variance, 1, score));
      return variance;
    }
  }

  /** The block is a random subset of the network, and 5% of its possible ties are missing. */
  @Property(tries = 10, seed = "1")
  void sparseSumsEqualSumsOverAllDyadsForEveryVariant(@ForAll long seed, @ForAll boolean directed) {
    Random random = new Random(seed);
    int[] nodeIds = ModelFixtures.drawNodes(NODE_COUNT, NETWORK_SIZE, random);
    BitGraph graph =
        ModelFixtures.toGraph(
            ModelFixtures.drawBandedMatrix(NODE_COUNT, directed, random), directed);
    List<int[]> observedDyads = new ArrayList<>();
    Graph missingTies = new BitGraph(NODE_COUNT, directed);
    for (int[] dyad : GraphSpace.listPossibleTies(createRange(NODE_COUNT), directed)) {
      if (random.nextDouble() < 0.05) {
        missingTies.addTie(dyad[0], dyad[1]);
        graph.setTie(dyad[0], dyad[1], false);
      } else {
        observedDyads.add(dyad);
      }
    }
    Statistic covariate =
        new NodeSum(random.ints(NETWORK_SIZE, 0, 3).asDoubleStream().toArray(), true, !directed);
    for (Variant variant : TermCatalogue.drawVariants(NETWORK_SIZE, directed, random)) {
      Terms terms = new Terms(List.of(new Edges(), covariate, variant.getStatistic()), directed);
      double[] theta = random.doubles(3, -0.6, 0.4).toArray();
      theta[2] /= ModelFixtures.computeChangeScale(variant.getStatistic(), graph, nodeIds);
      NaivePseudoLikelihood expected =
          new NaivePseudoLikelihood(terms, graph, nodeIds, observedDyads, theta);
      PseudoLikelihood actual =
          createPseudoLikelihood(terms, NETWORK_SIZE, nodeIds, graph, missingTies);

      SecondOrderExpansion expansion = actual.buildTable().evaluate(theta);
      assertArrayEquals(expected.computeScore(), expansion.gradient, 1e-7, "score of " + variant);
      assertMatrixEquals(
          expected.computeInformation(), expansion.information, "information of " + variant);
      assertMatrixEquals(
          expected.computeScoreCovariances(),
          actual.estimateScoreCovariances(theta, 1000),
          "score covariances of " + variant);
      assertMatrixEquals(
          expected.computeClusteredVariance(),
          actual.computeClusteredVariance(theta),
          "clustered variance of " + variant);
    }
  }

  @Test
  void scoreVarianceEstimateIsUnbiasedOverAllGraphsOnFiveNodes() {
    WeightFunction geometricWeight = new WeightFunction(WeightFunction.Shape.GEOMETRIC, 0.7);
    List<Statistic> statistics =
        List.of(
            new Edges(),
            new Triangle(),
            new DegreeSum(DegreeSum.DegreeType.UNDIRECTED, geometricWeight));
    Terms terms = new Terms(statistics, false);
    double[] theta = {-0.8, 0.6, 0.3};
    int[] nodes = createRange(5);
    List<int[]> dyads = GraphSpace.listPossibleTies(nodes, false);
    double[][] expectedVariance = new double[3][3];
    double[][] estimatedVariance = new double[3][3];
    for (int graphIndex = 0; graphIndex < 1 << dyads.size(); graphIndex++) {
      Graph graph =
          ModelFixtures.toGraph(
              GraphSpace.writeGraph(dyads, false, graphIndex, new int[5][5]), false);
      double weight =
          Math.exp(computeDotProduct(theta, StatisticValues.computeForNetwork(statistics, graph)))
              / 1000;
      addOuterProduct(
          expectedVariance,
          weight,
          new NaivePseudoLikelihood(terms, graph, nodes, dyads, theta).computeScore());
      PseudoLikelihood actual =
          createPseudoLikelihood(terms, 5, nodes, graph, new BitGraph(5, false));
      Matrices.addScaled(
          estimatedVariance, weight, actual.buildTable().evaluate(theta).information);
      Matrices.addScaled(estimatedVariance, weight, actual.estimateScoreCovariances(theta, 1000));
    }
    assertMatrixEquals(expectedVariance, estimatedVariance, "variance of the score");
  }

  private static PseudoLikelihood createPseudoLikelihood(
      Terms terms, int networkSize, int[] nodeIds, Graph ties, Graph missingTies) {
    DyadDistribution baseDistribution =
        new DyadDistribution(
            new DyadClasses(terms, networkSize), new double[terms.getColumnCount()]);
    ObservedBlock block =
        new ObservedBlock(
            0,
            baseDistribution,
            nodeIds,
            ties.toTiePairs(),
            missingTies.toTiePairs(),
            new DyadTable(terms));
    return new PseudoLikelihood(
        block, block.addTiesTo(PseudoLikelihood.createEmptyGraph(block)), () -> {});
  }

  private static void assertMatrixEquals(double[][] expected, double[][] actual, String message) {
    for (int row = 0; row < expected.length; row++) {
      assertArrayEquals(expected[row], actual[row], 1e-7, message);
    }
  }
}
