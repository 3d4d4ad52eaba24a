package org.jhergm.bayes;

import org.jhergm.numeric.BatchMeans;
import org.junit.jupiter.api.Test;

/**
 * Geweke's (2004) test. A chain that alternates an iteration of the sampler with an exact draw of
 * the ties has the joint distribution, which the {@link Oracle} also draws directly.
 */
class JointDistributionTest {
  @Test
  void recoversTheHyperpriorsUnderStickBreaking() {
    assertRecoversThePrior(Problems.createHierarchical().setStickBreaking(3));
  }

  @Test
  void recoversTheHyperpriorsWithoutTruncationUnderASizeBound() {
    assertRecoversThePrior(Problems.createHierarchical().setMaxBlockSize(4));
  }

  private static void assertRecoversThePrior(Problem problem) {
    Oracle oracle = new Oracle(problem);
    SamplerFixture fixture = new SamplerFixture(problem, 2);
    BatchMeans<JointDraw> directMeans = new BatchMeans<>(JointDraw.createFeatures(problem), 30_000);
    while (directMeans.needsMoreDraws()) {
      directMeans.add(oracle.drawJoint());
    }
    BatchMeans<JointDraw> alternatingMeans =
        new BatchMeans<>(JointDraw.createFeatures(problem), 15_000);
    JointDraw draw = oracle.drawJoint();
    while (alternatingMeans.needsMoreDraws()) {
      draw = fixture.applyMove(SamplerFixture.ALL, 1, oracle.redrawTies(draw));
      alternatingMeans.add(draw);
    }
    alternatingMeans.assertAgreesWith(directMeans);
  }
}
