package org.jhergm.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.model.ModelParameters;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.simulate.sweep.DyadSkipSampler;

/**
 * Draws whole networks under one set of model parameters. Each block with dyadic dependence has its
 * own Markov chain. The other blocks, and the dyads between blocks, are drawn exactly.
 */
final class NetworkSampler {
  private final BlockMembers allNodes;
  private final int[] blockOf;
  private final SamplingContext context;
  private final DyadSkipSampler betweenBlockSampler;
  private final List<BlockSampler> chains = new ArrayList<>();
  private final List<DyadSkipSampler> independentBlockSamplers = new ArrayList<>();

  NetworkSampler(
      BlockMembers allNodes,
      ModelParameters parameters,
      Graph initialNetwork,
      SamplingContext context) {
    this.allNodes = allNodes;
    this.context = context;
    blockOf = parameters.blockByNode();
    DyadDistribution betweenDistribution =
        new DyadDistribution(allNodes.getDyadClasses(), parameters.betweenCoefficients());
    betweenBlockSampler = new DyadSkipSampler(allNodes, betweenDistribution, 1);
    int[][] nodesByBlock = parameters.groupNodesByBlock();
    for (int block = 0; block < nodesByBlock.length; block++) {
      BlockMembers members = new BlockMembers(allNodes.getDyadClasses(), nodesByBlock[block]);
      DyadDistribution distribution =
          betweenDistribution.deriveForBlock(parameters.withinCoefficients()[block]);
      if (allNodes.getDyadClasses().getTerms().hasDependenceAtSize(members.size())) {
        chains.add(
            context.createSampler(
                new Ergm(members, distribution),
                createInducedSubgraph(nodesByBlock[block], initialNetwork)));
      } else if (members.size() > 1) {
        independentBlockSamplers.add(new DyadSkipSampler(members, distribution, 1));
      }
    }
  }

  /**
   * Adds a pilot run for each chain whose category has too few. The chains continue from the final
   * state of their pilot runs.
   */
  void runPilots(MixingTimes mixingTimes, double mixingTimeCount) {
    chains.stream()
        .filter(chain -> mixingTimes.needsPilot(chain, 1))
        .forEach(chain -> mixingTimes.runPilot(chain, mixingTimeCount, Double.POSITIVE_INFINITY));
  }

  /** Runs each block's chain for {@code mixingTimeCount} of its mixing times. */
  void advanceChains(MixingTimes mixingTimes, double mixingTimeCount) {
    for (BlockSampler chain : chains) {
      chain.runSteps(mixingTimes.getStepCount(chain, mixingTimeCount));
    }
  }

  /** Returns a network with the chains' current ties and a new draw of all other dyads. */
  SparseGraph drawNetwork() {
    SparseGraph network =
        new SparseGraph(blockOf.length, allNodes.getDyadClasses().getTerms().isDirected());
    for (BlockSampler chain : chains) {
      int[] nodes = chain.getModel().getMembers().getNodes();
      chain.getGraph().forEachTie((i, j) -> network.addTie(nodes[i], nodes[j]));
    }
    RandomStream random = context.getRandom();
    for (DyadSkipSampler skipSampler : independentBlockSamplers) {
      skipSampler.drawDyads(random, (i, j) -> addTies(skipSampler, i, j, network));
    }
    if (Arrays.stream(blockOf).anyMatch(block -> block != blockOf[0])) {
      betweenBlockSampler.drawDyads(
          random,
          (i, j) -> {
            if (blockOf[i] != blockOf[j]) {
              addTies(betweenBlockSampler, i, j, network);
            }
          });
    }
    return network;
  }

  /**
   * Draws the state of the selected dyad (i, j), conditional on its having a tie, and adds its ties
   * to {@code network}.
   */
  private void addTies(DyadSkipSampler skipSampler, int i, int j, Graph network) {
    BlockMembers members = skipSampler.getMembers();
    double quantile = skipSampler.getProbability(i, j) * context.getRandom().nextDouble();
    int state =
        skipSampler.getDistribution().selectState(members.getDyadClass(i, j), quantile, 1, 1, 1);
    if ((state & DyadDistribution.FORWARD) != 0) {
      network.addTie(members.getNodes()[i], members.getNodes()[j]);
    }
    if ((state & DyadDistribution.BACKWARD) != 0) {
      network.addTie(members.getNodes()[j], members.getNodes()[i]);
    }
    context.addWork(1);
  }

  /**
   * Returns the subgraph of {@code network} induced by {@code nodes}, which must be in ascending
   * order.
   */
  private static BitGraph createInducedSubgraph(int[] nodes, Graph network) {
    Workers.requireHeap(nodes.length / 2.0 * nodes.length, "a block of " + nodes.length + " nodes");
    BitGraph subgraph = new BitGraph(nodes.length, network.isDirected());
    for (int i = 0; i < nodes.length; i++) {
      for (int neighbour = network.findNextNeighbour(nodes[i], TieDirection.OUT, 0);
          neighbour != Graph.NONE; ) {
        int j = Arrays.binarySearch(nodes, neighbour);
        if (j >= 0) {
          subgraph.setTie(i, j, true);
        }
        neighbour = network.findNextNeighbour(nodes[i], TieDirection.OUT, neighbour + 1);
      }
    }
    return subgraph;
  }
}
