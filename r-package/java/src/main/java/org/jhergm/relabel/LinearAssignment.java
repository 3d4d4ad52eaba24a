package org.jhergm.relabel;

import java.util.Arrays;

/**
 * Solves the rectangular linear assignment problem: assigns a distinct column to each row at
 * minimum total cost. There may be more columns than rows. As in Jonker and Volgenant (1987),
 * auction bids assign most rows cheaply, and shortest augmenting paths assign the others.
 *
 * <p>Each column has a price, its dual variable, and every step maintains two invariants: an
 * assigned row has a column that minimises its cost + price, and prices are nonnegative and zero on
 * unassigned columns. These are dual feasibility and complementary slackness, so the assignment is
 * optimal once all rows are assigned.
 *
 * <p>An instance is a workspace for one thread. A solution does not depend on earlier ones.
 */
final class LinearAssignment {
  /** Costs lie in 0..MAX_COST. Prices and path lengths then stay within four times that. */
  static final int MAX_COST = 1 << 28;

  static final int NONE = -1;

  /** Limits a sequence of displacements, as rows with similar costs bid in tiny increments. */
  private static final int MAX_BIDS = 8;

  /** A cost matrix whose rows may be computed on demand. */
  interface CostMatrix {
    /** Returns the row's cost in each column. The solver neither modifies nor retains the array. */
    int[] getRowCosts(int row);
  }

  private final int columnCount;
  private final int[] columnOf;
  private final int[] rowOf;
  private final int[] price;
  private final int[] distance;
  private final int[] predecessorRow;
  private final int[] searchOrder;

  LinearAssignment(int columnCount) {
    this.columnCount = columnCount;
    columnOf = new int[columnCount];
    rowOf = new int[columnCount];
    price = new int[columnCount];
    distance = new int[columnCount];
    predecessorRow = new int[columnCount];
    searchOrder = new int[columnCount];
    clear();
  }

  /** Starts a new problem. */
  void clear() {
    Arrays.fill(columnOf, NONE);
    Arrays.fill(rowOf, NONE);
    Arrays.fill(price, 0);
  }

  /**
   * Declares that the cost of {@code row} in every other column exceeds its cost in {@code column}
   * by at least {@code margin >= 0}. The row with the largest margin is assigned the column, and
   * its costs may never be read. Call this at most once per row, before {@link #solve}.
   */
  void preassignColumn(int row, int column, int margin) {
    if (rowOf[column] == NONE || margin > price[column]) {
      assignColumn(row, column);
      price[column] = margin;
    }
  }

  /** Assigns the rows 0..rowCount-1. {@code rowCount} must not exceed the number of columns. */
  void solve(int rowCount, CostMatrix costs) {
    for (int row = 0; row < rowCount; row++) {
      int bidder = columnOf[row] == NONE ? row : NONE;
      for (int bidCount = 0; bidCount < MAX_BIDS && bidder != NONE; bidCount++) {
        bidder = submitBid(bidder, costs.getRowCosts(bidder));
      }
    }
    for (int row = 0; row < rowCount; row++) {
      if (columnOf[row] == NONE) {
        augmentAssignment(row, costs);
      }
    }
  }

  int getAssignedColumn(int row) {
    return columnOf[row];
  }

  boolean isUnassigned(int column) {
    return rowOf[column] == NONE;
  }

  /**
   * Assigns {@code row} its best column, and raises that column's price until the second best is
   * equally good, which deters later bids. Returns the displaced row, or NONE.
   */
  private int submitBid(int row, int[] cost) {
    int minReducedCost = Integer.MAX_VALUE;
    int secondMinReducedCost = Integer.MAX_VALUE;
    int bestColumn = NONE;
    for (int column = 0; column < columnCount; column++) {
      int reducedCost = cost[column] + price[column];
      if (reducedCost <= secondMinReducedCost) {
        if (reducedCost < minReducedCost
            || (reducedCost == minReducedCost && isUnassigned(column))) {
          secondMinReducedCost = minReducedCost;
          minReducedCost = reducedCost;
          bestColumn = column;
        } else {
          secondMinReducedCost = reducedCost;
        }
      }
    }
    if (columnCount > 1) {
      price[bestColumn] += secondMinReducedCost - minReducedCost;
    }
    return assignColumn(row, bestColumn);
  }

  private int assignColumn(int row, int column) {
    int displacedRow = rowOf[column];
    if (displacedRow != NONE) {
      columnOf[displacedRow] = NONE;
    }
    rowOf[column] = row;
    columnOf[row] = column;
    return displacedRow;
  }

  /** Dijkstra's search on reduced costs, from {@code startRow} to the nearest unassigned column. */
  private void augmentAssignment(int startRow, CostMatrix costs) {
    for (int column = 0; column < columnCount; column++) {
      searchOrder[column] = column;
      distance[column] = Integer.MAX_VALUE;
    }
    // The first openCount columns of searchOrder do not have their final distance yet.
    int openCount = columnCount;
    int endColumn = NONE;
    for (int row = startRow; row != NONE; row = rowOf[endColumn]) {
      int[] cost = costs.getRowCosts(row);
      int offset = endColumn == NONE ? 0 : distance[endColumn] - cost[endColumn] - price[endColumn];
      int nearestIndex = relaxRow(row, cost, offset, openCount);
      endColumn = searchOrder[nearestIndex];
      openCount--;
      searchOrder[nearestIndex] = searchOrder[openCount];
      searchOrder[openCount] = endColumn;
    }
    for (int index = openCount; index < columnCount; index++) {
      int column = searchOrder[index];
      price[column] += distance[endColumn] - distance[column];
    }
    while (endColumn != NONE) {
      int row = predecessorRow[endColumn];
      int previousColumn = columnOf[row];
      rowOf[endColumn] = row;
      columnOf[row] = endColumn;
      endColumn = previousColumn;
    }
  }

  /** Relaxes the paths through a row. Returns the nearest open column's index in searchOrder. */
  private int relaxRow(int row, int[] cost, int offset, int openCount) {
    int minDistance = Integer.MAX_VALUE;
    int nearestIndex = NONE;
    for (int index = 0; index < openCount; index++) {
      int column = searchOrder[index];
      int pathLength = offset + cost[column] + price[column];
      if (pathLength < distance[column]) {
        distance[column] = pathLength;
        predecessorRow[column] = row;
      } else {
        pathLength = distance[column];
      }
      // At equal distance, prefer an unassigned column, because it ends the search.
      if (pathLength <= minDistance && (pathLength < minDistance || isUnassigned(column))) {
        minDistance = pathLength;
        nearestIndex = index;
      }
    }
    return nearestIndex;
  }
}
