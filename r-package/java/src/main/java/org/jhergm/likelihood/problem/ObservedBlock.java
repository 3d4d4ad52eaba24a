package org.jhergm.likelihood.problem;

import java.util.Arrays;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.model.ImputableNetwork;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.term.Dependence;
import org.jhergm.term.Terms;

/**
 * The observed data of one block of one network. A node's local index is its index in {@code
 * nodes}.
 *
 * @param group the block's index among the blocks of all networks; the waves of a panel share it
 * @param baseDistribution the network's dyad distribution at any coefficients, from which the
 *     block's distributions are derived
 * @param ties the observed ties, as consecutive pairs of local indices
 * @param missingTies the possible ties whose state is unobserved, in the same format
 * @param independentTerm the exact log-likelihood without the dependence terms
 */
public record ObservedBlock(
    int group,
    DyadDistribution baseDistribution,
    int[] nodes,
    int[] ties,
    int[] missingTies,
    DyadTable independentTerm) {

  public DyadClasses getClasses() {
    return baseDistribution.getDyadClasses();
  }

  public Terms getTerms() {
    return getClasses().getTerms();
  }

  public int getNodeCount() {
    return nodes.length;
  }

  public int getTieCount() {
    return ties.length / 2;
  }

  public boolean hasDependence() {
    return getTerms().hasDependenceAtSize(getNodeCount());
  }

  /** Adds the observed ties to an empty graph, and returns it. */
  public <G extends Graph> G addTiesTo(G graph) {
    for (int t = 0; t < ties.length; t += 2) {
      graph.addTie(ties[t], ties[t + 1]);
    }
    return graph;
  }

  /** A new graph of the observed ties, for a sampler. */
  public BitGraph toBitGraph() {
    Workers.requireHeap(
        4.0 * getNodeCount() * getNodeCount(),
        "simulating a block of " + getNodeCount() + " nodes");
    return addTiesTo(new BitGraph(getNodeCount(), getTerms().isDirected()));
  }

  public Ergm createModel(double[] coefficients) {
    boolean shouldTabulate =
        (double) getNodeCount() * getNodeCount() > getClasses().getClassCount();
    DyadDistribution distribution =
        shouldTabulate
            ? baseDistribution.deriveForNetwork(coefficients)
            : baseDistribution.deriveForBlock(coefficients);
    return new Ergm(new BlockMembers(getClasses(), nodes), distribution);
  }

  /**
   * A new array of the id of each node of {@code graph}. Isolates after the block's nodes get the
   * id 0.
   */
  public int[] createNodeIds(Graph graph) {
    return Arrays.copyOf(nodes, graph.getNodeCount());
  }

  /**
   * Runs one Gibbs sweep over the missing ties, and adds the resulting changes to {@code
   * statistics}.
   */
  public void imputeMissingTies(
      Graph graph, double[] coefficients, RandomStream random, double[] statistics) {
    double[] changes = new double[coefficients.length];
    int[] nodeIds = createNodeIds(graph);
    new ImputableNetwork() {
      @Override
      public double computeLogOdds(int from, int to) {
        getClasses().computeChanges(graph, nodeIds, from, to, changes);
        return Arithmetic.computeDotProduct(coefficients, changes);
      }

      @Override
      public void setTie(int from, int to, boolean present) {
        if (present != graph.hasTie(from, to)) {
          graph.setTie(from, to, present);
          Arithmetic.addScaled(statistics, present ? 1 : -1, changes);
        }
      }
    }.imputeTies(missingTies, random);
  }

  /** The statistics of the observed ties, computed by adding each tie to {@code emptyGraph}. */
  public double[] computeStatistics(Graph emptyGraph) {
    double[] sums = new double[getTerms().getColumnCount()];
    int[] nodeIds = createNodeIds(emptyGraph);
    for (int t = 0; t < ties.length; t += 2) {
      getClasses().addChanges(emptyGraph, nodeIds, ties[t], ties[t + 1], 1, sums);
      emptyGraph.addTie(ties[t], ties[t + 1]);
    }
    return sums;
  }

  /**
   * Whether a bound from the complete graph proves the model degenerate. The normaliser is at least
   * the complete graph's weight, so the log-likelihood is at most θ·s(y) − θ·s(complete). The test
   * is that this bound is far below {@code independentLogLikelihood}. It needs no simulation, which
   * in a large block would take minutes to reach the near-complete mode.
   *
   * @param observedStatistics s(y), the statistics of the observed ties
   * @param independentLogLikelihood the log-likelihood of the fit without dependence
   */
  public boolean isProvablyDegenerate(
      double[] coefficients, double[] observedStatistics, double independentLogLikelihood) {
    boolean sparse = 2.0 * (getTieCount() + missingTies.length / 2.0) < countPossibleTies();
    // Where nodes differ, the complete graph's potential is inexact, and may be slow to simulate.
    if (!sparse || !getClasses().hasUniformDependence()) {
      return false;
    }
    double completeGraphLogWeight =
        createModel(coefficients).getLogCompleteWeight()
            + getTerms().computeCompleteGraphPotential(coefficients, getNodeCount());
    // Each missing tie can at most double the number of graphs that agree with the data.
    double margin = 20 + Math.log(2) * missingTies.length / 2;
    return Arithmetic.computeDotProduct(coefficients, observedStatistics) - completeGraphLogWeight
        < independentLogLikelihood - margin;
  }

  public double countPossibleTies() {
    return Dependence.countPossibleTies(getNodeCount(), getTerms().isDirected());
  }
}
