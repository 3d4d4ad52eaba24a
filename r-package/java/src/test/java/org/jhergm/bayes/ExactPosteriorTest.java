package org.jhergm.bayes;

import static org.jhergm.bayes.Problem.LATENT;
import static org.jhergm.bayes.Problem.Prior.ofNormal;
import static org.jhergm.bayes.Problems.createTadpoleGraph;
import static org.jhergm.bayes.Problems.createWithEdgesAnd;
import static org.jhergm.bayes.Problems.createWithTriangles;
import static org.jhergm.model.ModelFixtures.createMatrix;

import java.util.function.Supplier;
import org.jhergm.bayes.Problem.Prior;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.junit.jupiter.api.Test;

/**
 * Compares all the moves together, with default auxiliary chains, with the {@link Oracle}'s
 * posterior.
 */
class ExactPosteriorTest {
  @Test
  void isExactUnderStickBreakingWithHyperpriors() {
    assertMatchesExactPosterior(Problems.createHierarchical().setStickBreaking(2));
  }

  @Test
  void isExactWithThreeBlocks() {
    assertMatchesExactPosterior(createWithTriangles().setStickBreaking(3).setConcentration(1.5, 0));
  }

  @Test
  void isExactWithoutTruncation() {
    assertMatchesExactPosterior(createWithTriangles().setConcentration(1, 2));
  }

  @Test
  void isExactWhenTheSizeBoundIsActive() {
    assertMatchesExactPosterior(
        createWithTriangles().setStickBreaking(3).setConcentration(0.7, 2).setMaxBlockSize(3));
  }

  @Test
  void isExactWhenEveryBlockHasTheMaximumSize() {
    int[][] ties = createMatrix(6, false, 0, 1, 0, 2, 1, 2, 2, 3, 3, 4, 4, 5);
    assertMatchesExactPosterior(
        createWithEdgesAnd(NaiveTerm.createTriangle(), ties)
            .setFixedWeights(0.7, 0.3)
            .setMaxBlockSize(3));
  }

  @Test
  void isExactWithPartlyKnownBlocks() {
    assertMatchesExactPosterior(
        createWithTriangles().setStickBreaking(3).setKnownSlots(LATENT, 1, LATENT, 0, LATENT));
  }

  @Test
  void isExactWithPartlyKnownBlocksWithoutTruncation() {
    assertMatchesExactPosterior(createWithTriangles().setKnownSlots(0, 1, LATENT, LATENT, LATENT));
  }

  @Test
  void isExactWithMutualAndTransitiveTriples() {
    assertMatchesExactPosterior(Problems.createDirected().setFixedWeights(0.6, 0.4));
  }

  @Test
  void isExactWithGwesp() {
    assertMatchesExactPosterior(
        createWithEdgesAnd(NaiveTerm.createGwesp(false, 0.5), createTadpoleGraph())
            .setStickBreaking(2));
  }

  @Test
  void isExactWhenBlocksAreDeferred() {
    assertMatchesExactPosterior(Problems.createWithGwesp(), SamplerFixture.DEFERRED);
  }

  @Test
  void isExactWhenDirectedBlocksOfAPanelAreDeferred() {
    int[][] ties = createMatrix(4, true, 0, 1, 1, 0, 0, 2, 1, 2, 2, 3);
    assertMatchesExactPosterior(
        new Problem(true, ties)
            .addTerm(NaiveTerm.createEdges(true), TermScope.BLOCK, ofNormal(-0.7, 0.7))
            .addTerm(NaiveTerm.createMutual(), TermScope.SHARED, ofNormal(0.5, 0.7))
            .addTerm(NaiveTerm.createGwesp(true, 0.25), TermScope.BLOCK, ofNormal(0.5, 0.5))
            .addWave(createMatrix(4, true, 0, 1, 0, 2, 2, 1, 3, 2))
            .setMaxBlockSize(3),
        SamplerFixture.DEFERRED);
  }

  @Test
  void isExactWithTwoStars() {
    assertMatchesExactPosterior(
        new Problem(false, createTadpoleGraph())
            .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, ofNormal(-0.5, 1))
            .addTerm(NaiveTerm.createTwoStar(), TermScope.BLOCK, ofNormal(0.2, 0.5)));
  }

  @Test
  void isExactWithATermThatActsOnASingleDyad() {
    assertMatchesExactPosterior(
        createWithEdgesAnd(NaiveTerm.createDegree(0), createTadpoleGraph()));
  }

  @Test
  void isExactWithStatisticsThatDeclareNothing() {
    assertMatchesExactPosterior(
        createWithEdgesAnd(NaiveTerm.createFourCycles(false), createHouseGraph())
            .addTerm(NaiveTerm.createConnectedPairs(false), TermScope.SHARED, ofNormal(-0.2, 0.3)));
  }

  @Test
  void isExactWithDependenceStatisticsThatReadAttributes() {
    assertMatchesExactPosterior(
        createWithEdgesAnd(
                NaiveTerm.createLevelTriangles(false, 1, 1, 1, 0, 1), createTadpoleGraph())
            .addTerm(
                NaiveTerm.createLevelIsolates(false, 1, 0, 1, 1, 0),
                TermScope.SHARED,
                ofNormal(0.8, 0.5)));
  }

  @Test
  void isExactWithASignedStatisticOfFourNodes() {
    assertMatchesExactPosterior(
        createWithEdgesAnd(
                NaiveTerm.createSignedFourCycles(false, 1, -1, 1, 1, 1), createHouseGraph())
            .setStickBreaking(2));
  }

  @Test
  void isExactWhenReciprocationValuesDifferByDyad() {
    int[][] ties = createMatrix(4, true, 0, 1, 1, 0, 0, 2, 1, 2, 2, 3, 3, 2);
    assertMatchesExactPosterior(
        new Problem(true, ties)
            .addTerm(NaiveTerm.createAsymmetric(), TermScope.BLOCK, ofNormal(-0.5, 0.6))
            .addTerm(NaiveTerm.createLevelMutual(0, 0, 1, 0), TermScope.SHARED, ofNormal(0.5, 0.7))
            .addTerm(
                NaiveTerm.createDyadCovariate(true, 1, -1, 0, 0.5),
                TermScope.BLOCK,
                ofNormal(0.3, 0.5))
            .addTerm(NaiveTerm.createTransitiveTriple(), TermScope.BLOCK, ofNormal(0.3, 0.4))
            .setMaxBlockSize(3)
            .addMissingTie(0, 2, 0));
  }

  @Test
  void isExactWhereTheApproximateLikelihoodIsPoor() {
    assertMatchesExactPosterior(Problems.createWithPoorMeanField(TermScope.BLOCK));
  }

  @Test
  void isExactWithPooledCoefficients() {
    assertMatchesExactPosterior(Problems.createPooled().setStickBreaking(2));
  }

  @Test
  void isExactWithACovariateByBlock() {
    NaiveTerm absdiff = NaiveTerm.createAbsDiff(false, 0, 0.5, 1, 1, 2);
    assertMatchesExactPosterior(
        createWithTriangles()
            .addTerm(absdiff, TermScope.BLOCK, new Prior(0, 0.5, 0.6, 0))
            .setStickBreaking(2));
  }

  @Test
  void isExactWithAnOffset() {
    NaiveTerm nodematch = NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1);
    assertMatchesExactPosterior(
        createWithTriangles()
            .addTerm(nodematch, TermScope.FIXED, ofNormal(1.2, 1))
            .setStickBreaking(2));
  }

  @Test
  void isExactOnAPanel() {
    assertMatchesExactPosterior(Problems.createPanel().setStickBreaking(2));
  }

  @Test
  void isExactOnSeparateNetworks() {
    assertMatchesExactPosterior(
        new Problem(false, createMatrix(7, false, 0, 1, 0, 2, 1, 2, 2, 3, 4, 5))
            .setNetworks(0, 0, 0, 0, 1, 1, 1)
            .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, new Prior(-0.5, 0.7, 0.8, 5))
            .addTerm(NaiveTerm.createTriangle(), TermScope.BLOCK, new Prior(0.5, 0.5, 0.6, 0))
            .addTerm(
                NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1, 1, 0),
                TermScope.SHARED,
                ofNormal(0, 0.7))
            .setConcentration(1, 2));
  }

  @Test
  void isExactWithMissingDyads() {
    assertMatchesExactPosterior(
        createWithTriangles().setStickBreaking(2).addMissingTie(0, 1, 3).addMissingTie(0, 0, 4));
  }

  @Test
  void isExactWithMissingDirectedTies() {
    assertMatchesExactPosterior(
        Problems.createDirected().setMaxBlockSize(3).addMissingTie(0, 2, 1).addMissingTie(0, 2, 0));
  }

  /** With no latent node, the random walks use the proposals that are fitted in warm-up. */
  @Test
  void isExactWithKnownBlocks() {
    Problem problem =
        Problems.createHierarchical().setFixedWeights(0.5, 0.5).setConcentration(1, 0);
    assertMatchesExactPosterior(problem.setKnownSlots(0, 0, 0, 1, 1));
  }

  @Test
  void isExactWithOneBlock() {
    assertMatchesExactPosterior(
        new Problem(false, createTadpoleGraph())
            .addTerm(NaiveTerm.createEdges(false), TermScope.SHARED, ofNormal(-0.5, 1))
            .addTerm(NaiveTerm.createTriangle(), TermScope.SHARED, ofNormal(0.5, 0.8))
            .setFixedWeights(1)
            .setKnownSlots(0, 0, 0, 0, 0));
  }

  /** The adjacency matrix of a 4-cycle that shares one tie with a triangle. */
  private static int[][] createHouseGraph() {
    return createMatrix(5, false, 0, 1, 1, 2, 2, 3, 3, 0, 2, 4, 3, 4);
  }

  private static void assertMatchesExactPosterior(Problem problem) {
    assertMatchesExactPosterior(problem, SamplerFixture.ALL);
  }

  private static void assertMatchesExactPosterior(
      Problem problem, SamplerFixture.MoveFactory moveFactory) {
    BatchMeans<JointDraw> sampleMeans = new BatchMeans<>(JointDraw.createFeatures(problem), 15_000);
    Supplier<JointDraw> chain = new SamplerFixture(problem, 1).createChain(moveFactory);
    while (sampleMeans.needsMoreDraws()) {
      sampleMeans.add(chain.get());
    }
    sampleMeans.assertAgreesWith(new Oracle(problem).estimatePosteriorMeans(30_000));
  }
}
