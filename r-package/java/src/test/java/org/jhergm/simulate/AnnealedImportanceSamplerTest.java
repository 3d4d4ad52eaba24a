package org.jhergm.simulate;

import static org.jhergm.model.NaiveTerm.createAbsDiff;
import static org.jhergm.model.NaiveTerm.createEdges;
import static org.jhergm.model.NaiveTerm.createMutual;
import static org.jhergm.model.NaiveTerm.createReciprocatedGwdsp;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.Ergm;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares AIS estimates with the exact ratio of normalisers, computed by enumeration. */
class AnnealedImportanceSamplerTest {
  /**
   * The model at one end of an annealing path. Nodes 0 to 2 have one type, nodes 3 to 5 a second,
   * and node 6 a third.
   */
  record Endpoint(int[] members, double... coefficients) {}

  record Case(
      String name,
      boolean directed,
      NaiveTerm term,
      int stageCount,
      Endpoint initial,
      Endpoint target) {
    List<NaiveTerm> createTerms() {
      NaiveTerm match = NaiveTerm.createNodeMatch(directed, 0, 0, 0, 1, 1, 1, 2);
      return List.of(
          createEdges(directed),
          match,
          term,
          directed ? createMutual() : createAbsDiff(false, AGES));
    }

    Case toReversed() {
      return new Case(name, directed, term, stageCount, target, initial);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final double[] AGES = {0, 0, 0, 1, 1, 1, 2};

  static Stream<Case> createCases() {
    NaiveTerm gwesp = NaiveTerm.createGwesp(false, 0.5);
    Endpoint fourNodes = createInitialEndpoint(0, 1, 3, 6);
    return Stream.of(
        new Case(
            "same members",
            false,
            gwesp,
            3,
            createInitialEndpoint(0, 1, 3, 4),
            createTargetEndpoint(0, 1, 3, 4)),
        new Case(
            "same node types",
            false,
            gwesp,
            0,
            createInitialEndpoint(0, 1, 3, 4),
            createTargetEndpoint(0, 2, 3, 5)),
        new Case(
            "two nodes join",
            false,
            gwesp,
            1,
            createInitialEndpoint(0, 3, 4),
            createTargetEndpoint(0, 1, 3, 4, 6)),
        new Case(
            "two nodes leave",
            false,
            gwesp,
            2,
            createInitialEndpoint(0, 1, 2, 3, 6),
            createTargetEndpoint(1, 2, 4)),
        new Case(
            "disjoint members",
            false,
            gwesp,
            2,
            createInitialEndpoint(0, 1, 2),
            createTargetEndpoint(3, 4, 6)),
        new Case(
            "degree term",
            false,
            NaiveTerm.createDegree(1),
            2,
            fourNodes,
            createTargetEndpoint(0, 1, 2, 3, 4)),
        new Case(
            "nodes that differ only in an attribute of the dependence term",
            false,
            NaiveTerm.createLevelTriangles(false, 0, 0, 1, 0, 0, 1, 0),
            2,
            createInitialEndpoint(0, 1, 3, 4),
            createTargetEndpoint(0, 2, 3, 5)),
        new Case(
            "directed",
            true,
            NaiveTerm.createGwesp(true, 0.5),
            2,
            fourNodes,
            createTargetEndpoint(2, 3, 4, 5)),
        new Case(
            "reciprocated two-paths",
            true,
            createReciprocatedGwdsp(0.5),
            1,
            fourNodes,
            createTargetEndpoint(0, 1, 3, 4)));
  }

  @ParameterizedTest
  @MethodSource("createCases")
  void ratioEstimateIsUnbiased(Case testCase) {
    sampleRelativeEstimates(testCase, relativeEstimate -> relativeEstimate).assertMeans(1);
  }

  /**
   * Detailed balance: between states of equal mass, the acceptance probability is the same in both
   * directions.
   */
  @ParameterizedTest
  @MethodSource("createCases")
  void forwardAndReversePathsSatisfyDetailedBalance(Case testCase) {
    DoubleUnaryOperator acceptance = relativeEstimate -> Math.min(1, relativeEstimate);
    sampleRelativeEstimates(testCase, acceptance)
        .assertAgreesWith(sampleRelativeEstimates(testCase.toReversed(), acceptance));
  }

  /** Samples {@code function} of the estimated ratio divided by the exact ratio. */
  private static BatchMeans<Double> sampleRelativeEstimates(
      Case testCase, DoubleUnaryOperator function) {
    DyadClasses classes =
        ModelFixtures.createDyadClasses(
            testCase.createTerms(), testCase.directed, ModelFixtures.createRange(7));
    Ergm initialModel =
        ModelFixtures.createErgm(classes, testCase.initial.members, testCase.initial.coefficients);
    Ergm targetModel =
        ModelFixtures.createErgm(classes, testCase.target.members, testCase.target.coefficients);
    GraphSpace space =
        new GraphSpace(testCase.createTerms(), testCase.directed, testCase.initial.members);
    double exactRatio =
        new GraphSpace(testCase.createTerms(), testCase.directed, testCase.target.members)
                .computeNormaliser(testCase.target.coefficients)
            / space.computeNormaliser(testCase.initial.coefficients);
    SamplingContext context = new SamplingContext(Samplers.createRandomStream(), true, () -> {});
    Random exactDrawRandom = new Random(1);
    BatchMeans<Double> batchMeans =
        new BatchMeans<>(List.of(new Feature<>(testCase.name, function::applyAsDouble)), 20_000);
    while (batchMeans.needsMoreDraws()) {
      int[][] y = new int[7][7];
      space.drawGraph(testCase.initial.coefficients, exactDrawRandom, y);
      AnnealedImportanceSampler sampler =
          new AnnealedImportanceSampler(
              initialModel,
              ModelFixtures.toGraph(y, testCase.directed, testCase.initial.members),
              context);
      batchMeans.add(
          Math.exp(sampler.estimateLogRatio(targetModel, testCase.stageCount, 1)) / exactRatio);
    }
    return batchMeans;
  }

  private static Endpoint createInitialEndpoint(int... members) {
    return new Endpoint(members, -1.2, 1, 0.5, 0.4);
  }

  private static Endpoint createTargetEndpoint(int... members) {
    return new Endpoint(members, -1.5, 1.2, 0.7, 0.4);
  }
}
