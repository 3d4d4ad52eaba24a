package org.jhergm.simulate.jump;

import static org.apache.commons.math3.util.CombinatoricsUtils.binomialCoefficientDouble;
import static org.jhergm.model.NaiveTerm.createEdges;
import static org.jhergm.model.NaiveTerm.createTriangle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.simulate.BlockSampler;
import org.jhergm.simulate.Samplers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests jumps on bimodal models, in which single-dyad updates almost never move between the modes.
 */
class LargeStepsTest {
  @Test
  void bimodalTriangleModelMatchesEnumeration() {
    assertMeansMatchEnumeration(List.of(createEdges(false), createTriangle()), false, 6, -4, 3.05);
  }

  @Test
  void bimodalGwespModelMatchesEnumeration() {
    assertMeansMatchEnumeration(
        List.of(createEdges(false), NaiveTerm.createGwesp(false, 2)), false, 6, -6, 1.86);
  }

  @Test
  void bimodalTwoStarModelMatchesEnumeration() {
    assertMeansMatchEnumeration(
        List.of(createEdges(false), NaiveTerm.createTwoStar()), false, 6, -4, 0.98);
  }

  @Test
  void bimodalTransitiveTripleModelMatchesEnumeration() {
    List<NaiveTerm> terms =
        List.of(createEdges(true), NaiveTerm.createMutual(), NaiveTerm.createTransitiveTriple());
    assertMeansMatchEnumeration(terms, true, 4, -4.5, 1, 2.05);
  }

  @Test
  void bimodalCyclicTripleModelMatchesEnumeration() {
    assertMeansMatchEnumeration(
        List.of(createEdges(true), NaiveTerm.createCyclicTriple()), true, 4, -6, 9.1);
  }

  /** The jump's mean field comes from a simulated expectation. */
  @Test
  void bimodalFourCycleModelMatchesEnumeration() {
    assertMeansMatchEnumeration(
        List.of(createEdges(false), NaiveTerm.createFourCycles(false)), false, 6, -4, 1.35);
  }

  @Test
  void homophilousCliqueInSparseBlockMatchesEnumeration() {
    NaiveTerm match = NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 0, 0);
    assertMeansMatchEnumeration(
        List.of(createEdges(false), match, createTriangle()), false, 6, -13, 8, 5.05);
  }

  /**
   * The clique of five nodes and the complete graph of six each have approximately the mass of the
   * empty graph.
   */
  @Test
  void modelWithCliqueAndCompleteModesMatchesEnumeration() {
    NaiveTerm match = NaiveTerm.createNodeMatch(false, 0, 0, 1, 0, 0, 0);
    assertMeansMatchEnumeration(
        List.of(createEdges(false), match, createTriangle()), false, 6, -10, 5, 5.03);
  }

  /**
   * With edges = −(n − 2) · kstar2, a graph and its complement have the same probability. The
   * larger block attempts jumps at only some steps.
   */
  @ParameterizedTest
  @ValueSource(ints = {22, 27})
  void symmetricTwoStarModesHaveEqualMass(int nodeCount) {
    List<NaiveTerm> terms = List.of(createEdges(false), NaiveTerm.createTwoStar());
    Ergm model = ModelFixtures.createErgm(terms, false, nodeCount, -3, 3.0 / (nodeCount - 2));
    BlockSampler chain = Samplers.createChain(model, new int[nodeCount][nodeCount], true);
    BatchMeans<BitGraph> batchMeans =
        new BatchMeans<>(List.of(new Feature<BitGraph>("ties", BitGraph::getTieCount)), 4000);
    while (batchMeans.needsMoreDraws()) {
      batchMeans.add(chain.runSteps(1));
    }
    batchMeans.assertMeans(nodeCount * (nodeCount - 1) / 4.0);
  }

  /**
   * The in-degrees are independent, and in-degree d has the weight C(29, d) · exp(−5d + θ · C(d,
   * 2)).
   */
  @ParameterizedTest
  @ValueSource(doubles = {0.35, 0.36})
  void bimodalInStarModelMatchesClosedForm(double coefficient) {
    double normaliser = 0;
    double weightedDegreeSum = 0;
    for (int d = 0; d <= 29; d++) {
      double weight =
          binomialCoefficientDouble(29, d) * Math.exp(-5 * d + coefficient * d * (d - 1) / 2);
      normaliser += weight;
      weightedDegreeSum += d * weight;
    }
    Ergm model =
        ModelFixtures.createErgm(
            List.of(createEdges(true), NaiveTerm.createInTwoStar()), true, 30, -5, coefficient);
    BlockSampler chain = Samplers.createChain(model, new int[30][30], true);
    chain.runSteps(50);
    BatchMeans<BitGraph> batchMeans =
        new BatchMeans<>(List.of(new Feature<BitGraph>("ties", BitGraph::getTieCount)), 4000);
    while (batchMeans.needsMoreDraws()) {
      batchMeans.add(chain.runSteps(1));
    }
    batchMeans.assertMeans(30 * weightedDegreeSum / normaliser);
  }

  /**
   * The complete graph has the potential −3 · 435 + 0.5 · 4060 = 725, and the sparse mode has a log
   * mass of about 21.
   */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.05, 1})
  void reachesDominantDenseModeFromAnyDensity(double density) {
    int[][] initialMatrix = ModelFixtures.drawMatrix(30, false, density, new Random(1));
    BlockSampler chain = Samplers.createChain(createNearCompleteModel(), initialMatrix, true);
    for (int draw = 0; draw < 50; draw++) {
      assertTrue(chain.runSteps(3).getTieCount() >= 433);
    }
  }

  @Test
  void staysInMetastableSparseModeWithoutLargeSteps() {
    BlockSampler chain = Samplers.createChain(createNearCompleteModel(), new int[30][30], false);
    for (int draw = 0; draw < 200; draw++) {
      assertTrue(chain.runSteps(3).getTieCount() < 60);
    }
  }

  /** The complete graph has the potential −3 · 435 + 0.25 · 4060 = −290, and is metastable. */
  @Test
  void escapesMetastableDenseModeOnlyWithLargeSteps() {
    Ergm model =
        ModelFixtures.createErgm(
            List.of(createEdges(false), createTriangle()), false, 30, -3, 0.25);
    int[][] completeMatrix = ModelFixtures.drawMatrix(30, false, 1, new Random(1));
    assertTrue(Samplers.createChain(model, completeMatrix, false).runSteps(50).getTieCount() > 400);
    assertTrue(Samplers.createChain(model, completeMatrix, true).runSteps(3).getTieCount() < 60);
  }

  /**
   * The clique of the 15 matching nodes has the potential −3 · 105 + 455, and any other tie
   * decreases it.
   */
  @Test
  void reachesDominantCliqueAmongFortyNodes() {
    int[] attribute = new int[40];
    for (int node = 0; node < attribute.length; node++) {
      attribute[node] = node < 15 ? 0 : node;
    }
    List<NaiveTerm> terms =
        List.of(createEdges(false), NaiveTerm.createNodeMatch(false, attribute), createTriangle());
    Ergm model = ModelFixtures.createErgm(terms, false, 40, -18, 15, 1);
    assertEquals(
        105, Samplers.createChain(model, new int[40][40], true).runSteps(5).getTieCount(), 1);
  }

  /**
   * The union of the three groups' cliques has the potential 12, and the complete graph 324. No
   * mean-field fixed point corresponds to the former, and single-dyad updates rarely leave it.
   */
  @Test
  void escapesCliquesThatAreNotMeanFieldFixedPoints() {
    int[] attribute = {0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2};
    int[][] cliqueMatrix = new int[attribute.length][attribute.length];
    for (int i = 0; i < attribute.length; i++) {
      for (int j = 0; j < attribute.length; j++) {
        cliqueMatrix[i][j] = i != j && attribute[i] == attribute[j] ? 1 : 0;
      }
    }
    List<NaiveTerm> terms =
        List.of(createEdges(false), NaiveTerm.createNodeMatch(false, attribute), createTriangle());
    Ergm model = ModelFixtures.createErgm(terms, false, attribute.length, -4.3, 2.6, 1.51);
    assertEquals(105, Samplers.createChain(model, cliqueMatrix, true).runSteps(2).getTieCount());
  }

  private static Ergm createNearCompleteModel() {
    return ModelFixtures.createErgm(
        List.of(createEdges(false), createTriangle()), false, 30, -3, 0.5);
  }

  private static void assertMeansMatchEnumeration(
      List<NaiveTerm> terms, boolean directed, int nodeCount, double... coefficients) {
    int[] nodes = ModelFixtures.createRange(nodeCount);
    Ergm model = ModelFixtures.createErgm(terms, directed, nodeCount, coefficients);
    BlockSampler chain = Samplers.createChain(model, new int[nodeCount][nodeCount], true);
    BatchMeans<int[][]> batchMeans =
        new BatchMeans<>(Samplers.createStatisticFeatures(terms, nodes), 20_000);
    while (batchMeans.needsMoreDraws()) {
      batchMeans.add(ModelFixtures.toMatrix(chain.runSteps(1)));
    }
    batchMeans.assertMeans(
        new GraphSpace(terms, directed, nodes).computeExpectedStatistics(coefficients));
  }
}
