package org.jhergm.likelihood.mcmle;

import org.jhergm.graph.SparseGraph;
import org.jhergm.likelihood.optimize.Maximiser;
import org.jhergm.likelihood.optimize.SandwichCovariance;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Matrices;
import org.jhergm.term.Dependence;

/**
 * Initial values for the Monte Carlo MLE, on the line segment from the fit without dependence to
 * the maximum pseudo-likelihood estimate (MPLE).
 */
final class MleStart {
  /** Represents negative infinity: at these log-odds a tie is in practice never drawn. */
  private static final double NEGATIVE_INFINITY_PROXY = -40;

  private final double[] independentValues;
  private final double[] mpleValues;

  MleStart(LikelihoodProblem problem, Maximiser.Point mple) {
    ParameterMap parameterMap = problem.getParameterMap();
    independentValues = problem.getIndependentFit().values().clone();
    mpleValues = mple.values().clone();
    boolean[] atMinimum = findStatisticsAtMinimum(problem);
    boolean[] flatInMple = SandwichCovariance.findFlatParameters(parameterMap, mple.profiles());
    boolean[] flatInIndependentFit =
        SandwichCovariance.findFlatParameters(parameterMap, problem.getIndependentFit().profiles());
    boolean[] isDependenceParameter = new boolean[independentValues.length];
    for (ObservedBlock block : problem.getBlocks()) {
      for (int column : problem.getTerms().getDependenceColumns()) {
        isDependenceParameter[parameterMap.findParameter(block.group(), column)] |=
            block.hasDependence();
      }
    }
    // The pseudo-likelihood can lack a maximum where the likelihood has one.
    boolean[] discardMpleOfGroup = new boolean[parameterMap.getGroupCount()];
    boolean discardWholeMple = false;
    for (int p = 0; p < independentValues.length; p++) {
      if (flatInMple[p]
          && !atMinimum[p]
          && (isDependenceParameter[p] || !flatInIndependentFit[p])) {
        Parameter parameter = parameterMap.getParameter(p);
        if (parameter.isCommon()) {
          discardWholeMple = true;
        } else {
          discardMpleOfGroup[parameter.block()] = true;
        }
      }
    }
    for (int p = 0; p < independentValues.length; p++) {
      if (atMinimum[p]) {
        independentValues[p] = NEGATIVE_INFINITY_PROXY;
      }
      int block = parameterMap.getParameter(p).block();
      if (atMinimum[p]
          || discardWholeMple
          || (block != Parameter.NO_BLOCK && discardMpleOfGroup[block])) {
        mpleValues[p] = independentValues[p];
      }
    }
  }

  /**
   * The parameter values for {@code mpleWeight} from 0, the fit without dependence, to 1, the MPLE.
   */
  double[] interpolateValues(double mpleWeight) {
    return Matrices.computeScaledSum(
        independentValues,
        mpleWeight,
        Matrices.computeScaledSum(mpleValues, -1, independentValues));
  }

  /**
   * Marks the estimated parameters whose dependence statistic is at its minimum in every block to
   * which they apply. Their MLE is negative infinity.
   */
  private static boolean[] findStatisticsAtMinimum(LikelihoodProblem problem) {
    ParameterMap parameterMap = problem.getParameterMap();
    boolean[] selected = new boolean[parameterMap.getParameterCount()];
    boolean[] aboveMinimum = new boolean[parameterMap.getParameterCount()];
    for (ObservedBlock block : problem.getBlocks()) {
      if (block.hasDependence()) {
        double[] increments =
            block.computeStatistics(
                new SparseGraph(block.getNodeCount(), block.getTerms().isDirected()));
        for (int column : block.getTerms().getDependenceColumns()) {
          Dependence statistic = (Dependence) block.getTerms().getStatistics().get(column);
          double value = statistic.computeEmptyValue(block.nodes()) + increments[column];
          int p = parameterMap.findParameter(block.group(), column);
          selected[p] = parameterMap.getParameter(p).role() != Parameter.Role.FIXED;
          aboveMinimum[p] |= value > statistic.getMinValue() + 1e-9;
        }
      }
    }
    for (int p = 0; p < selected.length; p++) {
      selected[p] &= !aboveMinimum[p];
    }
    return selected;
  }
}
