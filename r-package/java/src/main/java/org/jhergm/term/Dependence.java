package org.jhergm.term;

import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;

/**
 * A statistic that makes the dyads of a block dependent. Only {@link #computeChange} is required,
 * and {@link #computeEmptyValue} if that is not 0.
 *
 * <p>The statistic must be additive over connected components, apart from its value on the empty
 * graph: a change statistic depends only on the components of its two nodes. Callers therefore pass
 * graphs that hold several blocks, or additional isolates, whose ids may repeat those of other
 * nodes.
 */
public non-sealed interface Dependence extends Statistic {
  /**
   * Returns the change statistic: the increase in the statistic when the tie {@code from} → {@code
   * to}, which must be absent from {@code graph}, is added.
   *
   * @param nodeIds for each node of {@code graph}, its index in the whole network, by which
   *     attributes are looked up
   */
  double computeChange(Graph graph, int[] nodeIds, int from, int to);

  /** Returns the part of the graph that {@link #computeChange} can depend on. */
  default InteractionRange getInteractionRange() {
    return InteractionRange.GLOBAL;
  }

  /** Returns a node count below which every change statistic is 0. It is at least 2. */
  default int getMinNodeCount() {
    return 2;
  }

  /** Returns whether the change statistic of a tie i → j can depend on the tie j → i. */
  default boolean dependsOnReverseTie() {
    return true;
  }

  /**
   * Returns w({@code twoPathCount}) if the statistic is the sum over ties a → b of w(number of
   * two-paths a → k → b), and otherwise NaN. Samplers have a fast path for such statistics.
   */
  default double getTwoPathWeight(int twoPathCount) {
    return Double.NaN;
  }

  /**
   * Returns whether the statistic is a function of only the out-degrees or only the in-degrees of a
   * directed graph, as selected by {@code direction}.
   */
  default boolean dependsOnlyOnDegrees(TieDirection direction) {
    return false;
  }

  /** Returns the value of the statistic on the empty graph of the nodes {@code nodeIds}. */
  default double computeEmptyValue(int[] nodeIds) {
    return 0;
  }

  /**
   * Returns an upper bound on {@code coefficient} times the change statistic over distant dyads
   * whose endpoints have in- and out-degrees of at most {@code maxDegree}. A dyad is distant if it
   * has no tie in either direction and no common neighbour, whatever the directions of the ties.
   * The bound must also hold for the second tie of such a dyad; otherwise sparse sweeps are not
   * exact.
   */
  default double computeDistantBound(double coefficient, int maxDegree) {
    return Double.POSITIVE_INFINITY;
  }

  /**
   * Returns b such that {@code coefficient} times the change statistic is at most {@link
   * #computeDistantBound} + b·m, where m is the number of two-paths, of any orientation, between
   * the endpoints of a directed dyad. Returns NaN if no such bound is known.
   */
  default double computeBoundPerTwoPath(double coefficient, int nodeCount) {
    return Double.NaN;
  }

  /**
   * Returns whether {@link #computeDistantBound} also holds for empty dyads with common neighbours.
   */
  default boolean boundsEveryEmptyDyad() {
    return false;
  }

  /**
   * Returns the expected value, minus {@link #computeEmptyValue}, in a Bernoulli graph with tie
   * probability {@code density}. It shapes proposals, and is called very often. Unless node keys
   * differ, it must be exact at density 1. The default simulates it once for each {@code
   * nodeCount}, on the network's first nodes, so {@code nodeCount} must not exceed their number.
   */
  default double computeExpectedValue(double density, int nodeCount, boolean directed) {
    return SimulatedExpectation.of(this, nodeCount, directed).evaluate(density);
  }

  /**
   * Returns a tie's expected change statistic when the other ties are independent with probability
   * {@code density}. The default differentiates {@link #computeExpectedValue} numerically.
   */
  default double computeExpectedChange(double density, int nodeCount, boolean directed) {
    double lowerDensity = Math.max(0, density - 1e-6);
    double upperDensity = Math.min(1, density + 1e-6);
    double delta =
        computeExpectedValue(upperDensity, nodeCount, directed)
            - computeExpectedValue(lowerDensity, nodeCount, directed);
    return delta / ((upperDensity - lowerDensity) * countPossibleTies(nodeCount, directed));
  }

  /**
   * Returns whether the expected change statistic grows with the density fast enough to drive a
   * block of {@code nodeCount} nodes towards the complete graph.
   */
  default boolean hasPositiveFeedback(int nodeCount, boolean directed) {
    return computeExpectedChange(1, nodeCount, directed)
        > Math.max(1.5 * computeExpectedChange(0.5, nodeCount, directed), 0.5);
  }

  /**
   * Returns whether the statistic is known to have no positive feedback even in a large block, as
   * is the case for {@code gwesp}. It affects only the choice of moves.
   */
  default boolean isSaturating(boolean directed) {
    return false;
  }

  /** Returns the most accurate mean-field approximation that is available for this statistic. */
  default FieldCurve createFieldCurve(double coefficient, int nodeCount, boolean directed) {
    return new FieldCurve.Naive(this, coefficient, nodeCount, directed);
  }

  static double countPossibleTies(int nodeCount, boolean directed) {
    return nodeCount * (nodeCount - 1.0) / (directed ? 1 : 2);
  }
}
