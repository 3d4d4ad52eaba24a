package org.jhergm.likelihood.mcmle;

import static org.jhergm.model.NaiveTerm.createEdges;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.likelihood.problem.EnumeratedLikelihood;
import org.jhergm.likelihood.problem.Estimates;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.Cholesky;
import org.jhergm.numeric.Newton;
import org.junit.jupiter.api.Test;

/**
 * Compares the Monte Carlo MLE and path sampling with enumeration, on simulated networks with
 * missing ties. The nodes of a block are not consecutive, so their ids differ from their indices in
 * it.
 */
class MleTest {
  private static final int BLOCK_COUNT = 10;
  private static final double MAX_Z_SCORE = 4.5;
  private static final MonteCarloSettings SETTINGS = new MonteCarloSettings(1, true, 1000, 1);

  private final Random random = new Random(1);

  @Test
  void matchesEnumerationWithStatisticsThatDeclareNothing() {
    assertMatchesEnumeration(
        List.of(
            createEdges(false),
            NaiveTerm.createFourCycles(false),
            NaiveTerm.createConnectedPairs(false)),
        false,
        5,
        -0.5,
        0.3,
        -0.1);
  }

  @Test
  void matchesEnumerationWithSignedStatisticsAndAttributes() {
    int[] levels =
        IntStream.range(0, 5 * BLOCK_COUNT).map(_ -> random.nextInt(4) == 0 ? 0 : 1).toArray();
    // No triangle would count if a block's indices were taken for node ids.
    IntStream.range(0, 5).forEach(node -> levels[node] = 2 + node);
    double[] values = random.doubles(levels.length, -1, 1).toArray();
    assertMatchesEnumeration(
        List.of(
            createEdges(false),
            NaiveTerm.createLevelTriangles(false, levels),
            NaiveTerm.createLevelIsolates(false, levels),
            NaiveTerm.createSignedFourCycles(false, values)),
        false,
        5,
        -0.5,
        0.5,
        1,
        0.4);
  }

  @Test
  void matchesEnumerationWhenReciprocationValuesDifferByDyad() {
    int[] levels = random.ints(3 * BLOCK_COUNT, 0, 2).toArray();
    double[] values = random.doubles(levels.length, -1, 1).toArray();
    assertMatchesEnumeration(
        List.of(
            createEdges(true),
            NaiveTerm.createLevelMutual(levels),
            NaiveTerm.createDyadCovariate(true, values),
            NaiveTerm.createTransitiveTriple()),
        true,
        3,
        -0.5,
        0.8,
        0.5,
        0.2);
  }

  private void assertMatchesEnumeration(
      List<NaiveTerm> terms, boolean directed, int blockSize, double... coefficients) {
    int[] blockByNode =
        IntStream.range(0, blockSize * BLOCK_COUNT).map(node -> node % BLOCK_COUNT).toArray();
    EnumeratedLikelihood likelihood =
        new EnumeratedLikelihood(terms, directed, blockByNode, coefficients, 0.15, random);
    double[] expected = Newton.DEFAULT.maximise(likelihood::evaluate, coefficients).point();
    Cholesky information = new Cholesky(likelihood.evaluate(expected).information);

    LikelihoodProblem problem = likelihood.createProblem();
    Estimates actual = Mle.fit(problem, SETTINGS);
    assertEquals(Estimates.Outcome.CONVERGED, actual.outcome());
    for (int column = 0; column < expected.length; column++) {
      String name = terms.get(column).name();
      assertEquals(Estimates.Status.FINITE, actual.statuses()[column], name);
      assertEquals(
          expected[column],
          actual.values()[column],
          MAX_Z_SCORE * Math.sqrt(actual.monteCarloVariances()[column]),
          name);
      double[] unitVector = new double[expected.length];
      unitVector[column] = 1;
      double variance = information.solve(unitVector)[column];
      // A variance from 1,000 effective normal draws has a relative error of √(2 / 1000).
      assertEquals(
          variance,
          actual.covariance().variances()[column],
          MAX_Z_SCORE * Math.sqrt(2.0 / 1000) * variance,
          name);
    }
    PathSampler.LogLikelihoodEstimate estimate =
        PathSampler.estimateLogLikelihood(problem, expected, SETTINGS);
    assertEquals(
        likelihood.evaluate(expected).value,
        estimate.logLikelihood(),
        MAX_Z_SCORE * Math.sqrt(estimate.variance()));
  }
}
