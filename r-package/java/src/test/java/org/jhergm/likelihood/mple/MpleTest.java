package org.jhergm.likelihood.mple;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.likelihood.problem.EnumeratedLikelihood;
import org.jhergm.likelihood.problem.Estimates;
import org.jhergm.model.NaiveTerm;
import org.junit.jupiter.api.Test;

class MpleTest {
  private static final int[] BLOCK_BY_NODE = IntStream.range(0, 40).map(node -> node % 8).toArray();

  /**
   * If the levels are the blocks, triangles within a level are the blocks' triangles. With one
   * seed, both fits then impute the same missing ties.
   */
  @Test
  void statisticThatReadsAttributesGivesTheFitOfItsEquivalent() {
    Estimates expected = fitWithEdgesAnd(NaiveTerm.createTriangle());
    Estimates actual = fitWithEdgesAnd(NaiveTerm.createLevelTriangles(false, BLOCK_BY_NODE));
    assertArrayEquals(expected.values(), actual.values(), 1e-9);
    assertArrayEquals(expected.covariance().variances(), actual.covariance().variances(), 1e-9);
  }

  private static Estimates fitWithEdgesAnd(NaiveTerm term) {
    List<NaiveTerm> terms = List.of(NaiveTerm.createEdges(false), term);
    return Mple.fit(
        new EnumeratedLikelihood(
                terms, false, BLOCK_BY_NODE, new double[] {-0.5, 0.5}, 0.15, new Random(1))
            .createProblem(),
        1);
  }
}
