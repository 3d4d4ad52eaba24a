package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.computeNormalLogDensity;

import org.jhergm.numeric.Cholesky;
import org.jhergm.numeric.RandomStream;

/**
 * Updates the free coefficients given the labels, by the exchange algorithm (Murray, Ghahramani and
 * MacKay 2006). Auxiliary labels drawn under the proposed coefficients cancel the normalising
 * constants in the acceptance ratio, so the posterior is invariant up to the error of the finite
 * auxiliary chain.
 *
 * <p>The pseudo-likelihood only determines the proposal's precision. It conditions on all nodes but
 * one, so as an estimator it admits coefficients under which nearly all the probability mass is on
 * the state with every node associated. The auxiliary chain reaches that phase by cluster moves, so
 * such coefficients are rejected.
 */
final class CoefficientExchangeMove {
  /** The length of the auxiliary chain, which starts at the current labels. */
  private static final int AUXILIARY_STEP_COUNT = 2;

  // The range of the step size, in standard deviations of the coefficients given the labels.
  private static final double MIN_STEP_SIZE = 0.3;
  private static final double MAX_STEP_SIZE = 1.8;

  private final FreeCoefficients freeCoefficients;
  private final Labels labels;
  private final Labels auxiliaryLabels;
  private final double[] zeroEvidence;
  private final LabelRegression regression;
  private final LabelSampler sampler;
  private final RandomStream random;
  private final double[] priorMeans;
  private final double[] priorSds;

  CoefficientExchangeMove(
      FreeCoefficients freeCoefficients, Labels labels, LabelSampler sampler, RandomStream random) {
    this.freeCoefficients = freeCoefficients;
    this.labels = labels;
    this.sampler = sampler;
    this.random = random;
    WeightedGraph graph = labels.graph;
    auxiliaryLabels = new Labels(graph);
    zeroEvidence = new double[graph.getNodeCount()];
    regression = new LabelRegression(labels, freeCoefficients);
    FieldPrior prior = FieldPrior.of(graph);
    priorMeans = freeCoefficients.selectFree(prior.means());
    priorSds = freeCoefficients.selectFree(prior.sds());
  }

  /** Returns the next values of the free coefficients: the proposal or {@code current}. */
  double[] apply(double[] current) {
    // The step size is log-uniform, as the conditional distribution is narrow near a phase
    // transition.
    double stepSize = MIN_STEP_SIZE * Math.pow(MAX_STEP_SIZE / MIN_STEP_SIZE, random.nextDouble());
    Cholesky forwardPrecision = computeProposalPrecision(current);
    double[] increment = forwardPrecision.drawNormalWithPrecision(stepSize, random);
    double[] proposed = current.clone();
    addScaled(proposed, 1, increment);

    MarkovRandomField field =
        MarkovRandomField.of(labels.graph, freeCoefficients.expandValues(proposed), zeroEvidence);
    auxiliaryLabels.copyFrom(labels);
    for (int step = 0; step < AUXILIARY_STEP_COUNT; step++) {
      sampler.runStep(field, auxiliaryLabels);
    }
    double[] statisticDifference = labels.computeStatistics();
    addScaled(statisticDifference, -1, auxiliaryLabels.computeStatistics());
    double logAcceptanceRatio =
        computeDotProduct(increment, freeCoefficients.selectFree(statisticDifference))
            + computeLogPrior(proposed)
            - computeLogPrior(current)
            + computeLogProposalDensity(computeProposalPrecision(proposed), increment, stepSize)
            - computeLogProposalDensity(forwardPrecision, increment, stepSize);
    return random.acceptsProposal(logAcceptanceRatio) ? proposed : current;
  }

  private Cholesky computeProposalPrecision(double[] freeValues) {
    double[][] precision = regression.computeInformation(freeCoefficients.expandValues(freeValues));
    for (int k = 0; k < freeValues.length; k++) {
      precision[k][k] += 1 / (priorSds[k] * priorSds[k]);
    }
    return new Cholesky(precision);
  }

  private double computeLogPrior(double[] freeValues) {
    double sum = 0;
    for (int k = 0; k < freeValues.length; k++) {
      sum += computeNormalLogDensity(freeValues[k], priorMeans[k], priorSds[k]);
    }
    return sum;
  }

  private static double computeLogProposalDensity(
      Cholesky precision, double[] increment, double stepSize) {
    double[] z = precision.multiplyUpper(increment);
    return precision.computeLogDeterminant() / 2
        - computeDotProduct(z, z) / (2 * stepSize * stepSize);
  }
}
