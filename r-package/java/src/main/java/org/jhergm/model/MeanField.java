package org.jhergm.model;

import static org.jhergm.numeric.Arithmetic.logSumExp;

import java.util.ArrayList;
import java.util.List;

/**
 * The mean-field approximation of a block's modes. Each mode is approximated by independent dyads
 * in which the field h is added to the log-odds of every tie. At a mode, h is a fixed point of the
 * {@link MeanFieldEquations}: it equals the log-odds that the dependence terms add at the density
 * that h implies. Each of the two {@link DyadStrata} has a separate field. Samplers use the
 * approximation only in proposals, which they then correct, so its error affects efficiency and
 * causes no bias.
 */
public final class MeanField {
  private static final double TOLERANCE = 0.03;

  /** Fields that differ by at most this in both strata belong to the same mode. */
  private static final double MIN_MODE_SEPARATION = 0.3;

  private static final double METASTABLE_DENSITY_GAP = 0.4;
  private static final int MAX_ITERATIONS = 40;

  /** The field h of the low stratum and of the high stratum. */
  public record Field(double low, double high) {
    public static Field ofUniform(double value) {
      return new Field(value, value);
    }

    private double computeDistance(double otherLow, double otherHigh) {
      return Math.max(Math.abs(low - otherLow), Math.abs(high - otherHigh));
    }
  }

  /**
   * One mode of the block's distribution.
   *
   * @param logMassRatio the log of the mode's unnormalised mass, minus the log normaliser without
   *     dependence terms
   */
  public record Mode(Field field, double density, double logMassRatio) {}

  private final MeanFieldEquations equations;
  private final List<Mode> modes = new ArrayList<>(3);
  private double logNormaliserRatio = Double.NEGATIVE_INFINITY;

  MeanField(Ergm model) {
    equations = new MeanFieldEquations(model, model.getDyadDistribution().getStrata());
    searchForMode(equations.computeField(0, 0, 0));
    searchForMode(equations.computeField(1, 1, 1));
    if (equations.hasTwoStrata() && modes.size() > 1) {
      searchForMode(equations.computeField(0, 1, 1));
    }
    // A small block can have a metastable sparse state that is not a fixed point. Add it as a mode
    // with field 0, so that jumps can leave it.
    Mode zeroFieldMode =
        new Mode(Field.ofUniform(0), equations.computeDensity(Field.ofUniform(0)), 0);
    if (modes.get(0).density() - zeroFieldMode.density() > METASTABLE_DENSITY_GAP
        && logNormaliserRatio > 0) {
      modes.add(0, zeroFieldMode);
    }
  }

  /** Returns the modes in increasing order of density. */
  public List<Mode> getModes() {
    return modes;
  }

  /** Returns the mode with the largest mass. */
  public Mode findDominantMode() {
    Mode dominant = modes.get(0);
    for (int m = 1; m < modes.size(); m++) {
      dominant = modes.get(m).logMassRatio() > dominant.logMassRatio() ? modes.get(m) : dominant;
    }
    return dominant;
  }

  /** Returns the mode whose density is nearest to {@code density}. */
  public Mode findNearestMode(double density) {
    int m = 0;
    while (m + 1 < modes.size()
        && 2 * density > modes.get(m).density() + modes.get(m + 1).density()) {
      m++;
    }
    return modes.get(m);
  }

  /**
   * Returns the finite-difference slope of the fixed-point map at the dominant mode: the fraction
   * of a small change in the field that is fed back through the density.
   */
  public double computeFeedbackSlope() {
    Field field = findDominantMode().field();
    Field nextField = equations.computeNextField(field.low() + 0.25, field.high() + 0.25);
    return nextField.computeDistance(field.low(), field.high()) / 0.25;
  }

  double getLogNormaliserRatio() {
    return logNormaliserRatio;
  }

  /**
   * Runs a fixed-point iteration with secant steps from {@code start}, and adds the fixed point to
   * {@link #modes} unless it is already there.
   */
  private void searchForMode(Field start) {
    double lowField = start.low();
    double highField = start.high();
    double previousLowResidual = 0;
    double previousHighResidual = 0;
    double stepSize = 1;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      if (isKnownMode(lowField, highField)) {
        return;
      }
      Field nextField = equations.computeNextField(lowField, highField);
      double lowResidual = nextField.low() - lowField;
      double highResidual = nextField.high() - highField;
      if (iteration > 0) {
        double residualRatio =
            (lowResidual * previousLowResidual + highResidual * previousHighResidual)
                / (previousLowResidual * previousLowResidual
                    + previousHighResidual * previousHighResidual);
        double slope = (1 - residualRatio) / stepSize;
        // Limit the step size: a slope near or below 0 would overshoot, possibly past the next
        // mode.
        stepSize = 1 / (slope > 0.3 ? slope : slope > 0 ? 0.3 : 1);
      }
      lowField += stepSize * lowResidual;
      highField += stepSize * highResidual;
      previousLowResidual = lowResidual;
      previousHighResidual = highResidual;
      if (Math.max(Math.abs(lowResidual), Math.abs(highResidual)) < TOLERANCE) {
        break;
      }
    }
    if (!isKnownMode(lowField, highField)) {
      addMode(equations.createMode(new Field(lowField, highField)));
    }
  }

  private boolean isKnownMode(double lowField, double highField) {
    for (int m = 0; m < modes.size(); m++) {
      if (modes.get(m).field().computeDistance(lowField, highField) <= MIN_MODE_SEPARATION) {
        return true;
      }
    }
    return false;
  }

  private void addMode(Mode mode) {
    int index = 0;
    while (index < modes.size() && modes.get(index).density() < mode.density()) {
      index++;
    }
    modes.add(index, mode);
    logNormaliserRatio = logSumExp(logNormaliserRatio, mode.logMassRatio());
  }
}
