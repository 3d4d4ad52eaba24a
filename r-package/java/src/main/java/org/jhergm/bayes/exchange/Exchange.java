package org.jhergm.bayes.exchange;

import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.Arrays;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.model.MeanField;
import org.jhergm.numeric.LogProduct;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.AnnealedImportanceSampler;
import org.jhergm.simulate.SamplingContext;
import org.jhergm.simulate.jump.MeanFieldProposal;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the normalising constants in acceptance ratios by the exchange algorithm (Murray,
 * Ghahramani and MacKay 2006). A move draws an auxiliary graph from each proposed block, and the
 * reverse move would assign that graph to the current block, so the constants cancel.
 *
 * <p>Inside a {@code DeferredMove}, large blocks are deferred: their constants come from the {@link
 * Surrogate}, and they need no auxiliary graph until its exchange step.
 */
public final class Exchange {

  /** The work of one prediction by the {@link Surrogate}. Affects only efficiency. */
  private static final double SURROGATE_WORK = 2000;

  // The screening penalty is the amount by which a denser mode's log mass ratio exceeds the
  // threshold, up to the maximum. The second stage corrects for it, so both affect only efficiency.
  private static final double SCREENING_THRESHOLD = 20;
  private static final double MAX_SCREENING_PENALTY = 6;

  private final SamplingContext context;
  private final AuxiliaryGraphs auxiliaryGraphs;
  private final Surrogate surrogate;
  private final boolean supportsDeferral;
  private int minDeferredSize = Integer.MAX_VALUE;

  public Exchange(SamplingContext context, Terms terms, double auxiliaryScale) {
    this.context = context;
    auxiliaryGraphs = new AuxiliaryGraphs(context, terms.getColumnCount(), auxiliaryScale);
    supportsDeferral = Surrogate.supportsModel(terms);
    surrogate = new Surrogate(supportsDeferral ? terms.getColumnCount() : 0);
  }

  public RandomStream getRandom() {
    return context.getRandom();
  }

  public SamplingContext getContext() {
    return context;
  }

  public AuxiliaryGraphs getAuxiliaryGraphs() {
    return auxiliaryGraphs;
  }

  public Surrogate getSurrogate() {
    return surrogate;
  }

  /**
   * Defers blocks of at least {@code minSize} nodes, if the {@link Surrogate} supports the model.
   */
  public void setMinDeferredSize(int minSize) {
    minDeferredSize = supportsDeferral ? minSize : Integer.MAX_VALUE;
    surrogate.clearCache();
  }

  public boolean isDeferred(Block block) {
    return block.getNodeCount() >= minDeferredSize;
  }

  /**
   * Whether exactly one of the two sizes is deferred. A move must not take a block from one to the
   * other.
   */
  public boolean crossesDeferralThreshold(int size, int otherSize) {
    return (size >= minDeferredSize) != (otherSize >= minDeferredSize);
  }

  /** The approximate log-likelihood, to which the row, birth and death corrections are relative. */
  public double approximateLogLikelihood(Block block) {
    if (!isDeferred(block)) {
      return block.approximateLogLikelihood();
    }
    context.addWork(SURROGATE_WORK);
    return block.computeDyadicLogLikelihood() - surrogate.predictLogNormaliserRatio(block);
  }

  /**
   * The exchange algorithm's estimate of the log-likelihood ratio of {@code proposed} to {@code
   * current}, which have the same members. An {@link AnnealedImportanceSampler} with {@code
   * stageCount} stages reduces the variance at less cost than further auxiliary chains would.
   */
  public double estimateLogLikelihoodRatio(Block current, Block proposed, int stageCount) {
    // An infinite log-likelihood means that the odds exceed their bound, so the auxiliary graph
    // would come from a different model.
    if (current == proposed
        || !current.hasDependence()
        || isDeferred(current)
        || Double.isInfinite(proposed.computeDyadicLogLikelihood())) {
      return approximateLogLikelihood(proposed) - approximateLogLikelihood(current);
    }
    double[] observedStatistics = current.getStatistics();
    double logRatio =
        computeDotProduct(proposed.getCoefficients(), observedStatistics)
            - computeDotProduct(current.getCoefficients(), observedStatistics);
    for (int wave = 0; wave < current.getWaveCount(); wave++) {
      AnnealedImportanceSampler ais =
          new AnnealedImportanceSampler(
              proposed.getModel(wave), auxiliaryGraphs.drawGraph(proposed, wave), context);
      int sweepsPerStage =
          stageCount == 0
              ? 0
              : Math.min(
                  auxiliaryGraphs.computeSweepsPerStage(current, wave),
                  auxiliaryGraphs.computeSweepsPerStage(proposed, wave));
      logRatio += ais.estimateLogRatio(current.getModel(wave), stageCount, sweepsPerStage);
    }
    return logRatio;
  }

  /**
   * The term to add to the approximate log acceptance ratio when one node leaves a block, one joins
   * it, or both. The row of a joining node is removed from the auxiliary graph, and the row of a
   * leaving node is drawn from the {@link MeanFieldProposal}. The blocks may differ in their
   * dependence coefficients.
   *
   * @param remaining the block of the members that stay
   * @param current those members followed by the leaving node, or null if no node leaves
   * @param proposed those members followed by the joining node, or null if no node joins
   */
  public double drawRowCorrection(
      Block remaining, @Nullable Block current, @Nullable Block proposed) {
    Block before = current == null ? remaining : current;
    Block after = proposed == null ? remaining : proposed;
    if (isDeferred(before) || !(before.hasDependence() || after.hasDependence())) {
      return 0;
    }
    double correction = 0;
    for (int wave = 0; wave < remaining.getWaveCount(); wave++) {
      BitGraph graph = auxiliaryGraphs.drawGraph(after, wave);
      if (proposed == null) {
        graph.addNode();
      } else {
        Ergm model = proposed.getModel(wave);
        correction -= MeanFieldProposal.ofLastRow(model, graph).clearRegion(graph, getRandom());
        correction +=
            model.approximateLogNormaliserRatio()
                - remaining.getModel(wave).approximateLogNormaliserRatio();
      }
      correction += computePotentialDelta(after, before, wave, graph);
      if (current != null) {
        Ergm model = current.getModel(wave);
        correction += MeanFieldProposal.ofLastRow(model, graph).fillRegion(graph, getRandom());
        correction -=
            model.approximateLogNormaliserRatio()
                - remaining.getModel(wave).approximateLogNormaliserRatio();
      }
    }
    return correction;
  }

  /** The term to add to the approximate log acceptance ratio for a block that a move creates. */
  public double drawBirthCorrection(Block block) {
    if (isDeferred(block)) {
      return 0;
    }
    double correction = block.approximateLogNormaliserRatio();
    for (int wave = 0; wave < block.getWaveCount() && block.hasDependence(); wave++) {
      correction -=
          MeanFieldProposal.ofWholeBlock(block.getModel(wave))
              .clearRegion(auxiliaryGraphs.drawGraph(block, wave), getRandom());
    }
    return correction;
  }

  /**
   * The term to add to the approximate log acceptance ratio for a block that a move removes. Its
   * auxiliary graph is drawn from the {@link MeanFieldProposal}.
   */
  public double drawDeathCorrection(Block block) {
    if (isDeferred(block)) {
      return 0;
    }
    double correction = -block.approximateLogNormaliserRatio();
    for (int wave = 0; wave < block.getWaveCount() && block.hasDependence(); wave++) {
      BitGraph emptyGraph = new BitGraph(block.getNodeCount(), block.getGraph(wave).isDirected());
      correction +=
          MeanFieldProposal.ofWholeBlock(block.getModel(wave)).fillRegion(emptyGraph, getRandom());
    }
    return correction;
  }

  /**
   * The first-stage penalty of delayed acceptance, on the log scale: positive where a denser
   * mean-field mode has far more mass than the mode of the observed graph, and 0 elsewhere. It
   * avoids most simulations of near-complete graphs, which are the most expensive and almost always
   * end in rejection. The cap limits the effect of a poor approximation.
   */
  public double computeScreeningPenalty(Block block) {
    double excessLogMass = -SCREENING_THRESHOLD;
    for (int wave = 0;
        wave < block.getWaveCount() && block.hasDependence() && !isDeferred(block);
        wave++) {
      MeanField meanField = block.getModel(wave).getMeanField();
      if (meanField.getModes().size() > 1) {
        double density =
            block.getGraph(wave).getTieCount() / block.getModel(wave).countPossibleTies();
        MeanField.Mode observedMode = meanField.findNearestMode(density);
        MeanField.Mode dominantMode = meanField.findDominantMode();
        excessLogMass +=
            dominantMode.density() > observedMode.density()
                ? dominantMode.logMassRatio() - observedMode.logMassRatio()
                : 0;
      }
    }
    return Math.clamp(excessLogMass, 0, MAX_SCREENING_PENALTY);
  }

  /**
   * (θ_to − θ_from) · s(graph): the change in the potential of {@code graph} between two blocks'
   * coefficients.
   */
  private static double computePotentialDelta(Block from, Block to, int wave, BitGraph graph) {
    if (Arrays.equals(from.getCoefficients(), to.getCoefficients())) {
      return 0;
    }
    double[] statistics =
        (from.getNodeCount() > to.getNodeCount() ? from : to)
            .getModel(wave)
            .computeStatistics(graph);
    return computeDotProduct(to.getCoefficients(), statistics)
        - computeDotProduct(from.getCoefficients(), statistics);
  }

  /**
   * The change in the approximate log-likelihood when {@code node} joins a block, so that its dyads
   * with the members are no longer between blocks.
   */
  public double approximateJoinLogRatio(
      NodeSet nodeSet, Block withoutNode, int node, Block withNode) {
    LogProduct normaliser = new LogProduct();
    for (DyadDistribution distribution : nodeSet.getDistributions().between()) {
      for (int member : withoutNode.getNodes()) {
        normaliser.multiply(
            distribution.computeNormaliser(
                distribution.getDyadClasses().getDyadClass(node, member)));
      }
    }
    double[] betweenCoefficients = nodeSet.getDistributions().between()[0].getCoefficients();
    double betweenPotentialDelta =
        computeDotProduct(betweenCoefficients, withNode.getStatistics())
            - computeDotProduct(betweenCoefficients, withoutNode.getStatistics());
    return approximateLogLikelihood(withNode)
        - approximateLogLikelihood(withoutNode)
        - (betweenPotentialDelta - normaliser.computeLog());
  }
}
