package org.jhergm.term.diagnostic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.term.Terms;
import org.jhergm.term.TieCovariate;

/**
 * Finds statistics with a linear combination that is constant over all graphs. This holds if and
 * only if the same combination of their change statistics is always zero.
 *
 * <p>The change statistics come from random graphs on a sample of the nodes, which vary the
 * dependence statistics, and from single dyads throughout the network, which vary the covariates.
 * If a dependence statistic reads attributes, they also come from the observed ties.
 */
public final class Collinearity {
  private static final int MAX_PROBE_NODES = 100;
  private static final int PROBE_TIE_COUNT = 20_000;

  private Collinearity() {}

  /**
   * Returns the columns of one set of collinear statistics, or an empty array. A constant statistic
   * is not reported as collinear; {@link StatisticBounds} handles it.
   */
  public static int[] findCollinearColumns(List<ObservedNetwork> networks) {
    NullSpace nullSpace = new NullSpace(networks.get(0).getTerms().getStatistics().size());
    for (ObservedNetwork network : networks) {
      if (network.getTies().getNodeCount() > 1) {
        varyGraph(network, nullSpace);
        varyDyad(network, nullSpace);
        varyObservedTies(network, nullSpace);
      }
    }
    return nullSpace.getBasis().stream()
        .map(vector ->
            IntStream.range(0, vector.length).filter(column -> vector[column] != 0).toArray())
        .filter(columns -> columns.length > 1)
        .findFirst()
        .orElse(new int[0]);
  }

  /**
   * Adds ties to empty graphs in random order until they are complete, which covers every density.
   */
  private static void varyGraph(ObservedNetwork network, NullSpace nullSpace) {
    int nodeCount = Math.min(network.getTies().getNodeCount(), MAX_PROBE_NODES);
    boolean directed = network.getTies().isDirected();
    List<int[]> dyads = new ArrayList<>();
    for (int from = 0; from < nodeCount; from++) {
      for (int to = directed ? 0 : from + 1; to < nodeCount; to++) {
        if (from != to) {
          dyads.add(new int[] {from, to});
        }
      }
    }
    Random random = new Random(1);
    double[] changes = new double[network.getTerms().getColumnCount()];
    for (int addedTieCount = 0; addedTieCount < PROBE_TIE_COUNT; addedTieCount += dyads.size()) {
      Collections.shuffle(dyads, random);
      int[] nodeIds =
          random.ints(0, network.getTies().getNodeCount()).distinct().limit(nodeCount).toArray();
      BitGraph graph = new BitGraph(nodeCount, directed);
      for (int[] dyad : dyads) {
        if (!involvesGraph(nullSpace, network.getTerms())) {
          return;
        }
        network.getTerms().computeChanges(graph, nodeIds, dyad[0], dyad[1], changes);
        nullSpace.addRow(changes);
        graph.addTie(dyad[0], dyad[1]);
      }
    }
  }

  /**
   * Returns whether a remaining combination includes a change statistic that depends on the graph.
   * If none does, denser graphs, on which some statistics are slow, would add no information.
   */
  private static boolean involvesGraph(NullSpace nullSpace, Terms terms) {
    for (double[] vector : nullSpace.getBasis()) {
      for (int column = 0; column < vector.length; column++) {
        if (vector[column] != 0 && !(terms.getStatistics().get(column) instanceof TieCovariate)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The sampled nodes can lack a rare attribute level, which the observed ties include. */
  private static void varyObservedTies(ObservedNetwork network, NullSpace nullSpace) {
    Terms terms = network.getTerms();
    int nodeCount = network.getTies().getNodeCount();
    if (nullSpace.getBasis().isEmpty()
        || terms.areNodesExchangeable(terms.getDependenceColumns(), nodeCount)) {
      return;
    }
    Graph graph = network.copyTies();
    int[] nodeIds = IntStream.range(0, nodeCount).toArray();
    double[] changes = new double[terms.getColumnCount()];
    network
        .getTies()
        .forEachTie((from, to) -> {
          terms.computeChanges(graph, nodeIds, from, to, changes);
          nullSpace.addRow(changes);
        });
  }

  private static void varyDyad(ObservedNetwork network, NullSpace nullSpace) {
    Terms terms = network.getTerms();
    // Reciprocated ties add information only if reciprocation values differ among dyads.
    int maxReverseTie =
        terms.areNodesExchangeable(
                terms.getReciprocationColumns(), network.getTies().getNodeCount())
            ? 0
            : 1;
    Graph dyadGraph = new BitGraph(2, terms.isDirected());
    double[] changes = new double[terms.getColumnCount()];
    ProbeDyads.allMatch(
        network.getTerms().getStatistics(),
        network.getTies().getNodeCount(),
        (from, to) -> {
          for (int reverseTie = 0; reverseTie <= maxReverseTie; reverseTie++) {
            dyadGraph.setTie(1, 0, reverseTie == 1);
            terms.computeChanges(dyadGraph, new int[] {from, to}, 0, 1, changes);
            nullSpace.addRow(changes);
          }
          return !nullSpace.getBasis().isEmpty();
        });
  }
}
