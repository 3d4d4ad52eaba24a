package org.jhergm.mrf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.run.Workers;
import org.junit.jupiter.api.Test;

/**
 * The tolerance is 5 standard errors from 32 chains: Student's t on 31 degrees of freedom exceeds 5
 * with probability 2e-5. Another 1e-4 allows for the mass of states too rare for any chain to
 * visit.
 */
class LabelPosteriorTest {
  private static final int CHAIN_COUNT = 32;

  @Test
  void weakCouplingMatchesEnumeration() {
    assertMatchesEnumeration(
        EnumeratedField.createRandom(20, 0.2, new double[] {-1, 0.02, 0.04}, 2, 1));
  }

  @Test
  void moderateCouplingMatchesEnumeration() {
    assertMatchesEnumeration(
        EnumeratedField.createRandom(16, 0.25, new double[] {-1, 0.15, 0.25}, 2, 2));
  }

  /** A single flip lowers the log density by about 60, and both phases have substantial mass. */
  @Test
  void strongCouplingMatchesEnumeration() {
    EnumeratedField exactField =
        EnumeratedField.createRandom(20, 0.3, new double[] {0, 2, 2}, 1, 3);
    exactField.coefficients()[0] = (1 - Arrays.stream(exactField.evidence()).sum()) / 20;
    assertMatchesEnumeration(exactField);
  }

  @Test
  void negativeCouplingMatchesEnumeration() {
    assertMatchesEnumeration(
        EnumeratedField.createRandom(16, 0.25, new double[] {0.5, -0.3, -0.2}, 1, 4));
  }

  /** The tie between the cliques has J w = 20, so with δ = 1 its bond almost never breaks. */
  @Test
  void cliqueFlipsSeparatelyWhenEvidenceOutweighsConnectingTie() {
    List<int[]> ties = new ArrayList<>(List.of(new int[] {0, 6}));
    for (int i = 0; i < 12; i++) {
      for (int j = i / 6 * 6; j < i; j++) {
        ties.add(new int[] {i, j});
      }
    }
    double[] evidence = IntStream.range(0, 12).mapToDouble(i -> i < 6 ? 3.4 : -6).toArray();
    double[] weights = IntStream.range(0, 12).mapToDouble(i -> 1).toArray();
    assertMatchesEnumeration(
        new EnumeratedField(ties, weights, new double[] {0, 10, 10}, evidence));
  }

  /** The exact posterior sums over every state, and over a grid of τ1 under its normal prior. */
  @Test
  void freeCoefficientIsAveragedOverExactPosterior() {
    EnumeratedField exactField =
        EnumeratedField.createRandom(10, 0.35, new double[] {-1, 0.05, Double.NaN}, 2.5, 5);
    LabelPosterior posterior = samplePosterior(exactField);
    FieldPrior prior = FieldPrior.of(exactField.createGraph());
    EnumeratedField fieldWithoutEvidence =
        new EnumeratedField(
            exactField.ties(), exactField.weights(), exactField.coefficients(), new double[10]);
    double[] stateMasses = new double[1 << 10];
    double[] weightedTauSum = new double[1];
    for (double z = -6; z <= 6; z += 0.05) {
      double tau1 = prior.means()[2] + z * prior.sds()[2];
      exactField.coefficients()[2] = tau1;
      double normaliser =
          Arrays.stream(fieldWithoutEvidence.computeLogDensities()).map(Math::exp).sum();
      double[] masses = Arrays.stream(exactField.computeLogDensities()).map(Math::exp).toArray();
      double weight = Math.exp(-z * z / 2) / normaliser;
      Arithmetic.addScaled(stateMasses, weight, masses);
      weightedTauSum[0] += tau1 * weight * Arrays.stream(masses).sum();
    }
    assertProbabilities(
        exactField.computeMarginals(Arrays.stream(stateMasses).map(Math::log).toArray()),
        posterior);

    double expectedMean = weightedTauSum[0] / Arrays.stream(stateMasses).sum();
    int drawsPerChain = posterior.draws().size() / CHAIN_COUNT;
    double[] chainErrors = new double[CHAIN_COUNT];
    for (int draw = 0; draw < CHAIN_COUNT * drawsPerChain; draw++) {
      chainErrors[draw / drawsPerChain] +=
          (posterior.draws().get(draw)[2] - expectedMean) / drawsPerChain;
    }
    double bias = posterior.coefficients()[2] - expectedMean;
    double sumOfSquares = Arrays.stream(chainErrors).map(error -> Math.pow(error - bias, 2)).sum();
    assertEquals(0, bias, 5 * Math.sqrt(sumOfSquares / CHAIN_COUNT / (CHAIN_COUNT - 1)));
  }

  private static LabelPosterior samplePosterior(EnumeratedField exactField) {
    return LabelPosterior.samplePosterior(
        exactField.createGraph(),
        new FreeCoefficients(exactField.coefficients()),
        exactField.evidence(),
        new LabelPosterior.Settings(CHAIN_COUNT, 3000, 1),
        new Workers(2));
  }

  private static void assertMatchesEnumeration(EnumeratedField exactField) {
    LabelPosterior posterior = samplePosterior(exactField);
    double[] logDensities = exactField.computeLogDensities();
    assertProbabilities(exactField.computeMarginals(logDensities), posterior);
    assertEquals(
        Arrays.stream(logDensities).max().orElseThrow(),
        logDensities[EnumeratedField.encodeState(posterior.mode())]);
  }

  private static void assertProbabilities(double[] expected, LabelPosterior posterior) {
    assertTrue(
        Arrays.stream(expected).anyMatch(p -> p > 0.1 && p < 0.9),
        "no expected probability is in (0.1, 0.9)");
    for (int node = 0; node < expected.length; node++) {
      double standardError = posterior.standardErrors()[node];
      assertTrue(standardError < 0.01, "the standard error is not below 0.01");
      assertEquals(expected[node], posterior.probabilities()[node], 5 * standardError + 1e-4);
    }
  }
}
