package org.jhergm.simulate;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.jump.Jump;
import org.jhergm.simulate.jump.MeanFieldProposal;
import org.jhergm.simulate.jump.ModeSearch;
import org.jhergm.simulate.jump.Region;
import org.jhergm.simulate.sweep.SweepSelector;

/**
 * A Markov chain on the graphs of one block. A step attempts any scheduled jumps between modes, and
 * then runs one Gibbs sweep.
 */
public final class BlockSampler {
  /**
   * A jump is used if log(mass of the other mode / mass of the initial mode) exceeds minus this
   * value.
   */
  private static final double MAX_JUMP_LOG_MASS_GAP = 60;

  /** If that log ratio exceeds minus this value, the chain is likely to visit both modes. */
  private static final double MAX_MULTIMODAL_LOG_MASS_GAP = 6;

  /**
   * Blocks up to this size attempt jumps at every step. In larger blocks a jump is expensive, and
   * one that is rejected at first is rarely accepted later.
   */
  private static final int MAX_SMALL_BLOCK_SIZE = 24;

  /**
   * A larger block attempts jumps in this many initial steps, and then at this interval. Affects
   * mixing between modes, but not the stationary distribution.
   */
  private static final int STEPS_PER_JUMP_ATTEMPT = 4;

  // The mean-field feedback slopes above which the difficulty is 1, 2 and 3. They determine which
  // chains share a mixing time estimate, and so can affect accuracy.
  private static final double WEAK_FEEDBACK = 0.1;
  private static final double MODERATE_FEEDBACK = 0.3;
  private static final double STRONG_FEEDBACK = 0.6;

  private final Ergm model;
  private final SamplingContext context;
  private final List<Jump> jumps = new ArrayList<>(1);
  private final int difficulty;
  private final SweepSelector sweep;
  private BitGraph graph;
  private long completedSteps;

  BlockSampler(Ergm model, BitGraph initialGraph, SamplingContext context) {
    this.model = model;
    this.context = context;
    graph = initialGraph.copy();
    sweep = new SweepSelector(model);
    boolean multimodal = false;
    if (context.allowsLargeSteps() && model.hasDependence()) {
      for (Jump jump : ModeSearch.findJumps(model)) {
        double logMassRatio = jump.estimateLogMassRatio(initialGraph);
        if (logMassRatio > -MAX_JUMP_LOG_MASS_GAP) {
          jumps.add(jump);
          multimodal |= logMassRatio > -MAX_MULTIMODAL_LOG_MASS_GAP;
        }
      }
    }
    double feedback = model.hasDependence() ? model.getMeanField().computeFeedbackSlope() : 0;
    difficulty =
        multimodal || feedback > STRONG_FEEDBACK
            ? 3
            : feedback > MODERATE_FEEDBACK ? 2 : feedback > WEAK_FEEDBACK ? 1 : 0;
  }

  /**
   * Returns the mixing difficulty: from 0, for nearly independent dyads, to 3, for strong feedback
   * or a second mode.
   */
  int getDifficulty() {
    return difficulty;
  }

  /** Returns the work of the last sweep, or 0 before the first. */
  double getSweepCost() {
    return sweep.getCost();
  }

  Ergm getModel() {
    return model;
  }

  /** Returns the current graph, not a copy. */
  public BitGraph getGraph() {
    return graph;
  }

  /**
   * Creates a second chain on the same model. It starts from a mean-field draw at the dominant mode
   * if large steps are allowed, and otherwise from the current graph.
   */
  BlockSampler createComparisonChain() {
    BitGraph initialGraph = graph;
    if (context.allowsLargeSteps()) {
      initialGraph = new BitGraph(graph.getNodeCount(), graph.isDirected());
      new MeanFieldProposal(
              model, Region.ofWholeBlock(), model.getMeanField().findDominantMode().field(), 0)
          .fillRegion(initialGraph, context.getRandom());
    }
    return new BlockSampler(model, initialGraph, context);
  }

  /** Runs {@code stepCount} steps, and returns the current graph, which later steps modify. */
  public BitGraph runSteps(int stepCount) {
    RandomStream random = context.getRandom();
    for (int step = 0; step < stepCount; step++) {
      boolean attemptsJumps =
          model.getNodeCount() <= MAX_SMALL_BLOCK_SIZE
              || completedSteps < STEPS_PER_JUMP_ATTEMPT
              || completedSteps % STEPS_PER_JUMP_ATTEMPT == 0;
      int attemptCount = attemptsJumps ? jumps.size() : 0;
      completedSteps++;
      for (int j = 0; j < attemptCount; j++) {
        graph = jumps.get(j).attemptJump(graph, random);
      }
      sweep.run(graph, 0, false, random);
      context.addWork(sweep.getCost() * (1 + attemptCount));
    }
    return graph;
  }
}
