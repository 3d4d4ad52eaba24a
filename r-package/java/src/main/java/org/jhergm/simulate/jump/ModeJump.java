package org.jhergm.simulate.jump;

import static org.jhergm.numeric.Arithmetic.logistic;

import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.model.MeanField;
import org.jhergm.numeric.RandomStream;

/**
 * A large step that redraws a region of a block from the {@link MeanFieldProposal} of its other
 * mode. Single-dyad updates almost never move between a sparse graph and a near-complete one, even
 * if the latter has nearly all the mass.
 *
 * <p>The step leaves the block's distribution invariant by Metropolis-Hastings. The acceptance
 * ratio is the ratio of importance weights times the odds of selecting the current mode rather than
 * the target mode. A proposal outside the target mode is rejected, because it has no reverse step.
 */
final class ModeJump implements Jump {

  /**
   * The log-odds of selecting a mode is its log mass ratio divided by this, which keeps it
   * reachable when the approximation underestimates its mass. Affects only efficiency.
   */
  static final double MODE_SELECTION_TEMPERATURE = 2;

  private final Region region;
  private final MeanFieldProposal sparseProposal;
  private final MeanFieldProposal denseProposal;
  private final double tieCountThreshold;
  private final double denseLogOdds;
  private final double denseProbability;

  /**
   * Creates a jump between the sparse and the dense mode of {@code region}.
   *
   * @param tieCountThreshold a graph with more ties than this in the region is in the dense mode
   * @param logMassRatio an approximation of log(mass of the dense mode / mass of the sparse mode)
   */
  ModeJump(
      Ergm model,
      Region region,
      MeanField.Field sparseField,
      MeanField.Field denseField,
      double tieCountThreshold,
      double logMassRatio) {
    this.region = region;
    sparseProposal = new MeanFieldProposal(model, region, sparseField, 0);
    denseProposal = new MeanFieldProposal(model, region, denseField, 0);
    this.tieCountThreshold = tieCountThreshold;

    denseLogOdds = logMassRatio / MODE_SELECTION_TEMPERATURE;
    denseProbability = logistic(denseLogOdds);
  }

  @Override
  public double estimateLogMassRatio(BitGraph graph) {
    return MODE_SELECTION_TEMPERATURE * (isDense(graph) ? -denseLogOdds : denseLogOdds);
  }

  /**
   * Selects a target mode independently of {@code graph}, and proposes a move to it unless it is
   * the current mode.
   */
  @Override
  public BitGraph attemptJump(BitGraph graph, RandomStream random) {
    boolean targetIsDense = random.nextDouble() < denseProbability;
    if (targetIsDense == isDense(graph)) {
      return graph;
    }
    BitGraph proposedGraph = graph.copy();
    double logAcceptanceRatio =
        -(targetIsDense ? sparseProposal : denseProposal).clearRegion(proposedGraph, random);
    logAcceptanceRatio +=
        (targetIsDense ? denseProposal : sparseProposal).fillRegion(proposedGraph, random);
    logAcceptanceRatio += targetIsDense ? -denseLogOdds : denseLogOdds;
    return targetIsDense == isDense(proposedGraph) && random.acceptsProposal(logAcceptanceRatio)
        ? proposedGraph
        : graph;
  }

  private boolean isDense(BitGraph graph) {
    return region.countTies(graph) > tieCountThreshold;
  }
}
