package org.jhergm.bayes.exchange;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.bayes.state.Block;
import org.jhergm.graph.Graph;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.term.Terms;
import org.junit.jupiter.api.Test;

class SurrogateTest {
  private static final int NODE_COUNT = 60;

  /**
   * The target is the closed-form log normaliser ratio that the term would give if it were a second
   * tie count. That is unrelated to the mean field of gwesp, so the regression must fit all of it,
   * despite some outliers.
   */
  @Property(tries = 10, seed = "1")
  void fitsASmoothLogNormaliserFromNoisyDifferences(@ForAll long seed) {
    Random random = new Random(seed);
    List<NaiveTerm> terms = List.of(NaiveTerm.createEdges(true), NaiveTerm.createGwesp(true, 0.25));
    DyadClasses dyadClasses =
        ModelFixtures.createDyadClasses(terms, true, ModelFixtures.createRange(NODE_COUNT));
    Graph[] observedGraphs = {
      ModelFixtures.toGraph(ModelFixtures.drawMatrix(NODE_COUNT, true, 0.08, random), true)
    };
    Surrogate surrogate = new Surrogate(terms.size());
    double squaredErrorSum = 0;
    for (int sampleIndex = 0; sampleIndex < 400; sampleIndex++) {
      Block first = createRandomBlock(dyadClasses, observedGraphs, random);
      Block second = createRandomBlock(dyadClasses, observedGraphs, random);
      double expected = computeLogNormaliserRatio(first) - computeLogNormaliserRatio(second);
      if (sampleIndex < 300) {
        double noise = random.nextGaussian() - 0.5 - (sampleIndex % 50 == 25 ? 200 : 0);
        surrogate.addObservation(first, second, expected + noise);
        surrogate.refitRegression();
        surrogate.discountObservations();
      } else {
        squaredErrorSum +=
            Math.pow(
                surrogate.predictLogNormaliserRatio(first)
                    - surrogate.predictLogNormaliserRatio(second)
                    - expected,
                2);
      }
    }
    assertEquals(
        0,
        Math.sqrt(squaredErrorSum / 100),
        1,
        "the RMS error exceeds the sd of one observation, 1");
  }

  /**
   * The synthetic log normaliser ratio is proportional to the number of same-group triples, at
   * fixed coefficients.
   */
  @Test
  void fitsTheEffectOfBlockComposition() {
    Random random = new Random(1);
    int[] groups = random.ints(NODE_COUNT, 0, 4).toArray();
    List<NaiveTerm> terms =
        List.of(
            NaiveTerm.createEdges(true),
            NaiveTerm.createGwesp(true, 0.25),
            NaiveTerm.createNodeMatch(true, groups));
    DyadClasses dyadClasses =
        ModelFixtures.createDyadClasses(terms, true, ModelFixtures.createRange(NODE_COUNT));
    Graph[] observedGraphs = {
      ModelFixtures.toGraph(ModelFixtures.drawMatrix(NODE_COUNT, true, 0.08, random), true)
    };
    DyadDistribution[] distributions = {
      new DyadDistribution(dyadClasses, new double[] {-3, 0.01, 0.01})
    };
    RandomStream stream = new RandomStream(1, 0);
    Surrogate surrogate = new Surrogate(terms.size());
    double squaredErrorSum = 0;
    for (int sampleIndex = 0; sampleIndex < 400; sampleIndex++) {
      Block[] pair = new Block[2];
      Arrays.setAll(
          pair,
          b ->
              Block.of(
                  Arrays.copyOf(stream.shuffle(ModelFixtures.createRange(NODE_COUNT)), 50),
                  distributions,
                  observedGraphs));
      double expected =
          (countSameGroupTriples(pair[0], groups) - countSameGroupTriples(pair[1], groups)) / 20;
      if (sampleIndex < 300) {
        surrogate.addObservation(pair[0], pair[1], expected);
        surrogate.refitRegression();
      } else {
        squaredErrorSum +=
            Math.pow(
                surrogate.predictLogNormaliserRatio(pair[0])
                    - surrogate.predictLogNormaliserRatio(pair[1])
                    - expected,
                2);
      }
    }
    assertEquals(
        0,
        Math.sqrt(squaredErrorSum / 100),
        0.1,
        "the RMS error exceeds 0.1 after noise-free observations");
  }

  @Test
  void predictionIsInvariantToTheUnitOfACovariate() {
    assertEquals(predictAfterOneObservation(1), predictAfterOneObservation(1000), 1e-6);
  }

  @Test
  void supportsOnlyTermsWithoutANearCompleteMode() {
    assertTrue(Surrogate.supportsModel(createTerms(NaiveTerm.createGwesp(false, 0.5))));
    assertTrue(Surrogate.supportsModel(createTerms(NaiveTerm.createDegree(1))));
    assertFalse(Surrogate.supportsModel(createTerms(NaiveTerm.createTriangle())));
    assertFalse(
        Surrogate.supportsModel(
            createTerms(NaiveTerm.createGwesp(false, 0.5), NaiveTerm.createTwoStar())));
    assertFalse(Surrogate.supportsModel(createTerms(NaiveTerm.createEdges(false))));
  }

  private static double countSameGroupTriples(Block block, int[] groups) {
    int[] groupSizes = new int[NODE_COUNT];
    IntStream.of(block.getNodes()).forEach(node -> groupSizes[groups[node]]++);
    return IntStream.of(groupSizes).map(size -> size * (size - 1) * (size - 2) / 6).sum();
  }

  private static double predictAfterOneObservation(double incomeScale) {
    Random random = new Random(1);
    double[] income = random.doubles(NODE_COUNT, 0, 3).map(value -> incomeScale * value).toArray();
    List<NaiveTerm> terms =
        List.of(
            NaiveTerm.createEdges(true),
            NaiveTerm.createGwesp(true, 0.25),
            NaiveTerm.createAbsDiff(true, income));
    DyadClasses dyadClasses =
        ModelFixtures.createDyadClasses(terms, true, ModelFixtures.createRange(NODE_COUNT));
    Graph[] observedGraphs = {
      ModelFixtures.toGraph(ModelFixtures.drawMatrix(NODE_COUNT, true, 0.08, random), true)
    };
    Block[] blocks = new Block[3];
    for (int b = 0; b < blocks.length; b++) {
      DyadDistribution distribution =
          new DyadDistribution(dyadClasses, new double[] {-3, 0.5, -0.1 * (b + 1) / incomeScale});
      blocks[b] =
          Block.of(
              ModelFixtures.createRange(NODE_COUNT),
              new DyadDistribution[] {distribution},
              observedGraphs);
    }
    Surrogate surrogate = new Surrogate(terms.size());
    surrogate.addObservation(blocks[0], blocks[1], 3);
    surrogate.refitRegression();
    return surrogate.predictLogNormaliserRatio(blocks[2])
        - surrogate.predictLogNormaliserRatio(blocks[0]);
  }

  private static Terms createTerms(NaiveTerm... terms) {
    return ModelFixtures.createDyadClasses(List.of(terms), false, ModelFixtures.createRange(5))
        .getTerms();
  }

  private static Block createRandomBlock(
      DyadClasses dyadClasses, Graph[] observedGraphs, Random random) {
    double[] coefficients = {random.nextGaussian(-3, 0.1), random.nextGaussian(0.5, 0.05)};
    int[] members = ModelFixtures.createRange(NODE_COUNT - random.nextInt(5));
    return Block.of(
        members,
        new DyadDistribution[] {new DyadDistribution(dyadClasses, coefficients)},
        observedGraphs);
  }

  private static double computeLogNormaliserRatio(Block block) {
    double[] coefficients = block.getCoefficients();
    return block.countPossibleTies()
        * (Math.log1p(Math.exp(coefficients[0] + coefficients[1]))
            - Math.log1p(Math.exp(coefficients[0])));
  }
}
