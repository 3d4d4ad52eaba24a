package org.jhergm.bridge;

import java.util.List;
import org.jhergm.run.Workers;
import org.jhergm.term.Statistic;

/** Lists the {@code parameters} of a model. */
public record ParameterTableTask(List<Statistic> statistics, ParameterMapData parameterMap)
    implements Task {
  @Override
  public Columns run(Workers workers) {
    return new Columns()
        .put(
            "parameters",
            ParameterDrawsData.toColumns(parameterMap.toParameterMap(statistics).getParameters()));
  }
}
