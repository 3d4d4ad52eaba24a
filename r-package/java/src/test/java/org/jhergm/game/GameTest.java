package org.jhergm.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.graph.Graph;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.ModelParameters;
import org.jhergm.term.Terms;

class GameTest {
  @Property(tries = 200, seed = "1")
  void potentialAndUtilitiesMatchMeleFormulas(
      @ForAll @IntRange(min = 1, max = 12) int nodeCount, @ForAll long seed) {
    Random random = new Random(seed);
    Terms terms = GameFixtures.createMeleTerms(nodeCount);
    ModelParameters parameters = GameFixtures.drawParameters(nodeCount, terms, random);
    Graph graph = GameFixtures.drawGraph(nodeCount, false, random);
    Game game = new Game(terms, parameters, graph);
    for (int node = 0; node < nodeCount; node++) {
      assertEquals(
          GameFixtures.computeMelePayoffSum(graph, parameters, node, 1),
          game.computeUtility(node).getTotal(),
          1e-9);
      assertEquals(
          GameFixtures.computeMelePayoffSum(graph, parameters, node, 0),
          game.computeUtility(node).direct(),
          1e-9);
    }
    assertEquals(
        GameFixtures.computeMelePotential(graph, parameters), game.computePotential(), 1e-9);
  }

  @Property(tries = 300, seed = "1")
  void potentialDeltaEqualsSurplusAndUtilityDeltaOfDecidingPlayers(
      @ForAll @IntRange(min = 2, max = 9) int nodeCount,
      @ForAll boolean directed,
      @ForAll long seed) {
    Game game = createRandomGame(nodeCount, directed, seed);
    for (int[] dyad : GameFixtures.listDyads(nodeCount, directed)) {
      boolean tied = game.getNetwork().hasTie(dyad[0], dyad[1]);
      double surplus = game.computeSurplus(dyad[0], dyad[1]);
      double[] withTie = computePotentialAndUtility(game, dyad, true);
      double[] withoutTie = computePotentialAndUtility(game, dyad, false);
      game.setTie(dyad[0], dyad[1], tied);
      assertEquals(withTie[0] - withoutTie[0], withTie[1] - withoutTie[1], 1e-9);
      assertEquals(withTie[0] - withoutTie[0], surplus, 1e-9);
    }
  }

  @Property(tries = 300, seed = "1")
  void deviationsAreDyadsWhoseToggleIncreasesPotential(
      @ForAll @IntRange(min = 1, max = 12) int nodeCount,
      @ForAll boolean directed,
      @ForAll long seed) {
    Game game = createRandomGame(nodeCount, directed, seed);
    List<String> expected = new ArrayList<>();
    double potential = game.computePotential();
    for (int[] dyad : GameFixtures.listDyads(nodeCount, directed)) {
      boolean tied = game.getNetwork().hasTie(dyad[0], dyad[1]);
      game.setTie(dyad[0], dyad[1], !tied);
      if (game.computePotential() > potential + 1e-9) {
        expected.add(dyad[0] + " " + dyad[1]);
      }
      game.setTie(dyad[0], dyad[1], tied);
    }
    Dyads actual = findDeviations(game);
    assertEquals(
        expected,
        IntStream.range(0, actual.getDyadCount())
            .mapToObj(d -> actual.from()[d] + " " + actual.to()[d])
            .toList());
  }

  @Property(tries = 10, seed = "1")
  void stableNetworksOnFiveNodesAreLocalMaximaOfPotential(@ForAll long seed) {
    Terms terms = GameFixtures.createMeleTerms(5);
    ModelParameters parameters = GameFixtures.drawParameters(5, terms, new Random(seed));
    double[] potentials = new double[1024];
    Arrays.setAll(
        potentials,
        bitmask ->
            GameFixtures.computeMelePotential(GameFixtures.decodeGraph(5, bitmask), parameters));
    int localMaximumCount = 0;
    for (int bitmask = 0; bitmask < potentials.length; bitmask++) {
      boolean isLocalMaximum = true;
      for (int bit = 0; bit < 10; bit++) {
        isLocalMaximum &= potentials[bitmask] >= potentials[bitmask ^ (1 << bit)];
      }
      assertEquals(
          isLocalMaximum,
          findDeviations(new Game(terms, parameters, GameFixtures.decodeGraph(5, bitmask)))
                  .getDyadCount()
              == 0);
      localMaximumCount += isLocalMaximum ? 1 : 0;
    }
    assertTrue(localMaximumCount > 0);
  }

  private static Game createRandomGame(int nodeCount, boolean directed, long seed) {
    Random random = new Random(seed);
    Terms terms = GameFixtures.drawTerms(nodeCount, directed, random);
    return new Game(
        terms,
        GameFixtures.drawParameters(nodeCount, terms, random),
        GameFixtures.drawGraph(nodeCount, directed, random));
  }

  private static Dyads findDeviations(Game game) {
    return PairwiseStability.findDeviations(
        game, new DyadClasses(game.getTerms(), game.getNetwork().getNodeCount()), () -> {});
  }

  private static double[] computePotentialAndUtility(Game game, int[] dyad, boolean tied) {
    game.setTie(dyad[0], dyad[1], tied);
    double receiverUtility =
        game.getNetwork().isDirected() ? 0 : game.computeUtility(dyad[1]).getTotal();
    return new double[] {
      game.computePotential(), game.computeUtility(dyad[0]).getTotal() + receiverUtility
    };
  }
}
