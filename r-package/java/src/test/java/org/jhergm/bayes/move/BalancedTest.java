package org.jhergm.bayes.move;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.SamplingContext;
import org.junit.jupiter.api.Test;

class BalancedTest {
  @Test
  void repeatsCheaperGroupAndFreezesRepeatCountsAfterWarmup() {
    SamplingContext context = new SamplingContext(new RandomStream(1, 0), true, () -> {});
    double[] workPerCall = {3500, 1000};
    int[] callCounts = new int[2];
    Move[] moves = new Move[2];
    for (int group : new int[] {0, 1}) {
      moves[group] =
          tuning -> {
            callCounts[group]++;
            context.addWork(workPerCall[group]);
          };
    }
    Balanced balanced = new Balanced(moves[0], moves[1], context);
    for (int iteration = 0; iteration < 100; iteration++) {
      balanced.apply(true);
    }
    callCounts[0] = 0;
    callCounts[1] = 0;
    workPerCall[1] = 1e6;
    for (int iteration = 0; iteration < 100; iteration++) {
      balanced.apply(false);
    }
    assertArrayEquals(new int[] {100, 300}, callCounts);
  }
}
