package org.jhergm.mrf;

import java.util.List;
import org.jhergm.numeric.Arithmetic;

/**
 * The distribution of the labels. With x_i = 1 for an associated node and 0 otherwise, the log
 * density is, up to a constant,
 *
 * <pre>Σ_i (h + e_i) x_i + Σ_ties (w_i + w_j) (τ1 x_i x_j + τ0 (1 − x_i)(1 − x_j)).</pre>
 *
 * <p>An equivalent form is Σ_i b_i x_i + Σ_ties J (w_i + w_j) [x_i = x_j], with the bias b and the
 * coupling J. {@link SwendsenWangMove} and {@link MinimumCut} use that form.
 *
 * @param evidence each node's log Bayes factor e_i, which is infinite if its label is known
 */
public record MarkovRandomField(
    WeightedGraph graph, double h, double tau0, double tau1, double[] evidence) {
  /** The order of the coefficients in every vector of this package. */
  public static final List<String> COEFFICIENT_NAMES = List.of("h", "tau0", "tau1");

  /** {@code coefficients} is in the order of {@link #COEFFICIENT_NAMES}. */
  public static MarkovRandomField of(
      WeightedGraph graph, double[] coefficients, double[] evidence) {
    return new MarkovRandomField(
        graph, coefficients[0], coefficients[1], coefficients[2], evidence);
  }

  /**
   * The log-odds that {@code node} is associated, given the other labels (Proposition 1 of Chen,
   * Cho and Zhao 2011).
   */
  double computeLogOdds(Labels labels, int node) {
    return h
        + evidence[node]
        - tau0 * graph.strength[node]
        + (tau0 + tau1) * labels.associatedWeight[node];
  }

  double computeBias(int node) {
    return h + evidence[node] + (tau1 - tau0) / 2 * graph.strength[node];
  }

  double getCoupling() {
    return (tau0 + tau1) / 2;
  }

  /**
   * The unnormalised log density. A node's evidence term is 0 if its label agrees with the sign of
   * e_i and −|e_i| otherwise, so a known label adds 0 instead of infinity.
   */
  double computeLogDensity(Labels labels) {
    double sum =
        Arithmetic.computeDotProduct(new double[] {h, tau0, tau1}, labels.computeStatistics());
    for (int node = 0; node < evidence.length; node++) {
      sum += Math.min(0, labels.associated[node] ? evidence[node] : -evidence[node]);
    }
    return sum;
  }
}
