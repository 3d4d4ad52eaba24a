package org.jhergm.bayes.move.coefficient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * One exchange step that proposes new {@link Parameters} jointly with new coefficients for every
 * block.
 */
final class JointParameterUpdate {
  private final State state;
  private final Exchange exchange;
  private final int aisStageCount;

  /**
   * Maps a block's current coefficients to its proposed ones. Blocks are indexed as in {@link
   * State#collectBlocks}.
   */
  interface CoefficientTransform {
    double[] transformCoefficients(int blockIndex, double[] coefficients);
  }

  private record Replacement(Partition partition, int slot, Block current, Block proposed) {}

  /** {@code aisStageCount} is passed to {@link Exchange#estimateLogLikelihoodRatio}. */
  JointParameterUpdate(State state, Exchange exchange, int aisStageCount) {
    this.aisStageCount = aisStageCount;
    this.state = state;
    this.exchange = exchange;
  }

  /**
   * Accepts or rejects {@code proposedParameters}, and returns whether they were accepted.
   *
   * @param transform null if only between-block coefficients change
   * @param logProposalRatio log(reverse proposal density / forward proposal density), including any
   *     Jacobian
   */
  @SuppressWarnings("ReferenceEquality") // An unchanged array is shared, not copied.
  boolean attemptUpdate(
      Parameters proposedParameters,
      @Nullable CoefficientTransform transform,
      double logProposalRatio) {
    Parameters currentParameters = state.getParameters();
    double logRatio =
        logProposalRatio
            + currentParameters.computeLogPriorRatio(proposedParameters, state.getPosterior());
    List<NodeSet.WaveDistributions> distributionsByNodeSet = new ArrayList<>();
    List<Replacement> replacements = new ArrayList<>();
    for (NodeSet nodeSet : state.getNodeSets()) {
      NodeSet.WaveDistributions proposedDistributions =
          nodeSet.getDistributions().withParameters(proposedParameters);
      distributionsByNodeSet.add(proposedDistributions);
      exchange
          .getContext()
          .addWork(
              5.0
                  * proposedDistributions.within().length
                  * proposedDistributions.within()[0].getDyadClasses().getClassCount());
      if (proposedParameters.between() != currentParameters.between()) {
        logRatio +=
            nodeSet.computeBetweenLogLikelihood(proposedDistributions)
                - nodeSet.computeBetweenLogLikelihood(nodeSet.getDistributions());
      }
      if (transform != null) {
        addReplacements(
            nodeSet.getPartition(),
            proposedParameters,
            proposedDistributions,
            transform,
            replacements);
      }
    }
    if (!drawAcceptance(logRatio, proposedParameters, replacements)) {
      return false;
    }
    state.setParameters(proposedParameters);
    for (int s = 0; s < distributionsByNodeSet.size(); s++) {
      state.getNodeSets().get(s).setDistributions(distributionsByNodeSet.get(s));
    }
    replacements.forEach(replacement ->
        replacement.partition().setBlock(replacement.slot(), replacement.proposed()));
    return true;
  }

  private void addReplacements(
      Partition partition,
      Parameters proposedParameters,
      NodeSet.WaveDistributions distributions,
      CoefficientTransform transform,
      List<Replacement> replacements) {
    for (int slot : partition.getOccupiedSlots()) {
      Block current = partition.getBlock(slot);
      double[] transformed =
          transform.transformCoefficients(replacements.size(), current.getCoefficients());
      double[] coefficients = proposedParameters.within().clone();
      for (int column : state.getBlockColumns()) {
        coefficients[column] = transformed[column];
      }
      Block proposed =
          Arrays.equals(coefficients, current.getCoefficients())
              ? current
              : current.withDistributions(distributions.createBlockDistributions(coefficients));
      replacements.add(new Replacement(partition, slot, current, proposed));
    }
  }

  /**
   * Delayed acceptance: screens with {@link Exchange#computeScreeningPenalty} before drawing any
   * auxiliary graph.
   */
  private boolean drawAcceptance(
      double logRatioOutsideBlocks, Parameters proposedParameters, List<Replacement> replacements) {
    RandomStream random = exchange.getRandom();
    exchange.getContext().addWork(100.0 * (replacements.size() + 1));
    double screeningLogRatio = 0;
    for (Replacement replacement : replacements) {
      screeningLogRatio += exchange.computeScreeningPenalty(replacement.current());
      screeningLogRatio -= exchange.computeScreeningPenalty(replacement.proposed());
    }
    if (!random.acceptsProposal(screeningLogRatio)) {
      return false;
    }
    double logRatio = logRatioOutsideBlocks - screeningLogRatio;
    for (Replacement replacement : replacements) {
      logRatio +=
          proposedParameters.computeBlockLogPrior(
              state.getBlockColumns(), replacement.proposed().getCoefficients());
      logRatio -= state.computeBlockLogPrior(replacement.current().getCoefficients());
      logRatio +=
          exchange.estimateLogLikelihoodRatio(
              replacement.current(), replacement.proposed(), aisStageCount);
    }
    return random.acceptsProposal(logRatio);
  }
}
