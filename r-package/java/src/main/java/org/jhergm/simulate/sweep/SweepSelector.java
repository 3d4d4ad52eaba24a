package org.jhergm.simulate.sweep;

import org.jhergm.graph.BitGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * Delegates to the {@link Sweep} implementation with the lowest estimated cost on the current
 * graph.
 */
public final class SweepSelector implements Sweep {
  /** In smaller blocks, visiting every dyad is always cheapest. */
  private static final int MIN_SPARSE_BLOCK_SIZE = 20;

  /** The number of sweeps between selections, unless a jump replaces the graph. */
  private static final int SWEEPS_PER_SELECTION = 8;

  private final Ergm model;
  private @Nullable Sweep denseSweep;
  private @Nullable SparseSweep sparseSweep;
  private @Nullable ThinnedSweep thinnedSweep;
  private @Nullable Sweep selectedSweep;
  private @Nullable BitGraph selectionGraph;
  private double cost;
  private int sweepCount;

  public SweepSelector(Ergm model) {
    this.model = model;
  }

  /**
   * Returns the estimated cost of the last sweep, in dyad updates of {@link TriangleSweep}, the
   * cheapest implementation.
   */
  public double getCost() {
    return cost;
  }

  @Override
  public void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random) {
    if (selectedSweep == null
        || graph != selectionGraph
        || ++sweepCount % SWEEPS_PER_SELECTION == 0) {
      selectedSweep = selectSweep(graph);
      selectionGraph = graph;
    }
    selectedSweep.run(graph, firstNode, reversed, random);
  }

  private Sweep selectSweep(BitGraph graph) {
    int nodeCount = model.getNodeCount();
    boolean supportsTriangleSweep = TriangleSweep.supportsModel(model);
    double gibbsCostPerDyad = (nodeCount > Long.SIZE ? 8 : 5) * (graph.isDirected() ? 2 : 1);
    boolean supportsPartnerSweep = PartnerSweep.supportsModel(model);
    double denseCostPerDyad =
        supportsTriangleSweep
            ? (nodeCount > Long.SIZE ? 2 : 1)
            : supportsPartnerSweep ? (graph.isDirected() ? 5 : 4) : gibbsCostPerDyad;
    cost = nodeCount * (nodeCount - 1.0) / 2 * denseCostPerDyad;
    if (nodeCount >= MIN_SPARSE_BLOCK_SIZE) {
      double nearDyadCount =
          model.getTerms().boundsEveryEmptyDyad()
              ? graph.getTieCount()
              : estimateTwoPathCount(graph);
      if (nodeCount > Long.SIZE && ThinnedSweep.supportsModel(model)) {
        thinnedSweep = thinnedSweep == null ? new ThinnedSweep(model) : thinnedSweep;
        cost =
            Math.min(
                cost,
                thinnedSweep.getMinVisitFraction() * cost + 0.7 * gibbsCostPerDyad * nearDyadCount);
      }
      double nearDyadCost = 1.5 * gibbsCostPerDyad * nearDyadCount + 3.0 * nodeCount;
      if (nearDyadCost < cost && SparseSweep.supportsModel(model)) {
        sparseSweep = sparseSweep == null ? new SparseSweep(model, graph) : sparseSweep;
        double sparseCost =
            nearDyadCost + (8 + gibbsCostPerDyad) * sparseSweep.getExpectedCandidateCount();
        if (sparseCost < cost) {
          cost = sparseCost;
          return sparseSweep;
        }
      }
    }
    if (thinnedSweep != null) {
      return thinnedSweep;
    }
    if (denseSweep == null) {
      denseSweep =
          supportsTriangleSweep
              ? new TriangleSweep(model)
              : supportsPartnerSweep ? new PartnerSweep(model) : new GibbsSweep(model);
    }
    return denseSweep;
  }

  /** Returns the approximate number of ties and two-paths, ignoring direction. */
  private static double estimateTwoPathCount(BitGraph graph) {
    double sum = 0;
    for (int node = 0; node < graph.getNodeCount(); node++) {
      double degree = graph.getDegree(node, TieDirection.OUT);
      if (graph.isDirected()) {
        degree += graph.getDegree(node, TieDirection.IN);
        degree -= graph.countCommonNeighbours(node, TieDirection.OUT, node, TieDirection.IN);
      }
      sum += degree * degree / 2;
    }
    return sum;
  }
}
