package org.jhergm.simulate.sweep;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import org.jhergm.graph.BitGraph;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jspecify.annotations.Nullable;

/** The general sweep, which supports any terms. Both ties of a directed dyad are drawn jointly. */
public final class GibbsSweep implements Sweep {

  /**
   * Bounds the effect of dependence on a tie's log-odds, against overflow. It changes the kernel
   * only where that effect is larger.
   */
  private static final double MAX_LOG_ODDS_CHANGE = 120;

  private final Ergm model;
  private final @Nullable PartnerFactor partnerFactor;

  // The odds for the current dyad: of each tie alone, and of the backward tie given the forward
  // tie.
  private double forwardOdds;
  private double backwardOdds;
  private double reciprocationOdds;

  public GibbsSweep(Ergm model) {
    this.model = model;
    partnerFactor = PartnerFactor.supportsModel(model) ? new PartnerFactor(model) : null;
  }

  @Override
  public void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random) {
    int lastNode = graph.getNodeCount() - 1;
    for (int row = firstNode; row <= lastNode; row++) {
      int i = reversed ? lastNode + firstNode - row : row;
      for (int column = i + 1; column <= lastNode; column++) {
        updateDyad(graph, i, reversed ? lastNode + i + 1 - column : column, random.nextDouble());
      }
    }
  }

  /**
   * Sets the dyad (i, j) to the state at {@code quantile} of its full conditional, and returns the
   * number of ties added.
   */
  public int updateDyad(BitGraph graph, int i, int j, double quantile) {
    int oldState = DyadDistribution.getState(graph, i, j);
    int newState;
    if (partnerFactor != null) {
      newState = partnerFactor.computeState(graph, i, j, oldState, quantile);
      setDyadState(graph, i, j, oldState, newState);
    } else {
      setDyadState(graph, i, j, oldState, 0);
      computeDyadOdds(graph, i, j);
      newState =
          DyadDistribution.selectState(quantile, forwardOdds, backwardOdds, reciprocationOdds);
      setDyadState(graph, i, j, 0, newState);
    }
    return Integer.bitCount(newState & ~oldState);
  }

  /**
   * Returns the total weight of the non-empty states of the dyad (i, j) relative to its empty
   * state, conditional on the other dyads.
   */
  public double computeNonEmptyWeight(BitGraph graph, int i, int j) {
    int oldState = DyadDistribution.getState(graph, i, j);
    if (partnerFactor != null) {
      return partnerFactor.computeNonEmptyWeight(graph, i, j, oldState);
    }
    setDyadState(graph, i, j, oldState, 0);
    computeDyadOdds(graph, i, j);
    setDyadState(graph, i, j, 0, oldState);
    return DyadDistribution.computeNonEmptyWeight(forwardOdds, backwardOdds, reciprocationOdds);
  }

  /** Computes the three odds fields for the dyad (i, j), which must be empty. */
  private void computeDyadOdds(BitGraph graph, int i, int j) {
    forwardOdds = computeTieOdds(graph, i, j);
    backwardOdds = graph.isDirected() ? computeTieOdds(graph, j, i) : 0;
    reciprocationOdds = backwardOdds;
    if (graph.isDirected() && model.getTerms().dependsOnReverseTie()) {
      graph.addTie(i, j);
      reciprocationOdds = computeTieOdds(graph, j, i);
      graph.removeTie(i, j);
    }
    reciprocationOdds *=
        model.getDyadDistribution().getMutualOdds(model.getMembers().getDyadClass(i, j));
  }

  private double computeTieOdds(BitGraph graph, int from, int to) {
    return model.getDyadDistribution().getOdds(model.getMembers().getDyadClass(from, to))
        * computeClampedExp(model.computeDependenceChange(graph, from, to), MAX_LOG_ODDS_CHANGE);
  }

  private static void setDyadState(BitGraph graph, int i, int j, int oldState, int newState) {
    if (oldState != newState) {
      graph.setTie(i, j, (newState & DyadDistribution.FORWARD) != 0);
      if (graph.isDirected()) {
        graph.setTie(j, i, (newState & DyadDistribution.BACKWARD) != 0);
      }
    }
  }
}
