package org.jhergm.model;

import java.util.BitSet;
import java.util.List;

/**
 * A matrix with a row for each draw, whose columns are named by {@code parameters}, in any order.
 *
 * @param values in column-major order: the draw varies fastest
 */
public record ParameterDraws(List<Parameter> parameters, int drawCount, double[] values) {
  /** Creates a matrix of zeros. */
  public ParameterDraws(List<Parameter> parameters, int drawCount) {
    this(parameters, drawCount, new double[Math.multiplyExact(parameters.size(), drawCount)]);
  }

  /** {@code index} is an index in {@link #parameters}. */
  public double getValue(int drawIndex, int index) {
    return values[index * drawCount + drawIndex];
  }

  public void setValue(int drawIndex, int index, double value) {
    values[index * drawCount + drawIndex] = value;
  }

  /** Each draw as a parameter vector of {@code parameterMap}. Every parameter needs one column. */
  public double[][] toVectors(ParameterMap parameterMap) {
    double[][] vectors = new double[drawCount][parameterMap.getParameterCount()];
    BitSet assigned = new BitSet();
    for (int k = 0; k < parameters.size(); k++) {
      int index = parameterMap.findIndex(parameters.get(k));
      assigned.set(index);
      for (int drawIndex = 0; drawIndex < drawCount; drawIndex++) {
        vectors[drawIndex][index] = getValue(drawIndex, k);
      }
    }
    int missingIndex = assigned.nextClearBit(0);
    if (missingIndex < parameterMap.getParameterCount()) {
      throw new IllegalArgumentException(
          "The draws have no column for " + parameterMap.getParameter(missingIndex));
    }
    return vectors;
  }
}
