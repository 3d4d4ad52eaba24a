package org.jhergm.gof;

import java.util.List;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.term.Statistic;
import org.jhergm.term.StatisticValues;

/**
 * The statistics and distributions to compute on the observed network and on each simulated one.
 *
 * @param missingDyads the unobserved dyads. Their ties are removed from every network, so that the
 *     counts are comparable.
 */
public record NetworkFeatures(
    List<Statistic> statistics, List<Distribution> distributions, Graph missingDyads) {

  /** Row 0 holds the values of the statistics, and row 1 + d the histogram of distribution d. */
  public double[][] computeValues(Graph network, Runnable checkCancelled) {
    SparseGraph maskedGraph = new SparseGraph(network.getNodeCount(), network.isDirected());
    network.forEachTie((from, to) -> maskedGraph.setTie(from, to, !missingDyads.hasTie(from, to)));
    double[][] values = new double[1 + distributions.size()][];
    values[0] = StatisticValues.computeForNetwork(statistics, maskedGraph);
    for (int d = 0; d < distributions.size(); d++) {
      values[1 + d] = distributions.get(d).computeHistogram(maskedGraph, checkCancelled);
    }
    return values;
  }
}
