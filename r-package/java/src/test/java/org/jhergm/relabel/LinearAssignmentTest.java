package org.jhergm.relabel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LinearAssignmentTest {
  /** Few cost levels give many equal costs. The levels always span 0..MAX_COST. */
  @Property(tries = 2000, seed = "1")
  void totalCostMatchesBruteForce(
      @ForAll @IntRange(min = 1, max = 7) int columnCount,
      @ForAll @IntRange(max = 2) int extraColumnCount,
      @ForAll @IntRange(max = 10) int levelBits,
      @ForAll boolean hasSimilarRows,
      @ForAll long seed) {
    Random random = new Random(seed);
    int maxLevel = 1 << levelBits;
    int[][] cost = new int[Math.max(0, columnCount - extraColumnCount)][columnCount];
    for (int column = 0; column < columnCount; column++) {
      int baseLevel = random.nextInt(maxLevel + 1);
      for (int[] row : cost) {
        int level =
            hasSimilarRows
                ? Math.min(maxLevel, baseLevel + random.nextInt(5))
                : random.nextInt(maxLevel + 1);
        row[column] = level * (LinearAssignment.MAX_COST / maxLevel);
      }
    }
    LinearAssignment assignment = new LinearAssignment(columnCount);
    for (int row = 0; row < cost.length; row++) {
      if (columnCount > 1 && random.nextBoolean()) {
        int[] sortedCosts = Arrays.stream(cost[row]).sorted().toArray();
        int bestColumn = Arrays.stream(cost[row]).boxed().toList().indexOf(sortedCosts[0]);
        assignment.preassignColumn(
            row, bestColumn, (sortedCosts[1] - sortedCosts[0]) >> random.nextInt(2));
      }
    }
    assignment.solve(cost.length, row -> cost[row]);

    double[][] doubleCost = new double[cost.length][];
    Arrays.setAll(doubleCost, row -> Arrays.stream(cost[row]).asDoubleStream().toArray());
    IntStream assignedColumns = IntStream.range(0, cost.length).map(assignment::getAssignedColumn);
    assertEquals(cost.length, assignedColumns.distinct().count());
    assertEquals(
        BruteForceAssignment.computeMinCost(doubleCost),
        IntStream.range(0, cost.length)
            .mapToDouble(r -> doubleCost[r][assignment.getAssignedColumn(r)])
            .sum());
  }

  /**
   * The rearrangement inequality gives the optimum. Every row has its minimum cost in column 0, so
   * augmenting paths are long.
   */
  @Test
  void productCostsGiveReversedAssignment() {
    int rowCount = 100;
    for (int columnCount : new int[] {rowCount, 128}) {
      LinearAssignment assignment = new LinearAssignment(columnCount);
      int scale = LinearAssignment.MAX_COST / (rowCount * columnCount);
      assignment.solve(
          rowCount,
          row -> IntStream.range(0, columnCount).map(c -> scale * (row + 1) * (c + 1)).toArray());
      for (int row = 0; row < rowCount; row++) {
        assertEquals(rowCount - 1 - row, assignment.getAssignedColumn(row));
      }
    }
  }
}
