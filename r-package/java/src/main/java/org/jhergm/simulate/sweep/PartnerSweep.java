package org.jhergm.simulate.sweep;

import java.util.Arrays;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;

/**
 * The sweep for the terms that {@link PartnerFactor} supports, in a block whose adjacency rows are
 * one word each. It uses precomputed arrays, and skips most empty directed dyads by a constant-time
 * upper bound on their odds.
 */
final class PartnerSweep implements Sweep {
  private final int nodeCount;
  private final double mutualOdds;

  /**
   * The odds without dependence, at index i · nodeCount + j. In an undirected block, the entries
   * with i &gt; j are 0.
   */
  private final double[] odds;

  private final double[] tieFactors;
  private final double[] incrementFactors;

  /** Entry n is an upper bound on the product of n increment factors. */
  private final double[] incrementBounds;

  PartnerSweep(Ergm model) {
    nodeCount = model.getNodeCount();
    DyadDistribution distribution = model.getDyadDistribution();
    mutualOdds = distribution.getMutualOdds(0);
    odds = new double[nodeCount * nodeCount];
    for (int i = 0; i < nodeCount; i++) {
      for (int j = model.getTerms().isDirected() ? 0 : i + 1; j < nodeCount; j++) {
        odds[i * nodeCount + j] = distribution.getOdds(model.getMembers().getDyadClass(i, j));
      }
    }
    PartnerFactor partnerFactor = new PartnerFactor(model);
    tieFactors = new double[nodeCount];
    incrementFactors = new double[nodeCount];
    Arrays.setAll(tieFactors, partnerFactor::getTieFactor);
    Arrays.setAll(incrementFactors, partnerFactor::getIncrementFactor);
    incrementBounds = new double[2 * nodeCount];
    Arrays.setAll(incrementBounds, partnerFactor::getIncrementBound);
  }

  static boolean supportsModel(Ergm model) {
    return model.getTerms().hasTwoPathWeights()
        && model.getMembers().getDyadClasses().hasUniformReciprocation()
        && model.getNodeCount() <= Long.SIZE;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // An undirected graph has one object for both sides.
  public void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random) {
    long[] outRows = graph.getRows(TieDirection.OUT).getWords();
    long[] inRows = graph.getRows(TieDirection.IN).getWords();
    int step = reversed ? -1 : 1;
    for (int i = reversed ? nodeCount - 1 : firstNode; i >= firstNode && i < nodeCount; i += step) {
      if (outRows == inRows) {
        updateUndirectedRow(outRows, i, reversed, random);
        continue;
      }
      for (int j = reversed ? nodeCount - 1 : i + 1; j > i && j < nodeCount; j += step) {
        double baseForwardOdds =
            odds[i * nodeCount + j] * tieFactors[Long.bitCount(outRows[i] & inRows[j])];
        double baseBackwardOdds =
            odds[j * nodeCount + i] * tieFactors[Long.bitCount(outRows[j] & inRows[i])];
        double incrementBound =
            incrementBounds[
                Long.bitCount(outRows[i] & outRows[j]) + Long.bitCount(inRows[i] & inRows[j])];
        double quantile = random.nextDouble();
        boolean staysEmpty =
            DyadDistribution.selectsEmptyState(
                quantile,
                incrementBound * baseForwardOdds,
                incrementBound * baseBackwardOdds,
                mutualOdds);
        if (!staysEmpty || ((outRows[i] | inRows[i]) & (1L << j)) != 0) {
          updateDirectedDyad(outRows, inRows, i, j, baseForwardOdds, baseBackwardOdds, quantile);
        }
      }
    }
  }

  private void updateUndirectedRow(long[] rows, int i, boolean reversed, RandomStream random) {
    long row = rows[i];
    for (int column = i + 1; column < nodeCount; column++) {
      int j = reversed ? nodeCount + i - column : column;
      long otherRow = rows[j];
      long commonNeighbours = row & otherRow;
      int tieIndicator = (int) (row >>> j) & 1;
      double quantile = random.nextDouble();
      double threshold =
          odds[i * nodeCount + j] * tieFactors[Long.bitCount(commonNeighbours)] * (1 - quantile);
      for (; commonNeighbours != 0; commonNeighbours &= commonNeighbours - 1) {
        long partnerRow = rows[Long.numberOfTrailingZeros(commonNeighbours)];
        threshold *=
            incrementFactors[Long.bitCount(row & partnerRow) - tieIndicator]
                * incrementFactors[Long.bitCount(otherRow & partnerRow) - tieIndicator];
      }
      // Positive doubles have the same order as their bit patterns.
      long tieMask =
          (Double.doubleToRawLongBits(quantile) - Double.doubleToRawLongBits(threshold)) >> 63;
      row ^= (row ^ tieMask) & (1L << j);
      rows[j] = otherRow ^ ((otherRow ^ tieMask) & (1L << i));
    }
    rows[i] = row;
  }

  private void updateDirectedDyad(
      long[] outRows,
      long[] inRows,
      int i,
      int j,
      double baseForwardOdds,
      double baseBackwardOdds,
      double quantile) {
    double forwardOdds =
        PartnerFactor.clampFactor(baseForwardOdds * computeIncrementProduct(outRows, inRows, i, j));
    double backwardOdds =
        PartnerFactor.clampFactor(
            baseBackwardOdds * computeIncrementProduct(outRows, inRows, j, i));
    int state =
        DyadDistribution.selectState(
            quantile, forwardOdds, backwardOdds, backwardOdds * mutualOdds);
    setTie(outRows, inRows, i, j, -(state & DyadDistribution.FORWARD));
    setTie(outRows, inRows, j, i, -(state / DyadDistribution.BACKWARD));
  }

  private double computeIncrementProduct(long[] outRows, long[] inRows, int from, int to) {
    int tieIndicator = (int) (outRows[from] >>> to) & 1;
    double factor = 1;
    for (long commonTargets = outRows[from] & outRows[to];
        commonTargets != 0;
        commonTargets &= commonTargets - 1) {
      int k = Long.numberOfTrailingZeros(commonTargets);
      factor *= incrementFactors[Long.bitCount(outRows[from] & inRows[k]) - tieIndicator];
    }
    for (long commonSources = inRows[from] & inRows[to];
        commonSources != 0;
        commonSources &= commonSources - 1) {
      factor *=
          incrementFactors[
              Long.bitCount(outRows[Long.numberOfTrailingZeros(commonSources)] & inRows[to])
                  - tieIndicator];
    }
    return factor;
  }

  /**
   * Sets the tie {@code from} → {@code to} if {@code tieMask} is all ones, and clears it if the
   * mask is 0.
   */
  private static void setTie(long[] outRows, long[] inRows, int from, int to, long tieMask) {
    outRows[from] ^= (outRows[from] ^ tieMask) & (1L << to);
    inRows[to] ^= (inRows[to] ^ tieMask) & (1L << from);
  }
}
