package org.jhergm.simulate.sweep;

import static org.jhergm.model.ModelFixtures.createMatrix;
import static org.jhergm.model.NaiveTerm.createEdges;
import static org.jhergm.simulate.sweep.SweepCase.createDirectedCase;
import static org.jhergm.simulate.sweep.SweepCase.createUndirectedCase;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.Samplers;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares every sweep implementation with the exact distribution of a Gibbs sweep, computed by
 * enumerating all graphs.
 */
class SweepTest {
  private record Implementation(String name, BiFunction<Ergm, BitGraph, Sweep> factory) {}

  private static final Implementation GIBBS =
      new Implementation("Gibbs", (model, graph) -> Samplers.createGibbsSweep(model));
  private static final Implementation SPARSE =
      new Implementation("sparse", Samplers::createSparseSweep);
  private static final Implementation THINNED =
      new Implementation("thinned", (model, graph) -> new ThinnedSweep(model));
  private static final Implementation TRIANGLE =
      new Implementation("triangle", (model, graph) -> Samplers.createTriangleSweep(model));

  private static final SweepCase TRIANGLES =
      createUndirectedCase(NaiveTerm.createTriangle(), -1, 1.2, 0, 1, 1, 2, 3, 4);
  private static final SweepCase TWO_STARS =
      createUndirectedCase(NaiveTerm.createTwoStar(), -1.5, 0.7);
  private static final SweepCase TRIPLES =
      createDirectedCase(NaiveTerm.createTransitiveTriple(), -1, 0.6, 0, 2, 2, 3, 3, 2);
  private static final SweepCase SPARSE_GWESP =
      createDirectedCase(NaiveTerm.createGwesp(true, 0.5), -3, 0.9, 0, 1, 1, 0, 1, 2, 2, 1, 3, 1);
  private static final List<SweepCase> CASES =
      List.of(
          TRIANGLES,
          TWO_STARS,
          createUndirectedCase(NaiveTerm.createGwesp(false, 0.5), -1, 0.8, 0, 4, 1, 4),
          createUndirectedCase(NaiveTerm.createDegree(0), -1, -1, 0, 4),
          TRIPLES,
          createDirectedCase(NaiveTerm.createInTwoStar(), -1.5, 0.9),
          createDirectedCase(NaiveTerm.createGwesp(true, 0.5), -1, 0.6, 1, 3),
          createDirectedCase(
              NaiveTerm.createReciprocatedGwdsp(0.5), -1.5, 0.6, 0, 2, 2, 0, 1, 3, 3, 1));

  private static final List<SweepCase> CUSTOM_CASES =
      List.of(
          createUndirectedCase(NaiveTerm.createFourCycles(false), -1, 0.8, 0, 1, 1, 2, 2, 3),
          createUndirectedCase(NaiveTerm.createConnectedPairs(false), -1, -0.3, 0, 1, 2, 3),
          createUndirectedCase(
              NaiveTerm.createLevelTriangles(false, 1, 1, 0, 1, 1), -1, 1.2, 0, 1, 1, 4),
          createUndirectedCase(NaiveTerm.createLevelIsolates(false, 1, 1, 0, 1, 1), -1, -1, 0, 4),
          createUndirectedCase(
              NaiveTerm.createSignedFourCycles(false, 1, -1, 1, 1, 1), 0, 0.8, 0, 1, 1, 2, 2, 3),
          createDirectedCase(NaiveTerm.createAsymmetric(), -1, 0.8, 0, 1),
          createDirectedCase(NaiveTerm.createLevelMutual(0, 0, 1, 1), -1, 1.5, 1, 0),
          createDirectedCase(NaiveTerm.createDyadCovariate(true, 1, -1, 0, 0.5), -1.5, 0.7, 2, 3));

  @TestFactory
  Stream<DynamicTest> oneSweepMatchesExactGibbsKernel() {
    List<DynamicTest> tests = new ArrayList<>();
    List<SweepCase> cases = new ArrayList<>(CASES);
    cases.add(TRIANGLES.withPositions(0, 62, 63, 64, 66));
    cases.add(TWO_STARS.withPositions(1, 63, 64, 65, 66));
    cases.add(TRIPLES.withPositions(0, 63, 64, 65));
    for (SweepCase testCase : cases) {
      for (Implementation implementation : List.of(GIBBS, SPARSE)) {
        tests.add(
            dynamicTest(
                implementation.name + ", " + testCase.name(),
                () -> assertKernelIsExact(implementation, testCase)));
      }
    }
    tests.add(dynamicTest("triangle", () -> assertKernelIsExact(TRIANGLE, TRIANGLES)));
    Implementation partnerImplementation =
        new Implementation("partner", (model, graph) -> new PartnerSweep(model));
    for (SweepCase testCase : CASES) {
      if (PartnerSweep.supportsModel(testCase.createModel())) {
        tests.add(
            dynamicTest(
                "partner, " + testCase.name(),
                () -> assertKernelIsExact(partnerImplementation, testCase)));
      }
    }
    SweepCase negativeBoundCase =
        createDirectedCase(NaiveTerm.createNegatedTriples(), -1.5, 0.8, 1, 2, 2, 3);
    for (SweepCase testCase :
        List.of(
            TRIPLES, SPARSE_GWESP, SPARSE_GWESP.withPositions(0, 63, 64, 130), negativeBoundCase)) {
      tests.add(
          dynamicTest("thinned, " + testCase.name(), () -> assertKernelIsExact(THINNED, testCase)));
    }
    tests.add(
        dynamicTest(
            "partner, 64 nodes",
            () ->
                assertKernelIsExact(partnerImplementation, TRIPLES.withPositions(0, 31, 62, 63))));
    SweepCase fullWordCase = TRIANGLES.withPositions(0, 31, 32, 62, 63);
    tests.add(dynamicTest("triangle, 64 nodes", () -> assertKernelIsExact(TRIANGLE, fullWordCase)));
    SweepCase twoWordCase = TRIANGLES.withPositions(0, 62, 63, 64, 66);
    tests.add(
        dynamicTest(
            "triangle, more than 64 nodes", () -> assertKernelIsExact(TRIANGLE, twoWordCase)));
    SweepCase wideRowCase = TRIANGLES.withPositions(0, 63, 4096, 4097, 4160);
    tests.add(
        dynamicTest(
            "sparse, more than 64 words per row", () -> assertKernelIsExact(SPARSE, wideRowCase)));
    return tests.stream();
  }

  /**
   * Node 0 has three outgoing and three incoming ties, which all become mutual before the sweep
   * reaches the distant nodes 7 to 9. The expected values come from {@link GibbsSweep}.
   */
  @Test
  void sparseSweepMatchesGibbsWhenReciprocationCreatesHub() {
    NaiveTerm match = NaiveTerm.createNodeMatch(true, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3);
    Ergm model =
        ModelFixtures.createErgm(
            List.of(createEdges(true), match, NaiveTerm.createInTwoStar()), true, 10, -5, 8, 0.8);
    BitGraph initialGraph =
        ModelFixtures.toGraph(createMatrix(10, true, 0, 1, 0, 2, 0, 3, 4, 0, 5, 0, 6, 0), true);
    List<Feature<BitGraph>> features =
        List.of(new Feature<>("tie from 7 to 0", graph -> graph.hasTie(7, 0) ? 1 : 0));
    RandomStream random = Samplers.createRandomStream();
    List<BatchMeans<BitGraph>> results = new ArrayList<>();
    for (Implementation implementation : List.of(SPARSE, GIBBS)) {
      Sweep sweep = implementation.factory.apply(model, initialGraph);
      BatchMeans<BitGraph> batchMeans = new BatchMeans<>(features, 10_000);
      while (batchMeans.needsMoreDraws()) {
        BitGraph graph = initialGraph.copy();
        sweep.run(graph, 0, false, random);
        batchMeans.add(graph);
      }
      results.add(batchMeans);
    }
    results.get(0).assertAgreesWith(results.get(1));
  }

  /**
   * Each two-path count has a different probability bound in this model, and the ties that the
   * sweep adds create new two-paths. The expected values come from {@link GibbsSweep}.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void thinnedSweepMatchesGibbsInMultiWordBlock(boolean reversed) {
    List<NaiveTerm> terms =
        List.of(createEdges(true), NaiveTerm.createMutual(), NaiveTerm.createGwesp(true, 0.25));
    Ergm model = ModelFixtures.createErgm(terms, true, 70, -5.6, 3.5, 1.3);
    int[][] y = ModelFixtures.drawMatrix(70, true, 0.02, new Random(1));
    for (int node = 0; node + 35 < y.length; node++) {
      y[node][node + 35] = 1;
      y[node + 35][node] = 1;
    }
    List<Feature<double[]>> features = new ArrayList<>();
    for (int column : ModelFixtures.createRange(terms.size())) {
      features.add(new Feature<>(terms.get(column).name(), values -> values[column]));
    }
    RandomStream random = Samplers.createRandomStream();
    List<BatchMeans<double[]>> results = new ArrayList<>();
    for (Sweep sweep : List.of(new ThinnedSweep(model), new GibbsSweep(model))) {
      BatchMeans<double[]> batchMeans = new BatchMeans<>(features, 4000);
      while (batchMeans.needsMoreDraws()) {
        BitGraph graph = ModelFixtures.toGraph(y, true);
        sweep.run(graph, 0, reversed, random);
        batchMeans.add(model.computeStatistics(graph));
      }
      results.add(batchMeans);
    }
    results.get(0).assertAgreesWith(results.get(1));
  }

  /**
   * The first dyad of the sweep closes {@code tripleCount} transitive triples, two of them through
   * a mutual dyad.
   */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void thinnedSweepCountsBothTwoPathsThroughMutualDyad(int tripleCount) {
    Ergm model =
        ModelFixtures.createErgm(
            List.of(createEdges(true), NaiveTerm.createTransitiveTriple()), true, 4, -7.5, 2.5);
    int[][] y = createMatrix(4, true, 0, 2, 0, 3, 3, 1, 1, 3);
    y[2][1] = tripleCount - 2;
    Sweep sweep = new ThinnedSweep(model);
    RandomStream random = Samplers.createRandomStream();
    BatchMeans<BitGraph> batchMeans =
        new BatchMeans<>(
            List.of(new Feature<>("tie from 0 to 1", graph -> graph.hasTie(0, 1) ? 1 : 0)), 10_000);
    while (batchMeans.needsMoreDraws()) {
      BitGraph graph = ModelFixtures.toGraph(y, true);
      sweep.run(graph, 0, false, random);
      batchMeans.add(graph);
    }
    batchMeans.assertMeans(1 / (1 + Math.exp(7.5 - 2.5 * tripleCount)));
  }

  @TestFactory
  Stream<DynamicTest> stationaryMeansMatchEnumeration() {
    List<DynamicTest> tests = new ArrayList<>();
    for (SweepCase testCase : CASES) {
      for (Implementation implementation :
          testCase.equals(TRIANGLES) ? List.of(GIBBS, SPARSE, TRIANGLE) : List.of(GIBBS, SPARSE)) {
        tests.add(
            dynamicTest(
                implementation.name + ", " + testCase.name(),
                () -> assertStationaryMeans(implementation, testCase)));
      }
    }
    for (SweepCase testCase : CUSTOM_CASES) {
      Implementation implementation =
          SparseSweep.supportsModel(testCase.createModel()) ? SPARSE : GIBBS;
      tests.add(
          dynamicTest(
              implementation.name + ", " + testCase.name(),
              () -> assertStationaryMeans(implementation, testCase)));
    }
    return tests.stream();
  }

  private static void assertKernelIsExact(Implementation implementation, SweepCase testCase) {
    for (int firstNode = 0; firstNode < 2; firstNode++) {
      assertKernelIsExact(implementation, testCase, firstNode, false);
      assertKernelIsExact(implementation, testCase, firstNode, true);
    }
  }

  private static void assertKernelIsExact(
      Implementation implementation, SweepCase testCase, int firstNode, boolean reversed) {
    int[] nodes = ModelFixtures.createRange(testCase.initialMatrix().length);
    GraphSpace space = new GraphSpace(testCase.terms(), testCase.directed(), nodes);
    List<Feature<int[][]>> features = Samplers.createStatisticFeatures(testCase.terms(), nodes);
    for (int[] tie : space.getPossibleTies()) {
      features.add(new Feature<>(Arrays.toString(tie), y -> y[tie[0]][tie[1]]));
    }
    double[] distribution = computeDistributionAfterSweep(space, testCase, firstNode, reversed);
    double[] expectedMeans = new double[features.size()];
    for (int graphIndex = 0; graphIndex < distribution.length; graphIndex++) {
      int[][] y = space.writeGraph(graphIndex, new int[nodes.length][nodes.length]);
      for (int feature = 0; feature < expectedMeans.length; feature++) {
        expectedMeans[feature] +=
            distribution[graphIndex] * features.get(feature).function().applyAsDouble(y);
      }
    }

    BitGraph initialGraph = testCase.createInitialGraph();
    Sweep sweep = implementation.factory.apply(testCase.createModel(), initialGraph);
    RandomStream random = Samplers.createRandomStream();
    BatchMeans<int[][]> batchMeans =
        new BatchMeans<>(features, testCase.getBlockSize() > 10 ? 1500 : 20_000);
    while (batchMeans.needsMoreDraws()) {
      BitGraph graph = initialGraph.copy();
      sweep.run(graph, firstNode == 0 ? 0 : testCase.positions()[firstNode], reversed, random);
      batchMeans.add(testCase.extractMatrix(graph));
    }
    batchMeans.assertMeans(expectedMeans);
  }

  private static void assertStationaryMeans(Implementation implementation, SweepCase testCase) {
    int[] nodes = ModelFixtures.createRange(testCase.initialMatrix().length);
    BitGraph graph = testCase.createInitialGraph();
    Sweep sweep = implementation.factory.apply(testCase.createModel(), graph);
    RandomStream random = Samplers.createRandomStream();
    BatchMeans<int[][]> batchMeans =
        new BatchMeans<>(Samplers.createStatisticFeatures(testCase.terms(), nodes), 30_000);
    while (batchMeans.needsMoreDraws()) {
      sweep.run(graph, 0, false, random);
      batchMeans.add(testCase.extractMatrix(graph));
    }
    batchMeans.assertMeans(
        new GraphSpace(testCase.terms(), testCase.directed(), nodes)
            .computeExpectedStatistics(testCase.coefficients()));
  }

  /**
   * Returns the exact distribution after one sweep from the initial graph, by applying the full
   * conditional of each dyad among the nodes from {@code firstNode} on.
   */
  private static double[] computeDistributionAfterSweep(
      GraphSpace space, SweepCase testCase, int firstNode, boolean reversed) {
    double[] weights = new double[space.getGraphCount()];
    Arrays.setAll(
        weights,
        graphIndex ->
            GraphSpace.computeWeight(testCase.coefficients(), space.computeStatistics(graphIndex)));
    double[] distribution = new double[weights.length];
    int initialGraphIndex = 0;
    for (int bit = 0; bit < space.getPossibleTies().size(); bit++) {
      initialGraphIndex |=
          testCase
                  .initialMatrix()[space.getPossibleTies().get(bit)[0]][
                  space.getPossibleTies().get(bit)[1]]
              << bit;
    }
    distribution[initialGraphIndex] = 1;
    int bitsPerDyad = testCase.directed() ? 2 : 1;
    for (int visit = 0; visit < space.getPossibleTies().size(); visit += bitsPerDyad) {
      int bit = reversed ? space.getPossibleTies().size() - bitsPerDyad - visit : visit;
      if (space.getPossibleTies().get(bit)[0] < firstNode) {
        continue;
      }
      int otherDyadsMask = ~((testCase.directed() ? 3 : 1) << bit);
      double[] marginalProbabilities = new double[distribution.length];
      double[] conditionalNormalisers = new double[distribution.length];
      for (int graphIndex = 0; graphIndex < distribution.length; graphIndex++) {
        marginalProbabilities[graphIndex & otherDyadsMask] += distribution[graphIndex];
        conditionalNormalisers[graphIndex & otherDyadsMask] += weights[graphIndex];
      }
      Arrays.setAll(
          distribution,
          graphIndex ->
              marginalProbabilities[graphIndex & otherDyadsMask]
                  * weights[graphIndex]
                  / conditionalNormalisers[graphIndex & otherDyadsMask]);
    }
    return distribution;
  }
}
