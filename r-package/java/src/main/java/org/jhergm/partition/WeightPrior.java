package org.jhergm.partition;

import java.util.Arrays;
import org.apache.commons.math3.special.Gamma;
import org.jhergm.numeric.LogProduct;
import org.jhergm.numeric.RandomStream;

/**
 * The prior of the memberships, with the block weights integrated out. It depends on them only
 * through the size of the block in each slot, and on the concentration φ.
 */
public sealed interface WeightPrior {
  /** The number of slots of a node set with {@code nodeCount} nodes. */
  int getSlotCount(int nodeCount);

  /** Whether the probability depends on which slot each block occupies. */
  boolean isLabelled();

  /** The log probability of one assignment of nodes to slots that has these {@code sizes}. */
  double computeLogProbability(int[] sizes, double concentration);

  /**
   * The change in {@link #computeLogProbability} when {@code slot} takes {@code newSize}, omitting
   * the terms that depend only on the total number of nodes.
   */
  double computeLogProbabilityDelta(int[] sizes, int slot, int newSize, double concentration);

  /**
   * Draws each node's slot, from the distribution of {@link #computeLogProbability}. An unlabelled
   * prior numbers the slots by first appearance.
   */
  int[] drawSlots(int nodeCount, double concentration, RandomStream random);

  /** Fixed weights: each node is in slot k with probability {@code weights[k]}. */
  record Fixed(double[] weights) implements WeightPrior {
    @Override
    public int getSlotCount(int nodeCount) {
      return weights.length;
    }

    @Override
    public boolean isLabelled() {
      return true;
    }

    @Override
    public double computeLogProbability(int[] sizes, double concentration) {
      double sum = 0;
      for (int slot = 0; slot < sizes.length; slot++) {
        sum += sizes[slot] * Math.log(weights[slot]);
      }
      return sum;
    }

    @Override
    public double computeLogProbabilityDelta(
        int[] sizes, int slot, int newSize, double concentration) {
      return (newSize - sizes[slot]) * Math.log(weights[slot]);
    }

    @Override
    public int[] drawSlots(int nodeCount, double concentration, RandomStream random) {
      int[] slotByNode = new int[nodeCount];
      Arrays.setAll(slotByNode, _ -> selectSlot(random.nextDouble()));
      return slotByNode;
    }

    /** Inverts the cumulative distribution function of the weights at {@code quantile}. */
    private int selectSlot(double quantile) {
      int slot = 0;
      double cumulativeWeight = weights[0];
      while (cumulativeWeight <= quantile && slot < weights.length - 1) {
        cumulativeWeight += weights[++slot];
      }
      return slot;
    }
  }

  /**
   * Stick-breaking with Beta(1, φ) sticks, truncated at K blocks (Ishwaran and James 2001). With
   * N_k nodes in slots k and later, the probability is Γ(φ + n_K) / Γ(φ + n) · Π_{k&lt;K} n_k! φ /
   * (φ + N_k).
   */
  record StickBreaking(int blockCount) implements WeightPrior {
    @Override
    public int getSlotCount(int nodeCount) {
      return blockCount;
    }

    @Override
    public boolean isLabelled() {
      return true;
    }

    @Override
    public double computeLogProbability(int[] sizes, double concentration) {
      LogProduct product = new LogProduct();
      int tailCount = sizes[blockCount - 1];
      double sum = computeLogGammaRatio(concentration, 0, tailCount);
      for (int slot = blockCount - 2; slot >= 0; slot--) {
        tailCount += sizes[slot];
        sum += computeLogGammaRatio(1, 0, sizes[slot]);
        product.multiply(concentration / (concentration + tailCount));
      }
      return sum + product.computeLog() - computeLogGammaRatio(concentration, 0, tailCount);
    }

    @Override
    public double computeLogProbabilityDelta(
        int[] sizes, int slot, int newSize, double concentration) {
      LogProduct product = new LogProduct();
      int tailCount = sizes[blockCount - 1];
      for (int k = blockCount - 2; k >= 0; k--) {
        tailCount += sizes[k];
        if (k <= slot) {
          product.multiply(
              (concentration + tailCount) / (concentration + (tailCount + newSize - sizes[slot])));
        }
      }
      return product.computeLog()
          + computeLogGammaRatio(slot == blockCount - 1 ? concentration : 1, sizes[slot], newSize);
    }

    @Override
    public int[] drawSlots(int nodeCount, double concentration, RandomStream random) {
      double[] weights = new double[blockCount];
      double remainingWeight = 1;
      for (int slot = 0; slot < blockCount - 1; slot++) {
        // For V ~ Beta(1, φ), −log(1 − V) is exponential with rate φ.
        weights[slot] = -remainingWeight * Math.expm1(-random.nextExponential() / concentration);
        remainingWeight -= weights[slot];
      }
      weights[blockCount - 1] = remainingWeight;
      return new Fixed(weights).drawSlots(nodeCount, concentration, random);
    }
  }

  /**
   * Stick-breaking without truncation, as a prior on unlabelled partitions: Γ(φ) / Γ(φ + n) · Π φ
   * (n_k − 1)! over the occupied blocks.
   */
  record Unbounded() implements WeightPrior {
    @Override
    public int getSlotCount(int nodeCount) {
      return nodeCount;
    }

    @Override
    public boolean isLabelled() {
      return false;
    }

    @Override
    public double computeLogProbability(int[] sizes, double concentration) {
      int nodeCount = 0;
      int blockCount = 0;
      double sum = 0;
      for (int size : sizes) {
        if (size > 0) {
          nodeCount += size;
          blockCount++;
          sum += computeLogGammaRatio(0, 1, size);
        }
      }
      return sum
          + blockCount * Math.log(concentration)
          - computeLogGammaRatio(concentration, 0, nodeCount);
    }

    @Override
    public double computeLogProbabilityDelta(
        int[] sizes, int slot, int newSize, double concentration) {
      int blockCountDelta = Integer.signum(newSize) - Integer.signum(sizes[slot]);
      return computeLogGammaRatio(0, Math.max(1, sizes[slot]), Math.max(1, newSize))
          + (blockCountDelta == 0 ? 0 : blockCountDelta * Math.log(concentration));
    }

    /**
     * The Chinese restaurant process: a node with i predecessors starts a block with probability φ
     * / (φ + i), and otherwise joins the block of a uniformly drawn predecessor.
     */
    @Override
    public int[] drawSlots(int nodeCount, double concentration, RandomStream random) {
      int[] slotByNode = new int[nodeCount];
      int blockCount = 0;
      for (int node = 0; node < nodeCount; node++) {
        double variate = random.nextDouble() * (node + concentration);
        slotByNode[node] = variate < node ? slotByNode[(int) variate] : blockCount++;
      }
      return slotByNode;
    }
  }

  /** log Γ(x + to) − log Γ(x + from). */
  private static double computeLogGammaRatio(double x, int from, int to) {
    if (to < from) {
      return -computeLogGammaRatio(x, to, from);
    }
    if (to - from > 30) {
      return Gamma.logGamma(x + to) - Gamma.logGamma(x + from);
    }
    double product = 1;
    for (int k = from; k < to; k++) {
      product *= x + k;
    }
    return product == 1 ? 0 : Math.log(product);
  }
}
