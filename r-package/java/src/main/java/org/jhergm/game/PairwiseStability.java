package org.jhergm.game;

import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadClasses;

/**
 * Finds the dyads that violate pairwise stability: those whose toggle increases the potential. Tied
 * dyads and dyads with a common neighbour in their block are checked individually. All others are
 * screened by pair of node types, so the cost scales with the number of two-paths and of deviations
 * found.
 */
public final class PairwiseStability {
  /**
   * An increase in the potential of at most this value is treated as rounding error, and the pair
   * as indifferent.
   */
  private static final double TOLERANCE = 1e-10;

  private final Game game;
  private final Runnable checkCancelled;
  private final SparseGraph deviations;

  private PairwiseStability(Game game, Runnable checkCancelled) {
    this.game = game;
    this.checkCancelled = checkCancelled;
    deviations = new SparseGraph(game.getNetwork().getNodeCount(), game.getNetwork().isDirected());
  }

  /**
   * Returns the dyads whose players would deviate. The result is empty if the network is pairwise
   * stable.
   */
  public static Dyads findDeviations(Game game, DyadClasses classes, Runnable checkCancelled) {
    PairwiseStability search = new PairwiseStability(game, checkCancelled);
    game.getNetwork().forEachTie(search::checkDyad);
    search.checkDistantDyads(
        BlockMembers.ofAllNodes(classes), game.getParameters().betweenCoefficients(), 0, false);
    int[][] membersByBlock = game.getParameters().groupNodesByBlock();
    for (int block = 0; block < membersByBlock.length; block++) {
      int maxDegree =
          IntStream.of(membersByBlock[block]).map(search::checkNeighbourPairs).max().orElse(0);
      double[] coefficients = game.getParameters().withinCoefficients()[block];
      double dependenceBound = game.getTerms().computeDistantBound(coefficients, maxDegree);
      search.checkDistantDyads(
          new BlockMembers(classes, membersByBlock[block]), coefficients, dependenceBound, true);
    }
    return Dyads.of(search.deviations);
  }

  /**
   * Checks the dyads among the within-block neighbours of {@code node}, and returns the number of
   * those neighbours.
   */
  private int checkNeighbourPairs(int node) {
    int[] neighbours =
        IntStream.concat(
                streamNeighbours(node, TieDirection.OUT), streamNeighbours(node, TieDirection.IN))
            .distinct()
            .toArray();
    for (int a = 0; a < neighbours.length; a++) {
      for (int b = 0; b < a; b++) {
        checkDyad(neighbours[a], neighbours[b]);
      }
    }
    return neighbours.length;
  }

  private IntStream streamNeighbours(int node, TieDirection side) {
    return IntStream.range(0, game.getWithinBlockTies().getDegree(node, side))
        .map(index -> game.getWithinBlockTies().getNeighbour(node, side, index));
  }

  /**
   * Checks the dyads of each pair of node types whose covariate surplus plus {@code
   * dependenceBound} is positive. {@code withinBlock} selects the within-block or the between-block
   * dyads of {@code members}.
   */
  private void checkDistantDyads(
      BlockMembers members, double[] coefficients, double dependenceBound, boolean withinBlock) {
    int[] blockOf = game.getParameters().blockByNode();
    if (!withinBlock && IntStream.of(blockOf).allMatch(block -> block == blockOf[0])) {
      return;
    }
    int[] nodes = members.getNodes();
    for (int[] senders : members.getTypeGroups()) {
      checkCancelled.run();
      for (int[] receivers : members.getTypeGroups()) {
        int from = nodes[senders[0]];
        int to = nodes[receivers[receivers.length - 1]];
        // An infinite coefficient can make the sum NaN, in which case the dyads are not skipped.
        if (from == to
            || game.computeDyadicSurplus(coefficients, from, to, false) + dependenceBound <= 0) {
          continue;
        }
        for (int i : senders) {
          for (int j : receivers) {
            if (i != j && withinBlock == (blockOf[nodes[i]] == blockOf[nodes[j]])) {
              checkToggle(nodes[i], nodes[j]);
            }
          }
        }
      }
    }
  }

  private void checkDyad(int i, int j) {
    checkToggle(i, j);
    if (deviations.isDirected()) {
      checkToggle(j, i);
    }
  }

  private void checkToggle(int from, int to) {
    checkCancelled.run();
    Graph network = game.getNetwork();
    double potentialDelta = (network.hasTie(from, to) ? -1 : 1) * game.computeSurplus(from, to);
    deviations.setTie(from, to, potentialDelta > TOLERANCE);
  }
}
