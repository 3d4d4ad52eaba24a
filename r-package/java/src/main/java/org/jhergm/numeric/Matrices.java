package org.jhergm.numeric;

import java.util.Arrays;

/**
 * Operations on small dense matrices, stored as arrays of rows. Unlike those of Commons Math, they
 * may have zero rows or columns.
 */
public final class Matrices {
  private Matrices() {}

  public static double[] multiply(double[][] matrix, double[] x) {
    double[] product = new double[matrix.length];
    Arrays.setAll(product, row -> Arithmetic.computeDotProduct(matrix[row], x));
    return product;
  }

  /** A Bᵀ. */
  static double[][] multiplyTransposed(double[][] a, double[][] b) {
    double[][] product = new double[a.length][];
    Arrays.setAll(product, row -> multiply(b, a[row]));
    return product;
  }

  /** A M Bᵀ, for a symmetric M. */
  public static double[][] computeSandwichProduct(double[][] a, double[][] middle, double[][] b) {
    return multiplyTransposed(multiplyTransposed(a, middle), b);
  }

  /** xᵀ M x. */
  public static double computeQuadraticForm(double[][] matrix, double[] x) {
    return Arithmetic.computeDotProduct(x, multiply(matrix, x));
  }

  /** target += scale · values. */
  public static void addScaled(double[][] target, double scale, double[][] values) {
    for (int row = 0; row < target.length; row++) {
      Arithmetic.addScaled(target[row], scale, values[row]);
    }
  }

  /** target += scale · (a bᵀ + b aᵀ) / 2. */
  public static void addSymmetricProduct(double[][] target, double scale, double[] a, double[] b) {
    for (int row = 0; row < target.length; row++) {
      Arithmetic.addScaled(target[row], scale * a[row] / 2, b);
      Arithmetic.addScaled(target[row], scale * b[row] / 2, a);
    }
  }

  public static double[][] invertPositiveDefinite(double[][] matrix) {
    Cholesky cholesky = new Cholesky(matrix);
    double[][] inverse = new double[matrix.length][matrix.length];
    for (int row = 0; row < inverse.length; row++) {
      inverse[row][row] = 1;
      inverse[row] = cholesky.solve(inverse[row]);
    }
    return inverse;
  }

  /** a + scale · b. */
  public static double[] computeScaledSum(double[] a, double scale, double[] b) {
    double[] sum = a.clone();
    Arithmetic.addScaled(sum, scale, b);
    return sum;
  }

  /** result[k] = values[indices[k]]. */
  public static double[] gather(double[] values, int[] indices) {
    double[] gathered = new double[indices.length];
    Arrays.setAll(gathered, k -> values[indices[k]]);
    return gathered;
  }

  /** target[indices[k]] = values[k]: the inverse of {@link #gather}. */
  public static void scatter(double[] values, int[] indices, double[] target) {
    for (int k = 0; k < indices.length; k++) {
      target[indices[k]] = values[k];
    }
  }
}
