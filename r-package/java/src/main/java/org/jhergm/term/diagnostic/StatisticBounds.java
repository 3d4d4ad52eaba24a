package org.jhergm.term.diagnostic;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.term.Statistic;
import org.jhergm.term.StatisticValues;
import org.jhergm.term.Terms;
import org.jhergm.term.TieCovariate;

/**
 * Finds statistics whose observed value is the minimum or maximum possible, so that the likelihood
 * increases monotonically as the coefficient tends to −∞ or +∞. In a model with an intercept, this
 * includes the minimum or maximum given the observed number of ties.
 */
public final class StatisticBounds {
  /** Where an observed statistic lies in its range. */
  public enum Position {
    MINIMUM,
    INTERIOR,
    MAXIMUM
  }

  private final List<ObservedNetwork> networks;
  private final List<Statistic> statistics;
  private final boolean hasIntercept;
  private final double[] observedTotals;
  private long tieCount;

  private StatisticBounds(List<ObservedNetwork> networks) {
    this.networks = networks;
    statistics = networks.get(0).getTerms().getStatistics();
    hasIntercept = networks.get(0).getTerms().getEdgesColumn() != Terms.ABSENT;
    observedTotals = new double[statistics.size()];
    for (ObservedNetwork network : networks) {
      tieCount += network.getTies().getTieCount();
      double[] values =
          StatisticValues.computeForNetwork(network.getTerms().getStatistics(), network.getTies());
      for (int column = 0; column < observedTotals.length; column++) {
        observedTotals[column] += values[column];
      }
    }
  }

  /** Returns the position of each statistic. */
  public static List<Position> findPositions(List<ObservedNetwork> networks) {
    StatisticBounds bounds = new StatisticBounds(networks);
    return IntStream.range(0, bounds.observedTotals.length).mapToObj(bounds::findPosition).toList();
  }

  private Position findPosition(int column) {
    if (statistics.get(column) instanceof TieCovariate covariate) {
      boolean givenTieCount = hasIntercept && !covariate.isIntercept();
      if (separatesTies(column, -1, givenTieCount)) {
        return Position.MINIMUM;
      }
      return separatesTies(column, 1, givenTieCount) ? Position.MAXIMUM : Position.INTERIOR;
    }
    // Bounds can depend on attributes, which differ between networks.
    double minTotal = 0;
    double maxValuePerTie = Double.NEGATIVE_INFINITY;
    for (ObservedNetwork network : networks) {
      Statistic statistic = network.getTerms().getStatistics().get(column);
      minTotal += statistic.getMinValue();
      maxValuePerTie = Math.max(maxValuePerTie, statistic.getMaxValuePerTie());
    }
    if (observedTotals[column] == minTotal) {
      return Position.MINIMUM;
    }
    return hasIntercept && observedTotals[column] == tieCount * maxValuePerTie
        ? Position.MAXIMUM
        : Position.INTERIOR;
  }

  /**
   * Tests for separation: whether sign × value is at least some threshold on every tie and at most
   * that threshold on every observed non-tie. The threshold is 0 unless an intercept can absorb it,
   * as indicated by {@code givenTieCount}.
   */
  private boolean separatesTies(int column, int sign, boolean givenTieCount) {
    DoubleSummaryStatistics tieValues = new DoubleSummaryStatistics();
    for (ObservedNetwork network : networks) {
      TieCovariate covariate = (TieCovariate) network.getTerms().getStatistics().get(column);
      network
          .getTies()
          .forEachTie((from, to) -> tieValues.accept(sign * covariate.getValue(from, to)));
    }
    double threshold = givenTieCount ? tieValues.getMin() : 0;
    return tieValues.getMin() >= threshold
        && networks.stream()
            .allMatch(network -> areNonTiesAtMost(network, column, sign, threshold));
  }

  private static boolean areNonTiesAtMost(
      ObservedNetwork network, int column, int sign, double threshold) {
    TieCovariate covariate = (TieCovariate) network.getTerms().getStatistics().get(column);
    return ProbeDyads.allMatch(
        List.of(covariate),
        network.getTies().getNodeCount(),
        (from, to) ->
            sign * covariate.getValue(from, to) <= threshold
                || network.getTies().hasTie(from, to)
                || network.getMissingTies().hasTie(from, to));
  }
}
