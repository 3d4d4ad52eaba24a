package org.jhergm.term;

import java.util.Arrays;
import org.jhergm.graph.Graph;

/**
 * Computes a tie's change statistics for all columns of a model. Every count, estimator and payoff
 * gets them here. {@link Terms} calls each statistic, and {@code DyadClasses} reads the dyadic ones
 * from a table of their values.
 *
 * <p>{@code from} and {@code to} are nodes of {@code graph}, and {@code nodeIds} maps those to
 * their indices in the whole network.
 */
public interface ChangeEvaluator {
  /**
   * Adds {@code sign} times the change statistics of the {@link DyadStatistic}s to {@code sums}.
   *
   * @param reciprocated whether the network is directed and has the reverse tie
   */
  void addDyadicChanges(
      int senderId, int receiverId, boolean reciprocated, double sign, double[] sums);

  /**
   * Adds {@code sign} times the change statistics of the {@link Dependence} statistics to {@code
   * sums}, for a tie that is absent from {@code graph}.
   */
  void addDependenceChanges(
      Graph graph, int[] nodeIds, int from, int to, double sign, double[] sums);

  /** Adds {@code sign} times all change statistics of a tie that is absent from {@code graph}. */
  default void addChanges(
      Graph graph, int[] nodeIds, int from, int to, double sign, double[] sums) {
    boolean reciprocated = graph.isDirected() && graph.hasTie(to, from);
    addDyadicChanges(nodeIds[from], nodeIds[to], reciprocated, sign, sums);
    addDependenceChanges(graph, nodeIds, from, to, sign, sums);
  }

  /**
   * Writes to {@code changes} the change statistics of a tie, present or absent, given the rest of
   * {@code graph}. A present tie is removed temporarily.
   */
  default void computeChanges(Graph graph, int[] nodeIds, int from, int to, double[] changes) {
    boolean present = graph.hasTie(from, to);
    if (present) {
      graph.removeTie(from, to);
    }
    Arrays.fill(changes, 0);
    addChanges(graph, nodeIds, from, to, 1, changes);
    if (present) {
      graph.addTie(from, to);
    }
  }
}
