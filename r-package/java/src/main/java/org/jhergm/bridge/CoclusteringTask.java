package org.jhergm.bridge;

import org.jhergm.display.Coclustering;
import org.jhergm.run.Workers;

/**
 * Returns the matrix of {@link Coclustering} in the column {@code fractions}: for each pair of
 * nodes, the fraction of {@code partitions} in which both are in the same block.
 */
public record CoclusteringTask(int[] partitions, int nodeCount) implements Task {
  @Override
  public Columns run(Workers workers) {
    return new Columns()
        .putMatrix(
            "fractions",
            nodeCount,
            nodeCount,
            Coclustering.computeMatrix(partitions, nodeCount, workers));
  }
}
