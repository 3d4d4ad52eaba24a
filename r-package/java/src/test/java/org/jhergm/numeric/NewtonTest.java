package org.jhergm.numeric;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.Function;
import org.junit.jupiter.api.Test;

class NewtonTest {
  private static final int TRIAL_COUNT = 10;

  private static final Newton WITH_STEP_LENGTH_TEST =
      new Newton(30, (step, _) -> Arithmetic.computeDotProduct(step, step) < 1e-14);

  /**
   * The MLE is the log-odds of the first group and the log odds ratio. Its variances are the sums
   * of the reciprocal cell counts (Woolf's formula).
   */
  @Test
  void logisticRegressionOfTwoGroupsMatchesItsClosedForm() {
    for (Newton newton : new Newton[] {Newton.DEFAULT, WITH_STEP_LENGTH_TEST}) {
      Newton.Result result = newton.maximise(createLogLikelihood(2, 7), new double[2]);
      assertTrue(result.converged());
      assertArrayEquals(
          new double[] {Math.log(2.0 / 8), Math.log(7.0 / 3 / (2.0 / 8))}, result.point(), 1e-10);
      double[][] covariance = Matrices.invertPositiveDefinite(result.information());
      assertEquals(1.0 / 2 + 1.0 / 8, covariance[0][0], 1e-5);
      assertEquals(1.0 / 2 + 1.0 / 8 + 1.0 / 7 + 1.0 / 3, covariance[1][1], 1e-5);
    }
  }

  /** With half of the trials successful, a full step maps x to x − sinh(x), and the MLE is 0. */
  @Test
  void stepHalvingConvergesWhereFullStepsDiverge() {
    double[] initialPoint = {3, 0};

    Newton.Result result = Newton.DEFAULT.maximise(createLogLikelihood(5, 5), initialPoint);
    assertTrue(result.converged());
    assertArrayEquals(new double[2], result.point(), 1e-10);
  }

  /** The second group has no success, so the supremum is the first group's 10 log(1/2). */
  @Test
  void infiniteMaximiserPassesTheDecrementTestAndFailsTheStepLengthTest() {
    Function<double[], SecondOrderExpansion> logLikelihood = createLogLikelihood(5, 0);
    double[] point = Newton.DEFAULT.maximise(logLikelihood, new double[2]).point();
    assertTrue(Double.isFinite(point[1]));
    assertEquals(TRIAL_COUNT * Math.log(0.5), logLikelihood.apply(point).value, 1e-10);
    assertFalse(WITH_STEP_LENGTH_TEST.maximise(logLikelihood, new double[2]).converged());
  }

  /** Group k has {@code successCounts[k]} successes, and the log-odds x[0] + k x[1]. */
  private static Function<double[], SecondOrderExpansion> createLogLikelihood(
      int... successCounts) {
    return x -> {
      SecondOrderExpansion expansion = new SecondOrderExpansion(2);
      for (int k = 0; k < successCounts.length; k++) {
        double[] predictors = {1, k};
        double logOdds = Arithmetic.computeDotProduct(x, predictors);
        double probability = Arithmetic.logistic(logOdds);
        expansion.value += successCounts[k] * logOdds - TRIAL_COUNT * Arithmetic.softplus(logOdds);
        Arithmetic.addScaled(
            expansion.gradient, successCounts[k] - TRIAL_COUNT * probability, predictors);
        Arithmetic.addOuterProduct(
            expansion.information, TRIAL_COUNT * probability * (1 - probability), predictors);
      }
      return expansion;
    };
  }
}
