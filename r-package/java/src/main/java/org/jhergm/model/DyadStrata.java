package org.jhergm.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Splits the dyad classes by their covariate log-odds into a low stratum (0) and a high stratum
 * (1). Under strong homophily, high-stratum dyads close far more triangles than the mean density
 * implies, so {@link MeanField} needs a separate field for each stratum.
 */
public final class DyadStrata {
  /** No stratification: every class is in the low stratum. */
  static final DyadStrata NONE = new DyadStrata(new boolean[0]);

  /**
   * The minimum difference in mean log-odds between the strata that justifies the cost of
   * stratifying.
   */
  private static final double MIN_LOG_ODDS_GAP = 0.8;

  private final boolean[] inHighStratum;

  private DyadStrata(boolean[] inHighStratum) {
    this.inHighStratum = inHighStratum;
  }

  /**
   * Splits at the midpoint of the mean log-odds of all dyads and the odds-weighted mean, which
   * approximates the mean over ties.
   *
   * @param previous returned if the split is unchanged, so that counts cached for it stay valid
   */
  static DyadStrata of(
      DyadClasses dyadClasses, double[] logOdds, double[] odds, DyadStrata previous) {
    return of(dyadClasses, logOdds, odds, previous, MIN_LOG_ODDS_GAP);
  }

  /** Splits the classes of {@code distribution} in the same way, with no minimum gap. */
  public static DyadStrata of(DyadDistribution distribution) {
    double[] odds =
        IntStream.range(0, distribution.getDyadClasses().getClassCount())
            .mapToDouble(distribution::getOdds)
            .toArray();
    return of(
        distribution.getDyadClasses(), Arrays.stream(odds).map(Math::log).toArray(), odds, NONE, 0);
  }

  private static DyadStrata of(
      DyadClasses dyadClasses,
      double[] logOdds,
      double[] odds,
      DyadStrata previous,
      double minLogOddsGap) {
    double[] sums = new double[4];
    for (int c = 0; c < odds.length; c++) {
      double dyadCount = dyadClasses.getDyadCount(c);
      sums[0] += dyadCount;
      sums[1] += dyadCount * logOdds[c];
      sums[2] += dyadCount * odds[c];
      sums[3] += dyadCount * odds[c] * logOdds[c];
    }
    double meanLogOdds = sums[1] / sums[0];
    double threshold = (meanLogOdds + sums[3] / sums[2]) / 2;
    boolean[] inHighStratum = new boolean[odds.length];
    double highStratumFraction = 0;
    double excessLogOdds = 0;
    for (int c = 0; c < odds.length; c++) {
      inHighStratum[c] = logOdds[c] + logOdds[dyadClasses.getReverseClass(c)] > 2 * threshold;
      highStratumFraction += inHighStratum[c] ? dyadClasses.getDyadCount(c) / sums[0] : 0;
      excessLogOdds +=
          inHighStratum[c] ? dyadClasses.getDyadCount(c) / sums[0] * (logOdds[c] - meanLogOdds) : 0;
    }
    if (!(excessLogOdds > minLogOddsGap * highStratumFraction * (1 - highStratumFraction) + 1e-9)) {
      return NONE;
    }
    return Arrays.equals(inHighStratum, previous.inHighStratum)
        ? previous
        : new DyadStrata(inHighStratum);
  }

  boolean isUnstratified() {
    return inHighStratum.length == 0;
  }

  /** Returns 1 for a class in the high stratum, and otherwise 0. */
  int getStratum(int dyadClass) {
    return inHighStratum.length > 0 && inHighStratum[dyadClass] ? 1 : 0;
  }
}
