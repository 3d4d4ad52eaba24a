package org.jhergm.likelihood.problem;

import java.util.function.IntFunction;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.likelihood.optimize.Maximiser;
import org.jhergm.likelihood.optimize.ProfileLikelihood;
import org.jhergm.likelihood.optimize.SandwichCovariance;
import org.jhergm.model.ParameterMap;

/**
 * The result of a fit. Each vector has an entry for every parameter.
 *
 * @param values always finite: an infinite estimate is represented by a value large enough in
 *     magnitude to give the limiting distribution
 * @param monteCarloVariances the part of each variance that is due to Monte Carlo error
 * @param objective the log-likelihood if it is exact, or the log pseudo-likelihood; otherwise NaN
 * @param degenerateBlocks the blocks in which the fitted model cannot generate a network like the
 *     observed one
 * @param iterationCount the number of iterations that simulated or imputed the blocks
 */
public record Estimates(
    Outcome outcome,
    double[] values,
    Status[] statuses,
    SandwichCovariance covariance,
    double[] monteCarloVariances,
    double objective,
    int[] degenerateBlocks,
    int iterationCount) {

  /**
   * How a fit terminated. Unless it is {@link #CONVERGED}, only {@code values} and {@code
   * degenerateBlocks} are meaningful.
   */
  public enum Outcome {
    CONVERGED,
    DEGENERATE,
    NOT_CONVERGED
  }

  /** Whether a parameter is identified and its estimate finite. */
  public enum Status {
    FINITE,
    NEGATIVE_INFINITY,
    POSITIVE_INFINITY,
    /** The data have no information on the parameter, as for triangles in a block of two nodes. */
    NO_INFORMATION,
    /** Only a linear combination with other parameters is identified. */
    ALIASED
  }

  /**
   * Finds the status of each parameter at {@code maximum}.
   *
   * @param termOfGroup each group's log-likelihood term, which must be exact at the origin
   */
  public static Status[] classifyParameters(
      LikelihoodProblem problem,
      IntFunction<LogLikelihoodTerm> termOfGroup,
      Maximiser.Point maximum) {
    ParameterMap parameterMap = problem.getParameterMap();
    // In an exponential family, a direction with zero information at one point has it at every
    // point.
    ProfileLikelihood[] originProfiles =
        problem.getMaximiser().evaluate(termOfGroup, parameterMap.createOrigin()).profiles();
    boolean[] flatAtOrigin = SandwichCovariance.findFlatParameters(parameterMap, originProfiles);
    boolean[] flatAtMaximum =
        SandwichCovariance.findFlatParameters(parameterMap, maximum.profiles());
    boolean[] statisticVaries = new boolean[flatAtMaximum.length];
    double[] scaledValues = new double[flatAtMaximum.length];
    for (int group = 0; group < originProfiles.length; group++) {
      for (int c = 0; c < parameterMap.getColumnCount(); c++) {
        int p = parameterMap.findParameter(group, c);
        if (p != ParameterMap.ABSENT) {
          statisticVaries[p] |=
              originProfiles[group].expansion().information[c][c]
                  > 2 * originProfiles[group].ridge()[c];
          scaledValues[p] = maximum.values()[p] * problem.getMaximiser().columnScales()[c];
        }
      }
    }
    Status[] statuses = new Status[flatAtMaximum.length];
    for (int p = 0; p < flatAtMaximum.length; p++) {
      if (!flatAtMaximum[p]) {
        statuses[p] = Status.FINITE;
      } else if (flatAtOrigin[p] && statisticVaries[p]) {
        statuses[p] = Status.ALIASED;
      } else if (Math.abs(scaledValues[p]) < 1) {
        statuses[p] = Status.NO_INFORMATION;
      } else {
        statuses[p] = scaledValues[p] < 0 ? Status.NEGATIVE_INFINITY : Status.POSITIVE_INFINITY;
      }
    }
    return statuses;
  }

  /** The maximum likelihood estimates of a model whose dyads are independent. */
  public static Estimates fitExactly(LikelihoodProblem problem) {
    Maximiser.Point fit = problem.getIndependentFit();
    return new Estimates(
        Outcome.CONVERGED,
        fit.values(),
        classifyParameters(problem, problem.createIndependentGroupTerms(), fit),
        SandwichCovariance.of(problem.getParameterMap(), fit.profiles()),
        new double[fit.values().length],
        fit.computeLogLikelihood(),
        new int[0],
        0);
  }
}
