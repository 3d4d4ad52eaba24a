package org.jhergm.term.diagnostic;

import static org.jhergm.model.ModelFixtures.createMatrix;
import static org.jhergm.model.ModelFixtures.createNetwork;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.List;
import org.jhergm.term.CustomStatistics.Asymmetric;
import org.jhergm.term.CustomStatistics.LevelMutual;
import org.jhergm.term.CustomStatistics.LevelTriangles;
import org.jhergm.term.Statistic;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.dyadic.Mutual;
import org.jhergm.term.structural.Triangle;
import org.junit.jupiter.api.Test;

class CollinearityTest {
  /** Large enough that the random graphs omit most nodes. */
  private static final int NODE_COUNT = 1200;

  @Test
  void asymmetricEqualsEdgesMinusTwiceMutual() {
    assertArrayEquals(
        new int[] {0, 1, 2}, findColumns(true, new Edges(), new Mutual(), new Asymmetric()));
  }

  @Test
  void statisticWithinTheOnlyLevelIsCollinearWithItsUnrestrictedForm() {
    int[] levels = new int[NODE_COUNT];
    assertArrayEquals(new int[] {0, 1}, findColumns(true, new Mutual(), new LevelMutual(levels)));
    assertArrayEquals(
        new int[] {0, 1}, findColumns(false, new Triangle(), new LevelTriangles(levels)));
  }

  @Test
  void oneNodeOfAnotherLevelRemovesCollinearity() {
    for (int rareNode = 0; rareNode < 3; rareNode++) {
      int[] levels = new int[NODE_COUNT];
      levels[rareNode] = 1;
      assertArrayEquals(new int[0], findColumns(true, new Mutual(), new LevelMutual(levels)));
      assertArrayEquals(new int[0], findColumns(false, new Triangle(), new LevelTriangles(levels)));
    }
  }

  /** The observed network has one triangle, on the nodes 0 to 2. */
  private static int[] findColumns(boolean directed, Statistic... statistics) {
    int[][] y = createMatrix(NODE_COUNT, directed, 0, 1, 1, 2, 2, 0);
    return Collinearity.findCollinearColumns(
        List.of(
            createNetwork(
                Arrays.asList(statistics), directed, y, new int[NODE_COUNT][NODE_COUNT])));
  }
}
