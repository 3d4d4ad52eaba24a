package org.jhergm.term.diagnostic;

import static org.jhergm.model.ModelFixtures.createMatrix;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.term.CustomStatistics.SignedFourCycles;
import org.jhergm.term.DyadStatistic;
import org.jhergm.term.Statistic;
import org.jhergm.term.diagnostic.StatisticBounds.Position;
import org.jhergm.term.dyadic.Edges;
import org.junit.jupiter.api.Test;

class StatisticBoundsTest {
  /** {@code weight} times {@code mutual}, with the exact bounds for a network of two nodes. */
  private record WeightedMutual(double weight) implements DyadStatistic {
    @Override
    public double getValue(int from, int to) {
      return 0;
    }

    @Override
    public double getReciprocationValue(int from, int to) {
      return weight;
    }

    @Override
    public double getMinValue() {
      return Math.min(0, weight);
    }

    @Override
    public double getMaxValuePerTie() {
      return Math.max(0, weight / 2);
    }
  }

  private static final int[][] MUTUAL_DYAD = createMatrix(2, true, 0, 1, 1, 0);
  private static final int[][] ASYMMETRIC_DYAD = createMatrix(2, true, 0, 1);

  @Test
  void signedStatisticIsNotAtABoundAtZero() {
    Statistic statistic = new SignedFourCycles(new double[] {-1, 1, 1, 1, 1});
    assertEquals(
        Position.INTERIOR, findPosition(createNetwork(statistic, createMatrix(5, true, 0, 1))));
  }

  @Test
  void minimumIsTheSumOfTheNetworksMinima() {
    assertEquals(
        Position.MINIMUM,
        findPosition(
            createNetwork(new WeightedMutual(1), ASYMMETRIC_DYAD),
            createNetwork(new WeightedMutual(-1), MUTUAL_DYAD)));
    assertEquals(
        Position.INTERIOR,
        findPosition(
            createNetwork(new WeightedMutual(1), ASYMMETRIC_DYAD),
            createNetwork(new WeightedMutual(-1), ASYMMETRIC_DYAD)));
  }

  @Test
  void maximumPerTieIsTheLargestOfTheNetworks() {
    int[][] emptyDyad = new int[2][2];
    assertEquals(
        Position.MAXIMUM,
        findPosition(
            createNetwork(new WeightedMutual(1), emptyDyad),
            createNetwork(new WeightedMutual(2), MUTUAL_DYAD)));
    assertEquals(
        Position.INTERIOR,
        findPosition(
            createNetwork(new WeightedMutual(1), MUTUAL_DYAD),
            createNetwork(new WeightedMutual(2), emptyDyad)));
  }

  private static ObservedNetwork createNetwork(Statistic statistic, int[][] y) {
    return ModelFixtures.createNetwork(
        List.of(new Edges(), statistic), true, y, new int[y.length][y.length]);
  }

  private static Position findPosition(ObservedNetwork... networks) {
    return StatisticBounds.findPositions(List.of(networks)).get(1);
  }
}
