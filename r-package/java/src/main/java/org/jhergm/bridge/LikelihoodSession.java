package org.jhergm.bridge;

import java.util.List;
import java.util.Objects;
import org.jhergm.likelihood.mcmle.Mle;
import org.jhergm.likelihood.mcmle.MonteCarloSettings;
import org.jhergm.likelihood.mcmle.PathSampler;
import org.jhergm.likelihood.mple.Mple;
import org.jhergm.likelihood.optimize.SandwichCovariance;
import org.jhergm.likelihood.problem.Estimates;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.model.ParameterDraws;
import org.jhergm.model.ParameterMap;
import org.jhergm.run.Workers;
import org.jspecify.annotations.Nullable;

/**
 * The likelihood of networks with given blocks, as R's {@code run_likelihood_step()} sends it.
 *
 * @param partitions for each network, each node's block
 * @param coefficients one draw, which only {@link Step#LOG_LIKELIHOOD} requires
 */
public record LikelihoodSession(
    List<NetworkData> networks,
    List<int[]> partitions,
    ParameterMapData parameterMap,
    @Nullable ParameterDraws coefficients,
    MonteCarloSettings settings)
    implements Session<LikelihoodSession.Step> {
  public enum Step {
    /** Returns the components of {@link Estimates}, with a row for each of {@code parameters}. */
    MLE,
    /** Returns the same columns as {@link #MLE}. */
    MPLE,
    /** Returns the {@code logLikelihood} at the coefficients, and its Monte Carlo variance. */
    LOG_LIKELIHOOD
  }

  @Override
  public Class<Step> getStepType() {
    return Step.class;
  }

  @Override
  public Columns runStep(Step step, int argument, Workers workers) {
    ParameterMap map = parameterMap.toParameterMap(networks.getFirst().statistics());
    LikelihoodProblem problem =
        new LikelihoodProblem(
            networks.stream().map(NetworkData::toObservedNetwork).toList(),
            partitions,
            map,
            workers);
    return switch (step) {
      case MLE -> toColumns(Mle.fit(problem, settings), map);
      case MPLE -> toColumns(Mple.fit(problem, settings.seed()), map);
      case LOG_LIKELIHOOD -> {
        double[] values = Objects.requireNonNull(coefficients, "coefficients").toVectors(map)[0];
        PathSampler.LogLikelihoodEstimate estimate =
            PathSampler.estimateLogLikelihood(problem, values, settings);
        yield new Columns()
            .put("logLikelihood", estimate.logLikelihood())
            .put("monteCarloVariance", estimate.variance());
      }
    };
  }

  private static Columns toColumns(Estimates estimates, ParameterMap map) {
    SandwichCovariance covariance = estimates.covariance();
    return new Columns()
        .put("parameters", ParameterDrawsData.toColumns(map.getParameters()))
        .putEnum("outcome", estimates.outcome())
        .put("values", estimates.values())
        .putEnums("statuses", Estimates.Status.class, List.of(estimates.statuses()))
        .put("variances", covariance.variances())
        .putMatrix("withinBlockCovariance", covariance.withinBlock())
        .putMatrix("leftFactor", covariance.leftFactor())
        .putMatrix("rightFactor", covariance.rightFactor())
        .put("monteCarloVariances", estimates.monteCarloVariances())
        .put("objective", estimates.objective())
        .put("degenerateBlocks", estimates.degenerateBlocks())
        .put("iterationCount", estimates.iterationCount());
  }
}
