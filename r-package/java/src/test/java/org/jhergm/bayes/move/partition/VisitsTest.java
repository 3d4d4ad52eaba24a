package org.jhergm.bayes.move.partition;

import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.numeric.RandomStream;
import org.junit.jupiter.api.Test;

class VisitsTest {
  /**
   * No visit succeeds. Node 0 is in a small block; nodes 1 and 2 are in a deferred block, and leave
   * it with probabilities 0 and 0.002. The expected visit probabilities are the two minima, 0.15
   * and 0.03, and 0.03 + 300 · 0.002.
   */
  @Test
  void visitsNodesOfDeferredBlocksByTheirProbabilityOfLeaving() {
    Visits visits = new Visits(3, 0.15, 6);
    for (int visit = 0; visit < 1000; visit++) {
      IntStream.range(0, 3).forEach(node -> visits.recordVisit(node, false));
      visits.recordDeferredVisit(1, 0);
      visits.recordDeferredVisit(2, 0.002);
    }
    List<Feature<int[]>> features =
        IntStream.range(0, 3)
            .mapToObj(node ->
                new Feature<int[]>(
                    "node " + node,
                    visitedNodes -> IntStream.of(visitedNodes).filter(i -> i == node).count()))
            .toList();
    BatchMeans<int[]> batchMeans = new BatchMeans<>(features, 5000);
    RandomStream random = new RandomStream(1, 0);
    while (batchMeans.needsMoreDraws()) {
      batchMeans.add(visits.drawNodes(random));
    }
    batchMeans.assertMeans(0.15, 0.03, 0.63);
  }
}
