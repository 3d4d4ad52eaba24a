package org.jhergm.display;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Approximates the force on each point when every pair repels with force 1 / distance, in O(n log
 * n) time (Barnes and Hut 1986). Cells of points are bisected recursively, and a distant cell acts
 * as a point mass at its centre of mass.
 */
final class BarnesHutTree {
  /** Keeps the force between coincident points finite. */
  static final double SOFTENING = 1e-4;

  /**
   * A cell is distant from a point beyond this multiple of its diagonal. The ratio exceeds 1, so a
   * cell is never distant from its own points.
   */
  private static final double OPENING_RATIO = 1.05;

  private final double[] x;
  private final double[] y;
  private final int[] points;

  // Cells are stored in preorder, and subtreeEnds[cell] is the first index after a cell's subtree.
  private final int[] subtreeEnds;
  private final double[] centreX;
  private final double[] centreY;
  private final double[] masses;
  private final double[] squaredOpeningRadii;
  private int cellCount;

  private BarnesHutTree(double[] x, double[] y) {
    this.x = x;
    this.y = y;
    points = IntStream.range(0, x.length).toArray();
    subtreeEnds = new int[2 * x.length];
    centreX = new double[subtreeEnds.length];
    centreY = new double[subtreeEnds.length];
    masses = new double[subtreeEnds.length];
    squaredOpeningRadii = new double[subtreeEnds.length];
    buildSubtree(0, points.length);
  }

  /** Adds the repulsion among the points (x, y) to {@code forceX} and {@code forceY}. */
  static void addRepulsion(double[] x, double[] y, double[] forceX, double[] forceY) {
    BarnesHutTree tree = new BarnesHutTree(x, y);
    Arrays.stream(tree.points).forEach(point -> tree.addForceOnPoint(point, forceX, forceY));
  }

  private void addForceOnPoint(int point, double[] forceX, double[] forceY) {
    double sumX = 0;
    double sumY = 0;
    for (int cell = 0; cell < cellCount; ) {
      double dx = x[point] - centreX[cell];
      double dy = y[point] - centreY[cell];
      double squaredDistance = dx * dx + dy * dy;
      if (squaredDistance >= squaredOpeningRadii[cell]) {
        double forceScale = masses[cell] / (squaredDistance + SOFTENING);
        sumX += forceScale * dx;
        sumY += forceScale * dy;
        cell = subtreeEnds[cell];
      } else {
        cell++;
      }
    }
    forceX[point] += sumX;
    forceY[point] += sumY;
  }

  private void buildSubtree(int start, int end) {
    int cell = cellCount++;
    masses[cell] = end - start;
    double width = computeCentreAndExtent(x, start, end, centreX, cell);
    double height = computeCentreAndExtent(y, start, end, centreY, cell);
    int middle =
        width > height
            ? partitionPoints(x, start, end, centreX[cell])
            : partitionPoints(y, start, end, centreY[cell]);
    if (middle > start && middle < end) {
      squaredOpeningRadii[cell] = OPENING_RATIO * OPENING_RATIO * (width * width + height * height);
      buildSubtree(start, middle);
      buildSubtree(middle, end);
    }
    subtreeEnds[cell] = cellCount;
  }

  /** Stores the centre of {@code cell} on one axis in {@code centres}, and returns its extent. */
  private double computeCentreAndExtent(
      double[] coordinates, int start, int end, double[] centres, int cell) {
    double min = coordinates[points[start]];
    double max = min;
    double sum = 0;
    for (int p = start; p < end; p++) {
      double value = coordinates[points[p]];
      min = value < min ? value : min;
      max = value > max ? value : max;
      sum += value;
    }
    centres[cell] = sum / (end - start);
    return max - min;
  }

  /** Moves the points below {@code pivot} to the front, and returns the index that follows them. */
  private int partitionPoints(double[] coordinates, int start, int end, double pivot) {
    int middle = start;
    for (int p = start; p < end; p++) {
      int point = points[p];
      if (coordinates[point] < pivot) {
        points[p] = points[middle];
        points[middle++] = point;
      }
    }
    return middle;
  }
}
