package org.jhergm.term;

/**
 * A triad of independent dyads whose weight is multiplied by a factor g for each closed tie. A tie
 * a → b is closed if the triad contains the two-path a → k → b. The Bethe approximation treats each
 * triad exactly in this way, so it stays accurate when large coefficients correlate the ties of a
 * triad, which the naive mean field ignores.
 */
public enum Triad {
  /** In an undirected triad, either all three ties are closed or none is. */
  UNDIRECTED,
  /** A directed triad has one closed tie for each of its transitive triples. */
  TRANSITIVE;

  /** Returns one triad's contribution to the log-odds of a tie. */
  public double computeLogOddsIncrement(double g, double density, double reciprocity) {
    return Math.log(computeWeightGivenTie(g, density, reciprocity))
        / computeTiesPerDyad(reciprocity);
  }

  /**
   * Returns the contribution of all triads to the log normaliser, beyond what is already counted by
   * {@link #computeLogOddsIncrement}.
   */
  public double computeOffset(double g, double density, double reciprocity, int nodeCount) {
    double meanWeight = 1 + density * density * density * computeExcessWeight(g, reciprocity);
    return -nodeCount
        * (nodeCount - 1.0)
        * (nodeCount - 2.0)
        / 3
        * Math.log(Math.max(meanWeight, 1e-300));
  }

  /**
   * Returns the probability that a given tie is closed in the triad, excluding the factor g of that
   * tie.
   */
  public double computeClosureProbability(double g, double density, double reciprocity) {
    double closedWeight = density * density * computeExcessWeightSlope(g, reciprocity);
    return closedWeight
        / (closedWeight
            + Math.max(0, computeWeightGivenTie(g, density, reciprocity) - g * closedWeight));
  }

  private double computeWeightGivenTie(double g, double density, double reciprocity) {
    double scaleFactor = this == UNDIRECTED ? 1 : computeTiesPerDyad(reciprocity) / 2;
    return Math.max(
        1 + density * density * computeExcessWeight(g, reciprocity) * scaleFactor, 1e-300);
  }

  /** Returns the mean number of ties in a non-empty dyad. */
  private double computeTiesPerDyad(double reciprocity) {
    return this == UNDIRECTED ? 1 : 2 / (2 - reciprocity);
  }

  /**
   * Returns (mean triad weight − 1) / density³ at reciprocity b, as a sum over the triad census.
   */
  private double computeExcessWeight(double g, double b) {
    double gCubed = g * g * g;
    if (this == UNDIRECTED) {
      return gCubed - 1;
    }
    double a = 1 - b;
    return 6 * a * (a * (g - 1 + b * (g * g - 1)) + b * b * (gCubed - 1))
        + b * b * b * (gCubed * gCubed - 1);
  }

  /**
   * Returns the derivative of {@link #computeExcessWeight} with respect to g, divided by the number
   * of possible ties in a triad.
   */
  private double computeExcessWeightSlope(double g, double b) {
    if (this == UNDIRECTED) {
      return g * g;
    }
    double a = 1 - b;
    double mutualWeight = b * g;
    return a * (a * (1 + 2 * mutualWeight) + 3 * mutualWeight * mutualWeight)
        + mutualWeight * mutualWeight * mutualWeight * g * g;
  }
}
