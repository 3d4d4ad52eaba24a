package org.jhergm.partition;

import java.util.Arrays;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.UserError;

/**
 * The prior of a partition. The joint prior of the concentration φ, the weights and the memberships
 * is conditioned on no block exceeding {@code maxBlockSize} nodes. So that bound adds no normaliser
 * that depends on φ to the density, and a rejected draw discards its φ too.
 *
 * @param concentration the value of φ if it is fixed, and otherwise its prior mean
 * @param concentrationShape the shape of φ's gamma prior, or 0 if φ is fixed
 */
public record PartitionPrior(
    WeightPrior weightPrior, int maxBlockSize, double concentration, double concentrationShape) {
  /** The number of rejected draws after which {@link #drawPartition} fails. */
  private static final int MAX_ATTEMPTS = 10_000;

  public boolean hasRandomConcentration() {
    return concentrationShape > 0;
  }

  /** The log prior density of log φ at φ = {@code value}, up to a constant. */
  public double computeLogConcentrationDensity(double value) {
    return concentrationShape * (Math.log(value) - value / concentration);
  }

  /**
   * {@link WeightPrior#computeLogProbabilityDelta} at φ = {@code currentConcentration}, or −∞ if
   * {@code newSize} exceeds {@code maxBlockSize}.
   */
  public double computeLogProbabilityDelta(
      int[] sizes, int slot, int newSize, double currentConcentration) {
    return allowsBlockSize(newSize)
        ? weightPrior.computeLogProbabilityDelta(sizes, slot, newSize, currentConcentration)
        : Double.NEGATIVE_INFINITY;
  }

  /** Draws each node's slot, by rejection sampling. */
  public int[] drawPartition(int nodeCount, RandomStream random, Runnable checkCancelled) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      checkCancelled.run();
      int[] slotByNode = weightPrior.drawSlots(nodeCount, drawConcentration(random), random);
      int[] sizes = new int[weightPrior.getSlotCount(nodeCount)];
      for (int slot : slotByNode) {
        sizes[slot]++;
      }
      if (Arrays.stream(sizes).allMatch(this::allowsBlockSize)) {
        return slotByNode;
      }
    }
    throw new UserError(
        "blocks",
        "Each of "
            + MAX_ATTEMPTS
            + " draws from the prior had a block of more than "
            + maxBlockSize
            + " nodes. Raise `max_block_size`, `max_blocks` or the concentration.");
  }

  private boolean allowsBlockSize(int size) {
    return size <= maxBlockSize;
  }

  private double drawConcentration(RandomStream random) {
    return hasRandomConcentration()
        ? random.nextGamma(concentrationShape, concentrationShape / concentration)
        : concentration;
  }
}
