package org.jhergm.model;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import org.jhergm.graph.Graph;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * The distribution of a dyad's state under one coefficient vector, without the dependence terms.
 * The empty state has weight 1, each tie multiplies the weight by its odds, and a mutual dyad has
 * an additional factor, the mutual odds.
 */
public final class DyadDistribution {
  /** The bit of a dyad's state for the tie from its first node to its second. */
  public static final int FORWARD = 1;

  /** The bit for the reverse tie, which is never set in an undirected dyad. */
  public static final int BACKWARD = 2;

  /** Log-odds are clamped to this absolute value, so that the weight of a dyad is finite. */
  public static final double MAX_LOG_ODDS = 100;

  private static final double MAX_ODDS = Math.exp(MAX_LOG_ODDS);

  /** With at most this many classes, {@link #deriveForBlock} always uses an odds table. */
  private static final int MAX_ALWAYS_TABULATED_CLASSES = 32;

  private final DyadClasses dyadClasses;
  private final boolean directed;
  private final double[] coefficients;

  /** The mutual odds of all classes, or NaN if they differ. */
  private final double uniformMutualOdds;

  private final @Nullable OddsTable table;
  private final double interceptFactor;

  /**
   * The odds of each class at one intercept. Distributions whose covariate coefficients differ only
   * in the intercept share a table.
   */
  private static final class OddsTable {
    final double[] odds;
    final double intercept;
    final DyadStrata strata;

    OddsTable(DyadClasses dyadClasses, double[] coefficients, DyadStrata previousStrata) {
      double[] logOdds = new double[dyadClasses.getClassCount()];
      odds = new double[logOdds.length];
      for (int c = 0; c < odds.length; c++) {
        logOdds[c] = dyadClasses.computeLogOdds(c, coefficients);
        odds[c] = computeClampedExp(logOdds[c], 300);
      }
      intercept = getCoefficientOrZero(coefficients, dyadClasses.getTerms().getEdgesColumn());
      strata = DyadStrata.of(dyadClasses, logOdds, odds, previousStrata);
    }
  }

  public DyadDistribution(DyadClasses dyadClasses, double[] coefficients) {
    this(dyadClasses, coefficients, new OddsTable(dyadClasses, coefficients, DyadStrata.NONE));
  }

  private DyadDistribution(
      DyadClasses dyadClasses, double[] coefficients, @Nullable OddsTable table) {
    Terms terms = dyadClasses.getTerms();
    this.dyadClasses = dyadClasses;
    this.coefficients = coefficients;
    this.table = table;
    directed = terms.isDirected();
    uniformMutualOdds = dyadClasses.hasUniformReciprocation() ? computeMutualOdds(0) : Double.NaN;
    double intercept = getCoefficientOrZero(coefficients, terms.getEdgesColumn());
    interceptFactor = table == null ? 1 : computeClampedExp(intercept - table.intercept, 200);
  }

  /** Returns the state of the dyad (i, j) as {@link #FORWARD} and {@link #BACKWARD} bits. */
  public static int getState(Graph graph, int i, int j) {
    return (graph.hasTie(i, j) ? FORWARD : 0)
        | (graph.isDirected() && graph.hasTie(j, i) ? BACKWARD : 0);
  }

  /**
   * Returns the distribution at {@code newCoefficients} for use on few dyads. It builds no new odds
   * table if there are many classes.
   */
  public DyadDistribution deriveForBlock(double[] newCoefficients) {
    return dyadClasses.getClassCount() <= MAX_ALWAYS_TABULATED_CLASSES
            || canReuseTable(newCoefficients)
        ? deriveForNetwork(newCoefficients)
        : new DyadDistribution(dyadClasses, newCoefficients, null);
  }

  /**
   * Returns the distribution at {@code newCoefficients} for use on many dyads, with tabulated odds.
   */
  public DyadDistribution deriveForNetwork(double[] newCoefficients) {
    return new DyadDistribution(
        dyadClasses,
        newCoefficients,
        canReuseTable(newCoefficients)
            ? table
            : new OddsTable(dyadClasses, newCoefficients, getStrata()));
  }

  public DyadClasses getDyadClasses() {
    return dyadClasses;
  }

  public double[] getCoefficients() {
    return coefficients;
  }

  /** Returns whether {@code dyadClass} is in the high stratum of the {@link DyadStrata}. */
  public boolean isInHighStratum(int dyadClass) {
    return getStrata().getStratum(dyadClass) == 1;
  }

  DyadStrata getStrata() {
    return table == null ? DyadStrata.NONE : table.strata;
  }

  public double getMutualOdds(int dyadClass) {
    return Double.isNaN(uniformMutualOdds) ? computeMutualOdds(dyadClass) : uniformMutualOdds;
  }

  private double computeMutualOdds(int dyadClass) {
    return computeClampedExp(
        dyadClasses.computeReciprocationLogOdds(dyadClass, coefficients), MAX_LOG_ODDS);
  }

  /** Returns the odds of a tie given that the reverse tie is absent. */
  public double getOdds(int dyadClass) {
    double odds =
        table != null
            ? interceptFactor * table.odds[dyadClass]
            : Math.exp(dyadClasses.computeLogOdds(dyadClass, coefficients));
    return odds > MAX_ODDS ? MAX_ODDS : odds < 1 / MAX_ODDS ? 1 / MAX_ODDS : odds;
  }

  /**
   * Returns the total weight of a dyad's states, or infinity if the weight or the mutual odds reach
   * the upper clamp. The potential is never clamped, so a clamped normaliser would let the
   * likelihood grow without bound.
   */
  public double computeNormaliser(int dyadClass) {
    double nonEmptyWeight = computeNonEmptyWeight(dyadClass, 1);
    return nonEmptyWeight < MAX_ODDS && getMutualOdds(dyadClass) < MAX_ODDS
        ? 1 + nonEmptyWeight
        : Double.POSITIVE_INFINITY;
  }

  /** Returns the odds of a tie given whether the reverse tie is present. */
  public double getOdds(int dyadClass, boolean reciprocated) {
    return getOdds(dyadClass) * (reciprocated ? getMutualOdds(dyadClass) : 1);
  }

  /** Returns the weight of the state in which all of a dyad's ties are present. */
  public double computeCompleteWeight(int dyadClass) {
    double odds = getOdds(dyadClass);
    return directed
        ? odds * getOdds(dyadClasses.getReverseClass(dyadClass)) * getMutualOdds(dyadClass)
        : odds;
  }

  /**
   * Returns the total weight of a dyad's non-empty states, with each tie's odds multiplied by
   * {@code oddsFactor}.
   */
  public double computeNonEmptyWeight(int dyadClass, double oddsFactor) {
    double forwardOdds = oddsFactor * getOdds(dyadClass);
    if (!directed) {
      return forwardOdds;
    }
    double backwardOdds = oddsFactor * getOdds(dyadClasses.getReverseClass(dyadClass));
    return computeNonEmptyWeight(
        forwardOdds, backwardOdds, backwardOdds * getMutualOdds(dyadClass));
  }

  /**
   * Returns the total weight of a directed dyad's non-empty states.
   *
   * @param forwardOdds the odds of the forward tie alone
   * @param backwardOdds the odds of the backward tie alone
   * @param reciprocatedOdds the odds of the backward tie given the forward tie
   */
  public static double computeNonEmptyWeight(
      double forwardOdds, double backwardOdds, double reciprocatedOdds) {
    return forwardOdds * (1 + reciprocatedOdds) + backwardOdds;
  }

  /**
   * Returns whether {@code quantile} selects the empty state under these odds, or false if they
   * overflow.
   */
  public static boolean selectsEmptyState(
      double quantile, double forwardOdds, double backwardOdds, double mutualOdds) {
    return quantile
        >= computeNonEmptyWeight(forwardOdds, backwardOdds, backwardOdds * mutualOdds)
            * (1 - quantile);
  }

  /**
   * Returns the state of a dyad at {@code quantile} (inverse transform sampling). The empty state
   * is ordered last.
   *
   * @param forwardFactor multiplies the odds of the forward tie
   * @param backwardFactor multiplies the odds of the backward tie alone
   * @param reciprocatedFactor multiplies the odds of the backward tie given the forward tie
   */
  public int selectState(
      int dyadClass,
      double quantile,
      double forwardFactor,
      double backwardFactor,
      double reciprocatedFactor) {
    double forwardOdds = forwardFactor * getOdds(dyadClass);
    if (!directed) {
      return quantile * (1 + forwardOdds) < forwardOdds ? FORWARD : 0;
    }
    double reverseOdds = getOdds(dyadClasses.getReverseClass(dyadClass));
    return selectState(
        quantile,
        forwardOdds,
        backwardFactor * reverseOdds,
        reciprocatedFactor * reverseOdds * getMutualOdds(dyadClass));
  }

  /**
   * Returns the state of a directed dyad at {@code quantile}, from the odds of each tie alone and
   * of the backward tie given the forward tie.
   */
  public static int selectState(
      double quantile, double forwardOdds, double backwardOdds, double reciprocatedOdds) {
    double forwardPresentWeight = forwardOdds * (1 + reciprocatedOdds);
    double nonEmptyWeight = forwardPresentWeight + backwardOdds;
    double scaledQuantile = quantile * (1 + nonEmptyWeight);
    if (scaledQuantile >= nonEmptyWeight) {
      return 0;
    }
    return scaledQuantile < forwardOdds
        ? FORWARD
        : scaledQuantile < forwardPresentWeight ? FORWARD | BACKWARD : BACKWARD;
  }

  private boolean canReuseTable(double[] newCoefficients) {
    Terms terms = dyadClasses.getTerms();
    for (int column : terms.getDyadicColumns()) {
      if (newCoefficients[column] != coefficients[column]
          && column != terms.getEdgesColumn()
          && dyadClasses.hasTieValues(column)) {
        return false;
      }
    }
    return table != null;
  }

  private static double getCoefficientOrZero(double[] coefficients, int column) {
    return column == Terms.ABSENT ? 0 : coefficients[column];
  }
}
