package org.jhergm.bayes.init;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.prior.CoefficientPrior;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.State;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Grouping;
import org.jhergm.numeric.RandomStream;
import org.jhergm.partition.PartitionPrior;
import org.jhergm.term.Dependence;
import org.jhergm.term.Terms;

/**
 * Creates a chain's initial state: free dependence coefficients are 0, and blocks are grown along
 * ties from random nodes. The target block size differs between chains, because convergence
 * diagnostics need overdispersed initial states.
 */
public final class InitialState {
  private static final int[] TARGET_BLOCK_SIZES = {6, 12, 3, 24};
  static final int TARGET_BLOCK_SIZE_COUNT = TARGET_BLOCK_SIZES.length;

  private InitialState() {}

  public static int getTargetBlockSize(int chainIndex) {
    return TARGET_BLOCK_SIZES[chainIndex % TARGET_BLOCK_SIZE_COUNT];
  }

  public static State of(Posterior posterior, int targetBlockSize, RandomStream random) {
    State state = new State(posterior, createParameters(posterior));
    for (NodeSet nodeSet : state.getNodeSets()) {
      int[] slotOf = growBlocks(nodeSet, posterior.partitionPrior(), targetBlockSize, random);
      populateSlots(state, nodeSet, slotOf);
    }
    return state;
  }

  /**
   * Restores the state of a draw. A draw does not store imputed ties, so missing ties start as
   * absent.
   */
  public static State fromDraw(Posterior posterior, Draw draw) {
    State state = new State(posterior, draw.parameters());
    state.setConcentration(draw.concentration());
    int[] blockColumns = state.getBlockColumns();
    for (int nodeSetIndex = 0; nodeSetIndex < draw.blocks().size(); nodeSetIndex++) {
      NodeSet nodeSet = state.getNodeSets().get(nodeSetIndex);
      Draw.Blocks blocks = draw.blocks().get(nodeSetIndex);
      int[] slotOf = new int[blocks.slotByNode().length];
      Arrays.setAll(slotOf, node -> blocks.slotByNode()[node]);
      int[][] members = Grouping.groupIndices(slotOf, nodeSet.getPartition().getSlotCount());
      int coefficientIndex = 0;
      for (int slot : blocks.occupiedSlots()) {
        double[] coefficients = draw.parameters().within().clone();
        for (int column : blockColumns) {
          coefficients[column] = blocks.coefficients()[coefficientIndex++];
        }
        nodeSet.getPartition().setBlock(slot, nodeSet.createBlock(members[slot], coefficients));
      }
    }
    return state;
  }

  /** Creates the blocks that {@code slotOf} describes, each with the mean coefficients. */
  static void populateSlots(State state, NodeSet nodeSet, int[] slotOf) {
    int[][] members = Grouping.groupIndices(slotOf, nodeSet.getPartition().getSlotCount());
    for (int slot = 0; slot < members.length; slot++) {
      int[] nodes = members[slot];
      double[] coefficients = state.getParameters().within();
      nodeSet
          .getPartition()
          .setBlock(slot, nodes.length == 0 ? null : nodeSet.createBlock(nodes, coefficients));
    }
  }

  private static Parameters createParameters(Posterior posterior) {
    Terms terms = posterior.getTerms();

    Graph graph = posterior.data().get(0).waves().get(0).copyTies();
    double absentTieCount =
        Dependence.countPossibleTies(graph.getNodeCount(), graph.isDirected())
            - graph.getTieCount();
    double densityLogOdds = Math.log((graph.getTieCount() + 0.5) / (absentTieCount + 0.5));
    ParameterMap parameterMap = posterior.parameterMap();
    double[] values = parameterMap.createOrigin();
    for (int index = 0; index < values.length; index++) {
      Parameter parameter = parameterMap.getParameter(index);
      CoefficientPrior prior = posterior.getPrior(parameter);
      double defaultValue = parameter.column() == terms.getEdgesColumn() ? densityLogOdds : 0;
      values[index] =
          switch (parameter.role()) {
            case FIXED -> values[index];
            case WITHIN, BETWEEN, SHARED -> defaultValue;
            case BLOCK ->
                prior.meanSd() == 0
                    ? prior.mean()
                    : posterior.hasLatentNodes() ? defaultValue / 3 : defaultValue;
          };
    }
    return Parameters.of(posterior, values);
  }

  /**
   * Returns each node's slot. Each unassigned seed node, in a random order, grows the smallest
   * block.
   */
  private static int[] growBlocks(
      NodeSet nodeSet, PartitionPrior prior, int targetBlockSize, RandomStream random) {
    int[] slotOf = nodeSet.getData().knownSlotByNode().clone();
    int[] blockSizes = new int[nodeSet.getPartition().getSlotCount()];
    Arrays.stream(slotOf)
        .filter(slot -> slot != Posterior.LATENT)
        .forEach(slot -> blockSizes[slot]++);
    int balancedBlockSize = (slotOf.length + blockSizes.length - 1) / blockSizes.length;
    int maxBlockSize = Math.min(prior.maxBlockSize(), Math.max(targetBlockSize, balancedBlockSize));
    for (int seedNode : random.shuffle(IntStream.range(0, slotOf.length).toArray())) {
      if (slotOf[seedNode] == Posterior.LATENT) {
        int slot = 0;
        for (int otherSlot = 1;
            otherSlot < blockSizes.length && blockSizes[slot] > 0;
            otherSlot++) {
          slot = blockSizes[otherSlot] < blockSizes[slot] ? otherSlot : slot;
        }
        blockSizes[slot] +=
            assignBreadthFirst(
                nodeSet.getObservedGraphs()[0],
                seedNode,
                slot,
                maxBlockSize - blockSizes[slot],
                slotOf);
      }
    }
    return slotOf;
  }

  /**
   * Assigns {@code seedNode} to {@code slot}, and then unassigned nodes in breadth-first order
   * until {@code capacity} nodes are assigned or no more are reachable. Returns the number of nodes
   * assigned.
   */
  private static int assignBreadthFirst(
      Graph graph, int seedNode, int slot, int capacity, int[] slotOf) {
    List<Integer> assignedNodes = new ArrayList<>(List.of(seedNode));
    slotOf[seedNode] = slot;
    for (int head = 0; head < assignedNodes.size(); head++) {
      int node = assignedNodes.get(head);
      for (int j = graph.findNextNeighbour(node, TieDirection.OUT, 0); j != Graph.NONE; ) {
        if (slotOf[j] == Posterior.LATENT && assignedNodes.size() < capacity) {
          slotOf[j] = slot;
          assignedNodes.add(j);
        }
        j = graph.findNextNeighbour(node, TieDirection.OUT, j + 1);
      }
    }
    return assignedNodes.size();
  }
}
