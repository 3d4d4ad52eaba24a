package org.jhergm.term;

import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.graph.Graphs;
import org.jhergm.numeric.Grouping;

/**
 * Computes the values of statistics on a graph by summing change statistics as the ties are added
 * one at a time, so the cost scales with the number of ties and not of dyads.
 */
public final class StatisticValues {
  private StatisticValues() {}

  /** Returns the values on the whole network, which equal those of ergm's {@code summary()}. */
  public static double[] computeForNetwork(List<? extends Statistic> statistics, Graph graph) {
    return computeByBlock(statistics, graph, new int[graph.getNodeCount()], 1)[0];
  }

  /**
   * Returns one row of values per block, and a last row for the ties between blocks, in which a
   * {@link Dependence} statistic is 0.
   *
   * @param blockByNode the block index of each node, from 0 to {@code blockCount - 1}
   */
  public static double[][] computeByBlock(
      List<? extends Statistic> statistics, Graph graph, int[] blockByNode, int blockCount) {
    double[][] values = computeEmptyValues(statistics, blockByNode, blockCount);
    // This graph has no between-block ties, so it gives the change statistics of every block.
    Graph withinBlockGraph = Graphs.createEmpty(graph.getNodeCount(), graph.isDirected());
    int[] nodeIds = IntStream.range(0, graph.getNodeCount()).toArray();
    ChangeEvaluator evaluator = new Terms(List.copyOf(statistics), graph.isDirected());
    graph.forEachTie((from, to) -> {
      boolean withinBlock = blockByNode[from] == blockByNode[to];
      double[] row = values[withinBlock ? blockByNode[from] : blockCount];
      // Ties are visited in order, so a dyad's second tie has from > to.
      evaluator.addDyadicChanges(from, to, to < from && graph.hasTie(to, from), 1, row);
      if (withinBlock) {
        evaluator.addDependenceChanges(withinBlockGraph, nodeIds, from, to, 1, row);
        withinBlockGraph.addTie(from, to);
      }
    });
    return values;
  }

  private static double[][] computeEmptyValues(
      List<? extends Statistic> statistics, int[] blockByNode, int blockCount) {
    int[][] nodesByBlock = Grouping.groupIndices(blockByNode, blockCount);
    double[][] values = new double[blockCount + 1][statistics.size()];
    for (int column = 0; column < statistics.size(); column++) {
      if (statistics.get(column) instanceof Dependence dependence) {
        for (int block = 0; block < blockCount; block++) {
          values[block][column] = dependence.computeEmptyValue(nodesByBlock[block]);
        }
      }
    }
    return values;
  }
}
