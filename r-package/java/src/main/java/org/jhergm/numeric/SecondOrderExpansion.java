package org.jhergm.numeric;

/**
 * The value, gradient and information (negative Hessian) of a log-likelihood at one point. It is
 * mutable, and serves as an accumulator.
 */
public final class SecondOrderExpansion {
  public double value;
  public final double[] gradient;
  public final double[][] information;

  public SecondOrderExpansion(int dimension) {
    gradient = new double[dimension];
    information = new double[dimension][dimension];
  }

  public void addScaled(double scale, SecondOrderExpansion other) {
    value += scale * other.value;
    Arithmetic.addScaled(gradient, scale, other.gradient);
    Matrices.addScaled(information, scale, other.information);
  }
}
