package org.jhergm.numeric;

/** Accumulates the log of a product of positive factors, with one logarithm per many factors. */
public final class LogProduct {
  private double product = 1;
  private double logSum;

  /** Multiplies the product by {@code factor}, which must lie between 1e-250 and 1e250. */
  public void multiply(double factor) {
    product *= factor;
    if (product > 1e50 || product < 1e-50) {
      logSum += Math.log(product);
      product = 1;
    }
  }

  public void multiplyByPower(double factor, double exponent) {
    if (exponent == 1) {
      multiply(factor);
    } else if (exponent != 0) {
      logSum += exponent * Math.log(factor);
    }
  }

  public double computeLog() {
    return logSum + Math.log(product);
  }
}
