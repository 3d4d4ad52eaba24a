package org.jhergm.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A model with every kind of term and with random attributes and coefficients. Its methods compute
 * reference values by direct summation.
 */
public record RandomModel(
    int nodeCount,
    boolean directed,
    List<NaiveTerm> terms,
    double[] coefficients,
    DyadClasses dyadClasses) {

  /** With 2 attribute levels many nodes have the same type; with 50 most do not. */
  public static RandomModel of(int nodeCount, boolean directed, Random random) {
    int levelCount = random.nextBoolean() ? 2 : 50;
    double[] attribute =
        random
            .ints(nodeCount, 0, levelCount)
            .mapToDouble(level -> 2.0 * level / levelCount)
            .toArray();
    List<NaiveTerm> terms = new ArrayList<>();
    terms.add(NaiveTerm.createEdges(directed));
    terms.add(NaiveTerm.createNodeMatch(directed, random.ints(nodeCount, 0, 3).toArray()));
    terms.add(
        directed
            ? NaiveTerm.createNodeOutCov(attribute)
            : NaiveTerm.createAbsDiff(false, attribute));
    terms.add(directed ? NaiveTerm.createMutual() : NaiveTerm.createTwoStar());
    terms.add(directed ? NaiveTerm.createTransitiveTriple() : NaiveTerm.createTriangle());
    terms.add(NaiveTerm.createGwesp(directed, 0.5));
    Collections.shuffle(terms, random);
    double[] coefficients = random.doubles(terms.size(), -1.5, 1.5).toArray();
    DyadClasses dyadClasses =
        ModelFixtures.createDyadClasses(terms, directed, ModelFixtures.createRange(nodeCount));
    return new RandomModel(nodeCount, directed, terms, coefficients, dyadClasses);
  }

  public double[] computeStatistics(int[][] y, int[] nodes) {
    return terms.stream().mapToDouble(term -> term.computeValue(y, nodes)).toArray();
  }

  /** Returns the log normaliser of the dyads among {@code nodes}, without the dependence terms. */
  public double computeDyadicLogNormaliser(int[] nodes) {
    double sum = 0;
    for (int a = 0; a < nodes.length; a++) {
      for (int b = 0; b < a; b++) {
        int[][] y = new int[nodeCount][nodeCount];
        double dyadNormaliser = 0;
        for (int state : directed ? new int[] {0, 1, 2, 3} : new int[] {0, 3}) {
          y[nodes[a]][nodes[b]] = state & 1;
          y[nodes[b]][nodes[a]] = state >> 1;
          dyadNormaliser += Math.exp(computeDyadicPotential(y, new int[] {nodes[a], nodes[b]}));
        }
        sum += Math.log(dyadNormaliser);
      }
    }
    return sum;
  }

  public double computeDyadicPotential(int[][] y, int[] nodes) {
    return IntStream.range(0, terms.size())
        .filter(c -> terms.get(c).dyadIndependent())
        .mapToDouble(c -> coefficients[c] * terms.get(c).computeValue(y, nodes))
        .sum();
  }
}
