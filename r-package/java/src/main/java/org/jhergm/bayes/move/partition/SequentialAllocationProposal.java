package org.jhergm.bayes.move.partition;

import org.jhergm.bayes.state.NodeSet;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.DyadDistribution;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.LogProduct;
import org.jhergm.numeric.RandomStream;

/**
 * A proposal that allocates nodes to two sides, with the first node on side 0 and the second on
 * side 1. It scans the other nodes in a random traversal order along ties, and draws each node's
 * side from a simple stochastic block model (sequential allocation; Dahl 2003). A random number of
 * preliminary scans creates the launch state for the final scan, which alone determines the
 * proposal probability (Jain and Neal 2004). No step depends on the current sides of the free
 * nodes.
 *
 * <p>The acceptance ratio includes the proposal probability, so the constants here affect only
 * efficiency.
 */
final class SequentialAllocationProposal {
  /** Marks a node whose side is not fixed. */
  static final int FREE = -1;

  /** Both sides must have a positive probability, or the reverse move could be impossible. */
  private static final double MIN_SIDE_PROBABILITY = 0.005;

  // Bounds that keep the log-odds finite: on the mean tie probability between the sides, and on the
  // density of a side.
  private static final double MIN_BETWEEN_PROBABILITY = 1e-9;
  private static final double MAX_BETWEEN_PROBABILITY = 0.9;
  private static final double MAX_DENSITY = 0.95;

  // Added to the numerator and the denominator of a side's density.
  private static final int TIE_PSEUDOCOUNT = 1;
  private static final double DYAD_PSEUDOCOUNT = 2.5;

  /** The factor on the log-odds of a node's side is uniform between this and 1. */
  private static final double MIN_INVERSE_TEMPERATURE = 0.4;

  // The number of preliminary scans is uniform from 0 to a maximum, which is higher from
  // LARGE_NODE_COUNT nodes on.
  private static final int LARGE_NODE_COUNT = 20;
  private static final int MAX_LAUNCH_SCANS_IF_SMALL = 1;
  private static final int MAX_LAUNCH_SCANS_IF_LARGE = 3;

  private final int nodeCount;
  private final int[] fixedSides;
  private final RandomStream random;
  private final double meanBetweenProbability;
  private final double inverseTemperature;
  private final int[] scanOrder;
  private final int[] launchSides;

  /**
   * The ties among the nodes. Two extra nodes represent the sides, and each is tied to its side's
   * members.
   */
  private final BitGraph ties;

  /** The probability of a tie in each dyad under the between-block model, as a row-major matrix. */
  private final float[] betweenProbabilities;

  /**
   * For each side and node, the sum of {@link #betweenProbabilities} over the node's dyads with the
   * side's members.
   */
  private final float[][] exposures;

  private final int[] sideSizes = new int[2];
  private final int[] withinTieCounts = new int[2];
  private final double[] withinExposures = new double[2];
  private final double[] logSizes = new double[2];
  private final double[] logOddsPerDyad = new double[2];
  private final double[] logOddsPerTie = new double[2];

  /** {@code fixedSides} gives each node's required side, or {@link #FREE}. */
  SequentialAllocationProposal(
      int[] nodes, int[] fixedSides, NodeSet nodeSet, RandomStream random) {
    nodeCount = nodes.length;
    this.fixedSides = fixedSides;
    this.random = random;
    ties = new BitGraph(nodeCount + 2, false);
    betweenProbabilities = new float[nodeCount * nodeCount];
    DyadDistribution betweenDistribution = nodeSet.getDistributions().between()[0];
    double probabilitySum = 0;
    for (int a = 0; a < nodeCount; a++) {
      for (int b = 0; b < a; b++) {
        double tieOdds =
            betweenDistribution.computeNonEmptyWeight(
                betweenDistribution.getDyadClasses().getDyadClass(nodes[a], nodes[b]), 1);
        betweenProbabilities[a * nodeCount + b] = (float) (tieOdds / (1 + tieOdds));
        betweenProbabilities[b * nodeCount + a] = betweenProbabilities[a * nodeCount + b];
        probabilitySum += betweenProbabilities[a * nodeCount + b];
        for (Graph graph : nodeSet.getObservedGraphs()) {
          if (DyadDistribution.getState(graph, nodes[a], nodes[b]) != 0) {
            ties.setTie(a, b, true);
          }
        }
      }
    }
    meanBetweenProbability =
        Math.clamp(
            probabilitySum / (nodeCount * (nodeCount - 1) / 2.0),
            MIN_BETWEEN_PROBABILITY,
            MAX_BETWEEN_PROBABILITY);
    exposures = new float[2][nodeCount];
    inverseTemperature =
        MIN_INVERSE_TEMPERATURE + (1 - MIN_INVERSE_TEMPERATURE) * random.nextDouble();
    scanOrder = drawScanOrder();
    launchSides = fixedSides.clone();
    int maxLaunchScans =
        nodeCount < LARGE_NODE_COUNT ? MAX_LAUNCH_SCANS_IF_SMALL : MAX_LAUNCH_SCANS_IF_LARGE;
    for (int remainingScans = random.nextInt(maxLaunchScans + 1);
        remainingScans > 0;
        remainingScans--) {
      runScan(launchSides, new int[0]);
    }
  }

  /**
   * Writes the side of each node to {@code sides}, and returns the log probability of that
   * allocation.
   */
  double drawAllocation(int[] sides) {
    System.arraycopy(launchSides, 0, sides, 0, nodeCount);
    return runScan(sides, new int[0]);
  }

  /** The log probability that {@link #drawAllocation} produces {@code sides}. */
  double computeLogProbability(int[] sides) {
    return runScan(launchSides.clone(), sides);
  }

  /**
   * Assigns each free node to its side in {@code targetSides} or, if that array is empty, to a
   * random side. Returns the log probability of the assignments.
   */
  private double runScan(int[] sides, int[] targetSides) {
    for (int a = 0; a < nodeCount; a++) {
      updateMembership(a, sides[a], 1);
    }
    updateSideParameters(0);
    updateSideParameters(1);
    LogProduct allocationProbability = new LogProduct();
    for (int a : scanOrder) {
      if (fixedSides[a] == FREE) {
        updateMembership(a, sides[a], -1);
        updateSideParameters(sides[a]);
        double logOdds = inverseTemperature * (computeLogWeight(a, 1) - computeLogWeight(a, 0));
        double probability =
            MIN_SIDE_PROBABILITY + (1 - 2 * MIN_SIDE_PROBABILITY) * Arithmetic.logistic(logOdds);
        sides[a] =
            targetSides.length > 0 ? targetSides[a] : random.nextDouble() < probability ? 1 : 0;
        allocationProbability.multiply(sides[a] == 1 ? probability : 1 - probability);
        updateMembership(a, sides[a], 1);
        updateSideParameters(sides[a]);
      }
    }
    for (int a = 0; a < nodeCount; a++) {
      updateMembership(a, sides[a], -1);
    }
    return allocationProbability.computeLog();
  }

  /**
   * Adds node {@code a} to {@code side} if {@code sign} is 1, and removes it if {@code sign} is −1.
   */
  private void updateMembership(int a, int side, int sign) {
    if (side != FREE) {
      ties.setTie(a, nodeCount + side, sign > 0);
      sideSizes[side] += sign;
      withinTieCounts[side] += sign * countNeighbours(a, side);
      withinExposures[side] += sign * exposures[side][a];
      float[] sideExposures = exposures[side];
      for (int b = 0; b < nodeCount; b++) {
        sideExposures[b] += sign * betweenProbabilities[a * nodeCount + b];
      }
    }
  }

  private void updateSideParameters(int side) {
    if (side != FREE) {
      double density =
          (withinTieCounts[side] + TIE_PSEUDOCOUNT)
              / (Math.max(0, withinExposures[side]) / meanBetweenProbability + DYAD_PSEUDOCOUNT);
      density = Math.min(density, MAX_DENSITY);
      logSizes[side] = Math.log(sideSizes[side]);
      logOddsPerDyad[side] = Math.log((1 - density) / (1 - meanBetweenProbability));
      logOddsPerTie[side] = Math.log(density / meanBetweenProbability) - logOddsPerDyad[side];
    }
  }

  private double computeLogWeight(int a, int side) {
    return logSizes[side]
        + exposures[side][a] / meanBetweenProbability * logOddsPerDyad[side]
        + countNeighbours(a, side) * logOddsPerTie[side];
  }

  private int countNeighbours(int a, int side) {
    return ties.countCommonNeighbours(a, TieDirection.OUT, nodeCount + side, TieDirection.OUT);
  }

  /** Draws an order in which each node is tied to an earlier one, whenever such a node remains. */
  private int[] drawScanOrder() {
    int[] queue = new int[nodeCount];
    boolean[] enqueued = new boolean[nodeCount];
    queue[1] = 1;
    enqueued[0] = true;
    enqueued[1] = true;
    int tail = 2;
    for (int head = 0; head < nodeCount; head++) {
      while (head == tail) {
        queue[tail] = random.nextInt(nodeCount);
        tail += enqueued[queue[tail]] ? 0 : 1;
        enqueued[queue[head]] = true;
      }
      int selectedIndex = head < 2 ? head : head + random.nextInt(tail - head);
      int a = queue[selectedIndex];
      queue[selectedIndex] = queue[head];
      queue[head] = a;
      for (int b = ties.findNextNeighbour(a, TieDirection.OUT, 0); b != Graph.NONE; ) {
        if (!enqueued[b]) {
          enqueued[b] = true;
          queue[tail++] = b;
        }
        b = ties.findNextNeighbour(a, TieDirection.OUT, b + 1);
      }
    }
    return queue;
  }
}
