package org.jhergm.simulate.jump;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;
import static org.jhergm.numeric.Arithmetic.logistic;

import org.jhergm.graph.BitGraph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.Ergm;
import org.jhergm.model.MeanField.Mode;
import org.jhergm.numeric.LogProduct;
import org.jhergm.numeric.RandomStream;

/**
 * The large step for terms of in-degrees or out-degrees alone, such as {@code istar}. Such a term
 * couples only the ties that one node receives, or sends, so each node's star has its own sparse
 * and dense mode. For each node in turn, the step proposes a new star under the other mode's field.
 *
 * <p>Each proposal is accepted by Metropolis-Hastings, and rejected if it lies outside the target
 * mode, so the step leaves the block's distribution invariant.
 */
final class StarJump implements Jump {

  /**
   * Bounds the log-odds of selecting a mode, as covariates can make one node very different from
   * the average. Affects only efficiency.
   */
  private static final double MAX_SELECTION_LOG_ODDS = 2;

  private final Ergm model;
  private final TieDirection side;
  private final Mode sparseMode;
  private final Mode denseMode;
  private final double logMassRatioPerNode;

  StarJump(Ergm model, TieDirection side, Mode sparseMode, Mode denseMode) {
    this.model = model;
    this.side = side;
    this.sparseMode = sparseMode;
    this.denseMode = denseMode;
    logMassRatioPerNode =
        (denseMode.logMassRatio() - sparseMode.logMassRatio()) / model.getNodeCount();
  }

  @Override
  public double estimateLogMassRatio(BitGraph graph) {
    double maxLogMassRatio = Double.NEGATIVE_INFINITY;
    for (int node = 0; node < graph.getNodeCount(); node++) {
      maxLogMassRatio =
          Math.max(
              maxLogMassRatio, isDense(graph, node) ? -logMassRatioPerNode : logMassRatioPerNode);
    }
    return maxLogMassRatio + Math.log(graph.getNodeCount());
  }

  @Override
  public BitGraph attemptJump(BitGraph graph, RandomStream random) {
    double denseLogOdds =
        Math.clamp(
            logMassRatioPerNode / ModeJump.MODE_SELECTION_TEMPERATURE,
            -MAX_SELECTION_LOG_ODDS,
            MAX_SELECTION_LOG_ODDS);
    BitGraph updatedGraph = graph.copy();
    boolean[] oldTies = new boolean[graph.getNodeCount()];
    for (int node = 0; node < graph.getNodeCount(); node++) {
      boolean targetIsDense = random.nextDouble() < logistic(denseLogOdds);
      if (targetIsDense != isDense(updatedGraph, node)) {
        double logAcceptanceRatio = targetIsDense ? -denseLogOdds : denseLogOdds;
        logAcceptanceRatio +=
            redrawStar(
                updatedGraph,
                node,
                targetIsDense ? sparseMode : denseMode,
                targetIsDense ? denseMode : sparseMode,
                oldTies,
                random);
        if (targetIsDense != isDense(updatedGraph, node)
            || !random.acceptsProposal(logAcceptanceRatio)) {
          for (int alter = 0; alter < oldTies.length; alter++) {
            updatedGraph.setTie(
                getSender(node, alter), getReceiver(node, alter), alter != node && oldTies[alter]);
          }
        }
      }
    }
    return updatedGraph;
  }

  /**
   * Saves the star of {@code node} in {@code oldTies}, draws a new star under the field of {@code
   * targetMode}, and returns the log ratio of the new importance weight to the old one.
   */
  private double redrawStar(
      BitGraph graph,
      int node,
      Mode currentMode,
      Mode targetMode,
      boolean[] oldTies,
      RandomStream random) {
    double currentOddsFactor =
        computeClampedExp(currentMode.field().low(), MeanFieldProposal.MAX_FIELD);
    double targetOddsFactor =
        computeClampedExp(targetMode.field().low(), MeanFieldProposal.MAX_FIELD);
    LogProduct ratio = new LogProduct();
    double potentialDelta = 0;
    for (int alter = 0; alter < oldTies.length; alter++) {
      if (alter != node) {
        int from = getSender(node, alter);
        int to = getReceiver(node, alter);
        double odds =
            model
                .getDyadDistribution()
                .getOdds(model.getMembers().getDyadClass(from, to), graph.hasTie(to, from));
        oldTies[alter] = graph.hasTie(from, to);
        boolean hasTie =
            random.nextDouble() * (1 + odds * targetOddsFactor) < odds * targetOddsFactor;
        ratio.multiply((oldTies[alter] ? currentOddsFactor : 1) / (1 + odds * currentOddsFactor));
        ratio.multiply((1 + odds * targetOddsFactor) / (hasTie ? targetOddsFactor : 1));
        if (hasTie != oldTies[alter]) {
          graph.setTie(from, to, false);
          potentialDelta += (hasTie ? 1 : -1) * model.computeDependenceChange(graph, from, to);
          graph.setTie(from, to, hasTie);
        }
      }
    }
    return potentialDelta + ratio.computeLog();
  }

  private boolean isDense(BitGraph graph, int node) {
    return 2 * graph.getDegree(node, side)
        > (graph.getNodeCount() - 1) * (sparseMode.density() + denseMode.density());
  }

  private int getSender(int node, int alter) {
    return side == TieDirection.OUT ? node : alter;
  }

  private int getReceiver(int node, int alter) {
    return side == TieDirection.OUT ? alter : node;
  }
}
