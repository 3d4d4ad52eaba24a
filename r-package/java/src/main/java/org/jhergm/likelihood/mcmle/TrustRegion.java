package org.jhergm.likelihood.mcmle;

import java.util.Objects;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jspecify.annotations.Nullable;

/**
 * The quadratic model of one block's log-likelihood during the search, with its trust region around
 * the last successful sample. Step lengths are approximately in units of standard errors.
 *
 * <p>Where ties are missing, the quadratic model uses the complete-data information. That gives the
 * EM algorithm's step, which is shorter than Newton's and always an ascent direction.
 *
 * <p>The constants here affect the path of the search and whether it stalls, but not the maximum.
 */
final class TrustRegion implements LogLikelihoodTerm {
  private static final double INITIAL_RADIUS = 4;

  /** A radius below this value indicates that the region borders on a phase transition. */
  private static final double MIN_RADIUS = 0.1;

  /** The search stalls after this many failed simulations. */
  private static final int MAX_FAILURES = 8;

  /** The factor by which the radius grows or shrinks. */
  private static final double RADIUS_FACTOR = 2;

  /** A successful step changes the radius only if it is longer than this fraction of it. */
  private static final double MIN_STEP_FRACTION = 0.5;

  /**
   * The radius shrinks if the slope decreases by more than this multiple of the prediction, plus
   * the step length.
   */
  private static final double MAX_CURVATURE_RATIO = 3;

  /** The weight of {@link #pseudoInformation} in the metric. */
  private static final double PSEUDO_INFORMATION_WEIGHT = 0.25;

  // A diagonal element of the metric below the minimum is increased by the absolute score of its
  // statistic, unless that score is negligible.
  private static final double MIN_METRIC_DIAGONAL = 1e-3;
  private static final double MAX_NEGLIGIBLE_SCORE = 0.5;

  /** A step is outside the region if it is longer than this multiple of the radius. */
  private static final double MAX_LENGTH_RATIO = 1.1;

  // A step outside the region adds the increment to the damping, and then multiplies it by the
  // ratio of the step length to the radius, up to the maximum factor.
  private static final double DAMPING_INCREMENT = 0.2;
  private static final double MAX_DAMPING_FACTOR = 4;

  /** The multiple of the metric that is always added to the information. */
  private static final double BASE_DAMPING = 0.01;

  /**
   * The information of the pseudo-likelihood. It keeps step lengths positive along a statistic that
   * is constant in the sample.
   */
  private final double[][] pseudoInformation;

  private @Nullable ImportanceSample sample;
  private double[][] metric;
  private double radius = INITIAL_RADIUS;
  private double damping;
  private int failureCount;
  private boolean sampleCurrent;

  TrustRegion(double[][] pseudoInformation) {
    this.pseudoInformation = pseudoInformation;
    metric = pseudoInformation;
  }

  ImportanceSample getSample() {
    return Objects.requireNonNull(sample);
  }

  /** Whether the sample was drawn at the coefficients of the last {@link #update}. */
  boolean isSampleCurrent() {
    return sampleCurrent;
  }

  boolean isStalled() {
    return radius < MIN_RADIUS || failureCount >= MAX_FAILURES;
  }

  /** Discards the sample, for a restart. */
  void reset() {
    sample = null;
  }

  /**
   * Updates the radius and the quadratic model after a simulation at {@code coefficients}.
   *
   * @param newSample null if the simulation failed
   */
  void update(double[] coefficients, @Nullable ImportanceSample newSample) {
    sampleCurrent = newSample != null;
    damping = 0;
    if (sample != null) {
      double stepLength = computeStepLength(coefficients);
      if (newSample == null) {
        failureCount++;
        radius = Math.min(radius, stepLength) / RADIUS_FACTOR;
      } else if (stepLength > MIN_STEP_FRACTION * radius) {
        // Compare the decrease of the directional derivative along the step with the decrease that
        // the quadratic model predicted.
        double[] step = sample.computeStepTo(coefficients);
        double actualSlopeDecrease =
            Arithmetic.computeDotProduct(
                step,
                Matrices.computeScaledSum(sample.computeScore(), -1, newSample.computeScore()));
        double predictedSlopeDecrease =
            Matrices.computeQuadraticForm(sample.unconditional().getCovariance(), step);
        radius =
            actualSlopeDecrease > MAX_CURVATURE_RATIO * predictedSlopeDecrease + stepLength
                ? stepLength / RADIUS_FACTOR
                : failureCount == 0 ? RADIUS_FACTOR * radius : radius;
      }
    }
    if (newSample != null) {
      sample = newSample;
      metric = new double[coefficients.length][coefficients.length];
      Matrices.addScaled(metric, 1, newSample.unconditional().getCovariance());
      Matrices.addScaled(metric, PSEUDO_INFORMATION_WEIGHT, pseudoInformation);
      for (int c = 0; c < metric.length; c++) {
        boolean lacksVariance =
            metric[c][c] < MIN_METRIC_DIAGONAL
                && Math.abs(newSample.computeScore()[c]) > MAX_NEGLIGIBLE_SCORE;
        metric[c][c] += lacksVariance ? Math.abs(newSample.computeScore()[c]) : 0;
      }
    }
  }

  double computeStepLength(double[] coefficients) {
    return Math.sqrt(
        Math.max(
            0, Matrices.computeQuadraticForm(metric, getSample().computeStepTo(coefficients))));
  }

  /**
   * Increases the damping if {@code coefficients} are outside the region, and returns whether they
   * are.
   */
  boolean increaseDampingIfOutside(double[] coefficients) {
    double lengthRatio = computeStepLength(coefficients) / radius;
    if (lengthRatio > MAX_LENGTH_RATIO) {
      damping = (damping + DAMPING_INCREMENT) * Math.min(lengthRatio, MAX_DAMPING_FACTOR);
    }
    return lengthRatio > MAX_LENGTH_RATIO;
  }

  boolean isDamped() {
    return damping > 0;
  }

  @Override
  public SecondOrderExpansion evaluate(double[] coefficients) {
    double[] step = getSample().computeStepTo(coefficients);
    SecondOrderExpansion expansion = new SecondOrderExpansion(step.length);
    Matrices.addScaled(expansion.information, 1, getSample().unconditional().getCovariance());
    Matrices.addScaled(expansion.information, damping + BASE_DAMPING, metric);
    double[] score = getSample().computeScore();
    double[] gradientDecrease = Matrices.multiply(expansion.information, step);
    expansion.value =
        Arithmetic.computeDotProduct(
            step, Matrices.computeScaledSum(score, -0.5, gradientDecrease));
    Arithmetic.addScaled(
        expansion.gradient, 1, Matrices.computeScaledSum(score, -1, gradientDecrease));
    return expansion;
  }
}
