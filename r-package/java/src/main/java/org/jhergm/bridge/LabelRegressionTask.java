package org.jhergm.bridge;

import java.util.List;
import org.jhergm.mrf.FreeCoefficients;
import org.jhergm.mrf.LabelRegression;
import org.jhergm.mrf.Labels;
import org.jhergm.run.Workers;

/**
 * Estimates the field's coefficients from observed labels. {@code covariance} has a row and a
 * column for each of {@code freeNames}. The result has no columns if the estimate is infinite.
 */
public record LabelRegressionTask(RandomFieldData field, double[] labels) implements Task {
  @Override
  public Columns run(Workers workers) {
    Columns columns = new Columns();
    List<String> freeNames = field.findFreeCoefficientNames();
    new LabelRegression(
            Labels.of(field.toWeightedGraph(), labels),
            new FreeCoefficients(field.toCoefficientVector()))
        .maximisePseudoLikelihood()
        .ifPresent(estimate ->
            columns
                .put("coefficients", RandomFieldData.toColumns(estimate.coefficients()))
                .putStrings("freeNames", freeNames)
                .putMatrix(
                    "covariance", freeNames.size(), freeNames.size(), estimate.covariance()));
    return columns;
  }
}
