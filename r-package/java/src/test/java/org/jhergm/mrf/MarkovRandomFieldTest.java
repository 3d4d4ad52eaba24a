package org.jhergm.mrf;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.run.Workers;

class MarkovRandomFieldTest {
  @Property(tries = 500, seed = "1")
  void conditionalLogOddsMatchJointDistribution(
      @ForAll @IntRange(min = 1, max = 20) int nodeCount, @ForAll long seed) {
    Random random = new Random(seed);
    EnumeratedField exactField =
        EnumeratedField.createRandom(
            nodeCount, random.nextDouble(), random.doubles(3, -2, 2).toArray(), 2, seed);
    Arrays.setAll(exactField.weights(), node -> random.nextDouble(3));
    MarkovRandomField field = exactField.createField();
    int state = random.nextInt(1 << nodeCount);
    Labels labels = exactField.decodeState(state);
    for (int node = 0; node < nodeCount; node++) {
      int bit = 1 << node;
      double expectedLogOdds =
          exactField.computeLogDensity(state | bit) - exactField.computeLogDensity(state & ~bit);
      assertEquals(expectedLogOdds, field.computeLogOdds(labels, node), 1e-9);
      double previousLogDensity = field.computeLogDensity(labels);
      labels.flip(node);
      state ^= bit;
      assertEquals(
          (state & bit) != 0 ? expectedLogOdds : -expectedLogOdds,
          field.computeLogDensity(labels) - previousLogDensity,
          1e-9);
    }
  }

  /** The bias is small relative to the coupling; otherwise the mode would have only one label. */
  @Property(tries = 600, seed = "1")
  void modeMaximisesDensityOverAllStates(
      @ForAll @IntRange(min = 1, max = 12) int nodeCount,
      @ForAll boolean isAttractive,
      @ForAll @IntRange(min = -6, max = 1) int couplingExponent,
      @ForAll long seed) {
    Random random = new Random(seed);
    double tau = Math.scalb(isAttractive ? 1.0 : -1.0, couplingExponent);
    double[] coefficients = {random.nextGaussian(), tau, tau * random.nextDouble(0.8, 1.2)};
    double evidenceSd = 1 + Math.abs(tau) * random.nextDouble(20);
    EnumeratedField exactField =
        EnumeratedField.createRandom(
            nodeCount, random.nextDouble(), coefficients, evidenceSd, seed);
    int mode =
        EnumeratedField.encodeState(
            ModeFinder.findMode(exactField.createField(), 1, new Workers(1)));
    assertEquals(
        Arrays.stream(exactField.computeLogDensities()).max().orElseThrow(),
        exactField.computeLogDensity(mode),
        1e-8);
  }
}
