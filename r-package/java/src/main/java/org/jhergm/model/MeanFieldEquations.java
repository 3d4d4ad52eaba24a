package org.jhergm.model;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import org.jhergm.model.MeanField.Field;
import org.jhergm.model.MeanField.Mode;
import org.jhergm.term.FieldCurve;
import org.jspecify.annotations.Nullable;

/**
 * The mean-field equations of one block: the map from a {@link Field} to the densities of
 * independent dyads, and from those densities to the field that the dependence terms induce.
 */
final class MeanFieldEquations {
  /**
   * Approximates the dyads of a stratum by identical pairs of possible ties, each with the
   * normaliser 1 + a·x + b·x² at x = exp(h). The constants a and b make the stratum's normaliser
   * exact at h = 0 and as h → ∞.
   */
  private record Stratum(double pairCount, double a, double b) {
    static Stratum of(double possibleTieCount, double logNormaliser, double logCompleteWeight) {
      double b = computeClampedExp(2 * logCompleteWeight / possibleTieCount, 300);
      return new Stratum(
          possibleTieCount / 2,
          Math.max(0, computeClampedExp(2 * logNormaliser / possibleTieCount, 300) - 1 - b),
          b);
    }

    double computeDensity(double field) {
      double x = computeClampedExp(field, 150);
      return (a * x / 2 + b * x * x) / (1 + a * x + b * x * x);
    }

    /** Returns the fraction of ties that are reciprocated, if the pairs are directed dyads. */
    double computeReciprocity(double field) {
      double mutualWeight = b * computeClampedExp(field, 150);
      return mutualWeight / (a / 2 + mutualWeight + Double.MIN_NORMAL);
    }

    /** Returns the stratum's log normaliser at {@code field} minus that at field 0. */
    double computeLogNormaliserRatio(double field) {
      double x = computeClampedExp(field, 150);
      return pairCount
          * (Math.log((1 + a * x + b * x * x) / (1 + a + b)) + 2 * Math.max(0, field - 150));
    }
  }

  private final FieldCurve[] curves;
  private final boolean directed;
  private final Stratum lowStratum;
  private final Stratum highStratum;
  private final @Nullable StratifiedTriadCensus triadCensus;

  MeanFieldEquations(Ergm model, DyadStrata strata) {
    curves = model.getTerms().createFieldCurves(model.getCoefficients(), model.getNodeCount());
    directed = model.getTerms().isDirected();
    triadCensus = findTriadCensus(model, strata);
    double possibleTieCount = model.countPossibleTies();
    if (triadCensus == null) {
      lowStratum =
          Stratum.of(
              possibleTieCount, model.getDyadicLogNormaliser(), model.getLogCompleteWeight());
      highStratum = lowStratum;
    } else {
      DyadCensus highCensus =
          model.getMembers().getCensus().selectHighStratum(triadCensus.getStrata());
      double highLogNormaliser = highCensus.computeLogNormaliser(model.getDyadDistribution());
      double highLogCompleteWeight =
          highCensus.computeLogCompleteWeight(model.getDyadDistribution());
      highStratum =
          Stratum.of(
              possibleTieCount * triadCensus.getHighStratumFraction(),
              highLogNormaliser,
              highLogCompleteWeight);
      lowStratum =
          Stratum.of(
              possibleTieCount * (1 - triadCensus.getHighStratumFraction()),
              model.getDyadicLogNormaliser() - highLogNormaliser,
              model.getLogCompleteWeight() - highLogCompleteWeight);
    }
  }

  boolean hasTwoStrata() {
    return triadCensus != null;
  }

  /** Without stratification, every dyad counts as being in the high stratum. */
  double getHighStratumFraction() {
    return triadCensus == null ? 1 : triadCensus.getHighStratumFraction();
  }

  /** See {@link StratifiedTriadCensus#getClosedTriadFraction}. */
  double getClosedTriadFraction() {
    return triadCensus == null ? 1 : triadCensus.getClosedTriadFraction();
  }

  /**
   * Returns null if one stratum is used. Only terms that count two-paths are sensitive to which
   * dyads have high tie probability.
   */
  private static @Nullable StratifiedTriadCensus findTriadCensus(Ergm model, DyadStrata strata) {
    if (strata.isUnstratified()
        || model.getNodeCount() < 5
        || !model.getTerms().hasTwoPathWeights()) {
      return null;
    }
    StratifiedTriadCensus triadCensus = model.getMembers().getTriadCensus(strata);
    return triadCensus.getHighStratumFraction() > 0 && triadCensus.getHighStratumFraction() < 1
        ? triadCensus
        : null;
  }

  /**
   * The fixed-point map: returns the field that the dependence terms induce at the densities
   * implied by {@code lowField} and {@code highField}.
   */
  Field computeNextField(double lowField, double highField) {
    double lowDensity = lowStratum.computeDensity(lowField);
    return computeField(
        lowDensity,
        triadCensus == null ? lowDensity : highStratum.computeDensity(highField),
        computeReciprocity(highField));
  }

  Field computeField(double lowDensity, double highDensity, double reciprocity) {
    if (triadCensus == null) {
      return Field.ofUniform(sumTermFields(lowDensity, reciprocity));
    }
    return new Field(
        sumTermFields(triadCensus.computeEffectiveDensity(0, lowDensity, highDensity), reciprocity),
        sumTermFields(
            triadCensus.computeEffectiveDensity(1, lowDensity, highDensity), reciprocity));
  }

  private double sumTermFields(double density, double reciprocity) {
    double sum = 0;
    for (FieldCurve curve : curves) {
      sum += curve.computeField(density, reciprocity);
    }
    return sum;
  }

  /** Uses the high stratum, which contains most closed triads. */
  private double computeReciprocity(double highField) {
    return directed ? highStratum.computeReciprocity(highField) : 0;
  }

  Mode createMode(Field field) {
    double lowDensity = lowStratum.computeDensity(field.low());
    double reciprocity = computeReciprocity(field.high());
    if (triadCensus == null) {
      double offset = computeOffset(lowDensity, lowDensity, reciprocity);
      return new Mode(
          field, lowDensity, lowStratum.computeLogNormaliserRatio(field.low()) + offset);
    }
    double highDensity = highStratum.computeDensity(field.high());
    double highStratumFraction = triadCensus.getHighStratumFraction();
    double offset =
        (1 - highStratumFraction)
                * computeOffset(
                    lowDensity,
                    triadCensus.computeEffectiveDensity(0, lowDensity, highDensity),
                    reciprocity)
            + highStratumFraction
                * computeOffset(
                    highDensity,
                    triadCensus.computeEffectiveDensity(1, lowDensity, highDensity),
                    reciprocity);
    double logMassRatio =
        lowStratum.computeLogNormaliserRatio(field.low())
            + highStratum.computeLogNormaliserRatio(field.high())
            + offset;
    return new Mode(field, computeDensity(field), logMassRatio);
  }

  double computeDensity(Field field) {
    double highStratumFraction = triadCensus == null ? 0 : triadCensus.getHighStratumFraction();
    return (1 - highStratumFraction) * lowStratum.computeDensity(field.low())
        + highStratumFraction * highStratum.computeDensity(field.high());
  }

  /** Returns the mean over ties, under {@code field}, of a quantity with one value per stratum. */
  double computeMeanOverTies(Field field, double lowValue, double highValue) {
    double highStratumTieDensity =
        triadCensus == null
            ? 0
            : triadCensus.getHighStratumFraction() * highStratum.computeDensity(field.high());
    return lowValue + (highValue - lowValue) * highStratumTieDensity / computeDensity(field);
  }

  /**
   * The offset is a sum over ties, so at a given {@code effectiveDensity} it is proportional to
   * {@code density}.
   */
  private double computeOffset(double density, double effectiveDensity, double reciprocity) {
    double uniformOffset = 0;
    for (FieldCurve curve : curves) {
      uniformOffset += curve.computeOffset(effectiveDensity, reciprocity);
    }
    return effectiveDensity > 0 ? uniformOffset * density / effectiveDensity : uniformOffset;
  }
}
