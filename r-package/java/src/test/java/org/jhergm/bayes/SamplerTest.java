package org.jhergm.bayes;

import static org.jhergm.bayes.Problem.Prior.ofNormal;
import static org.jhergm.model.ModelFixtures.createMatrix;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.run.Workers;
import org.junit.jupiter.api.Test;

/** The sampler as a fit uses it: several chains, with their draws stored and relabeled. */
class SamplerTest {
  /**
   * The expected values come from enumerating every partition and every graph inside a block, with
   * quadrature over the coefficients on two grids that agree to five decimals.
   */
  @Test
  void reproducesTheExactPosteriorOnSevenNodes() {
    int[][] ties = createMatrix(7, false, 0, 1, 0, 2, 1, 2, 1, 3, 2, 3, 3, 4, 4, 5, 4, 6, 5, 6);
    Problem problem =
        new Problem(false, ties)
            .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, ofNormal(-1, 1), ofNormal(0, 5))
            .addTerm(NaiveTerm.createTriangle(), TermScope.BLOCK, ofNormal(0, 1))
            .addTerm(
                NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1, 1, 0),
                TermScope.SHARED,
                ofNormal(0, 5))
            .setFixedWeights(0.5, 0.5);
    List<Feature<JointDraw>> features = new ArrayList<>();
    features.add(new Feature<>("edges[between]", draw -> draw.between()[0]));
    features.add(new Feature<>("nodematch", draw -> draw.within()[2]));
    features.add(new Feature<>("edges[block of 0]", draw -> draw.coefficientsByNode()[0][0]));
    features.add(new Feature<>("triangle[block of 0]", draw -> draw.coefficientsByNode()[0][1]));
    for (int node = 1; node < 7; node++) {
      int i = node;
      features.add(
          new Feature<>(
              "0 in the same block as " + i, draw -> draw.isSameBlock(problem, 0, i) ? 1 : 0));
    }
    BatchMeans<JointDraw> sampleMeans = new BatchMeans<>(features, 20_000);
    new SamplerFixture(problem, 1)
        .runSampler(2, sampleMeans.getDrawCount() / 2, 1, new Workers(1))
        .forEach(sampleMeans::add);
    sampleMeans.assertMeans(
        -1.3936, -0.3104, -0.3017, 0.2877, 0.7112, 0.7277, 0.8114, 0.1970, 0.2785, 0.2448);
  }

  @Test
  void drawsDependOnTheSeedAndNotOnTheThreadCount() {
    double[][] singleThreaded = sampleFeatureValues(7, 1);
    assertArrayEquals(singleThreaded, sampleFeatureValues(7, 2));
    assertFalse(Arrays.deepEquals(singleThreaded, sampleFeatureValues(8, 1)));
  }

  /**
   * Ties and non-ties both occur at each difference in income, so a coefficient of 0.01 on it, or
   * log-odds of 100 and more, has a likelihood below exp(−100).
   */
  @Test
  void coefficientOfALargeScaleCovariateStaysBoundedUnderADiffusePrior() {
    NaiveTerm income = NaiveTerm.createAbsDiff(false, 0, 0, 10_000, 10_000, 10_000);
    Problem problem =
        new Problem(false, Problems.createTadpoleGraph())
            .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, ofNormal(0, 1))
            .addTerm(income, TermScope.BLOCK, ofNormal(0, 1))
            .setFixedWeights(1)
            .setKnownSlots(0, 0, 0, 0, 0);
    Supplier<JointDraw> chain = new SamplerFixture(problem, 1).createChain();
    for (int iteration = 0; iteration < 200; iteration++) {
      double coefficient = chain.get().coefficientsByNode()[0][1];
      assertTrue(Math.abs(coefficient) < 0.01, () -> "absdiff[1] = " + coefficient);
    }
  }

  private static double[][] sampleFeatureValues(int seed, int threadCount) {
    Problem problem = Problems.createHierarchical().setStickBreaking(3).addMissingTie(0, 0, 4);
    List<Feature<JointDraw>> features = JointDraw.createFeatures(problem);
    return new SamplerFixture(problem, 1)
        .runSampler(3, 50, seed, new Workers(threadCount)).stream()
            .map(draw ->
                features.stream()
                    .mapToDouble(feature -> feature.function().applyAsDouble(draw))
                    .toArray())
            .toArray(double[][]::new);
  }
}
