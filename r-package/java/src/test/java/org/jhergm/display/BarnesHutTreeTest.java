package org.jhergm.display;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BarnesHutTreeTest {
  /** A distant cell's error is of second order in its size, and totals about 1% of the force. */
  @Test
  void forcesApproximateSumOverAllPairs() {
    Random random = new Random(1);
    double[] x = new double[2000];
    double[] y = new double[x.length];
    for (int point = 0; point < x.length; point++) {
      x[point] = 8 * (point % 7) + random.nextGaussian();
      y[point] = 5 * (point % 3) + random.nextGaussian();
    }
    double[] forceX = new double[x.length];
    double[] forceY = new double[x.length];
    BarnesHutTree.addRepulsion(x, y, forceX, forceY);

    double errorNormSum = 0;
    double forceNormSum = 0;
    for (int i = 0; i < x.length; i++) {
      double expectedX = 0;
      double expectedY = 0;
      for (int j = 0; j < x.length; j++) {
        double squaredDistance =
            Math.pow(Math.hypot(x[i] - x[j], y[i] - y[j]), 2) + BarnesHutTree.SOFTENING;
        expectedX += (x[i] - x[j]) / squaredDistance;
        expectedY += (y[i] - y[j]) / squaredDistance;
      }
      errorNormSum += Math.hypot(forceX[i] - expectedX, forceY[i] - expectedY);
      forceNormSum += Math.hypot(expectedX, expectedY);
    }
    assertTrue(errorNormSum < 0.03 * forceNormSum, "relative error " + errorNormSum / forceNormSum);
  }

  @Test
  void coincidentPointsRepelOtherPointsButNotEachOther() {
    double[] forceX = new double[4];
    double[] forceY = new double[4];
    BarnesHutTree.addRepulsion(new double[] {0.1, 0.1, 0.1, 2.1}, new double[4], forceX, forceY);
    assertArrayEquals(new double[] {-0.5, -0.5, -0.5, 1.5}, forceX, 1e-3);
    assertArrayEquals(new double[4], forceY);
  }
}
