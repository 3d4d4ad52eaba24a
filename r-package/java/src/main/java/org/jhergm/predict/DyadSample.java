package org.jhergm.predict;

import java.util.Arrays;
import org.jhergm.game.Dyads;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.numeric.RandomStream;
import org.jhergm.term.Dependence;

/**
 * A stratified sample of the observed dyads of a network: every tie, and a simple random sample of
 * the non-ties. In a small or dense network it includes every non-tie.
 *
 * @param weights each dyad's inverse inclusion probability
 */
public record DyadSample(Dyads dyads, double[] weights) {
  private static final int MIN_NON_TIE_SAMPLE_SIZE = 20_000;
  private static final int NON_TIES_PER_TIE = 10;

  public static DyadSample draw(Graph ties, Graph missingDyads, RandomStream random) {
    int nodeCount = ties.getNodeCount();
    int tieCount = ties.getTieCount();
    double nonTieCount =
        Dependence.countPossibleTies(nodeCount, ties.isDirected())
            - tieCount
            - missingDyads.getTieCount();
    double targetSampleSize =
        Math.max(MIN_NON_TIE_SAMPLE_SIZE, (double) NON_TIES_PER_TIE * tieCount);
    SparseGraph sampledDyads = SparseGraph.copyOf(ties);
    if (nonTieCount <= 2 * targetSampleSize) {
      for (int from = 0; from < nodeCount; from++) {
        for (int to = 0; to < nodeCount; to++) {
          addIfEligible(sampledDyads, missingDyads, from, to);
        }
      }
    } else {
      for (int sampleSize = 0; sampleSize < targetSampleSize; ) {
        sampleSize +=
            addIfEligible(
                    sampledDyads,
                    missingDyads,
                    random.nextInt(nodeCount),
                    random.nextInt(nodeCount))
                ? 1
                : 0;
      }
    }
    Dyads dyads = Dyads.of(sampledDyads);
    double nonTieWeight = nonTieCount / (dyads.getDyadCount() - tieCount);
    double[] weights = new double[dyads.getDyadCount()];
    Arrays.setAll(weights, d -> ties.hasTie(dyads.from()[d], dyads.to()[d]) ? 1 : nonTieWeight);
    return new DyadSample(dyads, weights);
  }

  private static boolean addIfEligible(Graph sampledDyads, Graph missingDyads, int from, int to) {
    boolean eligible =
        from != to && !sampledDyads.hasTie(from, to) && !missingDyads.hasTie(from, to);
    if (eligible) {
      sampledDyads.addTie(from, to);
    }
    return eligible;
  }
}
