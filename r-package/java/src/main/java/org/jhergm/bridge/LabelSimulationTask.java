package org.jhergm.bridge;

import org.jhergm.mrf.LabelSimulation;
import org.jhergm.mrf.MarkovRandomField;
import org.jhergm.run.Workers;

/**
 * Draws node labels from the field's prior. The result columns are the components of a {@link
 * LabelSimulation}.
 */
public record LabelSimulationTask(RandomFieldData field, int drawCount, int stepCount, int seed)
    implements Task {
  @Override
  public Columns run(Workers workers) {
    MarkovRandomField prior =
        MarkovRandomField.of(
            field.toWeightedGraph(),
            field.toCoefficientVector(),
            new double[field.weights().length]);
    LabelSimulation simulation = LabelSimulation.of(prior, drawCount, stepCount, seed, workers);
    return new Columns().put("labels", simulation.labels()).put("noise", simulation.noise());
  }
}
