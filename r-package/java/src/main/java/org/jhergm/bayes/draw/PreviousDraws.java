package org.jhergm.bayes.draw;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.Parameters;

/**
 * The draws of a finished fit, ordered by chain, for new chains to append to. Relabeling discards
 * the slots of latent blocks, so these are assigned the free slots in label order. Where the prior
 * depends on the slots, warm-up reorders them.
 *
 * @param blocks one entry for each node set
 */
public record PreviousDraws(LabelFreeDraws labelFree, List<LabelledBlocks> blocks) {
  /** The draws of each chain. */
  public List<List<Draw>> splitByChain(Posterior posterior, Settings settings) {
    List<Parameters> parameters = labelFree.toParameters(posterior);
    List<List<Draw.Blocks>> blocksByNodeSet =
        IntStream.range(0, blocks.size())
            .mapToObj(nodeSetIndex -> convertLabelsToSlots(posterior, nodeSetIndex))
            .toList();
    int drawsPerChain = parameters.size() / settings.chainCount();
    return IntStream.range(0, parameters.size())
        .mapToObj(drawIndex ->
            new Draw(
                (drawIndex % drawsPerChain + 1) * settings.thinningInterval(),
                parameters.get(drawIndex),
                labelFree.concentration()[drawIndex],
                blocksByNodeSet.stream().map(draws -> draws.get(drawIndex)).toList()))
        .gather(Gatherers.windowFixed(drawsPerChain))
        .toList();
  }

  private List<Draw.Blocks> convertLabelsToSlots(Posterior posterior, int nodeSetIndex) {
    LabelledBlocks labelledBlocks = blocks.get(nodeSetIndex);
    int[] slotByLabel = assignSlotsToLabels(posterior, nodeSetIndex);
    int[][] indicesByLabel = labelledBlocks.findCoefficientIndices(posterior.findBlockColumns());
    return IntStream.range(0, labelledBlocks.coefficients().drawCount())
        .mapToObj(
            drawIndex -> extractBlocks(labelledBlocks, drawIndex, slotByLabel, indicesByLabel))
        .toList();
  }

  private static Draw.Blocks extractBlocks(
      LabelledBlocks labelledBlocks, int drawIndex, int[] slotByLabel, int[][] indicesByLabel) {
    int drawCount = labelledBlocks.coefficients().drawCount();
    short[] slotByNode = new short[labelledBlocks.memberships().length / drawCount];
    int[] blockSizes = new int[labelledBlocks.labelCount()];
    for (int node = 0; node < slotByNode.length; node++) {
      int label = labelledBlocks.memberships()[node * drawCount + drawIndex];
      slotByNode[node] = (short) slotByLabel[label];
      blockSizes[label]++;
    }
    int[] occupiedLabels =
        IntStream.range(0, blockSizes.length)
            .filter(label -> blockSizes[label] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(label -> slotByLabel[label]))
            .mapToInt(Integer::intValue)
            .toArray();
    return new Draw.Blocks(
        slotByNode,
        IntStream.of(occupiedLabels).map(label -> slotByLabel[label]).toArray(),
        IntStream.of(occupiedLabels)
            .flatMap(label -> IntStream.of(indicesByLabel[label]))
            .mapToDouble(index -> labelledBlocks.coefficients().getValue(drawIndex, index))
            .toArray(),
        IntStream.of(blockSizes).mapToDouble(size -> size * (size - 1.0) / 2).sum());
  }

  private int[] assignSlotsToLabels(Posterior posterior, int nodeSetIndex) {
    int[] knownSlots = posterior.data().get(nodeSetIndex).findKnownSlots();
    IntStream freeSlots =
        IntStream.iterate(0, slot -> slot + 1)
            .filter(slot -> Arrays.binarySearch(knownSlots, slot) < 0);
    return IntStream.concat(IntStream.of(knownSlots), freeSlots)
        .limit(blocks.get(nodeSetIndex).labelCount())
        .toArray();
  }
}
