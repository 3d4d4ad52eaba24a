package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.logistic;
import static org.jhergm.numeric.Arithmetic.softplus;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.jhergm.numeric.Cholesky;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.Newton;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.run.UserError;

/**
 * The logistic regression of each label on the predictors (1, A_i − W_i, A_i), whose coefficients
 * are h, τ0 and τ1 (Proposition 1 of Chen, Cho and Zhao 2011). A_i is {@link
 * Labels#associatedWeight}, and W_i is {@link WeightedGraph#strength}.
 */
public final class LabelRegression {
  /** Newton's method needs about ten steps, unless the estimate is infinite. */
  private static final int MAX_NEWTON_STEPS = 30;

  /**
   * The estimate is finite if a Newton step changes no node's log-odds by this much. The Newton
   * decrement is no such test, as it also tends to 0 where the predictors separate the labels.
   */
  private static final double LOG_ODDS_TOLERANCE = 1e-7;

  // Continuation: the fixed coefficients grow to their values in this many steps, by this factor in
  // each. Far from the maximum, a large offset makes the information numerically singular.
  private static final int CONTINUATION_STEPS = 30;
  private static final double CONTINUATION_FACTOR = 1.3;

  /** The predictors are reported as collinear unless the scaled determinant exceeds this. */
  private static final double MIN_SCALED_DETERMINANT = 1e-12;

  private final Labels labels;
  private final FreeCoefficients freeCoefficients;

  /** All three coefficients, and the covariance matrix of the free ones in row-major order. */
  public record Estimate(double[] coefficients, double[] covariance) {}

  public LabelRegression(Labels labels, FreeCoefficients freeCoefficients) {
    this.labels = labels;
    this.freeCoefficients = freeCoefficients;
  }

  /**
   * Returns empty if Newton's method does not converge, as when the predictors separate the labels,
   * so that there is no finite maximum.
   */
  public Optional<Estimate> maximisePseudoLikelihood() {
    requireFullRank();
    double maxStrength = labels.graph.maxStrength;
    double[] maxPredictors =
        freeCoefficients.selectFree(new double[] {1, maxStrength, maxStrength});
    Newton newton =
        new Newton(
            MAX_NEWTON_STEPS,
            (step, _) ->
                computeDotProduct(Arrays.stream(step).map(Math::abs).toArray(), maxPredictors)
                    < LOG_ODDS_TOLERANCE);
    Newton.Result result =
        newton.maximise(
            freeValues -> expandPseudoLikelihood(freeCoefficients.expandValues(freeValues)),
            findInitialValues());
    if (!result.converged()) {
      return Optional.empty();
    }
    double[] estimate = freeCoefficients.expandValues(result.point());
    return Optional.of(
        new Estimate(
            estimate, computeSandwichCovariance(estimate, new Cholesky(result.information()))));
  }

  /** Follows the maximum, by one Newton step at a time, as the fixed coefficients grow from 0. */
  private double[] findInitialValues() {
    double[] freeValues = new double[freeCoefficients.getCount()];
    double[] fixedValues = freeCoefficients.expandValues(freeValues);
    boolean hasOffset = Arrays.stream(fixedValues).anyMatch(value -> value != 0);
    Newton singleStep = new Newton(1, (_, _) -> true);
    for (int exponent = -CONTINUATION_STEPS; hasOffset && exponent < 0; exponent++) {
      double fixedValueChange = Math.pow(CONTINUATION_FACTOR, exponent) - 1;
      freeValues =
          singleStep
              .maximise(
                  values ->
                      expandPseudoLikelihood(
                          Matrices.computeScaledSum(
                              freeCoefficients.expandValues(values),
                              fixedValueChange,
                              fixedValues)),
                  freeValues)
              .point();
    }
    return freeValues;
  }

  /** The log pseudo-likelihood, with its derivatives with respect to the free coefficients. */
  private SecondOrderExpansion expandPseudoLikelihood(double[] coefficients) {
    SecondOrderExpansion expansion = new SecondOrderExpansion(freeCoefficients.getCount());
    double[] gradient = new double[coefficients.length];
    for (int node = 0; node < labels.associated.length; node++) {
      double[] predictors = computePredictors(node);
      double logOdds = computeDotProduct(coefficients, predictors);
      expansion.value -= softplus(labels.associated[node] ? -logOdds : logOdds);
      addScaled(gradient, computeResidual(node, logOdds), predictors);
    }
    addScaled(expansion.gradient, 1, freeCoefficients.selectFree(gradient));
    Matrices.addScaled(expansion.information, 1, computeInformation(coefficients));
    return expansion;
  }

  private double[] computePredictors(int node) {
    double associatedWeight = labels.associatedWeight[node];
    return new double[] {1, associatedWeight - labels.graph.strength[node], associatedWeight};
  }

  /** The label, as 0 or 1, minus its probability. It stays accurate where it is near 0. */
  private double computeResidual(int node, double logOdds) {
    return labels.associated[node] ? logistic(-logOdds) : -logistic(logOdds);
  }

  /** Σ_i p_i (1 − p_i) x_i x_iᵀ, for the free coefficients. */
  double[][] computeInformation(double[] coefficients) {
    double sumVariance = 0;
    double sumB = 0;
    double sumA = 0;
    double sumBSquared = 0;
    double sumCrossProduct = 0;
    double sumASquared = 0;
    for (int node = 0; node < labels.associatedWeight.length; node++) {
      double a = labels.associatedWeight[node];
      double b = a - labels.graph.strength[node];
      double odds =
          Math.exp(-Math.abs(coefficients[0] + coefficients[1] * b + coefficients[2] * a));
      double variance = odds / ((1 + odds) * (1 + odds));
      sumVariance += variance;
      sumB += variance * b;
      sumA += variance * a;
      sumBSquared += variance * b * b;
      sumCrossProduct += variance * a * b;
      sumASquared += variance * a * a;
    }
    return freeCoefficients.selectFree(
        new double[][] {
          {sumVariance, sumB, sumA},
          {sumB, sumBSquared, sumCrossProduct},
          {sumA, sumCrossProduct, sumASquared}
        });
  }

  /** Each node's contribution to the gradient with respect to the free coefficients. */
  private double[][] computeScores(double[] coefficients) {
    double[][] scores = new double[labels.associatedWeight.length][freeCoefficients.getCount()];
    for (int node = 0; node < scores.length; node++) {
      double[] predictors = computePredictors(node);
      addScaled(
          scores[node],
          computeResidual(node, computeDotProduct(coefficients, predictors)),
          freeCoefficients.selectFree(predictors));
    }
    return scores;
  }

  /**
   * The sandwich estimate. A node's score has mean 0 given all other labels, so it is correlated
   * only with its neighbours' scores. The inverse information alone omits those correlations.
   */
  private double[] computeSandwichCovariance(double[] coefficients, Cholesky informationFactor) {
    double[][] influence =
        Arrays.stream(computeScores(coefficients))
            .map(informationFactor::solve)
            .toArray(double[][]::new);
    WeightedGraph graph = labels.graph;
    double[][] covariance = new double[freeCoefficients.getCount()][freeCoefficients.getCount()];
    for (int node = 0; node < influence.length; node++) {
      addOuterProduct(covariance, 1, influence[node]);
      for (int arc = graph.firstArc[node]; arc < graph.firstArc[node + 1]; arc++) {
        for (int k = 0; k < covariance.length; k++) {
          addScaled(covariance[k], influence[node][k], influence[graph.arcTarget[arc]]);
        }
      }
    }
    return Arrays.stream(covariance).flatMapToDouble(Arrays::stream).toArray();
  }

  /**
   * Tests the determinant of the information divided by the product of its diagonal, which is
   * invariant to the unit of the weights.
   */
  private void requireFullRank() {
    double[][] information = computeInformation(new double[3]);
    double scaledDeterminant =
        new LUDecomposition(MatrixUtils.createRealMatrix(information), 0).getDeterminant();
    for (int k = 0; k < information.length; k++) {
      scaledDeterminant /= information[k][k];
    }
    if (!(scaledDeterminant > MIN_SCALED_DETERMINANT)) {
      throw new UserError(
          "collinear",
          "`h`, `tau0` and `tau1` are not identified: their predictors are collinear, as when"
              + " every node has the same degree. Specify the value of one more of them.");
    }
  }
}
