package org.jhergm.bridge;

import java.util.List;
import org.jhergm.mrf.FreeCoefficients;
import org.jhergm.mrf.LabelPosterior;
import org.jhergm.mrf.MarkovRandomField;
import org.jhergm.mrf.ProbabilityShrinkage;
import org.jhergm.run.Workers;

/**
 * Samples the posterior of the node labels. The result columns are the components of a {@link
 * LabelPosterior}. If any coefficient is estimated, {@link ProbabilityShrinkage} is applied to the
 * probabilities.
 */
public record LabelPosteriorTask(
    RandomFieldData field, double[] logBayesFactors, LabelPosterior.Settings settings)
    implements Task {
  @Override
  public Columns run(Workers workers) {
    Workers.requireHeap(
        32.0 * logBayesFactors.length * settings.chainCount(), "the node labels of all chains");
    FreeCoefficients freeCoefficients = new FreeCoefficients(field.toCoefficientVector());
    LabelPosterior posterior =
        LabelPosterior.samplePosterior(
            field.toWeightedGraph(), freeCoefficients, logBayesFactors, settings, workers);
    double[] probabilities = posterior.probabilities();
    return new Columns()
        .put(
            "probabilities",
            freeCoefficients.getCount() > 0
                ? ProbabilityShrinkage.apply(probabilities, logBayesFactors)
                : probabilities)
        .put("standardErrors", posterior.standardErrors())
        .put("draws", nameDrawColumns(posterior.draws()))
        .put("coefficients", RandomFieldData.toColumns(posterior.coefficients()))
        .put("mode", posterior.mode().toSigns())
        .put("warmupCount", posterior.warmupCount())
        .put("iterationCount", posterior.iterationCount());
  }

  private static Columns nameDrawColumns(List<double[]> draws) {
    List<String> names = MarkovRandomField.COEFFICIENT_NAMES;
    Columns columns = new Columns();
    for (int k = 0; k < names.size(); k++) {
      columns.put(names.get(k), extractColumn(draws, k));
    }
    return columns.put("associatedCount", extractColumn(draws, names.size()));
  }

  private static double[] extractColumn(List<double[]> rows, int index) {
    return rows.stream().mapToDouble(row -> row[index]).toArray();
  }
}
