package org.jhergm.bayes.move.partition;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jhergm.numeric.RandomStream;

/**
 * The probability that a move visits each node. It increases with the success rate of the node's
 * visits in warm-up.
 */
final class Visits {
  private static final double MEMORY = 25;

  /** From this many visits in deferred blocks on, the mean chance of leaving can be trusted. */
  private static final int MANY = 200;

  private static final double LEAST_DEFERRED_SHARE = 0.03;
  private static final double SHARE_PER_CHANCE = 300;

  private final double[] rates;
  private final int[] deferred;
  private final double[] chancesOfLeaving;
  private final double leastShare;
  private final double sharePerRate;

  Visits(int nodes, double leastShare, double sharePerRate) {
    rates = new double[nodes];
    Arrays.fill(rates, 0.19);
    deferred = new int[nodes];
    chancesOfLeaving = new double[nodes];
    this.leastShare = leastShare;
    this.sharePerRate = sharePerRate;
  }

  /** The nodes to visit now, in a random order. */
  int[] drawNodes(RandomStream random) {
    return random.shuffle(
        IntStream.range(0, rates.length)
            .filter(node -> random.nextDouble() < share(node))
            .toArray());
  }

  /** The share of the node's recent visits that paid. */
  double getSuccessRate(int node) {
    return rates[node];
  }

  /** Only warm-up may record a visit. */
  void recordVisit(int node, boolean paid) {
    rates[node] += ((paid ? 1 : 0) - rates[node]) / MEMORY;
  }

  /**
   * Records a visit to a node of a deferred block. Most such nodes never leave, and the few that
   * seldom do are all that lets the block's size change.
   */
  void recordDeferredVisit(int node, double chanceOfLeaving) {
    deferred[node]++;
    chancesOfLeaving[node] += Double.isNaN(chanceOfLeaving) ? 1 : chanceOfLeaving;
  }

  private double share(int node) {
    return deferred[node] < MANY
        ? leastShare + sharePerRate * rates[node]
        : LEAST_DEFERRED_SHARE
            + sharePerRate * rates[node]
            + SHARE_PER_CHANCE * chancesOfLeaving[node] / deferred[node];
  }
}
