package org.jhergm.game;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.ImputableNetwork;
import org.jhergm.model.ModelParameters;
import org.jhergm.term.StatisticValues;
import org.jhergm.term.Terms;

/**
 * A potential game whose players are the nodes of a network g, with the potential Q = θ·s(g) of one
 * {@link ModelParameters}. Coefficients may be infinite. Not thread-safe: even queries modify the
 * graphs temporarily.
 *
 * <p>A player's utility is a fraction of the decrease in Q when the ties that the player decides on
 * are removed: 1/2 in an undirected network, where both players decide, and 1 in a directed
 * network, where the sender does. The network without those ties does not depend on any one of
 * them, so ΔQ = ΔU_i + ΔU_j, or ΔU_i if directed, for every term. With {@code edges} and {@code
 * triangle} this is Mele's utility, with u = α/2 and v = γ/4.
 */
public final class Game implements ImputableNetwork {
  private final Terms terms;
  private final ModelParameters parameters;
  private final SparseGraph network;

  /** The ties on which the dependence terms are evaluated. Empty if the model has no such term. */
  private final SparseGraph withinBlockTies;

  private final int[] nodeIds;
  private final double[] changes;

  /**
   * A player's utility.
   *
   * @param direct the contribution of the dyadic terms
   * @param indirect the contribution of the dependence terms
   */
  public record Utility(double direct, double indirect) {
    public double getTotal() {
      return direct + indirect;
    }
  }

  /** Creates a game on a copy of {@code initialNetwork}. */
  public Game(Terms terms, ModelParameters parameters, Graph initialNetwork) {
    this.terms = terms;
    this.parameters = parameters;
    nodeIds = IntStream.range(0, initialNetwork.getNodeCount()).toArray();
    changes = new double[terms.getColumnCount()];
    network = new SparseGraph(initialNetwork.getNodeCount(), initialNetwork.isDirected());
    withinBlockTies = new SparseGraph(initialNetwork.getNodeCount(), initialNetwork.isDirected());
    initialNetwork.forEachTie((from, to) -> setTie(from, to, true));
  }

  /** Returns the current network, not a copy. Modify it only through {@link #setTie}. */
  public Graph getNetwork() {
    return network;
  }

  @Override
  public void setTie(int from, int to, boolean present) {
    network.setTie(from, to, present);
    if (hasDependenceTerms(from, to)) {
      withinBlockTies.setTie(from, to, present);
    }
  }

  public double computePotential() {
    int blockCount = parameters.withinCoefficients().length;
    double[][] counts =
        StatisticValues.computeByBlock(
            terms.getStatistics(), network, parameters.blockByNode(), blockCount);
    double sum = 0;
    for (int row = 0; row <= blockCount; row++) {
      double[] coefficients =
          row < blockCount
              ? parameters.withinCoefficients()[row]
              : parameters.betweenCoefficients();
      for (int column = 0; column < coefficients.length; column++) {
        sum += multiplyOrZero(coefficients[column], counts[row][column]);
      }
    }
    return sum;
  }

  /**
   * Returns Q with the tie minus Q without it, which is the tie's log-odds given the rest of the
   * network.
   */
  public double computeSurplus(int from, int to) {
    if (!hasDependenceTerms(from, to)) {
      return computeDirectSurplus(from, to);
    }
    double[] coefficients = getDyadCoefficients(from, to);
    terms.computeChanges(withinBlockTies, nodeIds, from, to, changes);
    return weighChanges(coefficients, terms.getDyadicColumns())
        + weighChanges(coefficients, terms.getDependenceColumns());
  }

  @Override
  public double computeLogOdds(int from, int to) {
    return computeSurplus(from, to);
  }

  public Utility computeUtility(int player) {
    int[] neighbours =
        IntStream.range(0, network.getDegree(player, TieDirection.OUT))
            .map(index -> network.getNeighbour(player, TieDirection.OUT, index))
            .toArray();
    double direct = 0;
    double indirect = 0;
    for (int neighbour : neighbours) {
      direct += computeDirectSurplus(player, neighbour);
      withinBlockTies.setTie(player, neighbour, false);
      indirect += computeIndirectSurplus(player, neighbour);
    }
    for (int neighbour : neighbours) {
      setTie(player, neighbour, true);
    }
    double playerFraction = network.isDirected() ? 1 : 0.5;
    return new Utility(playerFraction * direct, playerFraction * indirect);
  }

  /**
   * Returns the sum of the utilities. It equals Q plus the ties' externalities on third players.
   */
  public double computeWelfare() {
    return IntStream.range(0, network.getNodeCount())
        .mapToDouble(player -> computeUtility(player).getTotal())
        .sum();
  }

  Terms getTerms() {
    return terms;
  }

  public ModelParameters getParameters() {
    return parameters;
  }

  SparseGraph getWithinBlockTies() {
    return withinBlockTies;
  }

  /**
   * Returns whether the surplus of the tie ({@code from}, {@code to}) can depend on any other tie.
   */
  public boolean dependsOnOtherTies(int from, int to) {
    return hasDependenceTerms(from, to) || terms.hasReciprocationTerms();
  }

  /** Returns the contribution of the dyadic terms to a tie's surplus under {@code coefficients}. */
  double computeDyadicSurplus(double[] coefficients, int from, int to, boolean reciprocated) {
    Arrays.fill(changes, 0);
    terms.addDyadicChanges(from, to, reciprocated, 1, changes);
    return weighChanges(coefficients, terms.getDyadicColumns());
  }

  private double computeDirectSurplus(int from, int to) {
    boolean reciprocated = terms.hasReciprocationTerms() && network.hasTie(to, from);
    return computeDyadicSurplus(getDyadCoefficients(from, to), from, to, reciprocated);
  }

  /** The tie must be absent from {@link #withinBlockTies}. */
  private double computeIndirectSurplus(int from, int to) {
    if (!hasDependenceTerms(from, to)) {
      return 0;
    }
    Arrays.fill(changes, 0);
    terms.addDependenceChanges(withinBlockTies, nodeIds, from, to, 1, changes);
    return weighChanges(getDyadCoefficients(from, to), terms.getDependenceColumns());
  }

  private double weighChanges(double[] coefficients, int[] columns) {
    double sum = 0;
    for (int column : columns) {
      sum += multiplyOrZero(coefficients[column], changes[column]);
    }
    return sum;
  }

  private boolean hasDependenceTerms(int from, int to) {
    return terms.hasDependenceTerms()
        && parameters.blockByNode()[from] == parameters.blockByNode()[to];
  }

  private double[] getDyadCoefficients(int from, int to) {
    int block = parameters.blockByNode()[from];
    return block == parameters.blockByNode()[to]
        ? parameters.withinCoefficients()[block]
        : parameters.betweenCoefficients();
  }

  /** Defines ±∞ · 0 = 0, so that an infinite coefficient has no effect where its statistic is 0. */
  private static double multiplyOrZero(double coefficient, double statistic) {
    return statistic == 0 ? 0 : coefficient * statistic;
  }
}
