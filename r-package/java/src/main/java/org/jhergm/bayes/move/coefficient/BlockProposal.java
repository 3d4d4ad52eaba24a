package org.jhergm.bayes.move.coefficient;

import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.computeNormalLogDensity;
import static org.jhergm.numeric.Arithmetic.logSumExp;

import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.State;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.term.Terms;

/**
 * An independence proposal for the coefficients of a block with given members.
 *
 * <p>The log-odds of the block's density is approximately linear in the coefficients. A candidate
 * is drawn from the prior, conditional on the observed log-odds as one noisy measurement. With
 * probability {@link #PRIOR_MIXTURE_WEIGHT} it is drawn from the unconditional prior instead. This
 * defensive mixture bounds the importance weights where the likelihood is flat, as it is for a
 * clique.
 */
public final class BlockProposal {
  /** The maximum number of candidates in one importance resampling step. */
  private static final int MAX_CANDIDATES = 8;

  private static final double PRIOR_MIXTURE_WEIGHT = 0.2;

  private final State state;
  private final NodeSet nodeSet;
  private final Exchange exchange;
  private final Block baseBlock;

  // The measurement model is observedLogOdds ~ N(logOddsSlopes · coefficients, measurementSd²).
  // Under the prior of the coefficients, observedLogOdds ~ N(predictiveMean, predictiveSd²).
  private final double[] logOddsSlopes;
  private final double observedLogOdds;
  private final double measurementSd;
  private final double predictiveMean;
  private final double predictiveSd;

  /**
   * The result of importance resampling.
   *
   * @param block the selected candidate
   * @param logEvidence the log of an unbiased estimate of the members' approximate likelihood,
   *     integrated over the prior of the coefficients
   */
  public record ResampledBlock(Block block, double logEvidence) {}

  public BlockProposal(State state, NodeSet nodeSet, Exchange exchange, Block baseBlock) {
    this.exchange = exchange;
    this.state = state;
    this.nodeSet = nodeSet;
    this.baseBlock = baseBlock;
    Parameters parameters = state.getParameters();
    double density = baseBlock.computeDensity();
    Ergm model = baseBlock.getModel(0);
    logOddsSlopes = model.getTerms().computeExpectedChanges(density, baseBlock.getNodeCount());
    measurementSd =
        1.2 / Math.sqrt(Math.max(1e-9, baseBlock.countPossibleTies()) * density * (1 - density));
    predictiveMean = computeDotProduct(logOddsSlopes, parameters.within());
    double predictiveVariance = measurementSd * measurementSd;
    for (int column : state.getBlockColumns()) {
      predictiveVariance +=
          Math.pow(logOddsSlopes[column] * parameters.standardDeviation()[column], 2);
    }
    predictiveSd = Math.sqrt(predictiveVariance);
    observedLogOdds = Math.log(density / (1 - density)) - computeCovariateLogOdds(model);
  }

  /**
   * Approximates the log evidence by Laplace's method, without dependence terms. It is cheap, and
   * its error is often a few log units. Returns NaN if the model has no intercept.
   */
  public double computeLaplaceLogEvidence() {
    Terms terms = baseBlock.getModel(0).getTerms();
    if (baseBlock.getNodeCount() < 2 || terms.getEdgesColumn() == Terms.ABSENT) {
      return baseBlock.getNodeCount() < 2 ? 0 : Double.NaN;
    }
    double[] coefficients = state.getParameters().within().clone();
    for (int column : terms.getDependenceColumns()) {
      coefficients[column] = 0;
    }
    double fittedLogOdds =
        observedLogOdds
            + (predictiveMean - observedLogOdds)
                * measurementSd
                * measurementSd
                / (predictiveSd * predictiveSd);
    coefficients[terms.getEdgesColumn()] +=
        fittedLogOdds - computeDotProduct(logOddsSlopes, coefficients);
    return baseBlock
            .withDistributions(nodeSet.getDistributions().createBlockDistributions(coefficients))
            .computeDyadicLogLikelihood()
        + computeNormalLogDensity(observedLogOdds, predictiveMean, predictiveSd)
        - computeNormalLogDensity(observedLogOdds, fittedLogOdds, measurementSd);
  }

  /**
   * Draws several candidates, and selects one by its importance weight under the approximate
   * posterior.
   */
  public ResampledBlock resampleBlock(RandomStream random) {
    return resampleWithCandidate(drawCandidate(random), random);
  }

  /**
   * Like {@link #resampleBlock}, but {@code baseBlock} is one of the candidates, as the reverse
   * move requires.
   */
  public ResampledBlock resampleWithCurrent(RandomStream random) {
    return resampleWithCandidate(baseBlock, random);
  }

  private ResampledBlock resampleWithCandidate(Block firstCandidate, RandomStream random) {
    int candidateCount =
        state.getBlockColumns().length > 0 ? Math.min(MAX_CANDIDATES, baseBlock.getNodeCount()) : 1;
    Block selected = firstCandidate;
    double logWeightSum = Double.NEGATIVE_INFINITY;
    for (int index = 0; index < candidateCount; index++) {
      Block candidate = index == 0 ? firstCandidate : drawCandidate(random);
      double logWeight =
          computeLogPriorToProposalRatio(candidate.getCoefficients())
              + exchange.approximateLogLikelihood(candidate);
      logWeightSum = logSumExp(logWeightSum, logWeight);
      selected = random.acceptsProposal(logWeight - logWeightSum) ? candidate : selected;
    }
    return new ResampledBlock(selected, logWeightSum - Math.log(candidateCount));
  }

  /**
   * Draws from the mixture. A draw from the prior is conditioned on the measurement by Matheron's
   * rule.
   */
  private Block drawCandidate(RandomStream random) {
    double[] coefficients = state.drawBlockCoefficients(random);
    if (random.nextDouble() >= PRIOR_MIXTURE_WEIGHT) {
      double scaledResidual =
          (observedLogOdds
                  + measurementSd * random.nextGaussian()
                  - computeDotProduct(logOddsSlopes, coefficients))
              / (predictiveSd * predictiveSd);
      for (int column : state.getBlockColumns()) {
        coefficients[column] +=
            scaledResidual
                * logOddsSlopes[column]
                * Math.pow(state.getParameters().standardDeviation()[column], 2);
      }
    }
    return baseBlock.withDistributions(
        nodeSet.getDistributions().createBlockDistributions(coefficients));
  }

  /** Returns log(prior density / proposal density) at {@code coefficients}. */
  private double computeLogPriorToProposalRatio(double[] coefficients) {
    double conditionalZScore =
        (observedLogOdds - computeDotProduct(logOddsSlopes, coefficients)) / measurementSd;
    double predictiveZScore = (observedLogOdds - predictiveMean) / predictiveSd;
    double logRatio =
        (predictiveZScore * predictiveZScore - conditionalZScore * conditionalZScore) / 2
            + Math.log((1 - PRIOR_MIXTURE_WEIGHT) * predictiveSd / measurementSd);
    return -logSumExp(Math.log(PRIOR_MIXTURE_WEIGHT), logRatio);
  }

  /** The covariates' contribution to the log-odds of a typical tie, at their mean coefficients. */
  private double computeCovariateLogOdds(Ergm model) {
    Terms terms = model.getTerms();
    if (baseBlock.getNodeCount() < 2
        || terms.getDyadicColumns().length - terms.getReciprocationColumns().length < 2) {
      return 0;
    }
    double[] meanCoefficients = state.getParameters().within().clone();
    double intercept = 0;
    for (int column : terms.getReciprocationColumns()) {
      meanCoefficients[column] = 0;
    }
    if (terms.getEdgesColumn() != Terms.ABSENT) {
      intercept = meanCoefficients[terms.getEdgesColumn()];
    }
    double logNormaliser =
        model
            .getMembers()
            .getCensus()
            .computeLogNormaliser(
                nodeSet.getDistributions().within()[0].deriveForBlock(meanCoefficients));
    double odds = Math.expm1(logNormaliser / model.countPossibleTies());
    return Math.log(Math.max(1e-30, Math.min(odds, 1e30))) - intercept;
  }
}
