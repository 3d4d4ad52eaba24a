package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.logistic;

import java.util.Arrays;

/**
 * Independent normal priors for h, τ0 and τ1. They favour a minority of associated nodes with
 * positive coupling, and are invariant to the unit of the weights.
 */
record FieldPrior(double[] means, double[] sds) {

  // The priors that docs/node-labels.md states, with τ0 and τ1 in units of tauScale. They define
  // the posterior.
  private static final double H_MEAN = -1.5;
  private static final double H_SD = 1;
  private static final double TAU0_MEAN = 0.1;
  private static final double TAU0_SD = 0.5;
  private static final double TAU1_MEAN = 0.8;
  private static final double TAU1_SD = 0.6;

  // The first step of the bisection for the log-odds, and the step at which it ends. They affect
  // only the initial state.
  private static final double INITIAL_BISECTION_STEP = 8;
  private static final double BISECTION_TOLERANCE = 1e-3;

  static FieldPrior of(WeightedGraph graph) {
    // At τ0 = τ1 = tauScale, random neighbour labels shift an average node's log-odds by about 1.
    double tauScale = 1 / (graph.meanTieWeight * Math.sqrt(Math.max(1, graph.getMeanDegree())));
    return new FieldPrior(
        new double[] {H_MEAN, TAU0_MEAN * tauScale, TAU1_MEAN * tauScale},
        new double[] {H_SD, TAU0_SD * tauScale, TAU1_SD * tauScale});
  }

  /**
   * The initial values of the free coefficients. Each free τ is 0, and h gives an average node the
   * log-odds that best fit {@code evidence} without the network, found by bisection. At these
   * values, the selection of associated nodes is already calibrated.
   */
  static double[] computeInitialValues(
      WeightedGraph graph, FreeCoefficients freeCoefficients, double[] evidence) {
    FieldPrior prior = of(graph);
    double logOdds = 0;
    for (double step = INITIAL_BISECTION_STEP; step > BISECTION_TOLERANCE; step /= 2) {
      double currentLogOdds = logOdds;
      double derivative =
          Arrays.stream(evidence)
                  .map(logBayesFactor -> logistic(currentLogOdds + logBayesFactor))
                  .sum()
              - evidence.length * logistic(currentLogOdds)
              - (currentLogOdds - prior.means[0]) / (prior.sds[0] * prior.sds[0]);
      logOdds += Math.copySign(step, derivative);
    }
    double[] fixedValues = freeCoefficients.expandValues(new double[freeCoefficients.getCount()]);
    double meanNeighbourEffect =
        fixedValues[2] * logistic(logOdds) - fixedValues[1] * logistic(-logOdds);
    return freeCoefficients.selectFree(
        new double[] {
          logOdds - meanNeighbourEffect * graph.meanTieWeight * graph.getMeanDegree(), 0, 0
        });
  }
}
