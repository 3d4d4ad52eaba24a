package org.jhergm.model;

import org.jhergm.numeric.LogProduct;

/** The number of dyads per class in a set of dyads. A class may have more than one entry. */
public final class DyadCensus {
  private final int[] entryClasses;
  private final double[] counts;

  private DyadCensus(int[] entryClasses, double[] counts) {
    this.entryClasses = entryClasses;
    this.counts = counts;
  }

  static DyadCensus of(BlockMembers members) {
    int[][] groups = members.getTypeGroups();
    int groupPairCount = groups.length * (groups.length + 1) / 2;
    boolean indexedByClass = members.getDyadClasses().getClassCount() <= groupPairCount;
    DyadCensus census =
        indexedByClass ? createEmpty(members.getDyadClasses()) : createEmpty(groupPairCount);
    int pairIndex = 0;
    for (int a = 0; a < groups.length; a++) {
      for (int b = a; b < groups.length; b++) {
        int dyadClass = members.getDyadClass(groups[a], groups[b]);
        int entry = indexedByClass ? dyadClass : pairIndex++;
        census.entryClasses[entry] = dyadClass;
        census.counts[entry] += members.countDyads(a, b);
      }
    }
    return census;
  }

  /** Returns the census of these dyads without those of the disjoint {@code subsets}. */
  public DyadCensus withoutSubsets(DyadClasses dyadClasses, Iterable<DyadCensus> subsets) {
    DyadCensus remainder = createEmpty(dyadClasses);
    addCountsTo(remainder, dyadClasses, 1);
    subsets.forEach(subset -> subset.addCountsTo(remainder, dyadClasses, -1));
    return remainder;
  }

  /** Returns the census of the dyads that are in the high stratum of {@code strata}. */
  DyadCensus selectHighStratum(DyadStrata strata) {
    double[] highStratumCounts = new double[counts.length];
    for (int entry = 0; entry < counts.length; entry++) {
      highStratumCounts[entry] = counts[entry] * strata.getStratum(entryClasses[entry]);
    }
    return new DyadCensus(entryClasses, highStratumCounts);
  }

  /** Returns the log of the total weight of all joint states of these dyads. */
  public double computeLogNormaliser(DyadDistribution distribution) {
    LogProduct product = new LogProduct();
    for (int entry = 0; entry < counts.length; entry++) {
      if (counts[entry] != 0) {
        product.multiplyByPower(distribution.computeNormaliser(entryClasses[entry]), counts[entry]);
      }
    }
    return product.computeLog();
  }

  /** Returns the log weight of the joint state in which all ties are present. */
  double computeLogCompleteWeight(DyadDistribution distribution) {
    LogProduct product = new LogProduct();
    for (int entry = 0; entry < counts.length; entry++) {
      if (counts[entry] != 0) {
        product.multiplyByPower(
            distribution.computeCompleteWeight(entryClasses[entry]), counts[entry]);
      }
    }
    return product.computeLog();
  }

  /** Returns the dyad-independent statistics of these dyads when all ties are present. */
  double[] computeCompleteStatistics(DyadClasses dyadClasses) {
    double[] sums = new double[dyadClasses.getTerms().getColumnCount()];
    for (int entry = 0; entry < counts.length; entry++) {
      dyadClasses.addClassChanges(entryClasses[entry], false, counts[entry], sums);
      if (dyadClasses.getTerms().isDirected()) {
        dyadClasses.addClassChanges(
            dyadClasses.getReverseClass(entryClasses[entry]), true, counts[entry], sums);
      }
    }
    return sums;
  }

  /**
   * Returns {minimum, maximum} of {@link DyadDistribution#computeCompleteWeight} over these dyads.
   */
  public double[] computeCompleteWeightRange(DyadDistribution distribution) {
    double[] range = {Double.POSITIVE_INFINITY, 0};
    for (int entry = 0; entry < counts.length; entry++) {
      if (counts[entry] != 0) {
        double weight = distribution.computeCompleteWeight(entryClasses[entry]);
        range[0] = Math.min(range[0], weight);
        range[1] = Math.max(range[1], weight);
      }
    }
    return range;
  }

  /** Returns the maximum of {@link DyadDistribution#computeNonEmptyWeight} over these dyads. */
  public double computeMaxNonEmptyWeight(DyadDistribution distribution, double oddsFactor) {
    double maxWeight = 0;
    for (int entry = 0; entry < counts.length; entry++) {
      maxWeight =
          Math.max(
              maxWeight,
              counts[entry] == 0
                  ? 0
                  : distribution.computeNonEmptyWeight(entryClasses[entry], oddsFactor));
    }
    return maxWeight;
  }

  /**
   * Adds {@code sign} times these counts to {@code target}, which is indexed by class. A dyad's
   * weights are the same in both orientations, so it is counted under the lower of its two class
   * indices.
   */
  private void addCountsTo(DyadCensus target, DyadClasses dyadClasses, int sign) {
    for (int entry = 0; entry < counts.length; entry++) {
      target
              .counts[
              Math.min(entryClasses[entry], dyadClasses.getReverseClass(entryClasses[entry]))] +=
          sign * counts[entry];
    }
  }

  private static DyadCensus createEmpty(DyadClasses dyadClasses) {
    DyadCensus census = createEmpty(dyadClasses.getClassCount());
    for (int c = 0; c < dyadClasses.getClassCount(); c++) {
      census.entryClasses[c] = c;
    }
    return census;
  }

  private static DyadCensus createEmpty(int entryCount) {
    return new DyadCensus(new int[entryCount], new double[entryCount]);
  }
}
