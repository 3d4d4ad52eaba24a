package org.jhergm.bayes.draw;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterDraws;
import org.jhergm.numeric.RandomStream;
import org.jhergm.partition.WeightPrior;
import org.jhergm.relabel.Relabeling;
import org.jhergm.run.Workers;

/**
 * The draws of one node set's blocks, under labels that are consistent across draws. Blocks with
 * known members come first, in slot order, and the others follow by size.
 *
 * @param memberships the label of each node in each draw; the draw varies fastest
 * @param coefficients a column for each label and block column
 */
public record LabelledBlocks(int labelCount, int[] memberships, ParameterDraws coefficients) {

  /**
   * Relabels {@code draws}. The coefficients of a block that is empty in a draw are drawn from
   * their prior, which is their full conditional distribution.
   */
  public static LabelledBlocks of(
      Posterior posterior,
      int nodeSetIndex,
      List<Draw> draws,
      RandomStream random,
      Workers workers) {
    int[] knownSlotByNode = posterior.data().get(nodeSetIndex).knownSlotByNode();
    int[] knownSlots = posterior.data().get(nodeSetIndex).findKnownSlots();
    WeightPrior weightPrior = posterior.partitionPrior().weightPrior();
    int slotCount = weightPrior.getSlotCount(knownSlotByNode.length);
    List<Draw.Blocks> storedBlocks =
        draws.stream().map(draw -> draw.blocks().get(nodeSetIndex)).toList();
    int labelCount =
        weightPrior.isLabelled()
            ? slotCount
            : storedBlocks.stream()
                .mapToInt(blocks -> blocks.occupiedSlots().length)
                .max()
                .orElse(0);
    int[] blockColumns = posterior.findBlockColumns();
    int drawCount = draws.size();
    Workers.requireHeap(
        drawCount * estimateBytesPerDraw(knownSlotByNode.length, labelCount, blockColumns.length),
        "the draws");

    int[] labelBySlot = new int[slotCount];
    short[][] compactLabels = new short[drawCount][knownSlotByNode.length];
    for (int drawIndex = 0; drawIndex < drawCount; drawIndex++) {
      assignCompactLabels(knownSlots, storedBlocks.get(drawIndex).occupiedSlots(), labelBySlot);
      for (int node = 0; node < knownSlotByNode.length; node++) {
        compactLabels[drawIndex][node] =
            (short) labelBySlot[storedBlocks.get(drawIndex).slotByNode()[node]];
      }
    }
    int[][] permutations =
        Relabeling.findPermutations(compactLabels, labelCount, knownSlots.length, workers);

    List<Parameter> blockParameters =
        IntStream.range(0, labelCount * blockColumns.length)
            .mapToObj(k ->
                new Parameter(blockColumns[k / labelCount], Parameter.Role.BLOCK, k % labelCount))
            .toList();
    LabelledBlocks result =
        new LabelledBlocks(
            labelCount,
            new int[drawCount * knownSlotByNode.length],
            new ParameterDraws(blockParameters, drawCount));
    for (int drawIndex = 0; drawIndex < drawCount; drawIndex++) {
      for (int node = 0; node < knownSlotByNode.length; node++) {
        result.memberships[node * drawCount + drawIndex] =
            permutations[drawIndex][compactLabels[drawIndex][node]];
      }
      int[] occupiedSlots = storedBlocks.get(drawIndex).occupiedSlots();
      assignCompactLabels(knownSlots, occupiedSlots, labelBySlot);
      for (int blockIndex = 0; blockIndex < labelCount; blockIndex++) {
        boolean empty = blockIndex >= occupiedSlots.length;
        int label =
            permutations[drawIndex][empty ? blockIndex : labelBySlot[occupiedSlots[blockIndex]]];
        Parameters parameters = draws.get(drawIndex).parameters();
        for (int columnIndex = 0; columnIndex < blockColumns.length; columnIndex++) {
          result.coefficients.setValue(
              drawIndex,
              columnIndex * labelCount + label,
              empty
                  ? parameters.within()[blockColumns[columnIndex]]
                      + parameters.standardDeviation()[blockColumns[columnIndex]]
                          * random.nextGaussian()
                  : storedBlocks.get(drawIndex)
                      .coefficients()[blockIndex * blockColumns.length + columnIndex]);
        }
      }
    }
    return result;
  }

  /**
   * The index in {@code coefficients} for each label and each of the sorted {@code blockColumns}.
   */
  public int[][] findCoefficientIndices(int[] blockColumns) {
    int[][] indices = new int[labelCount][blockColumns.length];
    for (int index = 0; index < coefficients.parameters().size(); index++) {
      Parameter parameter = coefficients.parameters().get(index);
      indices[parameter.block()][Arrays.binarySearch(blockColumns, parameter.column())] = index;
    }
    return indices;
  }

  /**
   * Counts three copies of each membership: the stored slot, the compact label and the returned
   * label.
   */
  public static double estimateBytesPerDraw(
      int nodeCount, double labelCount, int blockColumnCount) {
    return 8.0 * nodeCount + labelCount * (4 + 16.0 * blockColumnCount);
  }

  /**
   * Writes consecutive labels from 0 for the occupied slots to {@code labelBySlot}, with {@code
   * knownSlots} first.
   */
  private static void assignCompactLabels(
      int[] knownSlots, int[] occupiedSlots, int[] labelBySlot) {
    int nextLabel = knownSlots.length;
    for (int slot : occupiedSlots) {
      int knownIndex = Arrays.binarySearch(knownSlots, slot);
      labelBySlot[slot] = knownIndex >= 0 ? knownIndex : nextLabel++;
    }
  }
}
