package org.jhergm.relabel;

/** Solves assignment problems by enumerating every assignment. */
final class BruteForceAssignment {
  private BruteForceAssignment() {}

  /** Returns the minimum total cost of assigning a distinct column to each row. */
  static double computeMinCost(double[][] cost) {
    return computeMinCost(cost, 0, 0);
  }

  private static double computeMinCost(double[][] cost, int row, int assignedColumnMask) {
    if (row == cost.length) {
      return 0;
    }
    double minCost = Double.POSITIVE_INFINITY;
    for (int column = 0; column < cost[row].length; column++) {
      if ((assignedColumnMask & (1 << column)) == 0) {
        double remainingCost = computeMinCost(cost, row + 1, assignedColumnMask | (1 << column));
        minCost = Math.min(minCost, cost[row][column] + remainingCost);
      }
    }
    return minCost;
  }
}
