package org.jhergm.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FixedDensityMeanFieldTest {
  private static final int NODE_COUNT = 90;

  /** {@link MeanField} finds its modes by a different iteration, with a field tolerance of 0.03. */
  @Property(tries = 40, seed = "1")
  void logMassIsMaximalAtMeanFieldMode(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    List<NaiveTerm> terms =
        List.of(
            NaiveTerm.createEdges(directed),
            NaiveTerm.createNodeMatch(directed, random.ints(NODE_COUNT, 0, 3).toArray()),
            NaiveTerm.createGwesp(directed, 0.25));
    double homophily = random.nextBoolean() ? 0 : random.nextDouble(1, 1.5);
    Ergm model =
        ModelFixtures.createErgm(
            terms, directed, NODE_COUNT, -4.5, homophily, random.nextDouble(0.2, 0.5));
    MeanField.Mode mode = model.getMeanField().findDominantMode();
    DyadStrata strata = DyadStrata.of(model.getDyadDistribution());
    FixedDensityMeanField atMode = FixedDensityMeanField.of(model, strata, mode.density());
    assertEquals(0, atMode.logMassSlope(), 0.03);
    for (double densityFactor : new double[] {0.7, 1.4}) {
      FixedDensityMeanField offMode =
          FixedDensityMeanField.of(model, strata, densityFactor * mode.density());
      assertTrue(offMode.logMassRatio() < atMode.logMassRatio());
      assertEquals(Math.signum(1 - densityFactor), Math.signum(offMode.logMassSlope()));
    }
  }

  /** Groups of 2, 3 and 5 nodes contain 14 of the 45 dyads, and 11 triangles. */
  @Test
  void stratumAndTriadFractionsMatchGroupSizes() {
    NaiveTerm nodeMatch = NaiveTerm.createNodeMatch(false, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2);
    List<NaiveTerm> terms =
        List.of(NaiveTerm.createEdges(false), nodeMatch, NaiveTerm.createGwesp(false, 0.25));
    Ergm model = ModelFixtures.createErgm(terms, false, 10, -3, 1, 0.5);
    FixedDensityMeanField field =
        FixedDensityMeanField.of(model, DyadStrata.of(model.getDyadDistribution()), 0.1);
    assertEquals(14 / 45.0, field.highStratumFraction(), 1e-12);
    assertEquals(3 * 11 / (14 * 8.0), field.closedTriadFraction(), 1e-12);
  }
}
