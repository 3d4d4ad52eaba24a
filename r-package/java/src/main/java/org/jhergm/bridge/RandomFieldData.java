package org.jhergm.bridge;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jhergm.mrf.MarkovRandomField;
import org.jhergm.mrf.WeightedGraph;

/**
 * A Markov random field, as R's {@code build_field_request()} sends it: the ties, with zero-based
 * node indices, and each node's weight.
 *
 * @param coefficients by the names in {@link MarkovRandomField#COEFFICIENT_NAMES}, with NaN for
 *     each that is to be estimated
 */
public record RandomFieldData(
    int[] from, int[] to, double[] weights, Map<String, Double> coefficients) {
  WeightedGraph toWeightedGraph() {
    return new WeightedGraph(from, to, weights);
  }

  double[] toCoefficientVector() {
    return MarkovRandomField.COEFFICIENT_NAMES.stream().mapToDouble(this::getCoefficient).toArray();
  }

  List<String> findFreeCoefficientNames() {
    return MarkovRandomField.COEFFICIENT_NAMES.stream()
        .filter(name -> Double.isNaN(getCoefficient(name)))
        .toList();
  }

  /** Names the entries of a vector of all coefficients. */
  static Columns toColumns(double[] coefficientVector) {
    Columns columns = new Columns();
    for (int k = 0; k < coefficientVector.length; k++) {
      columns.put(MarkovRandomField.COEFFICIENT_NAMES.get(k), coefficientVector[k]);
    }
    return columns;
  }

  private double getCoefficient(String name) {
    return Objects.requireNonNull(coefficients.get(name), name);
  }
}
