package org.jhergm.relabel;

import java.util.Arrays;

/**
 * Finds the minimum-cost permutation of one draw's labels. Each nonempty free label is a row of an
 * assignment problem, whose costs are the sums of its members' costs. Most rows are assigned from a
 * bound that takes O(1) time per member, so their sums are never computed.
 *
 * <p>An instance is a workspace for one thread.
 */
final class DrawMatcher implements LinearAssignment.CostMatrix {
  private static final int NONE = LinearAssignment.NONE;

  private final LabelCosts costs;
  private final int fixedLabelCount;
  private final int columnCount;
  private final LinearAssignment assignment;

  // Each label's members form a linked list.
  private final int[] firstMember;
  private final int[] nextMember;

  private final int[] labelOfRow;
  private final boolean[] isRowCached;
  private final int[][] rowCosts;

  DrawMatcher(LabelCosts costs, int nodeCount, int blockCount, int fixedLabelCount) {
    this.costs = costs;
    this.fixedLabelCount = fixedLabelCount;
    columnCount = blockCount - fixedLabelCount;
    assignment = new LinearAssignment(columnCount);
    firstMember = new int[blockCount];
    nextMember = new int[nodeCount];
    labelOfRow = new int[columnCount];
    isRowCached = new boolean[columnCount];
    rowCosts = new int[columnCount][];
  }

  /** Overwrites the entries of {@code permutation} for the free labels. */
  void findPermutation(short[] draw, int[] permutation) {
    buildMemberLists(draw);
    assignment.clear();
    Arrays.fill(isRowCached, false);
    int rowCount = 0;
    for (int label = fixedLabelCount; label < firstMember.length; label++) {
      if (firstMember[label] != NONE) {
        labelOfRow[rowCount] = label;
        preassignRow(rowCount++);
      }
    }
    assignment.solve(rowCount, this);
    writePermutation(permutation);
  }

  @Override
  public int[] getRowCosts(int row) {
    int firstNode = firstMember[labelOfRow[row]];
    if (nextMember[firstNode] == NONE) {
      return costs.getNodeCosts(firstNode);
    }
    if (!isRowCached[row]) {
      if (rowCosts[row] == null) {
        rowCosts[row] = new int[columnCount];
      }
      System.arraycopy(costs.getNodeCosts(firstNode), 0, rowCosts[row], 0, columnCount);
      for (int node = nextMember[firstNode]; node != NONE; node = nextMember[node]) {
        addCosts(costs.getNodeCosts(node), rowCosts[row]);
      }
      isRowCached[row] = true;
    }
    return rowCosts[row];
  }

  private void buildMemberLists(short[] draw) {
    Arrays.fill(firstMember, NONE);
    for (int node = 0; node < draw.length; node++) {
      nextMember[node] = firstMember[draw[node]];
      firstMember[draw[node]] = node;
    }
  }

  /**
   * Preassigns {@code row} to the best column of the member with the largest margin, if that column
   * is provably the row's best. A minimum of sums is at least the sum of minima, so the sum of the
   * members' margins is a lower bound on the row's margin.
   */
  private void preassignRow(int row) {
    int firstNode = firstMember[labelOfRow[row]];
    int column = NONE;
    int maxMargin = -1;
    for (int node = firstNode; node != NONE; node = nextMember[node]) {
      int nodeMargin = costs.getMargin(node, costs.getBestColumn(node));
      if (nodeMargin > maxMargin) {
        maxMargin = nodeMargin;
        column = costs.getBestColumn(node);
      }
    }
    int rowMargin = 0;
    for (int node = firstNode; node != NONE; node = nextMember[node]) {
      rowMargin += costs.getMargin(node, column);
    }
    if (rowMargin > 0) {
      assignment.preassignColumn(row, column, rowMargin);
    }
  }

  /** An empty label has cost 0 in every column, so it takes the next unassigned column. */
  private void writePermutation(int[] permutation) {
    int row = 0;
    int unassignedColumn = 0;
    for (int label = fixedLabelCount; label < permutation.length; label++) {
      if (firstMember[label] != NONE) {
        permutation[label] = fixedLabelCount + assignment.getAssignedColumn(row++);
      } else {
        while (!assignment.isUnassigned(unassignedColumn)) {
          unassignedColumn++;
        }
        permutation[label] = fixedLabelCount + unassignedColumn++;
      }
    }
  }

  private static void addCosts(int[] nodeCosts, int[] totalCosts) {
    for (int column = 0; column < totalCosts.length; column++) {
      totalCosts[column] += nodeCosts[column];
    }
  }
}
