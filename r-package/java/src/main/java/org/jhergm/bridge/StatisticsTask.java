package org.jhergm.bridge;

import org.jhergm.model.ParameterMap;
import org.jhergm.run.Workers;
import org.jhergm.term.StatisticValues;

/**
 * Computes the sufficient statistics of one network: {@code statistics} has a value for each of
 * {@code parameters}.
 */
public record StatisticsTask(NetworkData network, int[] blockByNode, ParameterMapData parameterMap)
    implements Task {
  @Override
  public Columns run(Workers workers) {
    ParameterMap map = parameterMap.toParameterMap(network.statistics());
    double[][] statisticsByGroup =
        StatisticValues.computeByBlock(
            network.statistics(), network.createTieGraph(), blockByNode, parameterMap.blockCount());
    return new Columns()
        .put("parameters", ParameterDrawsData.toColumns(map.getParameters()))
        .put("statistics", map.computeSufficientStatistics(statisticsByGroup));
  }
}
