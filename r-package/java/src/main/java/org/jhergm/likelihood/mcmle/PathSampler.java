package org.jhergm.likelihood.mcmle;

import java.util.Arrays;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.run.UserError;

/**
 * Estimates the log-likelihood of a block with dependence by path sampling. It integrates the slope
 * δ·score along the line segment δ from the fit without dependence, where the log-likelihood is
 * exact. One sample gives both the slope and its derivative, so each panel uses the trapezoid rule
 * with Hermite's end correction.
 */
public final class PathSampler {
  // The equal panels of the path, and the limit on bisections of each. They affect the quadrature
  // error.
  private static final int INITIAL_PANEL_COUNT = 8;
  private static final int MAX_BISECTION_DEPTH = 10;

  /**
   * If the variance of δ·s changes by this factor over a panel, the quadrature error is about 1e-4.
   */
  private static final double MAX_VARIANCE_RATIO = 1.7;

  /**
   * A panel is not bisected if the variance of δ·s times its squared width is at most this. Affects
   * the quadrature error.
   */
  private static final double MAX_NEGLIGIBLE_PANEL_VARIANCE = 0.02;

  // Each knot's target ESS, as a fraction of the fit's, and its minimum. They set the Monte Carlo
  // error.
  private static final double KNOT_ESS_FRACTION = 0.25;
  private static final double MIN_KNOT_ESS = 50;

  /** A log-likelihood with its Monte Carlo variance. */
  public record LogLikelihoodEstimate(double logLikelihood, double variance) {}

  private static final class Knot {
    double pathFraction;
    double slope;
    double slopeVariance;
    double curvature;
    double statisticVariance;
    double quadratureWeight;
  }

  private final BlockChains chains;
  private final double[] startCoefficients;
  private final double[] direction;
  private final double targetEss;
  private double integral;
  private double variance;

  private PathSampler(
      LikelihoodProblem problem,
      int blockIndex,
      double[] endCoefficients,
      MonteCarloSettings settings) {
    chains = new BlockChains(problem, blockIndex, settings);
    startCoefficients = problem.selectIndependentCoefficients(problem.getBlocks().get(blockIndex));
    direction = Matrices.computeScaledSum(endCoefficients, -1, startCoefficients);
    targetEss = Math.max(MIN_KNOT_ESS, KNOT_ESS_FRACTION * settings.computeTargetEss(problem));
  }

  /** The log-likelihood of all the data, at the parameter vector {@code values}. */
  public static LogLikelihoodEstimate estimateLogLikelihood(
      LikelihoodProblem problem, double[] values, MonteCarloSettings settings) {
    LogLikelihoodEstimate[] blockEstimates = new LogLikelihoodEstimate[problem.getBlocks().size()];
    problem.getWorkers().addExpectedSteps(blockEstimates.length);
    problem
        .getWorkers()
        .forEach(
            blockEstimates.length,
            b -> {
              ObservedBlock block = problem.getBlocks().get(b);
              double[] endCoefficients =
                  problem.getParameterMap().computeCoefficients(block.group(), values);
              blockEstimates[b] =
                  block.hasDependence()
                      ? new PathSampler(problem, b, endCoefficients, settings).integratePath(block)
                      : new LogLikelihoodEstimate(
                          block.independentTerm().evaluate(endCoefficients).value, 0);
              problem.getWorkers().addCompletedSteps(1);
            });
    int betweenGroup = problem.getParameterMap().getBetweenGroup();
    LogLikelihoodTerm betweenTerm = problem.createIndependentGroupTerms().apply(betweenGroup);
    return new LogLikelihoodEstimate(
        betweenTerm.evaluate(problem.getParameterMap().computeCoefficients(betweenGroup, values))
                .value
            + Arrays.stream(blockEstimates).mapToDouble(LogLikelihoodEstimate::logLikelihood).sum(),
        Arrays.stream(blockEstimates).mapToDouble(LogLikelihoodEstimate::variance).sum());
  }

  private LogLikelihoodEstimate integratePath(ObservedBlock block) {
    Knot left = sampleKnot(0);
    for (int panel = 1; panel <= INITIAL_PANEL_COUNT; panel++) {
      Knot right = sampleKnot((double) panel / INITIAL_PANEL_COUNT);
      addPanel(left, right, 0);
      left = right;
    }
    variance += left.quadratureWeight * left.quadratureWeight * left.slopeVariance;
    return new LogLikelihoodEstimate(
        block.independentTerm().evaluate(startCoefficients).value + integral, variance);
  }

  /**
   * Adds a panel to the integral, with adaptive bisection. Panels are added from left to right, so
   * the quadrature weight of {@code left} is final once its panel is added.
   */
  private void addPanel(Knot left, Knot right, int depth) {
    double width = right.pathFraction - left.pathFraction;
    double maxVariance = Math.max(left.statisticVariance, right.statisticVariance);
    boolean exceedsRatio =
        maxVariance
            > MAX_VARIANCE_RATIO * Math.min(left.statisticVariance, right.statisticVariance);
    if (depth < MAX_BISECTION_DEPTH
        && exceedsRatio
        && width * width * maxVariance > MAX_NEGLIGIBLE_PANEL_VARIANCE) {
      Knot middle = sampleKnot(left.pathFraction + width / 2);
      addPanel(left, middle, depth + 1);
      addPanel(middle, right, depth + 1);
      return;
    }
    integral += width * (left.slope + right.slope) / 2;
    integral += width * width * (left.curvature - right.curvature) / 12;
    left.quadratureWeight += width / 2;
    right.quadratureWeight += width / 2;
    variance += left.quadratureWeight * left.quadratureWeight * left.slopeVariance;
  }

  private Knot sampleKnot(double pathFraction) {
    ImportanceSample sample =
        chains.drawSample(
            Matrices.computeScaledSum(startCoefficients, pathFraction, direction), targetEss);
    if (sample == null) {
      throw new UserError(
          "degenerate",
          "The log-likelihood cannot be estimated, because the model is degenerate at or near these"
              + " coefficients: its simulated networks are too dense or its chains do not mix.");
    }
    Knot knot = new Knot();
    knot.pathFraction = pathFraction;
    knot.slope = Arithmetic.computeDotProduct(direction, sample.computeScore());
    knot.slopeVariance =
        Matrices.computeQuadraticForm(
            sample.computeMonteCarloVariance(sample.coefficients()), direction);
    knot.statisticVariance =
        Matrices.computeQuadraticForm(sample.unconditional().getCovariance(), direction);
    knot.curvature =
        Matrices.computeQuadraticForm(sample.conditional().getCovariance(), direction)
            - knot.statisticVariance;
    return knot;
  }
}
