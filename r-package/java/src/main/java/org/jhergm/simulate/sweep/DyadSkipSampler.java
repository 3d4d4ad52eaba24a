package org.jhergm.simulate.sweep;

import java.util.Arrays;
import org.jhergm.graph.Graph;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadDistribution;
import org.jhergm.numeric.RandomStream;

/**
 * Selects each dyad among a block's members independently, with its probability p of having a tie
 * under a {@link DyadDistribution}, in time that scales with the number of selected dyads. Each
 * dyad is an interval of length −log(1 − p) on a line, ordered by cell, where a cell is a pair of
 * node types. Exponentially distributed skips along the line simulate a unit-rate Poisson process,
 * and a dyad is selected if its interval contains a point.
 */
public final class DyadSkipSampler {
  private final BlockMembers members;
  private final DyadDistribution distribution;
  private final double oddsFactor;
  private final int[][] groups;
  private final int[] firstCellOfGroup;
  private final double[] dyadLengths;
  private final double[] cellEnds;

  /**
   * Creates a sampler in which each tie's odds under {@code distribution} are multiplied by {@code
   * oddsFactor}.
   */
  public DyadSkipSampler(BlockMembers members, DyadDistribution distribution, double oddsFactor) {
    this.members = members;
    this.distribution = distribution;
    this.oddsFactor = oddsFactor;
    groups = members.getTypeGroups();
    firstCellOfGroup = new int[groups.length];
    dyadLengths = new double[groups.length * (groups.length + 1) / 2];
    cellEnds = new double[dyadLengths.length];
    double cumulativeLength = 0;
    int cell = 0;
    for (int a = 0; a < groups.length; a++) {
      firstCellOfGroup[a] = cell;
      for (int b = a; b < groups.length; b++) {
        if (members.countDyads(a, b) > 0) {
          dyadLengths[cell] =
              Math.log1p(
                  distribution.computeNonEmptyWeight(
                      members.getDyadClass(groups[a], groups[b]), oddsFactor));
          cumulativeLength += dyadLengths[cell] * groups[a].length * groups[b].length;
        }
        cellEnds[cell++] = cumulativeLength;
      }
    }
  }

  public BlockMembers getMembers() {
    return members;
  }

  public DyadDistribution getDistribution() {
    return distribution;
  }

  /** Returns the probability that the dyad of positions {@code i} and {@code j} is selected. */
  public double getProbability(int i, int j) {
    double nonEmptyWeight =
        distribution.computeNonEmptyWeight(members.getDyadClass(i, j), oddsFactor);
    return nonEmptyWeight / (1 + nonEmptyWeight);
  }

  /**
   * Returns the length of the line, which is an upper bound on the expected number of selected
   * dyads.
   */
  double getTotalLength() {
    return cellEnds[cellEnds.length - 1];
  }

  /** Passes each selected dyad to {@code consumer} once, as a pair of positions in either order. */
  public void drawDyads(RandomStream random, Graph.TieConsumer consumer) {
    int cell = 0;
    int a = 0;
    long indexInCell = 0;
    while (true) {
      double skip = random.nextExponential();
      double remainingCellLength = (getCellSize(a, cell) - indexInCell) * dyadLengths[cell];
      if (skip >= remainingCellLength) {
        double point = cellEnds[cell] + (skip - remainingCellLength);
        if (point >= getTotalLength()) {
          return;
        }
        cell = findCellContaining(point, cell);
        int searchResult = Arrays.binarySearch(firstCellOfGroup, cell);
        a = searchResult >= 0 ? searchResult : -searchResult - 2;
        skip = point - cellEnds[cell - 1];
        indexInCell = 0;
      }
      indexInCell =
          Math.min(indexInCell + (long) (skip / dyadLengths[cell]), getCellSize(a, cell) - 1);
      int b = a + cell - firstCellOfGroup[a];
      int i = groups[a][(int) (indexInCell / groups[b].length)];
      int j = groups[b][(int) (indexInCell % groups[b].length)];
      // A cell within one group is a square matrix, of which only the upper triangle holds dyads.
      if (a != b || i < j) {
        consumer.accept(i, j);
      }
      indexInCell++;
    }
  }

  private long getCellSize(int a, int cell) {
    return (long) groups[a].length * groups[a + cell - firstCellOfGroup[a]].length;
  }

  private int findCellContaining(double point, int previousCell) {
    int low = previousCell;
    int high = cellEnds.length - 1;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (cellEnds[middle] > point) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }
}
