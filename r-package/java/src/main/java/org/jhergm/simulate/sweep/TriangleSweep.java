package org.jhergm.simulate.sweep;

import org.jhergm.graph.BitGraph;
import org.jhergm.graph.BitRows;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.term.Terms;
import org.jhergm.term.structural.Triangle;

/**
 * The sweep for the main case: triangles are the only dependence term, and the adjacency rows have
 * at most {@link BitRows#NARROW_ROW_WORDS} words. A dyad update has no branch and evaluates no
 * exponential.
 *
 * <p>With k common neighbours, a tie is drawn when u / (1 − u) &lt; odds · exp(γk), where u is
 * uniform and γ is the triangle coefficient. Positive doubles have the same order as their bit
 * patterns, so the comparison is the sign of an integer difference.
 */
public final class TriangleSweep implements Sweep {
  private final double[] odds;

  /** Entry k is the bit pattern of exp(γk). */
  private final long[] triangleFactorBits;

  public TriangleSweep(Ergm model) {
    int nodeCount = model.getNodeCount();
    odds = new double[nodeCount * (nodeCount - 1) / 2];
    int dyad = 0;
    for (int i = 0; i < nodeCount; i++) {
      for (int j = i + 1; j < nodeCount; j++) {
        odds[dyad++] = model.getDyadDistribution().getOdds(model.getMembers().getDyadClass(i, j));
      }
    }
    triangleFactorBits = new long[nodeCount];
    double factorPerTriangle =
        Math.exp(model.getCoefficients()[model.getTerms().getDependenceColumns()[0]]);
    double triangleFactor = 1;
    for (int k = 0; k < nodeCount; k++) {
      triangleFactorBits[k] = Double.doubleToRawLongBits(triangleFactor);
      triangleFactor *= factorPerTriangle;
    }
  }

  static boolean supportsModel(Ergm model) {
    Terms terms = model.getTerms();
    int[] dependenceColumns = terms.getDependenceColumns();
    return model.getNodeCount() <= Long.SIZE * BitRows.NARROW_ROW_WORDS
        && !terms.isDirected()
        && dependenceColumns.length == 1
        && terms.getStatistics().get(dependenceColumns[0]) instanceof Triangle;
  }

  @Override
  public void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random) {
    BitRows rows = graph.getRows(TieDirection.OUT);
    if (rows.getWordsPerRow() == 1 && firstNode == 0 && !reversed) {
      sweepSingleWordRows(rows.getWords(), random);
      return;
    }
    long[] words = rows.getWords();
    int width = rows.getWordsPerRow();
    int lastNode = graph.getNodeCount() - 1;
    int visitIndex =
        reversed ? 0 : odds.length - (lastNode - firstNode + 1) * (lastNode - firstNode) / 2;
    for (int row = firstNode; row <= lastNode; row++) {
      int i = reversed ? lastNode + firstNode - row : row;
      for (int column = i + 1; column <= lastNode; column++, visitIndex++) {
        int j = reversed ? lastNode + i + 1 - column : column;
        long tieMask =
            drawTieMask(
                reversed ? odds.length - 1 - visitIndex : visitIndex,
                rows.countCommonBits(i, rows, j),
                random);
        words[i * width + (j >>> 6)] ^= (words[i * width + (j >>> 6)] ^ tieMask) & (1L << j);
        words[j * width + (i >>> 6)] ^= (words[j * width + (i >>> 6)] ^ tieMask) & (1L << i);
      }
    }
  }

  private void sweepSingleWordRows(long[] rows, RandomStream random) {
    int dyad = 0;
    for (int i = 0; i < triangleFactorBits.length; i++) {
      long row = rows[i];
      for (int j = i + 1; j < triangleFactorBits.length; j++) {
        long otherRow = rows[j];
        long tieMask = drawTieMask(dyad++, Long.bitCount(row & otherRow), random);
        row ^= (row ^ tieMask) & (1L << j);
        rows[j] = otherRow ^ ((otherRow ^ tieMask) & (1L << i));
      }
      rows[i] = row;
    }
  }

  /** Draws a dyad, and returns a mask that is all ones for a tie and 0 otherwise. */
  private long drawTieMask(int dyad, int commonNeighbourCount, RandomStream random) {
    double u = random.nextDouble();
    long thresholdBits = Double.doubleToRawLongBits(u / ((1 - u) * odds[dyad]));
    return (thresholdBits - triangleFactorBits[commonNeighbourCount]) >> 63;
  }
}
