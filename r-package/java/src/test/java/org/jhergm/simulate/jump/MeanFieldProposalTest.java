package org.jhergm.simulate.jump;

import static org.jhergm.model.NaiveTerm.createEdges;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.model.GraphSpace;
import org.jhergm.model.MeanField;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.Samplers;
import org.jhergm.simulate.sweep.PartnerFactor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares the mean importance weights with exact ratios of normalisers, computed by enumeration.
 */
class MeanFieldProposalTest {
  /**
   * An annealing sweep skips an absent tie whose quantile exceeds the probability that this bound
   * implies.
   */
  @Property(tries = 200, seed = "1")
  void dependenceFactorDoesNotExceedUpperBound(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    List<NaiveTerm> terms = List.of(NaiveTerm.createGwesp(directed, random.nextDouble()));
    Ergm model = ModelFixtures.createErgm(terms, directed, 7, random.nextDouble(-2, 2));
    BitGraph graph =
        ModelFixtures.toGraph(ModelFixtures.drawMatrix(7, directed, 0.4, random), directed);
    graph.setTie(0, 1, false);
    double bound = new PartnerFactor(model).computeUpperBound(graph, 0, 1);
    assertTrue(model.computeDependenceChange(graph, 0, 1) <= Math.log(bound) + 1e-9);
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "false, 1", "false, 4", "true, 0", "true, 1", "true, 4"})
  void meanWeightsEqualNormaliserRatioAndItsInverse(boolean directed, int sweepCount) {
    assertMeanWeights(NaiveTerm.createNodeMatch(directed, 0, 0, 1, 1, 0), directed, sweepCount);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void meanWeightsAreUnbiasedWhenReciprocationValuesDifferByDyad(boolean directed) {
    assertMeanWeights(
        NaiveTerm.createDyadCovariate(directed, 0.5, -0.5, 0, 0.5, -0.5), directed, 2);
  }

  private static void assertMeanWeights(NaiveTerm covariate, boolean directed, int sweepCount) {
    int nodeCount = directed ? 4 : 5;
    List<NaiveTerm> terms =
        directed
            ? List.of(
                createEdges(true),
                covariate,
                NaiveTerm.createTransitiveTriple(),
                NaiveTerm.createMutual())
            : List.of(createEdges(false), covariate, NaiveTerm.createTriangle());
    double[] coefficients =
        directed ? new double[] {-1.5, 1, 0.4, 0.7} : new double[] {-1.5, 1, 0.9};
    double[] independentCoefficients = coefficients.clone();
    independentCoefficients[2] = 0;
    GraphSpace space = new GraphSpace(terms, directed, ModelFixtures.createRange(nodeCount));
    double normaliserRatio =
        space.computeNormaliser(coefficients) / space.computeNormaliser(independentCoefficients);

    Ergm model = ModelFixtures.createErgm(terms, directed, nodeCount, coefficients);
    MeanFieldProposal proposal =
        new MeanFieldProposal(
            model, Region.ofWholeBlock(), new MeanField.Field(0.2, 0.6), sweepCount);
    RandomStream random = Samplers.createRandomStream();
    Random exactDrawRandom = new Random(1);
    BatchMeans<double[]> batchMeans =
        new BatchMeans<>(
            List.of(
                new Feature<>("weight of fillRegion", weights -> weights[0]),
                new Feature<>("inverse weight of clearRegion", weights -> weights[1])),
            30_000);
    while (batchMeans.needsMoreDraws()) {
      int[][] y = new int[nodeCount][nodeCount];
      space.drawGraph(coefficients, exactDrawRandom, y);
      double fillLogWeight = proposal.fillRegion(new BitGraph(nodeCount, directed), random);
      double clearLogWeight = proposal.clearRegion(ModelFixtures.toGraph(y, directed), random);
      batchMeans.add(new double[] {Math.exp(fillLogWeight), Math.exp(-clearLogWeight)});
    }
    batchMeans.assertMeans(normaliserRatio, 1 / normaliserRatio);
  }
}
