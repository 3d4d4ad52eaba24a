package org.jhergm.community;

import java.util.Arrays;

/**
 * The degree-corrected planted partition model, fitted to a partition. Nodes of degrees d and e
 * have Poisson(ω d e / 2m) ties, with one rate ω within blocks and another between blocks. At fixed
 * rates, its likelihood increases with modularity at one resolution (Newman 2016).
 *
 * @param degreeSum 2m, twice the number of ties
 * @param relativeIcl the integrated classification likelihood (ICL), minus that of a single block
 */
record PlantedPartitionModel(
    double withinRate, double betweenRate, double degreeSum, double relativeIcl) {

  /**
   * The model is assortative if the ratio of its rates exceeds this, which keeps the log in the
   * denominator of the resolution away from 0. Can affect the blocks found.
   */
  private static final double MIN_RATE_RATIO = 1.001;

  /** Fits the model to the partition whose blocks are the vertices of {@code blockGraph}. */
  static PlantedPartitionModel fit(CsrMultigraph blockGraph) {
    double degreeSum = Arrays.stream(blockGraph.degrees()).asDoubleStream().sum();
    double nodeCount = Arrays.stream(blockGraph.sizes()).sum();
    double observedWithinDegree = 0;
    double expectedWithinDegree = 0;
    double labelLogLikelihood = 0;
    for (int block = 0; block < blockGraph.getVertexCount(); block++) {
      observedWithinDegree += blockGraph.computeInternalDegree(block);
      expectedWithinDegree +=
          (double) blockGraph.degrees()[block] * blockGraph.degrees()[block] / degreeSum;
      labelLogLikelihood +=
          blockGraph.sizes()[block] * Math.log(blockGraph.sizes()[block] / nodeCount);
    }
    // A pseudocount of 1 in each numerator and denominator keeps both rates positive.
    double withinRate = (observedWithinDegree + 1) / (expectedWithinDegree + 1);
    double betweenRate =
        (degreeSum - observedWithinDegree + 1) / (degreeSum - expectedWithinDegree + 1);
    double tieLogLikelihood =
        (observedWithinDegree * Math.log(withinRate)
                + (degreeSum - observedWithinDegree) * Math.log(betweenRate))
            / 2;
    double penalty = (blockGraph.getVertexCount() - 1) * Math.log(nodeCount) / 2;
    return new PlantedPartitionModel(
        withinRate, betweenRate, degreeSum, tieLogLikelihood + labelLogLikelihood - penalty);
  }

  /** Whether ties are more probable within blocks than between them. */
  boolean isAssortative() {
    return withinRate > MIN_RATE_RATIO * betweenRate;
  }

  /** The increase in the log-likelihood for each tie that is within a block. */
  double computeLogRateRatio() {
    return Math.log(withinRate / betweenRate);
  }

  /**
   * The decrease in the log-likelihood for a dyad within a block, per unit of its degrees' product.
   */
  double computeDegreePenalty() {
    return (withinRate - betweenRate) / degreeSum;
  }

  double computeResolution() {
    return isAssortative() ? (withinRate - betweenRate) / computeLogRateRatio() : 1;
  }
}
