package org.jhergm.bayes.state;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jhergm.numeric.RandomStream;
import org.jhergm.partition.PartitionPrior;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one node set, each in a numbered slot. An empty slot holds no coefficients: they
 * are integrated out, and drawn from their prior when a move needs them.
 */
public final class Partition {
  public static final int NO_SLOT = -1;

  private final PartitionPrior prior;
  private final @Nullable Block[] blocks;
  private final int[] sizes;
  private final BitSet occupied = new BitSet();
  private final int[] slotByNode;
  private final int[] positionByNode;
  private long version;

  Partition(PartitionPrior prior, int nodeCount) {
    this.prior = prior;
    sizes = new int[prior.weightPrior().getSlotCount(nodeCount)];
    blocks = new Block[sizes.length];
    slotByNode = new int[nodeCount];
    positionByNode = new int[nodeCount];
  }

  public int getNodeCount() {
    return slotByNode.length;
  }

  public int getSlotCount() {
    return sizes.length;
  }

  public int getBlockSize(int slot) {
    return sizes[slot];
  }

  public int getSlot(int node) {
    return slotByNode[node];
  }

  /** The index of {@code node} among the members of its block. */
  public int getPosition(int node) {
    return positionByNode[node];
  }

  /** The block in an occupied slot. */
  public Block getBlock(int slot) {
    return Objects.requireNonNull(blocks[slot]);
  }

  public int getOccupiedSlotCount() {
    return occupied.cardinality();
  }

  public int[] getOccupiedSlots() {
    int[] slots = new int[getOccupiedSlotCount()];
    for (int index = 0; index < slots.length; index++) {
      slots[index] = occupied.nextSetBit(index == 0 ? 0 : slots[index - 1] + 1);
    }
    return slots;
  }

  /** The blocks, in the order of {@link #getOccupiedSlots}. */
  List<Block> collectBlocks() {
    List<Block> occupiedBlocks = new ArrayList<>();
    for (int slot : getOccupiedSlots()) {
      occupiedBlocks.add(getBlock(slot));
    }
    return occupiedBlocks;
  }

  Map<Integer, Block> collectBlocksBySlot() {
    return occupied.stream().boxed().collect(Collectors.toMap(slot -> slot, this::getBlock));
  }

  /** Replaces all blocks with an earlier result of {@link #collectBlocksBySlot}. */
  void replaceBlocks(Map<Integer, Block> blocksBySlot) {
    for (int slot : getOccupiedSlots()) {
      setBlock(slot, null);
    }
    blocksBySlot.forEach(this::setBlock);
  }

  /** A counter that increases whenever the members of a block change. */
  long getVersion() {
    return version;
  }

  /** Stores {@code block} in {@code slot}. Null, or a block without members, empties the slot. */
  public void setBlock(int slot, @Nullable Block block) {
    Block oldBlock = blocks[slot];
    blocks[slot] = block;
    setBlockSize(slot, block == null ? 0 : block.getNodeCount());
    if (block != null
        && (oldBlock == null
            || oldBlock.getModel(0).getMembers() != block.getModel(0).getMembers())) {
      version++;
      int[] nodes = block.getNodes();
      for (int position = 0; position < nodes.length; position++) {
        slotByNode[nodes[position]] = slot;
        positionByNode[nodes[position]] = position;
      }
    }
  }

  public void swapSlots(int slot, int otherSlot) {
    Block block = blocks[slot];
    setBlock(slot, blocks[otherSlot]);
    setBlock(otherSlot, block);
  }

  /**
   * Sets the size that the prior uses for {@code slot} without changing its block, so that a move
   * can evaluate candidates. The move must then restore the size or call {@link #setBlock} on that
   * slot.
   */
  public void setBlockSize(int slot, int newSize) {
    sizes[slot] = newSize;
    occupied.set(slot, newSize > 0);
  }

  /**
   * The change in the log prior when {@code slot} takes {@code newSize}; −∞ above the maximum block
   * size.
   */
  public double computeLogPriorDelta(int slot, int newSize, double concentration) {
    return prior.computeLogProbabilityDelta(sizes, slot, newSize, concentration);
  }

  public double computeLogPrior(double concentration) {
    return prior.weightPrior().computeLogProbability(sizes, concentration);
  }

  /**
   * Proposes an empty slot for a new block, or returns {@link #NO_SLOT} if there is none. Under a
   * labelled prior, the r-th empty slot has probability proportional to 1/r, since stick-breaking
   * gives the first slots the largest expected weights.
   */
  public int drawEmptySlot(RandomStream random) {
    int slot = occupied.nextClearBit(0);
    if (prior.weightPrior().isLabelled()) {
      int emptyCount = sizes.length - occupied.cardinality();
      double remainingMass = random.nextDouble() * computeHarmonicNumber(emptyCount);
      for (int rank = 1; rank < emptyCount && (remainingMass -= 1.0 / rank) >= 0; rank++) {
        slot = occupied.nextClearBit(slot + 1);
      }
    }
    return slot < sizes.length ? slot : NO_SLOT;
  }

  /**
   * The log probability that {@link #drawEmptySlot} proposes the empty {@code slot}. Under an
   * unlabelled prior all empty slots are equivalent, so it is 0.
   */
  public double computeEmptySlotLogProbability(int slot) {
    if (!prior.weightPrior().isLabelled()) {
      return 0;
    }
    int rank = slot + 1 - occupied.get(0, slot).cardinality();
    return -Math.log(rank * computeHarmonicNumber(sizes.length - occupied.cardinality()));
  }

  private static double computeHarmonicNumber(int count) {
    double sum = 0;
    for (int rank = 1; rank <= count; rank++) {
      sum += 1.0 / rank;
    }
    return sum;
  }
}
