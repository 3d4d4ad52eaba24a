package org.jhergm.bayes.move.partition;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;

/**
 * Swaps the contents of two slots that contain no known node. The likelihood does not change and
 * the proposal is symmetric, so a Metropolis step on the prior ratio leaves the posterior
 * invariant. Large blocks need this move to reach the first slots, whose stick-breaking weights are
 * largest on average.
 */
public final class LabelMove implements Move {

  /**
   * Attempts alternate between a random pair of free slots and a consecutive pair. Their number
   * affects only efficiency.
   */
  private static final int ATTEMPTS_PER_SLOT = 2;

  private final State state;
  private final Partition partition;
  private final RandomStream random;
  private final int[] freeSlots;

  public LabelMove(State state, NodeSet nodeSet, RandomStream random) {
    this.state = state;
    this.random = random;
    partition = nodeSet.getPartition();
    Set<Integer> knownSlots =
        IntStream.of(nodeSet.getData().knownSlotByNode()).boxed().collect(Collectors.toSet());
    freeSlots =
        IntStream.range(0, partition.getSlotCount())
            .filter(slot -> !knownSlots.contains(slot))
            .toArray();
  }

  @Override
  public void apply(boolean tuning) {
    for (int attempt = 0; attempt < ATTEMPTS_PER_SLOT * freeSlots.length; attempt++) {
      int firstIndex = random.nextInt(freeSlots.length);
      int secondIndex =
          attempt % 2 == 0 ? random.nextInt(freeSlots.length) : (firstIndex + 1) % freeSlots.length;
      if (firstIndex != secondIndex
          && random.acceptsProposal(
              computeLogPriorRatio(freeSlots[firstIndex], freeSlots[secondIndex]))) {
        partition.swapSlots(freeSlots[firstIndex], freeSlots[secondIndex]);
      }
    }
  }

  private double computeLogPriorRatio(int firstSlot, int secondSlot) {
    int firstSize = partition.getBlockSize(firstSlot);
    double logRatio =
        partition.computeLogPriorDelta(
            firstSlot, partition.getBlockSize(secondSlot), state.getConcentration());
    partition.setBlockSize(firstSlot, partition.getBlockSize(secondSlot));
    logRatio += partition.computeLogPriorDelta(secondSlot, firstSize, state.getConcentration());
    partition.setBlockSize(firstSlot, firstSize);
    return logRatio;
  }
}
