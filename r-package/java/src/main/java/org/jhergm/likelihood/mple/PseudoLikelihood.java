package org.jhergm.likelihood.mple;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.logistic;

import java.util.Arrays;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.likelihood.problem.DyadTable;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.WeightedRowTable;

/**
 * The pseudo-likelihood of one block: the product, over its observed possible ties, of each one's
 * conditional probability given the rest of the graph. The cost scales with the number of
 * two-paths, not of dyads.
 */
public final class PseudoLikelihood {
  /** Up to this node count, a bit matrix is small, and faster than adjacency lists. */
  private static final int MAX_BIT_GRAPH_NODES = 8192;

  // Where one tie affects many dyads, the score's variance is estimated from this many ties, and as
  // many more as the budget of dyad visits allows.
  private static final int MIN_TIE_SAMPLE_SIZE = 300;
  private static final int DYAD_VISIT_BUDGET = 10_000_000;

  private final ObservedBlock block;
  private final Graph graph;
  private final int[] nodeIds;
  private final Graph missingTies;
  private final Neighbourhood neighbourhood;
  private final Runnable checkCancelled;
  private final double[] changes;

  /**
   * {@code graph} comes from {@link #createEmptyGraph}, and has the observed ties and any imputed
   * ones.
   */
  PseudoLikelihood(ObservedBlock block, Graph graph, Runnable checkCancelled) {
    this.block = block;
    this.graph = graph;
    this.checkCancelled = checkCancelled;
    nodeIds = block.createNodeIds(graph);
    missingTies = new SparseGraph(block.getNodeCount(), graph.isDirected());
    for (int m = 0; m < block.missingTies().length; m += 2) {
      missingTies.addTie(block.missingTies()[m], block.missingTies()[m + 1]);
    }
    neighbourhood = new Neighbourhood(block.getTerms(), graph, block.getNodeCount());
    changes = new double[block.getTerms().getColumnCount()];
  }

  /** An empty graph on the block's nodes and two additional nodes, which remain isolates. */
  public static Graph createEmptyGraph(ObservedBlock block) {
    boolean directed = block.getTerms().isDirected();
    int nodeCount = block.getNodeCount() + 2;
    return nodeCount <= MAX_BIT_GRAPH_NODES
        ? new BitGraph(nodeCount, directed)
        : new SparseGraph(nodeCount, directed);
  }

  /**
   * Tabulates every possible tie as if its endpoints were distant, with {@link DistantTies}, and
   * then corrects the nearby ties and removes the missing ones.
   */
  DyadTable buildTable() {
    DyadTable table = new DyadTable(block.getTerms());
    DistantTies distantTies = new DistantTies(block, graph, table.getTieRows(), checkCancelled);
    forEachNearbyTie((from, to) -> {
      distantTies.removeTie(from, to);
      block.getClasses().computeChanges(graph, nodeIds, from, to, changes);
      table.getTieRows().add(changes, 1);
      if (graph.hasTie(from, to)) {
        addScaled(table.getObservedStatistics(), 1, changes);
      }
    });
    missingTies.forEachTie(distantTies::removeTie);
    return table;
  }

  /**
   * Estimates what dependence adds to the variance of the score U = Σ U_a, beyond the information.
   * Here U_a = Δ_a (y_a − p_a) has mean zero given the other ties, so for b ≠ a
   *
   * <pre>E[U_a U_bᵀ] = E[y_a (1 − p_a) Δ_a (U_b(y) − U_b(y without a))ᵀ].</pre>
   *
   * <p>The sum over the observed ties a is therefore unbiased, and needs no simulation.
   *
   * @param targetSampleSize if the block has more ties, the sum uses an evenly spaced sample of at
   *     most this many
   */
  double[][] estimateScoreCovariances(double[] coefficients, int targetSampleSize) {
    int nodeCount = block.getNodeCount();
    int maxSampleSize =
        neighbourhood.dependsOnDegrees()
            ? MIN_TIE_SAMPLE_SIZE
                + DYAD_VISIT_BUDGET / nodeCount / (neighbourhood.isGlobal() ? nodeCount : 1)
            : targetSampleSize;
    int sampleSize = Math.min(block.getTieCount(), Math.min(targetSampleSize, maxSampleSize));
    double[][] sum = new double[changes.length][changes.length];
    for (int k = 0; k < sampleSize; k++) {
      checkCancelled.run();
      int tieIndex = (int) ((k + 0.5) * block.getTieCount() / sampleSize);
      int from = block.ties()[2 * tieIndex];
      int to = block.ties()[2 * tieIndex + 1];
      long[] affectedDyads = neighbourhood.findAffectedDyads(from, to);
      double[] scoreDelta = computeScore(affectedDyads, from, to, coefficients);
      graph.removeTie(from, to);
      addScaled(scoreDelta, -1, computeScore(affectedDyads, from, to, coefficients));
      graph.addTie(from, to);
      block.getClasses().computeChanges(graph, nodeIds, from, to, changes);
      double weight =
          logistic(-computeDotProduct(coefficients, changes)) * block.getTieCount() / sampleSize;
      Matrices.addSymmetricProduct(sum, weight, changes, scoreDelta);
    }
    return sum;
  }

  /**
   * Σ S_i S_iᵀ, where S_i is the score of node i's dyads. As an estimate of the score's variance it
   * counts each dyad's variance twice, but it is positive semidefinite and does not require a
   * correctly specified model.
   */
  double[][] computeClusteredVariance(double[] coefficients) {
    DistantTies distantTies =
        new DistantTies(block, graph, new WeightedRowTable(changes.length), checkCancelled);
    double[][] nodeScores = distantTies.computeNodeScores(coefficients);
    Graph.TieConsumer distantScoreRemover =
        (from, to) -> {
          distantTies.readChangeStatistics(from, to, changes);
          addScore(
              nodeScores[from], nodeScores[to], logistic(computeDotProduct(coefficients, changes)));
        };
    missingTies.forEachTie(distantScoreRemover);
    forEachNearbyTie((from, to) -> {
      distantScoreRemover.accept(from, to);
      addScore(nodeScores[from], nodeScores[to], computeResidual(from, to, coefficients));
    });
    double[][] sum = new double[changes.length][changes.length];
    Arrays.stream(nodeScores).forEach(score -> addOuterProduct(sum, 1, score));
    return sum;
  }

  private void addScore(double[] senderScore, double[] receiverScore, double residual) {
    addScaled(senderScore, residual, changes);
    addScaled(receiverScore, residual, changes);
  }

  /**
   * The residual y − p of a possible tie. Also writes its change statistics to {@link #changes}.
   */
  private double computeResidual(int from, int to, double[] coefficients) {
    block.getClasses().computeChanges(graph, nodeIds, from, to, changes);
    return (graph.hasTie(from, to) ? 1 : 0) - logistic(computeDotProduct(coefficients, changes));
  }

  /** Visits the observed possible ties whose endpoints are within the interaction radius. */
  private void forEachNearbyTie(Graph.TieConsumer consumer) {
    Graph.TieConsumer observedTieFilter =
        (from, to) -> {
          if ((graph.isDirected() || from < to) && !missingTies.hasTie(from, to)) {
            consumer.accept(from, to);
          }
        };
    for (int node = 0; node < block.getNodeCount(); node++) {
      checkCancelled.run();
      neighbourhood.forEachNearbyNode(node, observedTieFilter);
    }
  }

  /** The score of the observed possible ties of {@code dyads}, except (skippedFrom, skippedTo). */
  private double[] computeScore(
      long[] dyads, int skippedFrom, int skippedTo, double[] coefficients) {
    double[] score = new double[changes.length];
    for (long dyad : dyads) {
      for (int direction = 0; direction < (graph.isDirected() ? 2 : 1); direction++) {
        int from = (int) (direction == 0 ? dyad >>> 32 : dyad);
        int to = (int) (direction == 0 ? dyad : dyad >>> 32);
        if ((from != skippedFrom || to != skippedTo) && !missingTies.hasTie(from, to)) {
          addScaled(score, computeResidual(from, to, coefficients), changes);
        }
      }
    }
    return score;
  }
}
