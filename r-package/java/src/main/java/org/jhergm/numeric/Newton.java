package org.jhergm.numeric;

import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Newton's method for the maximum of a concave function. A step is halved until it does not
 * decrease the value.
 *
 * @param convergenceTest tests a step, before any halving, and the gradient at its start. The
 *     iteration ends after a step that passes.
 */
public record Newton(int maxSteps, BiPredicate<double[], double[]> convergenceTest) {
  /**
   * The default bound on the squared Newton decrement gᵀ H⁻¹ g. That criterion does not depend on
   * the scale of the parameters.
   */
  private static final double DECREMENT_TOLERANCE = 1e-11;

  /** A relative decrease of the value below this may be rounding error, and causes no halving. */
  private static final double RELATIVE_VALUE_TOLERANCE = 1e-12;

  private static final int DEFAULT_MAX_STEPS = 100;
  private static final int MAX_HALVINGS = 70;

  /**
   * Tests the Newton decrement. If the supremum is not attained, it ends at a finite point at which
   * the remaining increase is negligible.
   */
  public static final Newton DEFAULT =
      new Newton(
          DEFAULT_MAX_STEPS,
          (step, gradient) -> Arithmetic.computeDotProduct(step, gradient) < DECREMENT_TOLERANCE);

  /**
   * The result of {@link #maximise}.
   *
   * @param point the last point at which the function was evaluated
   * @param converged false after {@code maxSteps} steps that fail the test, or if no halving of a
   *     step is accepted
   * @param information the matrix from which the last step was computed
   */
  public record Result(double[] point, boolean converged, double[][] information) {}

  public Result maximise(Function<double[], SecondOrderExpansion> function, double[] initialPoint) {
    double[] point = initialPoint;
    SecondOrderExpansion expansion = function.apply(point);
    double[][] information = expansion.information;
    boolean converged = point.length == 0;
    for (int stepCount = 0; stepCount < maxSteps && !converged; stepCount++) {
      information = expansion.information;
      double[] step = new Cholesky(information).solve(expansion.gradient);
      double squaredDecrement = Arithmetic.computeDotProduct(step, expansion.gradient);
      converged = convergenceTest.test(step, expansion.gradient);
      double minAcceptedValue =
          expansion.value - RELATIVE_VALUE_TOLERANCE * (1 + Math.abs(expansion.value));
      double[] nextPoint = Matrices.computeScaledSum(point, 1, step);
      expansion = function.apply(nextPoint);
      for (int halvingCount = 1; !(expansion.value >= minAcceptedValue); halvingCount++) {
        if (halvingCount > MAX_HALVINGS || Double.isNaN(squaredDecrement)) {
          return new Result(point, false, function.apply(point).information);
        }
        nextPoint = Matrices.computeScaledSum(point, Math.scalb(1.0, -halvingCount), step);
        expansion = function.apply(nextPoint);
      }
      point = nextPoint;
    }
    return new Result(point, converged, information);
  }
}
