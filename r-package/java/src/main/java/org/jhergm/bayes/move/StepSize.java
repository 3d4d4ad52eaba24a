package org.jhergm.bayes.move;

/**
 * The scale of a random walk, tuned to an acceptance rate by stochastic approximation. The
 * constants here affect only efficiency.
 */
public final class StepSize {

  /** The initial scale, times the square root of the dimension. */
  private static final double INITIAL_SCALE = 1.5;

  // The target acceptance rates up to MAX_LOW_DIMENSION dimensions, and above.
  private static final int MAX_LOW_DIMENSION = 2;
  private static final double LOW_DIMENSION_ACCEPTANCE_RATE = 0.33;
  private static final double HIGH_DIMENSION_ACCEPTANCE_RATE = 0.25;

  // Update t has the learning rate 1 / (t + offset)^exponent.
  private static final int LEARNING_RATE_OFFSET = 3;
  private static final double LEARNING_RATE_EXPONENT = 0.55;

  private final double targetAcceptanceRate;
  private final double maxScale;
  private double scale;
  private int updateCount;

  /**
   * For a random walk whose steps are in units of the target distribution's standard deviations.
   */
  public StepSize(int dimension) {
    this(
        INITIAL_SCALE / Math.sqrt(dimension),
        dimension <= MAX_LOW_DIMENSION
            ? LOW_DIMENSION_ACCEPTANCE_RATE
            : HIGH_DIMENSION_ACCEPTANCE_RATE,
        Double.POSITIVE_INFINITY);
  }

  public StepSize(double initialScale, double targetAcceptanceRate, double maxScale) {
    scale = initialScale;
    this.targetAcceptanceRate = targetAcceptanceRate;
    this.maxScale = maxScale;
  }

  public double getScale() {
    return scale;
  }

  /** One Robbins-Monro update of the log scale, with a learning rate that decays to 0. */
  public void tuneScale(boolean accepted) {
    scale *=
        Math.exp(
            ((accepted ? 1 : 0) - targetAcceptanceRate)
                / Math.pow(++updateCount + LEARNING_RATE_OFFSET, LEARNING_RATE_EXPONENT));
    scale = Math.min(scale, maxScale);
  }
}
