package org.jhergm.bayes.state;

import static org.jhergm.numeric.Arithmetic.computeNormalLogDensity;

import org.jhergm.bayes.prior.CoefficientPrior;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.RandomStream;

/**
 * The coefficients and hyperparameters that are not specific to one block. Each array has one entry
 * per column, and is never modified.
 *
 * @param within the within-block coefficient that all blocks share or, for a block column, the mean
 *     μ of the blocks' coefficients
 * @param between the between-block coefficients; 0 for a statistic that does not count between
 *     blocks
 * @param standardDeviation the standard deviation σ of each block column's coefficients
 */
public record Parameters(double[] within, double[] between, double[] standardDeviation) {

  /**
   * Maps a parameter vector of {@link Posterior#parameterMap}. Each σ is its prior's {@code sd}.
   */
  public static Parameters of(Posterior posterior, double[] values) {
    ParameterMap parameterMap = posterior.parameterMap();
    return new Parameters(
        parameterMap.computeCoefficients(Posterior.MEAN_BLOCK, values),
        parameterMap.computeCoefficients(parameterMap.getBetweenGroup(), values),
        posterior.columnPriors().stream().mapToDouble(priors -> priors.within().sd()).toArray());
  }

  /** The value of a parameter of {@link Posterior#parameterMap}. */
  public double getValue(Parameter parameter) {
    return (parameter.role() == Parameter.Role.BETWEEN ? between : within)[parameter.column()];
  }

  /** A block's coefficients, drawn from their prior. */
  double[] drawBlockCoefficients(int[] blockColumns, RandomStream random) {
    double[] coefficients = within.clone();
    for (int column : blockColumns) {
      coefficients[column] += standardDeviation[column] * random.nextGaussian();
    }
    return coefficients;
  }

  /** The log prior density of a block's coefficients, up to a constant. */
  public double computeBlockLogPrior(int[] blockColumns, double[] coefficients) {
    double sum = 0;
    for (int column : blockColumns) {
      sum +=
          computeNormalLogDensity(coefficients[column], within[column], standardDeviation[column]);
    }
    return sum;
  }

  /** log p({@code other}) − log p(this) under the prior, as a density of log σ rather than σ. */
  public double computeLogPriorRatio(Parameters other, Posterior posterior) {
    double sum = 0;
    for (Parameter parameter : posterior.parameterMap().getParameters()) {
      CoefficientPrior prior = posterior.getPrior(parameter);
      double value = getValue(parameter);
      double otherValue = other.getValue(parameter);
      if (parameter.role() == Parameter.Role.BLOCK) {
        sum += prior.computeLogDensityOfMean(otherValue) - prior.computeLogDensityOfMean(value);
        sum +=
            prior.computeLogDensityOfSd(other.standardDeviation[parameter.column()])
                - prior.computeLogDensityOfSd(standardDeviation[parameter.column()]);
      } else if (otherValue != value) {
        sum += prior.computeMarginalLogDensity(otherValue) - prior.computeMarginalLogDensity(value);
      }
    }
    return sum;
  }
}
