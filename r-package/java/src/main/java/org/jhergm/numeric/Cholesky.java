package org.jhergm.numeric;

/**
 * The Cholesky decomposition A = L Lᵀ of a small positive definite matrix. Every block needs one in
 * every iteration. The Commons Math implementation costs more than the move that uses it, and its
 * absolute thresholds depend on the units of A.
 */
public final class Cholesky {
  private final double[][] lower;

  /**
   * Reads only the lower triangle of {@code matrix}. Pivot i is at least 1e-14 A[i][i], so that
   * rounding error cannot make it negative.
   */
  public Cholesky(double[][] matrix) {
    lower = new double[matrix.length][];
    for (int i = 0; i < matrix.length; i++) {
      lower[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        double residual = matrix[i][j];
        for (int k = 0; k < j; k++) {
          residual -= lower[i][k] * lower[j][k];
        }
        lower[i][j] =
            j < i ? residual / lower[j][j] : Math.sqrt(Math.max(residual, 1e-14 * matrix[i][i]));
      }
    }
  }

  /** log det A. */
  public double computeLogDeterminant() {
    double sum = 0;
    for (int i = 0; i < lower.length; i++) {
      sum += 2 * Math.log(lower[i][i]);
    }
    return sum;
  }

  /** L x. */
  public double[] multiplyLower(double[] x) {
    double[] y = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      y[i] = Arithmetic.computeDotProduct(lower[i], x);
    }
    return y;
  }

  /** Lᵀ x. */
  public double[] multiplyUpper(double[] x) {
    double[] y = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      for (int k = 0; k <= i; k++) {
        y[k] += lower[i][k] * x[i];
      }
    }
    return y;
  }

  /** L⁻¹ x. */
  public double[] solveLower(double[] x) {
    double[] y = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      y[i] = (x[i] - Arithmetic.computeDotProduct(lower[i], y)) / lower[i][i];
    }
    return y;
  }

  /** L⁻ᵀ x. */
  public double[] solveUpper(double[] x) {
    double[] y = x.clone();
    for (int i = x.length - 1; i >= 0; i--) {
      y[i] /= lower[i][i];
      for (int k = 0; k < i; k++) {
        y[k] -= lower[i][k] * y[i];
      }
    }
    return y;
  }

  /** A⁻¹ x. */
  public double[] solve(double[] x) {
    return solveUpper(solveLower(x));
  }

  /** A draw from N(0, scale² A⁻¹). */
  public double[] drawNormalWithPrecision(double scale, RandomStream random) {
    double[] z = new double[lower.length];
    for (int i = 0; i < z.length; i++) {
      z[i] = scale * random.nextGaussian();
    }
    return solveUpper(z);
  }
}
