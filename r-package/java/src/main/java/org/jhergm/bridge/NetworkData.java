package org.jhergm.bridge;

import java.util.List;
import org.jhergm.graph.SparseGraph;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.term.Statistic;
import org.jhergm.term.Terms;

/**
 * One network and its statistics, as R's {@code build_network_requests()} sends them. Node indices
 * are zero-based, and an undirected dyad is listed once.
 */
public record NetworkData(
    int nodeCount,
    boolean directed,
    int[] from,
    int[] to,
    int[] missingFrom,
    int[] missingTo,
    List<Statistic> statistics) {

  /** Returns a new graph of the observed ties. */
  public SparseGraph createTieGraph() {
    return SparseGraph.of(nodeCount, directed, from, to);
  }

  /** Returns a new graph whose ties are the unobserved dyads. */
  public SparseGraph createMissingDyadGraph() {
    return SparseGraph.of(nodeCount, directed, missingFrom, missingTo);
  }

  Terms createTerms() {
    return new Terms(statistics, directed);
  }

  DyadClasses createDyadClasses() {
    return new DyadClasses(createTerms(), nodeCount);
  }

  ObservedNetwork toObservedNetwork() {
    return new ObservedNetwork(createTerms(), createTieGraph(), createMissingDyadGraph());
  }
}
