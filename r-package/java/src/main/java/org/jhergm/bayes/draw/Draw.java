package org.jhergm.bayes.draw;

import java.util.List;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;

/**
 * A stored state of one chain. Blocks are identified by their slots in that chain.
 *
 * @param blocks one entry for each node set
 */
public record Draw(
    int iteration, Parameters parameters, double concentration, List<Blocks> blocks) {

  /**
   * The blocks of one node set.
   *
   * @param coefficients by occupied slot and block column; the column varies fastest
   */
  public record Blocks(
      short[] slotByNode, int[] occupiedSlots, double[] coefficients, double withinDyadCount) {}

  public static Draw of(int iteration, State state) {
    List<Blocks> blocks =
        state.getNodeSets().stream()
            .map(nodeSet -> copyBlocks(nodeSet.getPartition(), state.getBlockColumns()))
            .toList();
    return new Draw(iteration, state.getParameters(), state.getConcentration(), blocks);
  }

  /** The number of unordered pairs of nodes that share a block, in all node sets. */
  public double countWithinDyads() {
    return blocks.stream().mapToDouble(Blocks::withinDyadCount).sum();
  }

  /** The number of occupied blocks, in all node sets. */
  public int countBlocks() {
    return blocks.stream().mapToInt(nodeSetBlocks -> nodeSetBlocks.occupiedSlots().length).sum();
  }

  private static Blocks copyBlocks(Partition partition, int[] blockColumns) {
    short[] slotByNode = new short[partition.getNodeCount()];
    for (int node = 0; node < slotByNode.length; node++) {
      slotByNode[node] = (short) partition.getSlot(node);
    }
    int[] slots = partition.getOccupiedSlots();
    double[] coefficients = new double[slots.length * blockColumns.length];
    double withinDyadCount = 0;
    for (int blockIndex = 0; blockIndex < slots.length; blockIndex++) {
      Block block = partition.getBlock(slots[blockIndex]);
      withinDyadCount += block.getNodeCount() * (block.getNodeCount() - 1.0) / 2;
      for (int columnIndex = 0; columnIndex < blockColumns.length; columnIndex++) {
        coefficients[blockIndex * blockColumns.length + columnIndex] =
            block.getCoefficients()[blockColumns[columnIndex]];
      }
    }
    return new Blocks(slotByNode, slots, coefficients, withinDyadCount);
  }
}
