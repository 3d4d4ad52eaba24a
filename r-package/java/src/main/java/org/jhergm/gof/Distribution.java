package org.jhergm.gof;

import org.jhergm.graph.SparseGraph;
import org.jhergm.graph.TieDirection;

/** A goodness-of-fit distribution: a histogram of a network's nodes, ties, dyads or triads. */
public enum Distribution {
  /** Nodes by out-degree, or by degree in an undirected graph. */
  OUT_DEGREE,
  /** Nodes by in-degree. */
  IN_DEGREE,
  /** Ties i → j by the number of k with i → k → j: ergm's {@code esp}. */
  SHARED_PARTNERS,
  /** Dyads by geodesic distance. Bin 0 counts the unreachable dyads. */
  DISTANCE,
  /** Triads by their isomorphism class in the {@link TriadCensus}. */
  TRIADS;

  /** Returns the count in each bin. Trailing empty bins may be omitted. */
  public double[] computeHistogram(SparseGraph graph, Runnable checkCancelled) {
    return switch (this) {
      case OUT_DEGREE -> computeDegreeHistogram(graph, TieDirection.OUT);
      case IN_DEGREE -> computeDegreeHistogram(graph, TieDirection.IN);
      case SHARED_PARTNERS -> computeSharedPartnerHistogram(graph, checkCancelled);
      case DISTANCE -> GeodesicCounter.countDistances(graph, checkCancelled);
      case TRIADS -> TriadCensus.countTriads(graph, checkCancelled);
    };
  }

  private static double[] computeDegreeHistogram(SparseGraph graph, TieDirection side) {
    Histogram histogram = new Histogram();
    for (int node = 0; node < graph.getNodeCount(); node++) {
      histogram.add(graph.getDegree(node, side), 1);
    }
    return histogram.toArray();
  }

  private static double[] computeSharedPartnerHistogram(
      SparseGraph graph, Runnable checkCancelled) {
    Histogram histogram = new Histogram();
    graph.forEachTie((from, to) -> {
      checkCancelled.run();
      histogram.add(graph.countCommonNeighbours(from, TieDirection.OUT, to, TieDirection.IN), 1);
    });
    return histogram.toArray();
  }
}
