package org.jhergm.bayes.schedule;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.Supplier;
import org.jhergm.bayes.JointDraw;
import org.jhergm.bayes.Problems;
import org.jhergm.bayes.SamplerFixture;
import org.junit.jupiter.api.Test;

class DeferredMoveTest {
  @Test
  void updatesHyperparametersEvenWhenDeferredMovesAreRejected() {
    Supplier<JointDraw> chain =
        new SamplerFixture(Problems.createWithGwesp(), 1)
            .createChain(SamplerFixture.WITH_BIASED_SURROGATE);
    JointDraw previous = chain.get();
    int rejectionCount = 0;
    for (int iteration = 0; iteration < 500; iteration++) {
      JointDraw current = chain.get();
      rejectionCount += current.within()[2] == previous.within()[2] ? 1 : 0;
      assertNotEquals(previous.standardDeviation()[0], current.standardDeviation()[0]);
      previous = current;
    }
    assertTrue(rejectionCount > 0);
  }
}
