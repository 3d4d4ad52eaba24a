package org.jhergm.mrf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The joint distribution of Chen, Cho and Zhao (2011), evaluated by enumeration and independently
 * of the code under test. A state is an int whose bit i is set if node i is associated.
 */
record EnumeratedField(
    List<int[]> ties, double[] weights, double[] coefficients, double[] evidence) {
  /** The weights are √degree, and the evidence is N(0, evidenceSd²). */
  static EnumeratedField createRandom(
      int nodeCount, double density, double[] coefficients, double evidenceSd, long seed) {
    Random random = new Random(seed);
    List<int[]> ties = new ArrayList<>();
    double[] degrees = new double[nodeCount];
    for (int i = 0; i < nodeCount; i++) {
      for (int j = 0; j < i; j++) {
        if (random.nextDouble() < density) {
          ties.add(new int[] {i, j});
          degrees[i]++;
          degrees[j]++;
        }
      }
    }
    return new EnumeratedField(
        ties,
        Arrays.stream(degrees).map(Math::sqrt).toArray(),
        coefficients,
        IntStream.range(0, nodeCount)
            .mapToDouble(node -> evidenceSd * random.nextGaussian())
            .toArray());
  }

  WeightedGraph createGraph() {
    return new WeightedGraph(
        ties.stream().mapToInt(tie -> tie[0]).toArray(),
        ties.stream().mapToInt(tie -> tie[1]).toArray(),
        weights);
  }

  MarkovRandomField createField() {
    return MarkovRandomField.of(createGraph(), coefficients, evidence);
  }

  Labels decodeState(int state) {
    return Labels.of(
        createGraph(),
        IntStream.range(0, weights.length).mapToDouble(i -> state >> i & 1).toArray());
  }

  static int encodeState(Labels labels) {
    int[] signs = labels.toSigns();
    return IntStream.range(0, signs.length).map(i -> signs[i] > 0 ? 1 << i : 0).sum();
  }

  /** Σ_i U_i of the paper, plus the evidence. A tie's term is split equally between its nodes. */
  double computeLogDensity(int state) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += (state >> i & 1) * (coefficients[0] + evidence[i]);
    }
    for (int[] tie : ties) {
      int a = state >> tie[0] & 1;
      int b = state >> tie[1] & 1;
      double tau = coefficients[1] * (1 - a) * (1 - b) + coefficients[2] * a * b;
      sum += tau * (weights[tie[0]] + weights[tie[1]]);
    }
    return sum;
  }

  double[] computeLogDensities() {
    return IntStream.range(0, 1 << weights.length).mapToDouble(this::computeLogDensity).toArray();
  }

  /** Each node's probability of being associated. */
  double[] computeMarginals(double[] logDensities) {
    double maxLogDensity = Arrays.stream(logDensities).max().orElseThrow();
    double[] masses = new double[weights.length];
    double totalMass = 0;
    for (int state = 0; state < logDensities.length; state++) {
      double mass = Math.exp(logDensities[state] - maxLogDensity);
      totalMass += mass;
      for (int i = 0; i < masses.length; i++) {
        masses[i] += (state >> i & 1) * mass;
      }
    }
    for (int i = 0; i < masses.length; i++) {
      masses[i] /= totalMass;
    }
    return masses;
  }
}
