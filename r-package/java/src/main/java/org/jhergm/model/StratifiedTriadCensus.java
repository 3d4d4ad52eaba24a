package org.jhergm.model;

/**
 * The triads of one block, classified by how many of their dyads are in the high stratum of a
 * {@link DyadStrata}.
 */
final class StratifiedTriadCensus {
  /** Counting takes time cubic in the number of node types, so it is skipped beyond this many. */
  private static final int MAX_GROUPS = 100;

  private final DyadStrata strata;
  private final double highStratumFraction;

  /**
   * For a dyad of each stratum, the fractions of third nodes that have 0, 1 and 2 high-stratum
   * dyads with its endpoints.
   */
  private final double[][] thirdNodeFractions;

  StratifiedTriadCensus(BlockMembers members, DyadStrata strata) {
    this.strata = strata;
    int[][] groups = members.getTypeGroups();
    double nodeCount = members.size();
    double[] subgraphCounts =
        groups.length > MAX_GROUPS ? new double[3] : countSubgraphs(members, groups);
    double highDyadCount = subgraphCounts[0];
    double lowDyadCount = nodeCount * (nodeCount - 1) / 2 - highDyadCount;
    // The triangle count is a sum of sixths, whose rounding error could make a triad count
    // negative.
    double triadsWithThree = Math.rint(subgraphCounts[2]);
    double triadsWithTwo = subgraphCounts[1] - 3 * triadsWithThree;
    double triadsWithOne =
        highDyadCount * (nodeCount - 2) - 2 * triadsWithTwo - 3 * triadsWithThree;
    double triadsWithNone =
        nodeCount * (nodeCount - 1) * (nodeCount - 2) / 6
            - triadsWithOne
            - triadsWithTwo
            - triadsWithThree;
    highStratumFraction = highDyadCount / (highDyadCount + lowDyadCount);
    thirdNodeFractions =
        new double[][] {
          toFractions(3 * triadsWithNone, 2 * triadsWithOne, triadsWithTwo),
          toFractions(triadsWithOne, 2 * triadsWithTwo, 3 * triadsWithThree)
        };
  }

  DyadStrata getStrata() {
    return strata;
  }

  double getHighStratumFraction() {
    return highStratumFraction;
  }

  /**
   * Returns, for a high-stratum dyad, the fraction of third nodes whose dyads with both endpoints
   * are also in the high stratum.
   */
  double getClosedTriadFraction() {
    return thirdNodeFractions[1][2];
  }

  /**
   * Returns the density of the Bernoulli graph that has the same expected number of two-paths
   * between the endpoints of a dyad in {@code stratum}.
   */
  double computeEffectiveDensity(int stratum, double lowDensity, double highDensity) {
    double[] fractions = thirdNodeFractions[stratum];
    return Math.min(
        1,
        Math.sqrt(
            fractions[0] * lowDensity * lowDensity
                + fractions[1] * lowDensity * highDensity
                + fractions[2] * highDensity * highDensity));
  }

  /** Counts the edges, two-stars and triangles of the graph of high-stratum dyads. */
  private double[] countSubgraphs(BlockMembers members, int[][] groups) {
    // Entry (a, b) is the size of group b if the pair is in the high stratum, and otherwise 0.
    // Entry (a, a) includes a self-loop, which the sums below subtract.
    double[][] neighbourCounts = new double[groups.length][groups.length];
    for (int a = 0; a < groups.length; a++) {
      for (int b = 0; b < groups.length; b++) {
        if (members.countDyads(a, b) > 0) {
          neighbourCounts[a][b] =
              groups[b].length * strata.getStratum(members.getDyadClass(groups[a], groups[b]));
        }
      }
    }
    double[] subgraphCounts = new double[3];
    for (int a = 0; a < groups.length; a++) {
      double selfLoop = neighbourCounts[a][a] > 0 ? 1 : 0;
      double degree = -selfLoop;
      double closedWalkCount = 0;
      for (int b = 0; b < groups.length; b++) {
        degree += neighbourCounts[a][b];
        for (int c = 0; c < groups.length && neighbourCounts[a][b] > 0; c++) {
          closedWalkCount +=
              neighbourCounts[a][c] > 0 ? neighbourCounts[a][b] * neighbourCounts[b][c] : 0;
        }
      }
      subgraphCounts[0] += groups[a].length * degree / 2;
      subgraphCounts[1] += groups[a].length * degree * (degree - 1) / 2;
      subgraphCounts[2] += groups[a].length * (closedWalkCount - selfLoop * (3 * degree + 1)) / 6;
    }
    return subgraphCounts;
  }

  private static double[] toFractions(double a, double b, double c) {
    double sum = a + b + c;
    return new double[] {a / sum, b / sum, c / sum};
  }
}
