package org.jhergm.bridge;

import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;

/**
 * Draws each node's block from the partition prior, and returns it in the column {@code
 * blockByNode}.
 */
public record PriorPartitionTask(PartitionPriorData partitionPrior, int nodeCount, int seed)
    implements Task {
  @Override
  public Columns run(Workers workers) {
    RandomStream random = new RandomStream(seed, -1);
    return new Columns()
        .put(
            "blockByNode",
            partitionPrior
                .toPartitionPrior()
                .drawPartition(nodeCount, random, workers::checkCancelled));
  }
}
