package org.jhergm.display;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jhergm.run.Workers;

/**
 * A deterministic force-directed layout in the plane, after Fruchterman and Reingold (1991). Nodes
 * repel with force 1 / distance. Springs attract each node to its neighbours, its block's centroid
 * and the origin.
 */
public final class ForceDirectedLayout {
  private static final int STEP_COUNT = 300;
  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

  /**
   * Spring constants. Ties between blocks have a low stiffness, so that blocks stay separate. The
   * stiffness of a tie within a block is divided by the mean degree of its nodes, so that a dense
   * block does not collapse.
   */
  private static final double WITHIN_BLOCK_STIFFNESS = 1.2;

  private static final double BETWEEN_BLOCK_STIFFNESS = 0.15;
  private static final double CENTROID_STIFFNESS = 0.7;
  private static final double ORIGIN_STIFFNESS = 0.5;

  private final int[] from;
  private final int[] to;
  private final double[] tieStiffness;
  private final int[] blockOf;
  private final int blockCount;
  private final double[] x;
  private final double[] y;

  private ForceDirectedLayout(int[] from, int[] to, int[] blockOf) {
    this.from = from;
    this.to = to;
    this.blockOf = blockOf;
    blockCount = Arrays.stream(blockOf).max().orElseThrow() + 1;
    x = new double[blockOf.length];
    y = new double[blockOf.length];
    int[] degrees = new int[blockOf.length];
    IntStream.concat(IntStream.of(from), IntStream.of(to)).forEach(node -> degrees[node]++);
    tieStiffness = new double[from.length];
    Arrays.setAll(
        tieStiffness,
        tie ->
            blockOf[from[tie]] == blockOf[to[tie]]
                ? WITHIN_BLOCK_STIFFNESS * 2 / (degrees[from[tie]] + degrees[to[tie]])
                : BETWEEN_BLOCK_STIFFNESS);
  }

  /**
   * Returns the arrays {x, y} of node coordinates, for the ties {@code from[t]} → {@code to[t]} and
   * the zero-based blocks {@code blockOf}.
   */
  public static double[][] computeCoordinates(
      int[] from, int[] to, int[] blockOf, Workers workers) {
    ForceDirectedLayout layout = new ForceDirectedLayout(from, to, blockOf);
    layout.initialiseCoordinates();
    workers.addExpectedSteps(STEP_COUNT);
    for (int step = 0; step < STEP_COUNT; step++) {
      workers.checkCancelled();
      layout.moveNodes(step);
      workers.addCompletedSteps(1);
    }
    return new double[][] {layout.x, layout.y};
  }

  /** Arranges the blocks on a Fermat spiral, and each block's members on a spiral around it. */
  private void initialiseCoordinates() {
    int[] memberCounts = new int[blockCount];
    for (int node = 0; node < x.length; node++) {
      int block = blockOf[node];
      int rank = ++memberCounts[block];
      double blockRadius = 2 * Math.sqrt(block * (double) x.length / blockCount);
      x[node] = blockRadius * Math.cos(block * GOLDEN_ANGLE);
      y[node] = blockRadius * Math.sin(block * GOLDEN_ANGLE);
      x[node] += Math.sqrt(rank) * Math.cos(rank * GOLDEN_ANGLE);
      y[node] += Math.sqrt(rank) * Math.sin(rank * GOLDEN_ANGLE);
    }
  }

  private void moveNodes(int step) {
    double[] forceX = computeAttraction(x);
    double[] forceY = computeAttraction(y);
    BarnesHutTree.addRepulsion(x, y, forceX, forceY);
    // Cooling schedule: the maximum displacement decreases to 0, so the layout converges.
    double maxDisplacement =
        0.2 * Math.sqrt(x.length) * Math.pow(1 - step / (double) STEP_COUNT, 3);
    for (int node = 0; node < x.length; node++) {
      double force = Math.sqrt(forceX[node] * forceX[node] + forceY[node] * forceY[node]);
      double scale = maxDisplacement / Math.max(maxDisplacement, force);
      x[node] += scale * forceX[node];
      y[node] += scale * forceY[node];
    }
  }

  /** Returns the total spring force on each node along the axis of {@code coordinates}. */
  private double[] computeAttraction(double[] coordinates) {
    double[] coordinateSums = new double[blockCount];
    int[] blockSizes = new int[blockCount];
    for (int node = 0; node < coordinates.length; node++) {
      coordinateSums[blockOf[node]] += coordinates[node];
      blockSizes[blockOf[node]]++;
    }
    double[] force = new double[coordinates.length];
    for (int node = 0; node < coordinates.length; node++) {
      double centroid = coordinateSums[blockOf[node]] / blockSizes[blockOf[node]];
      force[node] =
          (blockCount > 1 ? CENTROID_STIFFNESS * (centroid - coordinates[node]) : 0)
              - ORIGIN_STIFFNESS * coordinates[node];
    }
    for (int tie = 0; tie < tieStiffness.length; tie++) {
      double springForce = tieStiffness[tie] * (coordinates[to[tie]] - coordinates[from[tie]]);
      force[from[tie]] += springForce;
      force[to[tie]] -= springForce;
    }
    return force;
  }
}
