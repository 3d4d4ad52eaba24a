package org.jhergm.bridge;

import org.jhergm.partition.PartitionPrior;
import org.jhergm.partition.WeightPrior;

/**
 * A {@link PartitionPrior}, as R's {@code build_partition_prior_request()} sends it.
 *
 * @param weights the fixed block weights, or an empty array for stick-breaking
 * @param maxBlocks the truncation level of the stick-breaking prior, or 0 for no truncation
 * @param concentrationShape {@link PartitionPrior#concentrationShape}
 */
public record PartitionPriorData(
    double[] weights,
    int maxBlocks,
    int maxBlockSize,
    double concentration,
    double concentrationShape) {
  PartitionPrior toPartitionPrior() {
    WeightPrior weightPrior =
        weights.length > 0
            ? new WeightPrior.Fixed(weights)
            : maxBlocks > 0
                ? new WeightPrior.StickBreaking(maxBlocks)
                : new WeightPrior.Unbounded();
    return new PartitionPrior(weightPrior, maxBlockSize, concentration, concentrationShape);
  }
}
