package org.jhergm.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.jhergm.graph.SparseGraph;
import org.jhergm.model.ModelParameters;
import org.jhergm.numeric.Grouping;
import org.jhergm.numeric.RandomStream;
import org.junit.jupiter.api.Test;

class FormationProcessTest {
  private static final double SIGNIFICANCE_LEVEL = 0.001;

  @Test
  void stationaryDistributionMatchesEnumerationAtAnyMeetingRate() {
    ModelParameters parameters =
        new ModelParameters(
            new int[] {0, 0, 1, 0, 0},
            new double[][] {{-0.5, 0.6, 0.3}, {1, 1, 0.3}},
            new double[] {-0.4, 0, 0.3});
    double[] expectedWeights = new double[1024];
    Arrays.setAll(
        expectedWeights,
        bitmask ->
            Math.exp(
                GameFixtures.computeMelePotential(
                    GameFixtures.decodeGraph(5, bitmask), parameters)));
    List<int[]> dyads = GameFixtures.listDyads(5, false);
    for (double betweenWeight : new double[] {0.4, 2}) {
      Game game = new Game(GameFixtures.createMeleTerms(5), parameters, new SparseGraph(5, false));
      FormationProcess process =
          new FormationProcess(
              game,
              new MeetingSampler(parameters.groupNodesByBlock(), betweenWeight),
              new RandomStream(1, 0));
      // The least frequent pair meets 6 times per interval on average, so draws are nearly
      // independent.
      int thinningInterval = (int) (6 * (6 + 4 * betweenWeight) / Math.min(1, betweenWeight));
      long[] counts = new long[expectedWeights.length];
      for (int draw = 0; draw < 25_000; draw++) {
        for (int period = 0; period < thinningInterval; period++) {
          process.simulatePeriod();
        }
        int bitmask = 0;
        for (int bit = 0; bit < dyads.size(); bit++) {
          bitmask |= game.getNetwork().hasTie(dyads.get(bit)[0], dyads.get(bit)[1]) ? 1 << bit : 0;
        }
        counts[bitmask]++;
      }
      assertChiSquareFit(expectedWeights, counts);
    }
  }

  @Test
  void pairsMeetInProportionToTheirWeights() {
    int[] blockOf = {3, 0, 3, 2, 0, 3};
    MeetingSampler meetingSampler = new MeetingSampler(Grouping.groupIndices(blockOf, 4), 0.3);
    RandomStream random = new RandomStream(1, 0);
    long[][] meetingCounts = new long[6][6];
    for (int draw = 0; draw < 100_000; draw++) {
      MeetingSampler.Pair pair = meetingSampler.drawPair(random);
      meetingCounts[pair.from()][pair.to()]++;
    }
    List<int[]> dyads = GameFixtures.listDyads(6, true);
    long[] counts = dyads.stream().mapToLong(dyad -> meetingCounts[dyad[0]][dyad[1]]).toArray();
    assertEquals(100_000, Arrays.stream(counts).sum());
    assertChiSquareFit(
        dyads.stream()
            .mapToDouble(dyad -> blockOf[dyad[0]] == blockOf[dyad[1]] ? 1 : 0.3)
            .toArray(),
        counts);
  }

  private static void assertChiSquareFit(double[] expectedWeights, long[] observedCounts) {
    double pValue = new ChiSquareTest().chiSquareTest(expectedWeights, observedCounts);
    assertTrue(pValue > SIGNIFICANCE_LEVEL, "p = " + pValue);
  }
}
