package org.jhergm.model;

import static org.jhergm.model.ModelFixtures.createRange;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.term.DyadStatistic;
import org.jhergm.term.TermCatalogue;

class DyadDistributionTest {
  private static final int NODE_COUNT = 8;

  /**
   * Each model has three consecutive statistics of the shuffled catalogue. Its distribution is
   * derived from one that differs in one coefficient, whose table it may or may not reuse.
   */
  @Property(tries = 40, seed = "1")
  void dyadWeightsEqualDefinitions(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    List<NaiveTerm> allTerms =
        new ArrayList<>(
            TermCatalogue.drawVariants(DyadStatistic.class, NODE_COUNT, directed, random).stream()
                .map(NaiveTerm::of)
                .toList());
    Collections.shuffle(allTerms, random);
    for (int start = 0; start + 3 <= allTerms.size(); start++) {
      List<NaiveTerm> terms = allTerms.subList(start, start + 3);
      String name = terms.stream().map(NaiveTerm::name).toList().toString();
      DyadClasses classes =
          ModelFixtures.createDyadClasses(terms, directed, createRange(NODE_COUNT));
      double[] coefficients = random.doubles(3, -0.5, 0.5).toArray();
      double[] otherCoefficients = coefficients.clone();
      otherCoefficients[random.nextInt(3)] += 1;
      DyadDistribution distribution =
          new DyadDistribution(classes, otherCoefficients).deriveForBlock(coefficients);
      for (int[] dyad : GraphSpace.listPossibleTies(createRange(NODE_COUNT), false)) {
        GraphSpace space = new GraphSpace(terms, directed, dyad);
        int dyadClass = classes.getDyadClass(dyad[0], dyad[1]);
        assertEquals(
            1,
            distribution.computeNormaliser(dyadClass) / space.computeNormaliser(coefficients),
            1e-9,
            name);
        // Graph 1 has the forward tie, graph 2 the backward tie, and graph 3 both.
        double forwardWeight = computeWeight(space, 1, coefficients);
        assertEquals(1, distribution.getOdds(dyadClass, false) / forwardWeight, 1e-9, name);
        double reciprocatedOdds =
            directed
                ? computeWeight(space, 3, coefficients) / computeWeight(space, 2, coefficients)
                : forwardWeight;
        assertEquals(1, distribution.getOdds(dyadClass, true) / reciprocatedOdds, 1e-9, name);
      }
    }
  }

  private static double computeWeight(GraphSpace space, int graph, double[] coefficients) {
    return GraphSpace.computeWeight(coefficients, space.computeStatistics(graph));
  }
}
