package org.jhergm.term.diagnostic;

import java.util.ArrayList;
import java.util.List;

/**
 * A basis of the vectors that are orthogonal to every row added so far. A sum is treated as zero
 * relative to the magnitude of its summands, so the result does not depend on the units of the
 * columns.
 */
final class NullSpace {
  private static final double TOLERANCE = 1e-11;

  private final List<double[]> basis = new ArrayList<>();

  NullSpace(int columnCount) {
    for (int column = 0; column < columnCount; column++) {
      double[] unitVector = new double[columnCount];
      unitVector[column] = 1;
      basis.add(unitVector);
    }
  }

  List<double[]> getBasis() {
    return basis;
  }

  /**
   * Performs one step of Gaussian elimination, which removes a basis vector unless all are
   * orthogonal to {@code row}. The pivot is the vector whose dot product has the least
   * cancellation.
   */
  void addRow(double[] row) {
    double[] dotProducts = new double[basis.size()];
    int pivot = -1;
    double maxRelativeProduct = 0;
    for (int b = 0; b < dotProducts.length; b++) {
      double[] vector = basis.get(b);
      double sum = 0;
      double absoluteSum = 0;
      for (int column = 0; column < row.length; column++) {
        sum += vector[column] * row[column];
        absoluteSum += Math.abs(vector[column] * row[column]);
      }
      dotProducts[b] = roundNegligibleToZero(sum, absoluteSum);
      if (dotProducts[b] != 0 && Math.abs(sum) / absoluteSum > maxRelativeProduct) {
        maxRelativeProduct = Math.abs(sum) / absoluteSum;
        pivot = b;
      }
    }
    if (pivot < 0) {
      return;
    }
    for (int b = 0; b < dotProducts.length; b++) {
      if (b != pivot) {
        subtractScaled(basis.get(b), dotProducts[b] / dotProducts[pivot], basis.get(pivot));
      }
    }
    basis.remove(pivot);
  }

  private static void subtractScaled(double[] target, double factor, double[] vector) {
    for (int column = 0; column < target.length; column++) {
      double subtrahend = factor * vector[column];
      target[column] =
          roundNegligibleToZero(
              target[column] - subtrahend, Math.abs(target[column]) + Math.abs(subtrahend));
    }
  }

  private static double roundNegligibleToZero(double sum, double absoluteSum) {
    return Math.abs(sum) > TOLERANCE * absoluteSum ? sum : 0;
  }
}
