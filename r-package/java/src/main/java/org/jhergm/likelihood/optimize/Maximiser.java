package org.jhergm.likelihood.optimize;

import java.util.function.IntFunction;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.Newton;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.numeric.SparseJacobian;
import org.jhergm.run.Workers;

/**
 * Maximises a sum of log-likelihood terms, one for each group. An outer Newton iteration updates
 * the common parameters. At each of its points, an inner one maximises over each block's
 * block-specific parameters, so step halving in one block does not shorten the steps of another.
 *
 * @param columnScales the typical magnitude of each column's change statistic
 */
public record Maximiser(ParameterMap parameterMap, double[] columnScales, Workers workers) {

  /** A value for every parameter, and each group's profile log-likelihood at those values. */
  public record Point(double[] values, ProfileLikelihood[] profiles) {
    public double computeLogLikelihood() {
      return ProfileLikelihood.sumProfiles(profiles).value;
    }
  }

  public Point evaluate(IntFunction<LogLikelihoodTerm> termOfGroup, double[] values) {
    ProfileLikelihood[] profiles = new ProfileLikelihood[parameterMap.getGroupCount()];
    workers.forEach(
        profiles.length,
        group -> {
          SecondOrderExpansion expansion =
              termOfGroup.apply(group).evaluate(parameterMap.computeCoefficients(group, values));
          profiles[group] = ProfileLikelihood.of(expansion, columnScales, parameterMap, group);
        });
    return new Point(values, profiles);
  }

  public Point maximise(IntFunction<LogLikelihoodTerm> termOfGroup, double[] initialValues) {
    SearchState state = new SearchState(initialValues);
    Newton.DEFAULT.maximise(
        commonValues -> {
          double[] values = state.bestValues.clone();
          Matrices.scatter(commonValues, parameterMap.getCommonParameters(), values);
          workers.forEach(
              parameterMap.getGroupCount(),
              group -> maximiseBlockSpecific(termOfGroup, group, values));
          return state.recordPoint(evaluate(termOfGroup, values));
        },
        Matrices.gather(initialValues, parameterMap.getCommonParameters()));
    return state.lastPoint;
  }

  private void maximiseBlockSpecific(
      IntFunction<LogLikelihoodTerm> termOfGroup, int group, double[] values) {
    int[] indices = parameterMap.findBlockParameters(group);
    if (indices.length == 0) {
      return;
    }
    LogLikelihoodTerm term = termOfGroup.apply(group);
    SparseJacobian jacobian = parameterMap.computeJacobian(group, indices);
    double[] maximiser =
        Newton.DEFAULT
            .maximise(
                trialValues -> {
                  // No other group reads these entries, so groups can run concurrently.
                  Matrices.scatter(trialValues, indices, values);
                  SecondOrderExpansion expansion =
                      term.evaluate(parameterMap.computeCoefficients(group, values));
                  ProfileLikelihood.addRidge(expansion, columnScales);
                  return jacobian.pullBack(expansion);
                },
                Matrices.gather(values, indices))
            .point();
    Matrices.scatter(maximiser, indices, values);
  }

  /**
   * Tracks the best point so far, so that inner iterations start from it and not from a rejected
   * step.
   */
  private static final class SearchState {
    double[] bestValues;
    double bestLogLikelihood = Double.NEGATIVE_INFINITY;
    Point lastPoint;

    SearchState(double[] initialValues) {
      bestValues = initialValues;
      lastPoint = new Point(initialValues, new ProfileLikelihood[0]);
    }

    SecondOrderExpansion recordPoint(Point point) {
      SecondOrderExpansion total = ProfileLikelihood.sumProfiles(point.profiles());
      lastPoint = point;
      if (total.value > bestLogLikelihood) {
        bestLogLikelihood = total.value;
        bestValues = point.values();
      }
      return total;
    }
  }
}
