package org.jhergm.bridge;

import org.jhergm.mrf.TwoGroupsModel;
import org.jhergm.run.Workers;

/**
 * Fits the {@link TwoGroupsModel} mixture to {@code scores}, and returns each node's log Bayes
 * factor and the shift and weight of each non-null component.
 */
public record TwoGroupsTask(double[] scores) implements Task {
  @Override
  public Columns run(Workers workers) {
    TwoGroupsModel mixture = TwoGroupsModel.fit(scores, workers);
    return new Columns()
        .put("logBayesFactors", mixture.logBayesFactors())
        .put("shift", TwoGroupsModel.getAlternativeShifts())
        .put("weight", mixture.weights());
  }
}
