package org.jhergm.model;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StratifiedTriadCensusTest {
  @Property(seed = "1", tries = 200)
  void effectiveDensitiesEqualSumsOverTriads(
      @ForAll @IntRange(min = 5, max = 12) int nodeCount, @ForAll long seed) {
    double[] attribute = new Random(seed).ints(nodeCount, 0, 4).asDoubleStream().toArray();
    List<NaiveTerm> terms =
        List.of(
            NaiveTerm.createEdges(false),
            NaiveTerm.createAbsDiff(false, attribute),
            NaiveTerm.createTriangle());
    Ergm model =
        ModelFixtures.createErgm(terms, false, nodeCount, -1, seed % 2 == 0 ? -1.5 : 1.5, 0);
    double[] densities = {0.2, 0.7};
    double[] dyadCounts = new double[2];
    double[] expectedTwoPaths = new double[2];
    for (int i = 0; i < nodeCount; i++) {
      for (int j = 0; j < i; j++) {
        dyadCounts[getStratum(model, i, j)]++;
        for (int k = 0; k < nodeCount; k++) {
          if (k != i && k != j) {
            expectedTwoPaths[getStratum(model, i, j)] +=
                densities[getStratum(model, i, k)] * densities[getStratum(model, j, k)];
          }
        }
      }
    }
    Assume.that(dyadCounts[0] > 0 && dyadCounts[1] > 0);
    StratifiedTriadCensus triadCensus =
        new StratifiedTriadCensus(model.getMembers(), model.getDyadDistribution().getStrata());
    assertEquals(
        dyadCounts[1] / (dyadCounts[0] + dyadCounts[1]),
        triadCensus.getHighStratumFraction(),
        1e-12);
    for (int stratum = 0; stratum < 2; stratum++) {
      double expected =
          Math.sqrt(expectedTwoPaths[stratum] / dyadCounts[stratum] / (nodeCount - 2));
      assertEquals(
          expected,
          triadCensus.computeEffectiveDensity(stratum, densities[0], densities[1]),
          1e-12);
    }
  }

  /**
   * The second covariate splits the groups into node types whose triangle counts are fractional,
   * which exposes rounding errors.
   */
  @Property(seed = "1", tries = 100)
  void effectiveDensityBetweenGroupsIsZeroWithOnlyWithinGroupTies(@ForAll long seed) {
    Random random = new Random(seed);
    List<NaiveTerm> terms =
        List.of(
            NaiveTerm.createNodeMatch(false, random.ints(40, 0, 4).toArray()),
            NaiveTerm.createNodeMatch(false, random.ints(40, 0, 4).toArray()));
    Ergm model = ModelFixtures.createErgm(terms, false, 40, 2, 0.01);
    assertEquals(
        0,
        new StratifiedTriadCensus(model.getMembers(), model.getDyadDistribution().getStrata())
            .computeEffectiveDensity(0, 0, 1));
  }

  private static int getStratum(Ergm model, int i, int j) {
    return model.getDyadDistribution().isInHighStratum(model.getMembers().getDyadClass(i, j))
        ? 1
        : 0;
  }
}
