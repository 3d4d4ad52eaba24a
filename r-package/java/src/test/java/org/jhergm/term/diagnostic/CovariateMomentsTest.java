package org.jhergm.term.diagnostic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jhergm.term.TieCovariate;
import org.jhergm.term.dyadic.NodeSum;

class CovariateMomentsTest {
  @Property(tries = 50, seed = "1")
  void momentsEqualDirectSumsOverPossibleTies(@ForAll long seed, @ForAll boolean directed) {
    Random random = new Random(seed);
    CovariateMoments moments = new CovariateMoments();
    SummaryStatistics expected = new SummaryStatistics();
    for (int nodeCount : new int[] {2, 17}) {
      double[] values = random.ints(nodeCount, 0, 9).mapToDouble(value -> 1e6 + value).toArray();
      TieCovariate covariate = new NodeSum(values, true, !directed);
      moments.addNetwork(covariate, nodeCount, directed, () -> {});
      for (int from = 0; from < nodeCount; from++) {
        for (int to = 0; to < nodeCount; to++) {
          if (directed ? from != to : from < to) {
            expected.addValue(covariate.getValue(from, to));
          }
        }
      }
    }
    assertEquals(expected.getMean(), moments.getMean(), 1e-7);
    assertEquals(Math.sqrt(expected.getPopulationVariance()), moments.getStandardDeviation(), 1e-7);
  }
}
