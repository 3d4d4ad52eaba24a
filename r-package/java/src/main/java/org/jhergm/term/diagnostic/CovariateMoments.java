package org.jhergm.term.diagnostic;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jhergm.term.TieCovariate;

/**
 * The mean and standard deviation of a covariate over all possible ties of one or more networks.
 * The cost scales with the number of pairs of distinct {@link TieCovariate#getNodeKey node keys},
 * and not of dyads.
 */
public final class CovariateMoments {
  private double totalWeight;
  private double mean;
  private double sumOfSquaredDeviations;

  /** Adds the possible ties of one network. */
  public void addNetwork(
      TieCovariate covariate, int nodeCount, boolean directed, Runnable checkCancelled) {
    int[][] groups =
        IntStream.range(0, nodeCount)
            .boxed()
            .collect(Collectors.groupingBy(covariate::getNodeKey))
            .values()
            .stream()
            .map(CovariateMoments::toArray)
            .toArray(int[][]::new);
    for (int a = 0; a < groups.length; a++) {
      checkCancelled.run();
      for (int b = directed ? 0 : a; b < groups.length; b++) {
        int[] receivers = groups[b];
        double receiversPerSender =
            a == b ? (receivers.length - 1) / (directed ? 1.0 : 2) : receivers.length;
        if (receiversPerSender > 0) {
          double value = covariate.getValue(groups[a][0], receivers[receivers.length - 1]);
          addValue(value, groups[a].length * receiversPerSender);
        }
      }
    }
  }

  public double getMean() {
    return mean;
  }

  public double getStandardDeviation() {
    return Math.sqrt(sumOfSquaredDeviations / totalWeight);
  }

  /** Welford's update, with weights. */
  private void addValue(double value, double weight) {
    double deviation = value - mean;
    totalWeight += weight;
    mean += deviation * (weight / totalWeight);
    sumOfSquaredDeviations += weight * deviation * (value - mean);
  }

  private static int[] toArray(List<Integer> nodes) {
    return nodes.stream().mapToInt(Integer::intValue).toArray();
  }
}
