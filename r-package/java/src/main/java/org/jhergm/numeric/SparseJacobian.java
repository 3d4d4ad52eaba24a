package org.jhergm.numeric;

import java.util.List;

/** The Jacobian J = ∂y/∂x of a linear map from inputs x to outputs y, as its non-zero entries. */
public record SparseJacobian(int outputCount, int inputCount, List<Entry> entries) {
  public record Entry(int output, int input, double derivative) {}

  /** J v: the change in the outputs for the change {@code increment} in the inputs. */
  public double[] pushForward(double[] increment) {
    double[] product = new double[outputCount];
    for (Entry entry : entries) {
      product[entry.output] += entry.derivative * increment[entry.input];
    }
    return product;
  }

  /** Jᵀ g: the gradient in the inputs, from the gradient in the outputs. */
  public double[] pullBackGradient(double[] gradient) {
    double[] product = new double[inputCount];
    for (Entry entry : entries) {
      product[entry.input] += entry.derivative * gradient[entry.output];
    }
    return product;
  }

  /** Adds Jᵀ I J, the information in the inputs, to {@code target}. */
  public void addPulledBackInformation(double[][] information, double[][] target) {
    for (Entry row : entries) {
      for (Entry column : entries) {
        target[row.input][column.input] +=
            row.derivative * column.derivative * information[row.output][column.output];
      }
    }
  }

  /** The expansion in the inputs, from the expansion in the outputs. */
  public SecondOrderExpansion pullBack(SecondOrderExpansion expansion) {
    SecondOrderExpansion result = new SecondOrderExpansion(inputCount);
    result.value = expansion.value;
    Arithmetic.addScaled(result.gradient, 1, pullBackGradient(expansion.gradient));
    addPulledBackInformation(expansion.information, result.information);
    return result;
  }

  /** Jᵀ as a dense matrix, with a row for each input. */
  public double[][] toTransposedMatrix() {
    double[][] matrix = new double[inputCount][outputCount];
    for (Entry entry : entries) {
      matrix[entry.input][entry.output] += entry.derivative;
    }
    return matrix;
  }
}
