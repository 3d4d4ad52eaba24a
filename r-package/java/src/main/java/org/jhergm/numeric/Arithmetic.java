package org.jhergm.numeric;

/** Overflow-safe functions on the log scale, and operations on short vectors. */
public final class Arithmetic {
  private Arithmetic() {}

  /** log(1 + exp(x)). */
  public static double softplus(double x) {
    return Math.max(x, 0) + (Math.abs(x) > 37 ? 0 : Math.log(1 + Math.exp(-Math.abs(x))));
  }

  public static double logistic(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  /** log(exp(a) + exp(b)). */
  public static double logSumExp(double a, double b) {
    return a == Double.NEGATIVE_INFINITY ? b : Math.max(a, b) + softplus(-Math.abs(a - b));
  }

  /** exp(x), with x clamped to [−limit, limit]. */
  public static double computeClampedExp(double x, double limit) {
    return x == 0 ? 1 : Math.exp(x > limit ? limit : x < -limit ? -limit : x);
  }

  /** The log density of N(mean, sd²) at x, without the constant −log(2π)/2. */
  public static double computeNormalLogDensity(double x, double mean, double sd) {
    double z = (x - mean) / sd;
    return -z * z / 2 - Math.log(sd);
  }

  public static double computeDotProduct(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** target += scale · values. */
  public static void addScaled(double[] target, double scale, double[] values) {
    for (int i = 0; i < target.length; i++) {
      target[i] += scale * values[i];
    }
  }

  /** matrix += scale · v vᵀ. */
  public static void addOuterProduct(double[][] matrix, double scale, double[] v) {
    for (int i = 0; i < v.length; i++) {
      if (v[i] != 0) {
        addScaled(matrix[i], scale * v[i], v);
      }
    }
  }
}
