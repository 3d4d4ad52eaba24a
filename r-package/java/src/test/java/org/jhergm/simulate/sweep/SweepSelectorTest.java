package org.jhergm.simulate.sweep;

import static org.jhergm.model.ModelFixtures.createRange;
import static org.jhergm.model.ModelFixtures.drawNodes;
import static org.jhergm.model.ModelFixtures.toGraph;
import static org.jhergm.model.ModelFixtures.toMatrix;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.Samplers;
import org.jhergm.term.TermCatalogue;
import org.jhergm.term.Variant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks the sweeps that {@link SweepSelector} can select for each variant in {@link
 * TermCatalogue}.
 */
class SweepSelectorTest {
  /** A model of edges and one statistic, with the graph from which each sweep starts. */
  private record SparseCase(String name, Ergm model, BitGraph graph) {}

  /**
   * Every sweep of a small block maps one uniform variate per dyad to a state by inverse transform
   * sampling. With the same variates it must therefore return the same graph as the definitions.
   */
  @Property(tries = 8, seed = "1")
  void smallBlockSweepEqualsGibbsSweepOfDefinitions(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    int networkSize = 9;
    int[] members = drawNodes(7, networkSize, random);
    double[] attribute = random.doubles(networkSize, -1, 1).toArray();
    // The selector has different sweeps for uniform and for varying reciprocation values.
    List<NaiveTerm> dyadicTerms =
        List.of(
            directed ? NaiveTerm.createMutual() : NaiveTerm.createNodeCov(false, attribute),
            NaiveTerm.createDyadCovariate(directed, attribute));
    for (Variant variant : TermCatalogue.drawVariants(networkSize, directed, random)) {
      for (NaiveTerm dyadicTerm : dyadicTerms) {
        List<NaiveTerm> terms =
            List.of(NaiveTerm.createEdges(directed), dyadicTerm, NaiveTerm.of(variant));
        double[] coefficients = {random.nextDouble(-1.5, 0), 1, random.nextDouble(-0.5, 0.5)};
        Ergm model =
            ModelFixtures.createErgm(
                ModelFixtures.createDyadClasses(terms, directed, createRange(networkSize)),
                members,
                coefficients);
        int[][] y =
            ModelFixtures.drawMatrix(networkSize, directed, random.nextDouble(0.2, 0.7), random);
        BitGraph graph = toGraph(y, directed, members);
        int sweepSeed = random.nextInt();
        new SweepSelector(model).run(graph, 0, false, new RandomStream(sweepSeed, 0));
        runNaiveSweep(terms, model, y, new RandomStream(sweepSeed, 0));
        assertArrayEquals(
            toMatrix(toGraph(y, directed, members)), toMatrix(graph), variant::toString);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void selectedSweepOfLargeBlockMatchesGibbsConditionals(boolean directed) {
    for (SparseCase testCase : drawSparseCases(66, directed)) {
      assertMatchesGibbsConditionals(new SweepSelector(testCase.model), testCase, 2);
    }
  }

  /** The selector uses these sweeps only in large blocks, where each draw is more expensive. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sparseAndThinnedSweepsMatchGibbsConditionals(boolean directed) {
    for (SparseCase testCase : drawSparseCases(20, directed)) {
      if (SparseSweep.supportsModel(testCase.model)) {
        assertMatchesGibbsConditionals(
            new SparseSweep(testCase.model, testCase.graph), testCase, 40);
      }
      if (ThinnedSweep.supportsModel(testCase.model)) {
        assertMatchesGibbsConditionals(new ThinnedSweep(testCase.model), testCase, 40);
      }
    }
  }

  /** Updates each dyad of the model's members in {@code y}, with weights from the definitions. */
  private static void runNaiveSweep(
      List<NaiveTerm> terms, Ergm model, int[][] y, RandomStream random) {
    int[] members = model.getMembers().getNodes();
    boolean directed = model.getTerms().isDirected();
    // The ties i → j and j → i of each state, in the order of DyadDistribution.selectState.
    int[][] states =
        directed ? new int[][] {{1, 0}, {1, 1}, {0, 1}, {0, 0}} : new int[][] {{1, 1}, {0, 0}};
    for (int[] dyad : GraphSpace.listPossibleTies(members, false)) {
      double[] cumulativeWeights = new double[states.length];
      double totalWeight = 0;
      double oldPotential = computePotential(terms, model, y);
      for (int state = 0; state < states.length; state++) {
        setDyad(y, dyad, states[state]);
        totalWeight += Math.exp(computePotential(terms, model, y) - oldPotential);
        cumulativeWeights[state] = totalWeight;
      }
      double threshold = random.nextDouble() * totalWeight;
      int state = 0;
      while (cumulativeWeights[state] <= threshold) {
        state++;
      }
      setDyad(y, dyad, states[state]);
    }
  }

  private static double computePotential(List<NaiveTerm> terms, Ergm model, int[][] y) {
    int[] members = model.getMembers().getNodes();
    return Arithmetic.computeDotProduct(
        model.getCoefficients(),
        terms.stream().mapToDouble(term -> term.computeValue(y, members)).toArray());
  }

  private static void setDyad(int[][] y, int[] dyad, int[] state) {
    y[dyad[0]][dyad[1]] = state[0];
    y[dyad[1]][dyad[0]] = state[1];
  }

  /**
   * Creates a case of each sign for each variant. The coefficient is scaled so that the statistic
   * adds at most 2 to the log-odds of a tie, even if the graph's band fills. Otherwise a count of
   * long cycles would make the graph dense, and very slow to sweep.
   */
  private static List<SparseCase> drawSparseCases(int nodeCount, boolean directed) {
    Random random = new Random(1);
    BitGraph graph = toGraph(ModelFixtures.drawBandedMatrix(nodeCount, directed, random), directed);
    BitGraph fullBand = graph.copy();
    for (int[] tie : GraphSpace.listPossibleTies(createRange(nodeCount), directed)) {
      if (Math.abs(tie[0] - tie[1]) <= ModelFixtures.MAX_BANDWIDTH) {
        fullBand.setTie(tie[0], tie[1], true);
      }
    }
    List<SparseCase> cases = new ArrayList<>();
    for (Variant variant : TermCatalogue.drawVariants(nodeCount, directed, random)) {
      List<NaiveTerm> terms = List.of(NaiveTerm.createEdges(directed), NaiveTerm.of(variant));
      double scale =
          Stream.of(graph, fullBand)
              .mapToDouble(ties ->
                  ModelFixtures.computeChangeScale(
                      variant.getStatistic(), ties, createRange(nodeCount)))
              .max()
              .orElseThrow();
      for (double coefficient : new double[] {-2 / scale, 2 / scale}) {
        Ergm model =
            ModelFixtures.createErgm(terms, directed, nodeCount, -Math.log(nodeCount), coefficient);
        cases.add(new SparseCase(variant + ", coefficient " + coefficient, model, graph));
      }
    }
    return cases;
  }

  /**
   * The graphs before and after a sweep determine the graph at the visit of each dyad, and so the
   * probability p that {@link GibbsSweep} would leave it non-empty. The sum of (outcome − p) is a
   * martingale with variance Σ p(1 − p). Dyads with and without a common neighbour have different
   * bounds, so they are summed separately.
   */
  private static void assertMatchesGibbsConditionals(
      Sweep sweep, SparseCase testCase, int sweepCount) {
    GibbsSweep gibbsSweep = new GibbsSweep(testCase.model);
    RandomStream random = Samplers.createRandomStream();
    List<int[]> dyads =
        GraphSpace.listPossibleTies(createRange(testCase.graph.getNodeCount()), false);
    double[] residuals = new double[2];
    double[] variances = new double[2];
    for (int repetition = 0; repetition < sweepCount; repetition++) {
      BitGraph result = testCase.graph.copy();
      sweep.run(result, 0, false, random);
      BitGraph graph = testCase.graph.copy();
      for (int[] dyad : dyads) {
        int i = dyad[0];
        int j = dyad[1];
        double p = 1 - 1 / (1 + gibbsSweep.computeNonEmptyWeight(graph, i, j));
        int group = hasCommonNeighbour(graph, i, j) ? 1 : 0;
        residuals[group] += (DyadDistribution.getState(result, i, j) == 0 ? 0 : 1) - p;
        variances[group] += p * (1 - p);
        graph.setTie(i, j, result.hasTie(i, j));
        graph.setTie(j, i, result.hasTie(j, i));
      }
    }
    for (int group = 0; group < 2; group++) {
      // By Freedman's inequality, this tolerance t has t² / (2 · variance + 2t / 3) > 15.
      assertEquals(
          0,
          residuals[group],
          5.5 * Math.sqrt(variances[group]) + 10,
          sweep.getClass().getSimpleName() + ", " + testCase.name);
    }
  }

  private static boolean hasCommonNeighbour(BitGraph graph, int i, int j) {
    return graph.countCommonNeighbours(i, TieDirection.OUT, j, TieDirection.OUT)
            + graph.countCommonNeighbours(i, TieDirection.OUT, j, TieDirection.IN)
            + graph.countCommonNeighbours(i, TieDirection.IN, j, TieDirection.OUT)
            + graph.countCommonNeighbours(i, TieDirection.IN, j, TieDirection.IN)
        > 0;
  }
}
