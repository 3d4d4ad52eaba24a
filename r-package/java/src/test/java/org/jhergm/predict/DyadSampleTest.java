package org.jhergm.predict;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.jhergm.graph.SparseGraph;
import org.jhergm.numeric.RandomStream;
import org.junit.jupiter.api.Test;

class DyadSampleTest {
  @Test
  void weightsSumToObservedDyadAndTieCounts() {
    for (int nodeCount : new int[] {30, 1000}) {
      SparseGraph ties = new SparseGraph(nodeCount, false);
      SparseGraph missingDyads = new SparseGraph(nodeCount, false);
      for (int node = 2; node < nodeCount; node++) {
        ties.addTie(node - 1, node);
        missingDyads.addTie(0, node);
      }
      DyadSample sample = DyadSample.draw(ties, missingDyads, new RandomStream(1, 0));
      double totalWeight = 0;
      double tieWeight = 0;
      for (int d = 0; d < sample.dyads().getDyadCount(); d++) {
        int from = sample.dyads().from()[d];
        int to = sample.dyads().to()[d];
        assertFalse(missingDyads.hasTie(from, to));
        totalWeight += sample.weights()[d];
        tieWeight += ties.hasTie(from, to) ? sample.weights()[d] : 0;
      }
      assertEquals(nodeCount - 2, tieWeight);
      assertEquals(nodeCount * (nodeCount - 1) / 2.0 - (nodeCount - 2), totalWeight, 1e-3);
      assertEquals(nodeCount == 30 ? 407 : 20_998, sample.dyads().getDyadCount());
    }
  }
}
