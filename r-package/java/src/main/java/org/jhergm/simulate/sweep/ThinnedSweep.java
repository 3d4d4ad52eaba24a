package org.jhergm.simulate.sweep;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import java.util.Arrays;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.BitRows;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;

/**
 * The sweep for terms that count triads, in a directed block of a few hundred nodes, where a
 * quarter of the dyads can have a common neighbour.
 *
 * <p>An empty dyad whose ends are joined by few two-paths has a tie probability below 2^−k for some
 * k, so it stays empty unless the first k bits of its uniform quantile are 0. The sweep counts the
 * two-paths and draws those bits for 64 dyads at once, and updates only the dyads that remain after
 * this thinning.
 */
final class ThinnedSweep implements Sweep {
  /** A dyad with at least this many two-paths is always updated. */
  private static final int TWO_PATH_THRESHOLD = 3;

  private static final int MAX_THINNING_BITS = 10;
  private static final int MAX_NODES = 512;

  private final GibbsSweep gibbsSweep;

  /** The exponent k, indexed by the number of two-paths. */
  private final int[] thinningBits = new int[TWO_PATH_THRESHOLD + 1];

  /** The bound 2^−k, indexed by the number of two-paths. */
  private final double[] probabilityBounds = new double[TWO_PATH_THRESHOLD + 1];

  /** The other end of each tie that the current row's node has had during this sweep. */
  private final int[] neighbours;

  private int neighbourCount;

  ThinnedSweep(Ergm model) {
    gibbsSweep = new GibbsSweep(model);
    neighbours = new int[4 * model.getNodeCount()];
    double distantBound =
        model.getTerms().computeDistantBound(model.getCoefficients(), model.getNodeCount());
    // The sweep may overcount two-paths, so the bound must not decrease with their number.
    double boundPerTwoPath =
        Math.max(
            0,
            model.getTerms().computeBoundPerTwoPath(model.getCoefficients(), model.getNodeCount()));
    for (int twoPathCount = 0; twoPathCount < TWO_PATH_THRESHOLD; twoPathCount++) {
      double maxOddsFactor = computeClampedExp(distantBound + twoPathCount * boundPerTwoPath, 200);
      double maxNonEmptyWeight =
          model
              .getMembers()
              .getCensus()
              .computeMaxNonEmptyWeight(model.getDyadDistribution(), maxOddsFactor);
      thinningBits[twoPathCount] =
          Math.min(Math.getExponent(1 + 1 / maxNonEmptyWeight), MAX_THINNING_BITS);
    }
    Arrays.setAll(probabilityBounds, twoPathCount -> Math.scalb(1.0, -thinningBits[twoPathCount]));
  }

  static boolean supportsModel(Ergm model) {
    return model.getTerms().isDirected()
        && model.getNodeCount() <= MAX_NODES
        && !Double.isNaN(
            model.getTerms().computeBoundPerTwoPath(model.getCoefficients(), model.getNodeCount()));
  }

  /** Returns the fraction of the dyads without a common neighbour that a sweep visits. */
  double getMinVisitFraction() {
    return probabilityBounds[0];
  }

  @Override
  public void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random) {
    int nodeCount = graph.getNodeCount();
    int lastWord = (nodeCount - 1) >>> 6;
    for (int row = firstNode; row < nodeCount; row++) {
      int i = reversed ? nodeCount - 1 + firstNode - row : row;
      neighbourCount = 0;
      appendNeighbours(graph.getRows(TieDirection.OUT), i, lastWord);
      appendNeighbours(graph.getRows(TieDirection.IN), i, lastWord);
      for (int word = i >>> 6; word <= lastWord; word++) {
        int w = reversed ? lastWord + (i >>> 6) - word : word;
        long columnMask =
            (w == i >>> 6 ? -2L << i : -1L) & (w == lastWord ? -1L >>> -nodeCount : -1L);
        updateWord(graph, i, w, columnMask, reversed, random);
      }
    }
  }

  private void appendNeighbours(BitRows rows, int i, int lastWord) {
    for (int w = 0; w <= lastWord; w++) {
      for (long remainingBits = rows.getWords()[i * rows.getWordsPerRow() + w];
          remainingBits != 0;
          remainingBits &= remainingBits - 1) {
        neighbours[neighbourCount++] = (w << 6) + Long.numberOfTrailingZeros(remainingBits);
      }
    }
  }

  /**
   * Updates the dyads of row {@code i} in word {@code w}. A removed tie's two-paths stay in the
   * counts, which need only be upper bounds.
   */
  private void updateWord(
      BitGraph graph, int i, int w, long columnMask, boolean reversed, RandomStream random) {
    long[] outWords = graph.getRows(TieDirection.OUT).getWords();
    long[] inWords = graph.getRows(TieDirection.IN).getWords();
    int width = graph.getRows(TieDirection.OUT).getWordsPerRow();
    long candidatesIfTwoPaths = random.nextSparseBits(thinningBits[2]);
    long candidatesIfOnePath =
        candidatesIfTwoPaths & random.nextSparseBits(thinningBits[1] - thinningBits[2]);
    long candidatesIfNoPath =
        candidatesIfOnePath & random.nextSparseBits(thinningBits[0] - thinningBits[1]);
    // Masks of the columns with at least 3, 2 and 1 two-paths. A dyad with a tie is in all three.
    long atLeastThreePaths = outWords[i * width + w] | inWords[i * width + w];
    long atLeastTwoPaths = atLeastThreePaths;
    long atLeastOnePath = atLeastThreePaths;
    long remainingColumns = columnMask;
    for (int neighbourIndex = 0; ; ) {
      for (; neighbourIndex < neighbourCount; neighbourIndex++) {
        long outBits = outWords[neighbours[neighbourIndex] * width + w];
        long inBits = inWords[neighbours[neighbourIndex] * width + w];
        atLeastThreePaths |=
            (atLeastTwoPaths & (outBits | inBits)) | (atLeastOnePath & outBits & inBits);
        atLeastTwoPaths |= (atLeastOnePath & (outBits | inBits)) | (outBits & inBits);
        atLeastOnePath |= outBits | inBits;
      }
      long pendingBits =
          remainingColumns
              & (atLeastThreePaths
                  | (atLeastTwoPaths & candidatesIfTwoPaths)
                  | (atLeastOnePath & candidatesIfOnePath)
                  | candidatesIfNoPath);
      if (pendingBits == 0) {
        return;
      }
      int bit =
          reversed
              ? 63 - Long.numberOfLeadingZeros(pendingBits)
              : Long.numberOfTrailingZeros(pendingBits);
      remainingColumns &= reversed ? (1L << bit) - 1 : -2L << bit;
      int twoPathCount =
          (int)
              (((atLeastOnePath >>> bit) & 1)
                  + ((atLeastTwoPaths >>> bit) & 1)
                  + ((atLeastThreePaths >>> bit) & 1));
      int j = (w << 6) + bit;
      neighbours[neighbourCount] = j;
      neighbours[neighbourCount + 1] = j;
      neighbourCount +=
          gibbsSweep.updateDyad(graph, i, j, probabilityBounds[twoPathCount] * random.nextDouble());
    }
  }
}
