package org.jhergm.term.structural;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import org.jhergm.term.FieldCurve;
import org.jhergm.term.Triad;

/**
 * The Bethe approximation for geometrically weighted edgewise shared partners.
 *
 * <p>A tie's partner count is binomial, exponentially tilted by the tie's weight. An additional
 * partner multiplies the mean weight by a closure factor g, which is then used as the factor of the
 * {@link Triad}.
 */
final class GeometricPartnerCurve implements FieldCurve {
  /**
   * The weight table ends where an additional partner increases the log weight by at most this, in
   * absolute value.
   */
  private static final double MIN_LOG_WEIGHT_INCREMENT = 0.02;

  private static final int MAX_PARTNERS = 60;

  /**
   * From this block size on, g needs a tight tolerance: with the loose one, the log normaliser
   * would have discontinuities of whole units.
   */
  private static final int MIN_NODES_FOR_TIGHT_TOLERANCE = 32;

  private static final int MAX_ITERATIONS = 20;
  private static final double MAX_LOG_WEIGHT = 50;

  private final Triad triad;
  private final int nodeCount;
  private final double[] weightByPartnerCount;

  GeometricPartnerCurve(Triad triad, WeightFunction weight, double coefficient, int nodeCount) {
    this.triad = triad;
    this.nodeCount = nodeCount;
    int lastIndex = 1;
    while (lastIndex < Math.min(nodeCount - 2, MAX_PARTNERS)
        && Math.abs(coefficient) * weight.getIncrement(lastIndex) > MIN_LOG_WEIGHT_INCREMENT) {
      lastIndex++;
    }
    weightByPartnerCount = new double[lastIndex + 1];
    weightByPartnerCount[0] = 1;
    for (int partnerCount = 1; partnerCount <= lastIndex; partnerCount++) {
      weightByPartnerCount[partnerCount] =
          computeClampedExp(coefficient * weight.getValue(partnerCount), MAX_LOG_WEIGHT);
    }
  }

  /**
   * The mean weight of a tie that each of its triads closes independently.
   *
   * @param closureProbability the probability that a triad closes the tie
   * @param openWeight the mean weight given that one specified triad does not close it
   * @param closureFactor g, the factor by which the mean weight changes if that triad closes it
   */
  private record TieWeight(double closureProbability, double openWeight, double closureFactor) {}

  /**
   * Returns the {@link FieldCurve.LinearBethe} field at g, with the tie's factors of g replaced by
   * its geometric weight.
   */
  @Override
  public double computeField(double density, double reciprocity) {
    TieWeight tieWeight = solveTieWeight(density, reciprocity);
    return (nodeCount - 2)
            * triad.computeLogOddsIncrement(tieWeight.closureFactor(), density, reciprocity)
        - (nodeCount - 3)
            * Math.log(1 + tieWeight.closureProbability() * (tieWeight.closureFactor() - 1))
        + Math.log(tieWeight.openWeight());
  }

  @Override
  public double computeOffset(double density, double reciprocity) {
    return triad.computeOffset(
        solveTieWeight(density, reciprocity).closureFactor(), density, reciprocity, nodeCount);
  }

  /**
   * Finds the self-consistent g by fixed-point iteration. A larger g closes more triads, which
   * lowers g, so each step is damped by a geometric mean.
   */
  private TieWeight solveTieWeight(double density, double reciprocity) {
    TieWeight tieWeight = computeTieWeight(density * density);
    double closureFactor = tieWeight.closureFactor();
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      tieWeight =
          computeTieWeight(triad.computeClosureProbability(closureFactor, density, reciprocity));
      if (Math.abs(tieWeight.closureFactor() - closureFactor)
          < (nodeCount < MIN_NODES_FOR_TIGHT_TOLERANCE ? 0.003 : 1e-5) * closureFactor) {
        break;
      }
      closureFactor = Math.sqrt(closureFactor * tieWeight.closureFactor());
    }
    return tieWeight;
  }

  private TieWeight computeTieWeight(double closureProbability) {
    int trialCount = nodeCount - 3;
    int lastIndex = weightByPartnerCount.length - 1;
    double clampedProbability = Math.min(closureProbability, 1 - 1e-4);
    double odds = clampedProbability / (1 - clampedProbability);
    double binomialMass = Math.exp(trialCount * Math.log(1 - clampedProbability));
    double tailMass = 1;
    double openWeight = 0;
    double closedWeight = 0;
    for (int partnerCount = 0; partnerCount < lastIndex; partnerCount++) {
      openWeight += binomialMass * weightByPartnerCount[partnerCount];
      closedWeight += binomialMass * weightByPartnerCount[partnerCount + 1];
      tailMass -= binomialMass;
      binomialMass *= odds * (trialCount - partnerCount) / (partnerCount + 1);
    }
    double tailWeight = tailMass > 1e-12 ? tailMass * weightByPartnerCount[lastIndex] : 0;
    return new TieWeight(
        clampedProbability,
        openWeight + tailWeight,
        (closedWeight + tailWeight) / (openWeight + tailWeight));
  }
}
