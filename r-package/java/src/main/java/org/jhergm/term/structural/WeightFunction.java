package org.jhergm.term.structural;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Gamma;

/** A function w of a count, such as a node's degree or a dyad's shared partner count. */
public final class WeightFunction {
  /** The families of w(c), each with one parameter. */
  public enum Shape {
    /** The binomial coefficient C(c, k), for k of at least 1. */
    @JsonProperty("choose")
    CHOOSE,
    /** 1 if c = k, and otherwise 0. */
    @JsonProperty("exactly")
    EXACTLY,
    /** e^α (1 − (1 − e^−α)^c), for a decay α of at least 0. With α = 0 it is 1 if c > 0. */
    @JsonProperty("geometric")
    GEOMETRIC
  }

  // For a count beyond the tables, obtaining the count costs more than computing its weight.
  private static final int TABLE_SIZE = 2048;
  private static final double[] LOG_FACTORIALS =
      IntStream.range(0, TABLE_SIZE).mapToDouble(n -> Gamma.logGamma(n + 1.0)).toArray();

  private final Shape shape;
  private final int order;
  private final double expMinusDecay;
  private final double[] values = new double[TABLE_SIZE];
  private final double[] increments = new double[TABLE_SIZE];

  /** Creates the function of the given {@code shape}, whose {@code parameter} is k or α. */
  @JsonCreator
  public WeightFunction(
      @JsonProperty("shape") Shape shape, @JsonProperty("parameter") double parameter) {
    this.shape = shape;
    order = (int) parameter;
    expMinusDecay = Math.exp(-parameter);
    for (int count = 0; count < TABLE_SIZE; count++) {
      values[count] = computeValue(count);
      increments[count] = computeIncrement(count);
    }
  }

  /** Returns w(count). */
  double getValue(int count) {
    return count < TABLE_SIZE ? values[count] : computeValue(count);
  }

  /** Returns w(count + 1) − w(count). */
  double getIncrement(int count) {
    return count < TABLE_SIZE ? increments[count] : computeIncrement(count);
  }

  boolean isGeometric() {
    return shape == Shape.GEOMETRIC;
  }

  /** Returns whether w takes only the values 0 and 1. */
  boolean isIndicator() {
    return shape == Shape.EXACTLY || (shape == Shape.GEOMETRIC && expMinusDecay == 1);
  }

  /**
   * Returns the maximum of {@code coefficient * getIncrement(count)} over the counts from 0 to
   * {@code maxCount}.
   */
  double computeMaxIncrement(double coefficient, int maxCount) {
    // The increment is monotone in the count, except for EXACTLY at the counts k − 1 and k.
    double maximum = Math.max(coefficient * getIncrement(0), coefficient * getIncrement(maxCount));
    if (shape == Shape.EXACTLY) {
      for (int count = Math.max(0, order - 1); count <= Math.min(order, maxCount); count++) {
        maximum = Math.max(maximum, coefficient * getIncrement(count));
      }
    }
    return maximum;
  }

  /** Returns E[w(C)] for C ~ Binomial(trialCount, probability). */
  double computeBinomialMean(int trialCount, double probability) {
    if (trialCount <= 0 || probability == 0) {
      return values[0];
    }
    return switch (shape) {
      case CHOOSE -> computeChooseTimesPower(trialCount, order, probability);
      case EXACTLY -> computeBinomialMass(trialCount, probability);
      case GEOMETRIC ->
          -Math.expm1(trialCount * Math.log1p(-probability * expMinusDecay)) / expMinusDecay;
    };
  }

  private double computeValue(int count) {
    return switch (shape) {
      case CHOOSE -> Math.rint(computeChooseTimesPower(count, order, 1));
      case EXACTLY -> count == order ? 1 : 0;
      case GEOMETRIC -> count == 0 ? 0 : computeBinomialMean(count, 1);
    };
  }

  private double computeIncrement(int count) {
    return switch (shape) {
      case CHOOSE -> Math.rint(computeChooseTimesPower(count, order - 1, 1));
      case EXACTLY -> computeValue(count + 1) - computeValue(count);
      case GEOMETRIC -> Math.pow(1 - expMinusDecay, count);
    };
  }

  private double computeBinomialMass(int trialCount, double probability) {
    if (order > trialCount || probability == 1) {
      return order == trialCount ? 1 : 0;
    }
    return Math.exp(
        computeLogFactorial(trialCount)
            - computeLogFactorial(order)
            - computeLogFactorial(trialCount - order)
            + order * Math.log(probability)
            + (trialCount - order) * Math.log1p(-probability));
  }

  private static double computeLogFactorial(int n) {
    return n < TABLE_SIZE ? LOG_FACTORIALS[n] : Gamma.logGamma(n + 1.0);
  }

  /** Returns C(n, k) p^k. */
  private static double computeChooseTimesPower(int n, int k, double p) {
    if (k > n) {
      return 0;
    }
    double product = 1;
    for (int i = 1; i <= k; i++) {
      product = product * (n - k + i) * p / i;
    }
    return product;
  }
}
