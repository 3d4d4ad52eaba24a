package org.jhergm.likelihood.problem;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.likelihood.optimize.Maximiser;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Grouping;
import org.jhergm.run.Workers;
import org.jhergm.term.Terms;

/**
 * Observed networks split into blocks, with the exact fit of the model without dependence terms.
 */
public final class LikelihoodProblem {

  private final Terms terms;
  private final Maximiser maximiser;
  private final DyadTable betweenTable;
  private final List<ObservedBlock> blocks = new ArrayList<>();
  private final List<List<Integer>> blockIndicesByGroup = new ArrayList<>();
  private final Maximiser.Point independentFit;

  /** {@code partitions} has, for each network, each node's block, numbered across all networks. */
  public LikelihoodProblem(
      List<ObservedNetwork> networks,
      List<int[]> partitions,
      ParameterMap parameterMap,
      Workers workers) {
    terms = networks.get(0).getTerms();
    betweenTable = new DyadTable(terms);
    IntStream.range(0, parameterMap.getGroupCount())
        .forEach(group -> blockIndicesByGroup.add(new ArrayList<>()));
    for (int index = 0; index < networks.size(); index++) {
      splitIntoBlocks(networks.get(index), partitions.get(index), workers);
    }
    double[] columnScales = new double[terms.getColumnCount()];
    betweenTable.updateColumnScales(columnScales);
    blocks.forEach(block -> block.independentTerm().updateColumnScales(columnScales));
    Arrays.setAll(columnScales, c -> columnScales[c] > 0 ? columnScales[c] : 1);
    maximiser = new Maximiser(parameterMap, columnScales, workers);
    independentFit = maximiser.maximise(createIndependentGroupTerms(), parameterMap.createOrigin());
  }

  public Terms getTerms() {
    return terms;
  }

  public Maximiser getMaximiser() {
    return maximiser;
  }

  public ParameterMap getParameterMap() {
    return maximiser.parameterMap();
  }

  public Workers getWorkers() {
    return maximiser.workers();
  }

  /** The blocks of all networks, except those with fewer than two nodes. */
  public List<ObservedBlock> getBlocks() {
    return blocks;
  }

  /** The indices in {@link #blocks} of a group's blocks. */
  public List<Integer> getBlockIndices(int group) {
    return blockIndicesByGroup.get(group);
  }

  public Maximiser.Point getIndependentFit() {
    return independentFit;
  }

  /**
   * A block's coefficients in the fit without dependence. Every dependence column is 0, even if it
   * has an offset.
   */
  public double[] selectIndependentCoefficients(ObservedBlock block) {
    double[] coefficients =
        getParameterMap().computeCoefficients(block.group(), independentFit.values());
    IntStream.of(terms.getDependenceColumns()).forEach(column -> coefficients[column] = 0);
    return coefficients;
  }

  public IntFunction<LogLikelihoodTerm> createIndependentGroupTerms() {
    return createGroupTerms(b -> blocks.get(b).independentTerm());
  }

  /**
   * Maps each group to its log-likelihood term: the sum of its blocks' terms, or for the last group
   * the term between blocks.
   *
   * @param termOfBlock the term for each index in {@link #blocks}
   */
  public IntFunction<LogLikelihoodTerm> createGroupTerms(
      Function<Integer, LogLikelihoodTerm> termOfBlock) {
    return group ->
        group == getParameterMap().getBetweenGroup()
            ? betweenTable
            : LogLikelihoodTerm.sum(
                blockIndicesByGroup.get(group).stream().map(termOfBlock).toList(), 1);
  }

  private void splitIntoBlocks(ObservedNetwork network, int[] blockByNode, Workers workers) {
    DyadClasses classes = network.getDyadClasses();

    int firstGroup = Arrays.stream(blockByNode).min().orElseThrow();
    int blockCount = Arrays.stream(blockByNode).max().orElseThrow() - firstGroup + 1;
    int[][] nodesByBlock =
        Grouping.groupIndices(
            Arrays.stream(blockByNode).map(b -> b - firstGroup).toArray(), blockCount);
    int[] localIndices = new int[blockByNode.length];
    for (int[] nodes : nodesByBlock) {
      IntStream.range(0, nodes.length)
          .forEach(localIndex -> localIndices[nodes[localIndex]] = localIndex);
    }
    DyadDistribution baseDistribution =
        new DyadDistribution(classes, new double[terms.getColumnCount()]);
    if (blockCount > 1) {
      betweenTable.addDyads(BlockMembers.ofAllNodes(classes), 1);
    }
    for (int k = 0; k < blockCount; k++) {
      workers.checkCancelled();
      int[] nodes = nodesByBlock[k];
      DyadTable withinTable = new DyadTable(terms);
      BlockMembers members = new BlockMembers(classes, nodes);
      withinTable.addDyads(members, 1);
      if (blockCount > 1) {
        betweenTable.addDyads(members, -1);
      }
      int[] ties =
          distributeTies(network, blockByNode, network.getTies(), nodes, localIndices, withinTable);
      int[] missingTies =
          distributeTies(
              network, blockByNode, network.getMissingTies(), nodes, localIndices, withinTable);
      if (nodes.length > 1) {
        blockIndicesByGroup.get(firstGroup + k).add(blocks.size());
        blocks.add(
            new ObservedBlock(
                firstGroup + k, baseDistribution, nodes, ties, missingTies, withinTable));
      }
    }
  }

  /**
   * Adds each tie of {@code sourceGraph} that {@code nodes} send to {@code withinTable} or to
   * {@link #betweenTable}. Returns the ties within the block, as consecutive pairs of local
   * indices.
   *
   * @param sourceGraph the observed ties or the missing ties of {@code network}
   */
  @SuppressWarnings("ReferenceEquality") // Identity distinguishes the two graphs.
  private int[] distributeTies(
      ObservedNetwork network,
      int[] blockByNode,
      Graph sourceGraph,
      int[] nodes,
      int[] localIndices,
      DyadTable withinTable) {
    IntStream.Builder withinPairs = IntStream.builder();
    Graph ties = network.getTies();
    for (int from : nodes) {
      int to =
          sourceGraph.findNextNeighbour(
              from, TieDirection.OUT, sourceGraph.isDirected() ? 0 : from + 1);
      for (; to != Graph.NONE; to = sourceGraph.findNextNeighbour(from, TieDirection.OUT, to + 1)) {
        boolean sameBlock = blockByNode[from] == blockByNode[to];
        DyadTable table = sameBlock ? withinTable : betweenTable;
        if (sourceGraph == ties) {
          boolean reciprocated = to < from && ties.hasTie(to, from);
          network
              .getDyadClasses()
              .addDyadicChanges(from, to, reciprocated, 1, table.getObservedStatistics());
        } else {
          table.addMissingTie(network.getDyadClasses(), from, to, ties, sourceGraph);
        }
        if (sameBlock) {
          withinPairs.add(localIndices[from]).add(localIndices[to]);
        }
      }
    }
    return withinPairs.build().toArray();
  }
}
