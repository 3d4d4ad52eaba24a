package org.jhergm.simulate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.graph.SparseGraph;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.ModelParameters;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
  private static final int[] BLOCK_OF = {0, 1, 0, 3, 0, 1, 0};
  private static final double[] X = {0, 1, 1, 0, -1, 0, 1};

  /**
   * Four blocks: four nodes with dyadic dependence, two nodes without it, no node, and one node.
   */
  private static final ModelParameters PARAMETERS =
      new ModelParameters(
          BLOCK_OF,
          new double[][] {{-1, 0.5, 0.4, 0.5}, {0.5, -0.5, -1, 2}, {0, 0, 0, 0}, {1, 1, 1, 1}},
          new double[] {-1.5, 0.7, 1, 0});

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withinAndBetweenBlockMeansMatchEnumeration(boolean directed) {
    List<NaiveTerm> terms = createTerms(directed);
    List<Feature<int[][]>> features = new ArrayList<>();
    List<Double> expectedMeans = new ArrayList<>();
    for (int[] nodes : new int[][] {{0, 2, 4, 6}, {1, 5}, {0, 1}, {3, 4}, {4, 5}, {2, 3}}) {
      boolean withinBlock = BLOCK_OF[nodes[0]] == BLOCK_OF[nodes[1]];
      double[] coefficients =
          withinBlock
              ? PARAMETERS.withinCoefficients()[BLOCK_OF[nodes[0]]]
              : PARAMETERS.betweenCoefficients();
      features.addAll(Samplers.createStatisticFeatures(terms, nodes));
      Arrays.stream(new GraphSpace(terms, directed, nodes).computeExpectedStatistics(coefficients))
          .forEach(expectedMeans::add);
    }
    BatchMeans<int[][]> batchMeans = new BatchMeans<>(features, 10_000);
    for (int[][] y : drawNetworks(directed, List.of(PARAMETERS), batchMeans.getDrawCount(), 1, 1)) {
      batchMeans.add(y);
    }
    batchMeans.assertMeans(expectedMeans.stream().mapToDouble(Double::doubleValue).toArray());
  }

  @Test
  void drawsDependOnSeedButNotOnThreadCount() {
    List<ModelParameters> parameterSets = List.of(PARAMETERS, PARAMETERS, PARAMETERS);
    int[][][] singleThreadDraws = drawNetworks(true, parameterSets, 120, 7, 1);
    assertArrayEquals(singleThreadDraws, drawNetworks(true, parameterSets, 120, 7, 2));
    assertFalse(Arrays.deepEquals(singleThreadDraws, drawNetworks(true, parameterSets, 120, 8, 1)));
  }

  private static List<NaiveTerm> createTerms(boolean directed) {
    return directed
        ? List.of(
            NaiveTerm.createEdges(true),
            NaiveTerm.createNodeOutCov(X),
            NaiveTerm.createMutual(),
            NaiveTerm.createTransitiveTriple())
        : List.of(
            NaiveTerm.createEdges(false),
            NaiveTerm.createNodeCov(false, X),
            NaiveTerm.createAbsDiff(false, X),
            NaiveTerm.createTriangle());
  }

  private static int[][][] drawNetworks(
      boolean directed,
      List<ModelParameters> parameterSets,
      int drawsPerSet,
      int seed,
      int threadCount) {
    int[][][] draws = new int[parameterSets.size() * drawsPerSet][][];
    Samplers.createSimulator(
            ModelFixtures.createDyadClasses(
                createTerms(directed), directed, ModelFixtures.createRange(7)),
            seed,
            threadCount)
        .drawNetworks(
            parameterSets,
            drawsPerSet,
            new SparseGraph(7, directed),
            (network, index) -> draws[index] = ModelFixtures.toMatrix(network));
    return draws;
  }
}
