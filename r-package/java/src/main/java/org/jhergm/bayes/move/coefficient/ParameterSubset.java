package org.jhergm.bayes.move.coefficient;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jhergm.bayes.prior.CoefficientPrior;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.model.Parameter;
import org.jhergm.model.Parameter.Role;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SparseJacobian;

/** A subset of the free {@link Parameters}, arranged as the vector that a move updates. */
public final class ParameterSubset {
  private final Posterior posterior;
  private final List<Parameter> members;
  private final SparseJacobian withinJacobian;
  private final SparseJacobian betweenJacobian;

  private ParameterSubset(Posterior posterior, Stream<Parameter> memberStream) {
    this.posterior = posterior;
    members = memberStream.toList();
    ParameterMap parameterMap = posterior.parameterMap();
    int[] indices = members.stream().mapToInt(parameterMap::findIndex).toArray();
    withinJacobian = parameterMap.computeJacobian(Posterior.MEAN_BLOCK, indices);
    betweenJacobian = parameterMap.computeJacobian(parameterMap.getBetweenGroup(), indices);
  }

  /** The between-block coefficients that are separate parameters. */
  public static ParameterSubset ofBetweenCoefficients(Posterior posterior) {
    return new ParameterSubset(
        posterior, selectParameters(posterior, p -> p.role() == Role.BETWEEN));
  }

  /**
   * The shared and pooled coefficients and, if there are any, the between-block coefficients too.
   */
  public static ParameterSubset ofCommonCoefficients(Posterior posterior) {
    List<Parameter> withinParameters =
        selectParameters(posterior, p -> p.isCommon() && p.role() != Role.BETWEEN).toList();
    return new ParameterSubset(
        posterior,
        withinParameters.isEmpty()
            ? Stream.empty()
            : Stream.concat(
                withinParameters.stream(), ofBetweenCoefficients(posterior).members.stream()));
  }

  /** The means μ of the block-specific coefficients, except those that the prior fixes. */
  public static ParameterSubset ofMeans(Posterior posterior) {
    return new ParameterSubset(
        posterior,
        selectParameters(
            posterior, p -> p.role() == Role.BLOCK && posterior.getPrior(p).meanSd() > 0));
  }

  /**
   * Whether the members are means, in which case a block's model changes only if its coefficients
   * do.
   */
  boolean containsMeans() {
    return !members.isEmpty() && members.getFirst().role() == Role.BLOCK;
  }

  public int size() {
    return members.size();
  }

  boolean affectsWithinBlocks() {
    return !withinJacobian.entries().isEmpty();
  }

  boolean affectsBetweenBlocks() {
    return !betweenJacobian.entries().isEmpty();
  }

  double[] extractValues(Parameters parameters) {
    double[] values = new double[size()];
    Arrays.setAll(values, k -> parameters.getValue(members.get(k)));
    return values;
  }

  /**
   * Returns new parameters with {@code increment} added. If no member applies between blocks, they
   * share the array of between-block coefficients with {@code parameters}.
   */
  Parameters addIncrement(Parameters parameters, double[] increment) {
    return new Parameters(
        Matrices.computeScaledSum(parameters.within(), 1, withinJacobian.pushForward(increment)),
        affectsBetweenBlocks()
            ? Matrices.computeScaledSum(
                parameters.between(), 1, betweenJacobian.pushForward(increment))
            : parameters.between(),
        parameters.standardDeviation());
  }

  /**
   * Returns the members' prior precision plus information. Both arguments are indexed by column.
   */
  public double[][] computePrecision(double[][] withinInformation, double[][] betweenInformation) {
    double[][] precision = new double[size()][size()];
    withinJacobian.addPulledBackInformation(withinInformation, precision);
    betweenJacobian.addPulledBackInformation(betweenInformation, precision);
    for (int k = 0; k < size(); k++) {
      CoefficientPrior prior = posterior.getPrior(members.get(k));
      precision[k][k] +=
          1
              / (containsMeans()
                  ? prior.meanSd() * prior.meanSd()
                  : prior.approximateMarginalVariance());
    }
    return precision;
  }

  private static Stream<Parameter> selectParameters(
      Posterior posterior, Predicate<Parameter> predicate) {
    return posterior.parameterMap().getParameters().stream().filter(predicate);
  }
}
