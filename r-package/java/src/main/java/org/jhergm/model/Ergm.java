package org.jhergm.model;

import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.numeric.LogProduct;
import org.jhergm.term.Dependence;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * The ERGM of the ties within one block: P(y) = exp(θ·s(y)) / c, where θ·s(y) is the potential and
 * c the normaliser. Statistics are measured relative to the empty graph, which shifts log c and
 * θ·s(y) by the same constant.
 */
public final class Ergm {
  private final BlockMembers members;
  private final DyadDistribution dyadDistribution;
  private final double dyadicLogNormaliser;
  private final double logCompleteWeight;
  private @Nullable MeanField meanField;

  public Ergm(BlockMembers members, DyadDistribution dyadDistribution) {
    this(
        members,
        dyadDistribution,
        members.size() < 2 ? 0 : members.getCensus().computeLogNormaliser(dyadDistribution),
        dyadDistribution.getDyadClasses().getTerms().hasDependenceTerms() && members.size() >= 2
            ? members.getCensus().computeLogCompleteWeight(dyadDistribution)
            : 0);
  }

  private Ergm(
      BlockMembers members,
      DyadDistribution dyadDistribution,
      double dyadicLogNormaliser,
      double logCompleteWeight) {
    this.members = members;
    this.dyadDistribution = dyadDistribution;
    this.dyadicLogNormaliser = dyadicLogNormaliser;
    this.logCompleteWeight = logCompleteWeight;
  }

  /** Returns a copy with {@code node} appended to the members. */
  public Ergm withNode(int node) {
    return withMembers(members.withNode(node), members, node, 1);
  }

  /** Returns a copy without the member at {@code index}; the last member moves to that index. */
  public Ergm withoutMember(int index) {
    BlockMembers remainingMembers = members.withoutMember(index);
    return withMembers(remainingMembers, remainingMembers, members.getNodes()[index], -1);
  }

  /**
   * Returns a copy with new {@code coefficients}, which may differ from the current ones only in
   * the dependence columns.
   */
  public Ergm withDependenceCoefficients(double[] coefficients) {
    return new Ergm(
        members,
        dyadDistribution.deriveForBlock(coefficients),
        dyadicLogNormaliser,
        logCompleteWeight);
  }

  public BlockMembers getMembers() {
    return members;
  }

  public DyadDistribution getDyadDistribution() {
    return dyadDistribution;
  }

  public Terms getTerms() {
    return dyadDistribution.getDyadClasses().getTerms();
  }

  public double[] getCoefficients() {
    return dyadDistribution.getCoefficients();
  }

  public int getNodeCount() {
    return members.size();
  }

  public double countPossibleTies() {
    return Dependence.countPossibleTies(getNodeCount(), getTerms().isDirected());
  }

  /** Returns whether dyads are dependent, in which case c has no closed form. */
  public boolean hasDependence() {
    return getTerms().hasDependenceAtSize(getNodeCount());
  }

  /** Returns log c without the dependence terms. */
  public double getDyadicLogNormaliser() {
    return dyadicLogNormaliser;
  }

  /**
   * Returns the potential of the complete graph without the dependence terms. It is valid only if
   * the model has dependence terms.
   */
  public double getLogCompleteWeight() {
    return logCompleteWeight;
  }

  /** Returns the mean-field approximation. Requires {@link #hasDependence}. */
  public MeanField getMeanField() {
    if (meanField == null) {
      meanField = new MeanField(this);
    }
    return meanField;
  }

  /**
   * Approximates log c minus {@link #getDyadicLogNormaliser}. The result is exactly 0 if the dyads
   * are independent.
   */
  public double approximateLogNormaliserRatio() {
    return hasDependence() ? getMeanField().getLogNormaliserRatio() : 0;
  }

  /**
   * Returns the dependence terms' contribution to the log-odds of a tie that is absent from {@code
   * graph}.
   */
  public double computeDependenceChange(Graph graph, int from, int to) {
    return getTerms()
        .computeDependenceChange(getCoefficients(), graph, members.getNodes(), from, to);
  }

  /** Adds {@code sign} times the change statistics of an absent tie to {@code sums}. */
  public void addChangeStatistics(Graph graph, int from, int to, double sign, double[] sums) {
    members.getDyadClasses().addChanges(graph, members.getNodes(), from, to, sign, sums);
  }

  /**
   * Computes s(y) from each tie's two-path count if {@link Terms#hasTwoPathWeights}, and otherwise
   * by summing change statistics as the ties are added one at a time.
   */
  public double[] computeStatistics(Graph graph) {
    double[] sums = new double[getTerms().getColumnCount()];
    if (getTerms().hasTwoPathWeights()) {
      int[] nodes = members.getNodes();
      int[] tieCountByTwoPaths = new int[getNodeCount()];
      graph.forEachTie((from, to) -> {
        boolean reciprocated = to < from && graph.hasTie(to, from);
        dyadDistribution
            .getDyadClasses()
            .addDyadicChanges(nodes[from], nodes[to], reciprocated, 1, sums);
        tieCountByTwoPaths[
            graph.countCommonNeighbours(from, TieDirection.OUT, to, TieDirection.IN)]++;
      });
      for (int twoPathCount = 0; twoPathCount < tieCountByTwoPaths.length; twoPathCount++) {
        if (tieCountByTwoPaths[twoPathCount] > 0) {
          getTerms().addTwoPathWeights(twoPathCount, tieCountByTwoPaths[twoPathCount], sums);
        }
      }
      return sums;
    }
    BitGraph partialGraph = new BitGraph(getNodeCount(), graph.isDirected());
    graph.forEachTie((from, to) -> {
      addChangeStatistics(partialGraph, from, to, 1, sums);
      partialGraph.addTie(from, to);
    });
    return sums;
  }

  /** Computes s(y) of the complete graph. */
  public double[] computeCompleteStatistics() {
    double[] sums =
        members.getCensus().computeCompleteStatistics(dyadDistribution.getDyadClasses());
    for (int column : getTerms().getDependenceColumns()) {
      sums[column] = getTerms().computeExpectedValue(column, 1, getNodeCount());
    }
    return sums;
  }

  /**
   * Updates the dyadic sums by adding (sign 1) or removing (sign -1) the dyads between {@code node}
   * and {@code otherMembers}.
   */
  private Ergm withMembers(BlockMembers newMembers, BlockMembers otherMembers, int node, int sign) {
    LogProduct normaliser = new LogProduct();
    LogProduct completeWeight = new LogProduct();
    for (int otherNode : otherMembers.getNodes()) {
      int dyadClass = dyadDistribution.getDyadClasses().getDyadClass(node, otherNode);
      normaliser.multiply(dyadDistribution.computeNormaliser(dyadClass));
      completeWeight.multiply(dyadDistribution.computeCompleteWeight(dyadClass));
    }
    return new Ergm(
        newMembers,
        dyadDistribution,
        dyadicLogNormaliser + sign * normaliser.computeLog(),
        logCompleteWeight + sign * completeWeight.computeLog());
  }
}
