package org.jhergm.simulate.sweep;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import org.jhergm.graph.BitGraph;
import org.jhergm.graph.BitRows;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.term.Terms;

/**
 * The factor by which dependence multiplies a tie's odds, in a model for which {@link
 * Terms#hasTwoPathWeights} holds: one with {@code gwesp}, {@code esp}, triangles, {@code ttriple}
 * or similar terms. The terms' weights are combined into two lookup tables, so a dyad update
 * evaluates no exponential and calls no term. The <em>tie factor</em> comes from the tie's own
 * shared partners, and an <em>increment factor</em> from each other tie to which it adds a shared
 * partner.
 */
public final class PartnerFactor {

  /**
   * Bounds the log of each factor and of the odds, against overflow. It changes the kernel only
   * where they are larger.
   */
  private static final double MAX_LOG_FACTOR = 100;

  private static final double MAX_FACTOR = Math.exp(MAX_LOG_FACTOR);

  private final Ergm model;

  // Indexed by the number of shared partners. An entry is 0 until it is first computed.
  private final double[] tieFactors;
  private final double[] incrementFactors;

  /**
   * Entry n is an upper bound on the product of n increment factors, or 0 until it is first
   * computed.
   */
  private final double[] incrementBounds;

  private final double maxLogIncrement;

  // The odds of the two ties of the current dyad.
  private double forwardOdds;
  private double backwardOdds;

  public PartnerFactor(Ergm model) {
    this.model = model;
    tieFactors = new double[model.getNodeCount()];
    incrementFactors = new double[model.getNodeCount()];
    incrementBounds = new double[2 * model.getNodeCount()];
    double maximum = 0;
    for (int partnerCount = 0; partnerCount < model.getNodeCount(); partnerCount++) {
      maximum = Math.max(maximum, computeLogIncrement(partnerCount));
    }
    maxLogIncrement = maximum;
  }

  /** The size limit ensures that a row's summary bitmap has a separate bit for each word. */
  public static boolean supportsModel(Ergm model) {
    return model.getTerms().hasTwoPathWeights() && model.getNodeCount() <= Long.SIZE * Long.SIZE;
  }

  /**
   * Returns the state of the dyad (i, j) at {@code quantile} of its full conditional. The empty
   * state has the highest quantiles, so an empty dyad that stays empty under an upper bound on its
   * factors needs no exact computation.
   */
  int computeState(BitGraph graph, int i, int j, int oldState, double quantile) {
    BitRows outRows = graph.getRows(TieDirection.OUT);
    BitRows inRows = graph.getRows(TieDirection.IN);
    DyadDistribution distribution = model.getDyadDistribution();
    int dyadClass = model.getMembers().getDyadClass(i, j);
    int twoPathCount = outRows.countCommonBits(i, inRows, j);
    forwardOdds = distribution.getOdds(dyadClass) * getTieFactor(twoPathCount);
    if (outRows == inRows) {
      if (twoPathCount > 0) {
        backwardOdds = 1;
        applyIncrementFactors(outRows, outRows, i, j, oldState, oldState);
        forwardOdds *= backwardOdds;
      }
      backwardOdds = 0;
    } else {
      backwardOdds =
          distribution.getOdds(distribution.getDyadClasses().getReverseClass(dyadClass))
              * getTieFactor(outRows.countCommonBits(j, inRows, i));
      double incrementBound =
          getIncrementBound(
              outRows.countCommonBits(i, outRows, j) + inRows.countCommonBits(i, inRows, j));
      if (oldState == 0
          && DyadDistribution.selectsEmptyState(
              quantile,
              incrementBound * forwardOdds,
              incrementBound * backwardOdds,
              distribution.getMutualOdds(dyadClass))) {
        return 0;
      }
      applyIncrementFactors(
          outRows,
          inRows,
          i,
          j,
          oldState & DyadDistribution.FORWARD,
          oldState / DyadDistribution.BACKWARD);
      applyIncrementFactors(
          inRows,
          outRows,
          j,
          i,
          oldState & DyadDistribution.FORWARD,
          oldState / DyadDistribution.BACKWARD);
    }
    forwardOdds = clampFactor(forwardOdds);
    backwardOdds = clampFactor(backwardOdds);
    return DyadDistribution.selectState(
        quantile, forwardOdds, backwardOdds, backwardOdds * distribution.getMutualOdds(dyadClass));
  }

  /** See {@link GibbsSweep#computeNonEmptyWeight}. */
  double computeNonEmptyWeight(BitGraph graph, int i, int j, int oldState) {
    // At quantile 0 the upper bound causes no early return, so both odds fields are exact.
    computeState(graph, i, j, oldState, 0);
    return DyadDistribution.computeNonEmptyWeight(
        forwardOdds,
        backwardOdds,
        backwardOdds
            * model.getDyadDistribution().getMutualOdds(model.getMembers().getDyadClass(i, j)));
  }

  /**
   * Multiplies both odds fields by their increment factors. For each k with a → k and b → k, the
   * tie a → b adds a shared partner to a → k, and the tie b → a adds one to b → k. Swapping {@code
   * rows} and {@code transposedRows} reverses every direction. A tie that is present is already
   * included in the counts, so its indicator is subtracted.
   */
  private void applyIncrementFactors(
      BitRows rows,
      BitRows transposedRows,
      int a,
      int b,
      int forwardIndicator,
      int backwardIndicator) {
    long[] words = rows.getWords();
    int width = rows.getWordsPerRow();
    for (long remainingWords = rows.computeCommonSummaryBitmap(a, rows, b);
        remainingWords != 0;
        remainingWords &= remainingWords - 1) {
      int w = Long.numberOfTrailingZeros(remainingWords);
      for (long commonBits = words[a * width + w] & words[b * width + w];
          commonBits != 0;
          commonBits &= commonBits - 1) {
        int k = (w << 6) + Long.numberOfTrailingZeros(commonBits);
        forwardOdds *=
            getIncrementFactor(rows.countCommonBits(a, transposedRows, k) - forwardIndicator);
        backwardOdds *=
            getIncrementFactor(rows.countCommonBits(b, transposedRows, k) - backwardIndicator);
      }
    }
  }

  /** Returns an upper bound on the factor of the absent tie {@code from} → {@code to}. */
  public double computeUpperBound(BitGraph graph, int from, int to) {
    BitRows outRows = graph.getRows(TieDirection.OUT);
    BitRows inRows = graph.getRows(TieDirection.IN);
    return getTieFactor(outRows.countCommonBits(from, inRows, to))
        * getIncrementBound(
            outRows.countCommonBits(from, outRows, to) + inRows.countCommonBits(from, inRows, to));
  }

  static double clampFactor(double factor) {
    return factor < MAX_FACTOR ? factor : MAX_FACTOR;
  }

  /** Returns the factor that a tie with {@code partnerCount} shared partners contributes itself. */
  double getTieFactor(int partnerCount) {
    if (tieFactors[partnerCount] == 0) {
      tieFactors[partnerCount] =
          computeClampedExp(
              model.getTerms().computeTwoPathPotential(model.getCoefficients(), partnerCount),
              MAX_LOG_FACTOR);
    }
    return tieFactors[partnerCount];
  }

  /**
   * Returns the factor for adding one shared partner to another tie, which has {@code partnerCount}
   * of them.
   */
  double getIncrementFactor(int partnerCount) {
    if (incrementFactors[partnerCount] == 0) {
      incrementFactors[partnerCount] =
          computeClampedExp(computeLogIncrement(partnerCount), MAX_LOG_FACTOR);
    }
    return incrementFactors[partnerCount];
  }

  /** Returns an upper bound on the product of {@code tieCount} increment factors. */
  double getIncrementBound(int tieCount) {
    if (incrementBounds[tieCount] == 0) {
      incrementBounds[tieCount] =
          tieCount < 2
              ? Math.exp(tieCount * maxLogIncrement)
              : getIncrementBound(tieCount / 2) * getIncrementBound(tieCount - tieCount / 2);
    }
    return incrementBounds[tieCount];
  }

  private double computeLogIncrement(int partnerCount) {
    Terms terms = model.getTerms();
    return terms.computeTwoPathPotential(model.getCoefficients(), partnerCount + 1)
        - terms.computeTwoPathPotential(model.getCoefficients(), partnerCount);
  }
}
