package org.jhergm.simulate.sweep;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.Samplers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DyadSkipSamplerTest {
  /**
   * Node types of one, two and three nodes, which give selection probabilities from about 0.02 to
   * 0.98.
   */
  private static final double[] X = {0, 1, -2, 0, 2.5, 1, 0, -1};

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void selectsDyadsIndependentlyWithTheirTieProbabilities(boolean directed) {
    double oddsFactor = 1.5;
    List<NaiveTerm> terms =
        List.of(NaiveTerm.createEdges(directed), NaiveTerm.createNodeCov(directed, X));
    DyadSkipSampler sampler =
        Samplers.createSkipSampler(
            ModelFixtures.createErgm(terms, directed, X.length, -1, 1), oddsFactor);

    List<Feature<int[][]>> features = new ArrayList<>();
    List<Double> expectedMeans = new ArrayList<>();
    double mean = 0;
    double variance = 0;
    for (int a = 0; a < X.length; a++) {
      for (int b = 0; b < a; b++) {
        int i = a;
        int j = b;
        double probability =
            1 - Math.pow(1 + oddsFactor * Math.exp(-1 + X[i] + X[j]), directed ? -2 : -1);
        features.add(
            new Feature<>(
                i + "-" + j, selectionCounts -> selectionCounts[i][j] + selectionCounts[j][i]));
        expectedMeans.add(probability);
        mean += probability;
        variance += probability * (1 - probability);
      }
    }
    double expectedCount = mean;
    int[] nodes = ModelFixtures.createRange(X.length);
    NaiveTerm edgesTerm = NaiveTerm.createEdges(true);
    features.add(
        new Feature<>(
            "variance", y -> Math.pow(edgesTerm.computeValue(y, nodes) - expectedCount, 2)));
    expectedMeans.add(variance);

    RandomStream random = Samplers.createRandomStream();
    BatchMeans<int[][]> batchMeans = new BatchMeans<>(features, 40_000);
    while (batchMeans.needsMoreDraws()) {
      int[][] selectionCounts = new int[X.length][X.length];
      sampler.drawDyads(random, (i, j) -> selectionCounts[i][j]++);
      batchMeans.add(selectionCounts);
    }
    batchMeans.assertMeans(expectedMeans.stream().mapToDouble(Double::doubleValue).toArray());
  }
}
