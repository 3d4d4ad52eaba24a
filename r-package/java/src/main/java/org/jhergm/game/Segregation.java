package org.jhergm.game;

import org.jhergm.graph.Graph;

/**
 * Indices of the segregation of ties by a categorical node attribute. An index is NaN where it is
 * undefined, for example for a group without ties.
 *
 * @param groupByNode each node's group, from 0 to {@code groupCount - 1}
 */
public record Segregation(int[] groupByNode, int groupCount) {
  /** Freeman's segregation index, and Coleman's homophily index for each group. */
  public record Indices(double freeman, double[] coleman) {}

  public Indices computeIndices(Graph network) {
    double[] groupSizes = new double[groupCount];
    for (int group : groupByNode) {
      groupSizes[group]++;
    }
    double[] outgoingTieCounts = new double[groupCount];
    double[] withinGroupTieCounts = new double[groupCount];
    network.forEachTie((from, to) -> {
      int reverseTieCount = network.isDirected() ? 0 : 1;
      outgoingTieCounts[groupByNode[from]]++;
      outgoingTieCounts[groupByNode[to]] += reverseTieCount;
      withinGroupTieCounts[groupByNode[from]] +=
          groupByNode[from] == groupByNode[to] ? 1 + reverseTieCount : 0;
    });

    double[] coleman = new double[groupCount];
    double nodeCount = groupByNode.length;
    double tieCount = 0;
    double betweenGroupTieCount = 0;
    double betweenGroupDyadCount = 0;
    for (int group = 0; group < groupCount; group++) {
      tieCount += outgoingTieCounts[group];
      betweenGroupTieCount += outgoingTieCounts[group] - withinGroupTieCounts[group];
      betweenGroupDyadCount += groupSizes[group] * (nodeCount - groupSizes[group]);
      coleman[group] =
          computeColemanIndex(
              withinGroupTieCounts[group] / outgoingTieCounts[group],
              (groupSizes[group] - 1) / (nodeCount - 1));
    }
    double freeman =
        1
            - (betweenGroupTieCount / tieCount)
                / (betweenGroupDyadCount / (nodeCount * (nodeCount - 1)));
    return new Indices(freeman, coleman);
  }

  /**
   * Returns the observed fraction of within-group ties minus the fraction expected under random
   * mixing, divided by the largest possible absolute difference of that sign.
   */
  private static double computeColemanIndex(double observedFraction, double expectedFraction) {
    if (expectedFraction <= 0 || expectedFraction >= 1) {
      return Double.NaN;
    }
    return (observedFraction - expectedFraction)
        / (observedFraction > expectedFraction ? 1 - expectedFraction : expectedFraction);
  }
}
