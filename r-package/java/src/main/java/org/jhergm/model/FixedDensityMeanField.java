package org.jhergm.model;

import org.jhergm.model.MeanField.Field;

/**
 * A block's mean-field approximation at a fixed density. Near a phase transition, a small error can
 * move a mode of {@link MeanField} far or remove it, whereas this approximation stays smooth in the
 * coefficients.
 *
 * @param field the mean over ties of the field that yields the density
 * @param logMassRatio the log of the unnormalised mass of the graphs near that density, minus the
 *     log normaliser without dependence terms
 * @param logMassSlope the derivative of {@code logMassRatio} with respect to the tie count, which
 *     is 0 at a mode
 * @param highStratumFraction the fraction of dyads in the high stratum of the {@link DyadStrata}
 * @param closedTriadFraction see {@link StratifiedTriadCensus#getClosedTriadFraction}. Under
 *     homophily it exceeds {@code highStratumFraction} to the extent that the groups differ in
 *     size.
 */
public record FixedDensityMeanField(
    double field,
    double logMassRatio,
    double logMassSlope,
    double highStratumFraction,
    double closedTriadFraction) {
  /** The iteration counts are fixed, so that the result is smooth in the coefficients. */
  private static final int OUTER_ITERATIONS = 3;

  private static final int NEWTON_STEPS = 3;

  public static FixedDensityMeanField of(Ergm model, DyadStrata strata, double density) {
    MeanFieldEquations equations = new MeanFieldEquations(model, strata);
    Field dependenceField = Field.ofUniform(0);
    Field constrainedField = dependenceField;
    double logMassSlope = 0;
    for (int iteration = 0;
        iteration < (equations.hasTwoStrata() ? OUTER_ITERATIONS : 1);
        iteration++) {
      logMassSlope = dependenceField.low() - constrainedField.low();
      for (int step = 0; step < NEWTON_STEPS; step++) {
        double currentLogOdds =
            logit(equations.computeDensity(subtractShift(dependenceField, logMassSlope)));
        double slope =
            (currentLogOdds
                    - logit(
                        equations.computeDensity(
                            subtractShift(dependenceField, logMassSlope + 0.01))))
                / 0.01;
        logMassSlope += (currentLogOdds - logit(density)) / Math.max(slope, 0.5);
      }
      constrainedField = subtractShift(dependenceField, logMassSlope);
      dependenceField = equations.computeNextField(constrainedField.low(), constrainedField.high());
    }
    logMassSlope =
        equations.computeMeanOverTies(
            constrainedField,
            dependenceField.low() - constrainedField.low(),
            dependenceField.high() - constrainedField.high());
    MeanField.Mode constrainedMode = equations.createMode(constrainedField);
    return new FixedDensityMeanField(
        equations.computeMeanOverTies(
            constrainedField, constrainedField.low(), constrainedField.high()),
        constrainedMode.logMassRatio()
            + logMassSlope * constrainedMode.density() * model.countPossibleTies(),
        logMassSlope,
        equations.getHighStratumFraction(),
        equations.getClosedTriadFraction());
  }

  private static Field subtractShift(Field field, double shift) {
    return new Field(field.low() - shift, field.high() - shift);
  }

  private static double logit(double density) {
    return Math.log(density / (1 - density));
  }
}
