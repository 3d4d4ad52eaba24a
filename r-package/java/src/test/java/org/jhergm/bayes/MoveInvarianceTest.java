package org.jhergm.bayes;

import static org.jhergm.bayes.Problem.LATENT;
import static org.jhergm.bayes.Problems.createDirected;
import static org.jhergm.bayes.Problems.createHierarchical;
import static org.jhergm.bayes.Problems.createPanel;
import static org.jhergm.bayes.Problems.createPooled;
import static org.jhergm.bayes.Problems.createWithPoorMeanField;
import static org.jhergm.bayes.Problems.createWithTriangles;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.bayes.SamplerFixture.MoveFactory;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Tests each move in isolation. An exact joint draw of the unknowns and the ties is a draw from the
 * posterior given those ties, so under a valid move the expected change in every feature is 0. A
 * new move needs a factory in {@link SamplerFixture} and a case here.
 */
class MoveInvarianceTest {
  private static final int REPLICATE_COUNT = 10_000;

  @TestFactory
  List<DynamicTest> partitionMovesPreserveTheJointDistribution() {
    int[] knownSlotByNode = {0, 1, LATENT, LATENT, LATENT};
    return List.of(
        createInvarianceTest(
            "node, stick-breaking",
            SamplerFixture.NODE,
            3,
            createWithTriangles().setStickBreaking(4)),
        createInvarianceTest("node, unlabelled", SamplerFixture.NODE, 3, createHierarchical()),
        createInvarianceTest("node, directed", SamplerFixture.NODE, 2, createDirected()),
        createInvarianceTest(
            "node, poor approximation",
            SamplerFixture.NODE,
            3,
            createWithPoorMeanField(TermScope.BLOCK)),
        createInvarianceTest(
            "node, rescaled", SamplerFixture.NODE, 4, Problems.createWithSupercriticalPrior()),
        createInvarianceTest(
            "joint node, stick-breaking",
            SamplerFixture.JOINT_NODE,
            3,
            createWithTriangles().setStickBreaking(4)),
        createInvarianceTest(
            "joint node, unlabelled", SamplerFixture.JOINT_NODE, 3, createHierarchical()),
        createInvarianceTest(
            "joint node, directed", SamplerFixture.JOINT_NODE, 2, createDirected()),
        createInvarianceTest(
            "split-merge, stick-breaking",
            SamplerFixture.SPLIT_MERGE,
            5,
            createWithTriangles().setStickBreaking(4)),
        createInvarianceTest(
            "split-merge, unlabelled", SamplerFixture.SPLIT_MERGE, 5, createHierarchical()),
        createInvarianceTest(
            "split-merge, partly known blocks",
            SamplerFixture.SPLIT_MERGE,
            5,
            createWithTriangles().setStickBreaking(3).setKnownSlots(knownSlotByNode)),
        createInvarianceTest(
            "split-merge, low size threshold",
            SamplerFixture.SPLIT_MERGE_WITH_LOW_THRESHOLD,
            6,
            createHierarchical()),
        createInvarianceTest(
            "split-merge, directed", SamplerFixture.SPLIT_MERGE, 4, createDirected()),
        createInvarianceTest(
            "split-merge, poor approximation",
            SamplerFixture.SPLIT_MERGE,
            5,
            createWithPoorMeanField(TermScope.BLOCK)),
        createInvarianceTest(
            "split-merge, vague prior",
            SamplerFixture.SPLIT_MERGE,
            5,
            Problems.createWithVaguePrior()),
        createInvarianceTest(
            "cluster, unlabelled", SamplerFixture.CLUSTER, 8, Problems.createWithGwesp()),
        createInvarianceTest(
            "cluster, partly known blocks",
            SamplerFixture.CLUSTER,
            8,
            createWithTriangles().setStickBreaking(3).setKnownSlots(knownSlotByNode)),
        createInvarianceTest("cluster, directed", SamplerFixture.CLUSTER, 6, createDirected()),
        createInvarianceTest("cluster, panel", SamplerFixture.CLUSTER, 6, createPanel()),
        createInvarianceTest(
            "node, heterogeneous dyads",
            SamplerFixture.NODE,
            2,
            Problems.createWithHeterogeneousDyads()),
        createInvarianceTest(
            "split-merge, heterogeneous dyads",
            SamplerFixture.SPLIT_MERGE,
            4,
            Problems.createWithHeterogeneousDyads()),
        createInvarianceTest(
            "swap, heterogeneous dyads",
            SamplerFixture.SWAP,
            2,
            Problems.createWithHeterogeneousDyads().setFixedWeights(0.5, 0.5)),
        createInvarianceTest("swap, directed", SamplerFixture.SWAP, 2, createDirected()),
        createInvarianceTest(
            "swap", SamplerFixture.SWAP, 3, createHierarchical().setMaxBlockSize(4)),
        createInvarianceTest(
            "label", SamplerFixture.LABEL, 1, createWithTriangles().setStickBreaking(4)),
        createInvarianceTest(
            "label, partly known blocks",
            SamplerFixture.LABEL,
            1,
            createWithTriangles().setStickBreaking(4).setKnownSlots(knownSlotByNode)),
        createInvarianceTest(
            "concentration, stick-breaking",
            SamplerFixture.CONCENTRATION,
            2,
            createHierarchical().setStickBreaking(3)),
        createInvarianceTest(
            "concentration, bounded block size",
            SamplerFixture.CONCENTRATION,
            2,
            createHierarchical().setMaxBlockSize(2)));
  }

  @TestFactory
  List<DynamicTest> coefficientMovesPreserveTheJointDistribution() {
    return List.of(
        createInvarianceTest(
            "block coefficients", SamplerFixture.BLOCK_COEFFICIENT, 3, createHierarchical()),
        createInvarianceTest(
            "block coefficients, poor approximation",
            SamplerFixture.BLOCK_COEFFICIENT,
            3,
            createWithPoorMeanField(TermScope.BLOCK)),
        createInvarianceTest(
            "block coefficients, panel", SamplerFixture.BLOCK_COEFFICIENT, 3, createPanel()),
        createInvarianceTest(
            "block coefficients, AIS",
            SamplerFixture.BLOCK_COEFFICIENT,
            3,
            createWithTriangles().setStickBreaking(2).setKnownSlots(0, 0, 0, 0, 1)),
        createInvarianceTest(
            "common walk, AIS",
            SamplerFixture.COMMON_WALK,
            3,
            createPooled().setStickBreaking(2).setKnownSlots(0, 0, 0, 0, 1)),
        createInvarianceTest("between walk", SamplerFixture.BETWEEN_WALK, 3, createHierarchical()),
        createInvarianceTest(
            "common walk, shared", SamplerFixture.COMMON_WALK, 3, createHierarchical()),
        createInvarianceTest("common walk, pooled", SamplerFixture.COMMON_WALK, 3, createPooled()),
        createInvarianceTest("mean walk", SamplerFixture.MEAN_WALK, 3, createHierarchical()),
        createInvarianceTest(
            "common walk, poor approximation",
            SamplerFixture.COMMON_WALK,
            3,
            createWithPoorMeanField(TermScope.POOLED)),
        createInvarianceTest(
            "mean walk, poor approximation",
            SamplerFixture.MEAN_WALK,
            3,
            createWithPoorMeanField(TermScope.BLOCK)),
        createInvarianceTest(
            "mean walk, block with informative data",
            SamplerFixture.MEAN_WALK,
            2,
            Problems.createLongPanel()),
        createInvarianceTest(
            "scale, block with informative data",
            SamplerFixture.SCALE,
            2,
            Problems.createLongPanel()),
        createInvarianceTest("scale", SamplerFixture.SCALE, 3, createHierarchical()),
        createInvarianceTest(
            "hyperparameters", SamplerFixture.HYPERPARAMETER, 2, createHierarchical()));
  }

  /** The deferral threshold is two to four nodes here, and the surrogate is biased. */
  @TestFactory
  List<DynamicTest> deferredMovesPreserveTheJointDistribution() {
    return List.of(
        createInvarianceTest(
            "gwesp", SamplerFixture.WITH_BIASED_SURROGATE, 1, Problems.createWithGwesp()),
        createInvarianceTest(
            "bounded block size",
            SamplerFixture.WITH_BIASED_SURROGATE,
            1,
            Problems.createWithGwesp().setStickBreaking(2).setMaxBlockSize(4)),
        createInvarianceTest(
            "poor approximation",
            SamplerFixture.WITH_BIASED_SURROGATE,
            1,
            createWithPoorMeanField(TermScope.BLOCK)));
  }

  /**
   * Deferral requires reversibility: the draws before and after the moves are exchangeable, so
   * f(before) g(after) − f(after) g(before) has mean 0.
   */
  @Test
  void movesInsideADeferredMoveSatisfyDetailedBalance() {
    Problem problem = Problems.createWithGwesp();
    Oracle oracle = new Oracle(problem);
    SamplerFixture fixture = new SamplerFixture(problem, 4);
    List<Feature<JointDraw>> features = JointDraw.createFeatures(problem);
    List<Feature<JointDraw[]>> antisymmetricProducts = new ArrayList<>();
    for (Feature<JointDraw> otherFeature : features) {
      for (Feature<JointDraw> keyFeature : features) {
        if (List.of("edges", "nodematch", "blocks").contains(keyFeature.name())) {
          antisymmetricProducts.add(
              new Feature<>(
                  keyFeature.name() + " and " + otherFeature.name(),
                  pair ->
                      keyFeature.function().applyAsDouble(pair[0])
                              * otherFeature.function().applyAsDouble(pair[1])
                          - keyFeature.function().applyAsDouble(pair[1])
                              * otherFeature.function().applyAsDouble(pair[0])));
        }
      }
    }
    BatchMeans<JointDraw[]> sampleMeans = new BatchMeans<>(antisymmetricProducts, REPLICATE_COUNT);
    while (sampleMeans.needsMoreDraws()) {
      JointDraw before = oracle.drawJoint();
      sampleMeans.add(
          new JointDraw[] {before, fixture.applyMove(SamplerFixture.REVERSIBLE, 1, before)});
    }
    assertTrue(sampleMeans.hasVariation(), "every antisymmetric product was constant");
    sampleMeans.assertMeans(new double[antisymmetricProducts.size()]);
  }

  @TestFactory
  List<DynamicTest> imputationPreservesTheJointDistribution() {
    return List.of(
        createInvarianceTest(
            "undirected",
            SamplerFixture.IMPUTATION,
            2,
            createHierarchical().addMissingTie(0, 0, 1).addMissingTie(0, 1, 3)),
        createInvarianceTest(
            "directed",
            SamplerFixture.IMPUTATION,
            2,
            createDirected().addMissingTie(0, 0, 1).addMissingTie(0, 1, 0)));
  }

  /** The auxiliary chains are not tuned here, so they run for four times their default length. */
  private static DynamicTest createInvarianceTest(
      String name, MoveFactory moveFactory, int repeatCount, Problem problem) {
    return dynamicTest(
        name,
        () -> {
          Oracle oracle = new Oracle(problem);
          SamplerFixture fixture = new SamplerFixture(problem, 4);
          List<Feature<JointDraw>> features = JointDraw.createFeatures(problem);
          BatchMeans<JointDraw> meanChanges = new BatchMeans<>(features, REPLICATE_COUNT);
          while (meanChanges.needsMoreDraws()) {
            JointDraw before = oracle.drawJoint();
            meanChanges.addDifference(before, fixture.applyMove(moveFactory, repeatCount, before));
          }
          assertTrue(meanChanges.hasVariation(), "the move changed no feature in any replicate");
          meanChanges.assertMeans(new double[features.size()]);
        });
  }
}
