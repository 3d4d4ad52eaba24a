package org.jhergm.mrf;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which of h, τ0 and τ1 are free, that is, estimated. Converts between vectors of all three
 * coefficients and vectors of the free ones.
 */
public final class FreeCoefficients {
  private final double[] fixedValues;
  private final int[] freeIndices;

  /** NaN in {@code fixedValues} marks a free coefficient. */
  public FreeCoefficients(double[] fixedValues) {
    this.fixedValues = fixedValues;
    freeIndices =
        IntStream.range(0, fixedValues.length).filter(k -> Double.isNaN(fixedValues[k])).toArray();
  }

  public int getCount() {
    return freeIndices.length;
  }

  /** Merges {@code freeValues} with the fixed values into a vector of all three coefficients. */
  double[] expandValues(double[] freeValues) {
    double[] allValues = fixedValues.clone();
    for (int k = 0; k < freeIndices.length; k++) {
      allValues[freeIndices[k]] = freeValues[k];
    }
    return allValues;
  }

  double[] selectFree(double[] allValues) {
    return Arrays.stream(freeIndices).mapToDouble(index -> allValues[index]).toArray();
  }

  double[][] selectFree(double[][] allValues) {
    return Arrays.stream(freeIndices)
        .mapToObj(row -> selectFree(allValues[row]))
        .toArray(double[][]::new);
  }
}
