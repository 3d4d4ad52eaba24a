package org.jhergm.likelihood.problem;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.term.CustomStatistics.DyadCovariate;
import org.jhergm.term.DyadStatistic;
import org.jhergm.term.TermCatalogue;

/** Compares the closed-form likelihood of dyadic statistics with enumeration. */
class LikelihoodProblemTest {
  private static final int[] BLOCK_BY_NODE = {0, 1, 2, 0, 1, 0, 3, 1, 2};

  @Property(tries = 20, seed = "1")
  void likelihoodWithMissingTiesEqualsEnumerationForEveryDyadStatistic(
      @ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    List<NaiveTerm> allTerms =
        TermCatalogue.drawVariants(DyadStatistic.class, BLOCK_BY_NODE.length, directed, random)
            .stream()
            .map(NaiveTerm::of)
            .toList();
    List<List<NaiveTerm>> models = new ArrayList<>(allTerms.stream().map(List::of).toList());
    models.add(allTerms);
    for (List<NaiveTerm> terms : models) {
      double[] coefficients = random.doubles(terms.size(), -0.2, 0.2).toArray();
      EnumeratedLikelihood likelihood =
          new EnumeratedLikelihood(terms, directed, BLOCK_BY_NODE, coefficients, 0.15, random);
      LikelihoodProblem problem = likelihood.createProblem();
      SecondOrderExpansion actual = new SecondOrderExpansion(terms.size());
      for (int group = 0; group < problem.getParameterMap().getGroupCount(); group++) {
        actual.addScaled(
            1, problem.createIndependentGroupTerms().apply(group).evaluate(coefficients));
      }
      SecondOrderExpansion expected = likelihood.evaluate(coefficients);
      String name = terms.stream().map(NaiveTerm::name).toList().toString();
      assertEquals(expected.value, actual.value, 1e-9, name);
      assertArrayEquals(expected.gradient, actual.gradient, 1e-9, name);
      for (int row = 0; row < terms.size(); row++) {
        assertArrayEquals(expected.information[row], actual.information[row], 1e-8, name);
      }
    }
  }

  @Example
  void estimateDoesNotDependOnTheUnitOfReciprocationValues() {
    Estimates expected = fitWithReciprocationValue(1);
    Estimates actual = fitWithReciprocationValue(1e-7);
    assertEquals(Estimates.Status.FINITE, actual.statuses()[1]);
    assertEquals(expected.values()[1], 1e-7 * actual.values()[1], 1e-6);
  }

  private static Estimates fitWithReciprocationValue(double unit) {
    int nodeCount = 12;
    double[][] mutualValues = new double[nodeCount][nodeCount];
    Arrays.stream(mutualValues).forEach(row -> Arrays.fill(row, unit));
    DyadCovariate statistic = new DyadCovariate(new double[nodeCount][nodeCount], mutualValues);
    List<NaiveTerm> terms =
        List.of(
            NaiveTerm.createEdges(true),
            NaiveTerm.of(TermCatalogue.createVariant(statistic, true)));
    int[] blockByNode = IntStream.range(0, nodeCount).map(node -> node / 2).toArray();
    return Estimates.fitExactly(
        new EnumeratedLikelihood(
                terms, true, blockByNode, new double[] {-1, 1.5 / unit}, 0, new Random(1))
            .createProblem());
  }
}
