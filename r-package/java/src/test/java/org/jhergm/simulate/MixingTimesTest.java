package org.jhergm.simulate;

import static org.jhergm.model.NaiveTerm.createEdges;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.jhergm.model.Ergm;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.junit.jupiter.api.Test;

class MixingTimesTest {
  /**
   * A graph and its complement are equally probable, and at strength 2.6 the barrier between the
   * two modes is high.
   */
  @Test
  void reportsTooShortPilotWhenChainsDoNotMixWithinWorkLimit() {
    assertTrue(runShortPilots(2.6).isPilotTooShort());
    assertFalse(runShortPilots(0.5).isPilotTooShort());
  }

  private static MixingTimes runShortPilots(double strength) {
    Ergm model =
        ModelFixtures.createErgm(
            List.of(createEdges(false), NaiveTerm.createTwoStar()),
            false,
            102,
            -strength,
            strength / 100);
    MixingTimes mixingTimes = new MixingTimes(2);
    for (double density : new double[] {0, 1}) {
      int[][] initialMatrix = ModelFixtures.drawMatrix(102, false, density, new Random(1));
      BlockSampler chain = Samplers.createChain(model, initialMatrix, true);
      chain.runSteps(1);
      mixingTimes.runPilot(chain, 60, 1);
    }
    return mixingTimes;
  }
}
