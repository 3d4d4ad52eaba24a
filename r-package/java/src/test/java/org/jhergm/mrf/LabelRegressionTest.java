package org.jhergm.mrf;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LabelRegressionTest {
  private static final int NODE_COUNT = 30;

  /**
   * With τ0 and τ1 fixed, h is the intercept of a logistic regression with an offset. Its estimate
   * exists whenever both labels occur, and makes the probabilities sum to the number of associated
   * nodes.
   */
  @Test
  void interceptSolvesItsScoreEquationUnderLargeFixedCoefficients() {
    Random random = new Random(1);
    for (int trial = 0; trial < 500; trial++) {
      WeightedGraph graph = drawTree(random);
      double[] signs = random.doubles(NODE_COUNT, -1, 1).toArray();
      signs[0] = 1;
      signs[1] = -1;
      Labels labels = Labels.of(graph, signs);
      double[] fixedValues = {Double.NaN, random.nextGaussian(), random.nextGaussian()};
      double[] estimate =
          new LabelRegression(labels, new FreeCoefficients(fixedValues))
              .maximisePseudoLikelihood()
              .orElseThrow()
              .coefficients();
      double score = 0;
      for (int node = 0; node < NODE_COUNT; node++) {
        double weight = labels.associatedWeight[node];
        double logOdds =
            estimate[0] + estimate[1] * (weight - graph.strength[node]) + estimate[2] * weight;
        score += (signs[node] > 0 ? 1 : 0) - 1 / (1 + Math.exp(-logOdds));
      }
      assertEquals(0, score, 1e-6, "trial " + trial);
    }
  }

  /** Fixed coefficients are offsets, which do not change whether the labels are separated. */
  @Test
  void estimateExistsUnderFixedCoefficientIfAndOnlyIfItExistsUnderZero() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      WeightedGraph graph = drawTree(random);
      Labels labels = Labels.of(graph, random.doubles(NODE_COUNT, -1, 0.5).toArray());
      double[] fixedValues = {Double.NaN, Double.NaN, Double.NaN};
      fixedValues[trial % 3] = 0;
      boolean expected = hasEstimate(labels, fixedValues);
      fixedValues[trial % 3] = 2 * random.nextGaussian();
      assertEquals(expected, hasEstimate(labels, fixedValues), "trial " + trial);
    }
  }

  private static boolean hasEstimate(Labels labels, double[] fixedValues) {
    return new LabelRegression(labels, new FreeCoefficients(fixedValues))
        .maximisePseudoLikelihood()
        .isPresent();
  }

  private static WeightedGraph drawTree(Random random) {
    int[] from = IntStream.range(1, NODE_COUNT).toArray();
    int[] to = IntStream.of(from).map(random::nextInt).toArray();
    return new WeightedGraph(from, to, random.doubles(NODE_COUNT, 0.5, 2).toArray());
  }
}
