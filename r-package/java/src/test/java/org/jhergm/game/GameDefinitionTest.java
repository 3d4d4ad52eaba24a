package org.jhergm.game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.ModelParameters;
import org.jhergm.model.NaiveTerm;
import org.jhergm.term.TermCatalogue;
import org.jhergm.term.Terms;
import org.jhergm.term.Variant;

/** Checks the game of each variant in {@link TermCatalogue} against the potential's definition. */
class GameDefinitionTest {
  private static final int NODE_COUNT = 8;
  private static final int[] NODES = ModelFixtures.createRange(NODE_COUNT);

  @Property(tries = 8, seed = "1")
  void potentialSurplusUtilityAndDeviationsMatchDefinitions(
      @ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    for (Variant variant : TermCatalogue.drawVariants(NODE_COUNT, directed, random)) {
      List<NaiveTerm> terms = List.of(NaiveTerm.createEdges(directed), NaiveTerm.of(variant));
      ModelParameters parameters =
          new ModelParameters(
              random.ints(NODE_COUNT, 0, 6).map(value -> value / 5).toArray(),
              new double[][] {drawCoefficients(random), drawCoefficients(random)},
              new double[] {
                random.nextGaussian(), terms.get(1).dyadIndependent() ? random.nextGaussian() : 0
              });
      int[][] y =
          ModelFixtures.drawMatrix(NODE_COUNT, directed, random.nextDouble(0.1, 0.6), random);
      assertGameMatchesDefinitions(terms, parameters, directed, y);
    }
  }

  private static void assertGameMatchesDefinitions(
      List<NaiveTerm> naiveTerms, ModelParameters parameters, boolean directed, int[][] y) {
    String name = naiveTerms.getLast().name();
    Terms terms = ModelFixtures.createTerms(naiveTerms, directed, NODES);
    Game game = new Game(terms, parameters, ModelFixtures.toGraph(y, directed));
    double potential = computePotential(naiveTerms, parameters, y);
    assertEquals(potential, game.computePotential(), 1e-9, name);

    Set<String> expectedDeviations = new TreeSet<>();
    for (int[] tie : GraphSpace.listPossibleTies(NODES, directed)) {
      double delta =
          computePotential(naiveTerms, parameters, toggleTies(y, directed, List.of(tie)))
              - potential;
      assertEquals(
          y[tie[0]][tie[1]] == 1 ? -delta : delta, game.computeSurplus(tie[0], tie[1]), 1e-9, name);
      if (delta > 1e-9) {
        expectedDeviations.add(tie[0] + " " + tie[1]);
      }
    }
    Dyads deviations =
        PairwiseStability.findDeviations(game, new DyadClasses(terms, NODE_COUNT), () -> {});
    Set<String> actualDeviations = new TreeSet<>();
    for (int index = 0; index < deviations.getDyadCount(); index++) {
      actualDeviations.add(deviations.from()[index] + " " + deviations.to()[index]);
    }
    assertEquals(expectedDeviations, actualDeviations, name);

    for (int player : NODES) {
      List<int[]> playerTies = new ArrayList<>();
      Arrays.stream(NODES)
          .filter(j -> y[player][j] == 1)
          .forEach(j -> playerTies.add(new int[] {player, j}));
      double decrease =
          potential - computePotential(naiveTerms, parameters, toggleTies(y, directed, playerTies));
      assertEquals(
          directed ? decrease : decrease / 2, game.computeUtility(player).getTotal(), 1e-9, name);
    }
  }

  /** A statistic's part between blocks is its total minus its parts within blocks. */
  private static double computePotential(
      List<NaiveTerm> terms, ModelParameters parameters, int[][] y) {
    int[][] membersByBlock = parameters.groupNodesByBlock();
    double potential = 0;
    for (int column = 0; column < terms.size(); column++) {
      NaiveTerm term = terms.get(column);
      double betweenCoefficient = parameters.betweenCoefficients()[column];
      potential += term.dyadIndependent() ? betweenCoefficient * term.computeValue(y, NODES) : 0;
      for (int block = 0; block < membersByBlock.length; block++) {
        potential +=
            (parameters.withinCoefficients()[block][column] - betweenCoefficient)
                * term.computeValue(y, membersByBlock[block]);
      }
    }
    return potential;
  }

  private static int[][] toggleTies(int[][] y, boolean directed, List<int[]> ties) {
    int[][] toggled = Arrays.stream(y).map(int[]::clone).toArray(int[][]::new);
    for (int[] tie : ties) {
      toggled[tie[0]][tie[1]] ^= 1;
      toggled[tie[1]][tie[0]] ^= directed ? 0 : 1;
    }
    return toggled;
  }

  private static double[] drawCoefficients(Random random) {
    return new double[] {random.nextGaussian() - 0.5, random.nextGaussian()};
  }
}
