package org.jhergm.term.structural;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.junit.jupiter.api.Test;

/** Tests the Bethe approximations through the log normalisers that they imply. */
class FieldCurveTest {
  /**
   * In a sparse mode, closed triads rarely overlap, so each triad contributes as it would in
   * isolation.
   */
  @Property(tries = 40, seed = "1")
  void sparseModeLogMassRatioEqualsSumOverIsolatedTriads(
      @ForAll boolean directed, @ForAll boolean geometric, @ForAll long seed) {
    Random random = new Random(seed);
    NaiveTerm linearTerm =
        directed ? NaiveTerm.createTransitiveTriple() : NaiveTerm.createTriangle();
    List<NaiveTerm> terms = new ArrayList<>();
    terms.add(NaiveTerm.createEdges(directed));
    terms.add(geometric ? NaiveTerm.createGwesp(directed, 0.5) : linearTerm);
    double[] coefficients = {-8, random.nextDouble(-0.6, 0.6)};
    if (directed) {
      terms.add(NaiveTerm.createMutual());
      // Reciprocity ranges from about 0 to about 1/2.
      coefficients = DoubleStream.of(-8, coefficients[1], random.nextDouble(4, 8)).toArray();
    }
    GraphSpace triadSpace = new GraphSpace(terms, directed, ModelFixtures.createRange(3));
    double[] independentCoefficients = coefficients.clone();
    independentCoefficients[1] = 0;
    double incrementPerTriad =
        triadSpace.computeNormaliser(coefficients)
                / triadSpace.computeNormaliser(independentCoefficients)
            - 1;
    double expected = 40 * 39 * 38 / 6 * incrementPerTriad;
    double actual =
        ModelFixtures.createErgm(terms, directed, 40, coefficients)
            .getMeanField()
            .getModes()
            .get(0)
            .logMassRatio();
    assertEquals(expected, actual, 0.02 * Math.abs(expected));
  }

  @Test
  void gwespIsCloseToEnumerationWhereTriadsOverlap() {
    List<NaiveTerm> terms =
        List.of(NaiveTerm.createEdges(false), NaiveTerm.createGwesp(false, 0.5));
    GraphSpace space = new GraphSpace(terms, false, ModelFixtures.createRange(6));
    double expected =
        Math.log(
            space.computeNormaliser(new double[] {-2, 1.2})
                / space.computeNormaliser(new double[] {-2, 0}));
    assertEquals(
        expected,
        ModelFixtures.createErgm(terms, false, 6, -2, 1.2).approximateLogNormaliserRatio(),
        0.3);
  }
}
