package org.jhergm.bayes;

import static org.jhergm.bayes.Problem.Prior.ofNormal;
import static org.jhergm.model.ModelFixtures.createMatrix;

import org.jhergm.bayes.Problem.Prior;
import org.jhergm.model.NaiveTerm;

/**
 * Factories of the problems that several tests share. Dependence is strong, so that an error in an
 * exchange correction is detectable.
 */
public final class Problems {
  private Problems() {}

  /** The adjacency matrix of a triangle with a path of two ties attached. */
  static int[][] createTadpoleGraph() {
    return createMatrix(5, false, 0, 1, 0, 2, 1, 2, 2, 3, 3, 4);
  }

  static Problem createWithEdgesAnd(NaiveTerm dependenceTerm, int[][] ties) {
    return new Problem(false, ties)
        .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, ofNormal(-0.5, 1))
        .addTerm(dependenceTerm, TermScope.BLOCK, ofNormal(0.5, 0.8));
  }

  static Problem createWithTriangles() {
    return createWithEdgesAnd(NaiveTerm.createTriangle(), createTadpoleGraph());
  }

  /** Has every kind of hyperprior, and a shared covariate. */
  static Problem createHierarchical() {
    return new Problem(false, createTadpoleGraph())
        .addTerm(
            NaiveTerm.createEdges(false),
            TermScope.BLOCK,
            new Prior(-0.5, 0.7, 0.8, 5),
            new Prior(-1, 0.4, 0.8, 4))
        .addTerm(NaiveTerm.createTriangle(), TermScope.BLOCK, new Prior(0.5, 0.5, 0.6, 5))
        .addTerm(
            NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1), TermScope.SHARED, ofNormal(0.3, 0.7))
        .setConcentration(1, 2);
  }

  /** The bound on the block size keeps the number of graphs small enough to enumerate. */
  static Problem createDirected() {
    int[][] ties = createMatrix(5, true, 0, 1, 1, 0, 0, 2, 1, 2, 2, 3, 3, 4, 4, 3, 4, 0);
    return new Problem(true, ties)
        .addTerm(NaiveTerm.createEdges(true), TermScope.BLOCK, ofNormal(-0.7, 0.7))
        .addTerm(NaiveTerm.createMutual(), TermScope.BLOCK, ofNormal(0.5, 0.7), ofNormal(0.3, 0.7))
        .addTerm(NaiveTerm.createTransitiveTriple(), TermScope.BLOCK, ofNormal(0.3, 0.5))
        .setMaxBlockSize(4);
  }

  /**
   * On five nodes the mean field is so accurate for most terms that a missing exchange correction
   * would go undetected. It is inaccurate for a positive coefficient on a single degree, and the
   * covariate makes its error depend on the members of a block.
   */
  static Problem createWithPoorMeanField(TermScope scope) {
    return new Problem(false, createTadpoleGraph())
        .addTerm(NaiveTerm.createEdges(false), scope, new Prior(-1, 0.4, 0.4, 0))
        .addTerm(NaiveTerm.createDegree(2), scope, new Prior(1.8, 0.4, 0.4, 0))
        .addTerm(NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1), TermScope.FIXED, ofNormal(2, 1));
  }

  /**
   * Three pairs of nodes with matching attributes. The mean field treats a block's one
   * high-probability tie as three of moderate probability, and so overestimates the probability of
   * its triangle.
   */
  static Problem createWithHeterogeneousDyads() {
    return new Problem(false, new int[6][6])
        .addTerm(NaiveTerm.createEdges(false), TermScope.FIXED, ofNormal(-4, 1))
        .addTerm(NaiveTerm.createTriangle(), TermScope.BLOCK, ofNormal(5.5, 0.3))
        .addTerm(
            NaiveTerm.createNodeMatch(false, 0, 0, 1, 1, 2, 2), TermScope.FIXED, ofNormal(8, 1))
        .setMaxBlockSize(3);
  }

  /**
   * The likelihood is much narrower than the prior, so that candidate coefficients differ in
   * importance weight.
   */
  static Problem createWithVaguePrior() {
    return new Problem(false, createTadpoleGraph())
        .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, ofNormal(0, 1))
        .addTerm(NaiveTerm.createAbsDiff(false, 0, 1, 2, 3, 4), TermScope.BLOCK, ofNormal(0, 2))
        .addWave(createTadpoleGraph())
        .addWave(createTadpoleGraph());
  }

  /**
   * The prior extends far beyond the critical coefficient at which the complete graph dominates.
   */
  static Problem createWithSupercriticalPrior() {
    return new Problem(false, createTadpoleGraph())
        .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, ofNormal(-0.5, 0.3))
        .addTerm(NaiveTerm.createTriangle(), TermScope.BLOCK, ofNormal(1.5, 1.5))
        .addTerm(
            NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1), TermScope.FIXED, ofNormal(0.7, 1));
  }

  /**
   * Has enough waves that {@code Block.hasInformativeData} holds for a block of three nodes, but
   * not for one of two.
   */
  static Problem createLongPanel() {
    Problem problem =
        new Problem(false, createTadpoleGraph())
            .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, new Prior(0, 0.2, 0.2, 5))
            .setStickBreaking(2)
            .setKnownSlots(0, 0, 0, 1, 1);
    for (int wave = 1; wave < 40; wave++) {
      problem = problem.addWave(createTadpoleGraph());
    }
    return problem;
  }

  /** Has a saturating term, under which large blocks are deferred, and every kind of hyperprior. */
  public static Problem createWithGwesp() {
    return new Problem(false, createTadpoleGraph())
        .addTerm(NaiveTerm.createEdges(false), TermScope.BLOCK, new Prior(-0.5, 0.7, 0.8, 5))
        .addTerm(NaiveTerm.createGwesp(false, 0.5), TermScope.BLOCK, new Prior(0.8, 0.5, 0.6, 5))
        .addTerm(
            NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 1), TermScope.SHARED, ofNormal(0.7, 0.7))
        .setConcentration(1, 2);
  }

  static Problem createPooled() {
    return new Problem(false, createTadpoleGraph())
        .addTerm(NaiveTerm.createEdges(false), TermScope.POOLED, new Prior(-0.5, 0.5, 0.7, 5))
        .addTerm(NaiveTerm.createTriangle(), TermScope.POOLED, ofNormal(0.5, 0.8));
  }

  static Problem createPanel() {
    return createWithTriangles().addWave(createMatrix(5, false, 0, 1, 1, 2, 0, 2, 0, 3, 1, 3));
  }
}
