package org.jhergm.mrf;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ProbabilityShrinkageTest {
  @Test
  void priorProbabilityShrinksByOneEighthAtFiftyExpectedAssociatedNodes() {
    double[] probabilities = new double[102];
    Arrays.fill(probabilities, 0, 100, 0.5);
    probabilities[100] = 1;
    double[] evidence = new double[102];
    evidence[100] = Double.POSITIVE_INFINITY;
    double[] expected = probabilities.clone();
    Arrays.fill(expected, 0, 100, 0.4375);
    // Posterior odds of 1 and a Bayes factor of 4 imply a prior of 0.2, which shrinks to 0.175.
    evidence[0] = Math.log(4);
    expected[0] = 4 * 0.175 / (4 * 0.175 + 0.825);
    assertArrayEquals(expected, ProbabilityShrinkage.apply(probabilities, evidence), 1e-12);
  }
}
