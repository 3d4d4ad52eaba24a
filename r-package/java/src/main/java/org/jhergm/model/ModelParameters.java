package org.jhergm.model;

import org.jhergm.numeric.Grouping;

/**
 * The parameters that determine the distribution of a network: its partition and all coefficients.
 *
 * @param blockByNode the block index of each node
 * @param withinCoefficients for each block, one coefficient per column
 * @param betweenCoefficients one coefficient per column, with 0 for a statistic that does not apply
 *     between blocks
 */
public record ModelParameters(
    int[] blockByNode, double[][] withinCoefficients, double[] betweenCoefficients) {

  /** Returns the nodes of each block, in increasing order. */
  public int[][] groupNodesByBlock() {
    return Grouping.groupIndices(blockByNode, withinCoefficients.length);
  }
}
