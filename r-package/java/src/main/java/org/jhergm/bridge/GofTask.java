package org.jhergm.bridge;

import java.util.Arrays;
import java.util.List;
import org.jhergm.gof.Distribution;
import org.jhergm.gof.NetworkFeatures;
import org.jhergm.run.Workers;

/**
 * Computes the same goodness-of-fit features on the observed network and on simulated networks. The
 * column {@code statistics} holds the simulation's monitored statistics, and each distribution has
 * a column of its own name. Every column is a matrix with one row per network: the observed network
 * first, then the simulated ones.
 */
public record GofTask(SimulationTask simulation, List<Distribution> distributions) implements Task {
  @Override
  public Columns run(Workers workers) {
    NetworkData network = simulation.network();
    NetworkFeatures features =
        new NetworkFeatures(
            simulation.monitoredStatistics(), distributions, network.createMissingDyadGraph());
    double[][][] valuesByNetwork = new double[1 + simulation.getDrawCount()][][];
    valuesByNetwork[0] = features.computeValues(network.createTieGraph(), workers::checkCancelled);
    simulation.drawNetworks(
        workers,
        (graph, drawIndex) ->
            valuesByNetwork[1 + drawIndex] =
                features.computeValues(graph, workers::checkCancelled));

    Columns columns =
        new Columns().putMatrix("statistics", extractFeatureMatrix(valuesByNetwork, 0));
    for (int d = 0; d < distributions.size(); d++) {
      columns.putMatrix(
          Columns.formatEnum(distributions.get(d)), extractFeatureMatrix(valuesByNetwork, 1 + d));
    }
    return columns;
  }

  /**
   * Returns the feature {@code featureIndex} of every network, with the rows zero-padded to equal
   * length.
   */
  private static double[][] extractFeatureMatrix(double[][][] valuesByNetwork, int featureIndex) {
    int maxLength =
        Arrays.stream(valuesByNetwork)
            .mapToInt(row -> row[featureIndex].length)
            .max()
            .orElseThrow();
    return Arrays.stream(valuesByNetwork)
        .map(row -> Arrays.copyOf(row[featureIndex], maxLength))
        .toArray(double[][]::new);
  }
}
