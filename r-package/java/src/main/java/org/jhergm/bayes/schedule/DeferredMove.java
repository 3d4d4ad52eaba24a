package org.jhergm.bayes.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.bayes.exchange.AuxiliaryGraphs;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.exchange.Surrogate;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.State;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.AnnealedImportanceSampler;
import org.jhergm.simulate.SamplingContext;

/**
 * A surrogate transition (Liu 2001), which avoids drawing an auxiliary graph of a large block for
 * every small change. The moves of {@link MoveSchedule#createReversibleMove} run several times with
 * the {@link Surrogate} in place of the large blocks' normalisers. One exchange step then accepts
 * the result or restores the initial state. The moves are reversible under the surrogate posterior,
 * so this step leaves the true posterior invariant.
 *
 * <p>No block may cross the size threshold between small and large blocks during the transition.
 * The threshold is redrawn in each iteration, and with a positive probability no block is deferred.
 * If no block is large, the moves run once.
 */
public final class DeferredMove implements Move {
  /** The line lies between this size and twice it. */
  public static final int LARGE = 32;

  /** A plain iteration can cost as much as 25 deferred ones. */
  private static final double LEAST_PLAIN_SHARE = 0.003;

  private static final double LEAST_DEFERRED_SHARE = 0.2;
  private static final int MOST_REPEATS = 60;
  private static final int REPEATS_OUTSIDE = 3;
  private static final double MEMORY = 20;

  /** The surrogate is not judged before it has had this many measurements. */
  private static final int FIRST_LESSONS = 100;

  /**
   * A chain sticks wherever the surrogate underrates the posterior, and warm-up cannot visit every
   * such place. So it goes on learning, ever more rarely, which leaves the chain's limit unchanged
   * (Chimisov, Łatuszyński and Roberts 2018).
   */
  private static final double FIT_SPACING = 1.05;

  /** Shorter chains teach the surrogate nearly as well. */
  private static final double LENGTH_IN_TUNING = 0.4;

  // A bridge's sweeps: some mixing times, and more for each block whose noise adds to the ratio's.
  private static final double BRIDGE_TIMES = 2;
  private static final int SWEEPS_PER_BLOCK = 40;
  private static final int STAGES = 20;

  private final State state;
  private final Exchange exchange;
  private final SamplingContext simulation;
  private final Move moves;
  private final Move outside;
  private final int large;
  private final boolean climbs;

  /** How often the moves are repeated. Below 1, it is the chance of deferring at all. */
  private double length = 1;

  private int lessons;
  private int nextFit;
  private double workOfMoves = 1;
  private double workOfCorrection = 1;

  /**
   * Builds the moves.
   *
   * @param climbs whether a gain in density makes up for a poor correction. That finds a mode
   *     sooner, but does not leave the posterior unchanged.
   */
  public DeferredMove(State state, Exchange exchange, int large, boolean climbs) {
    this.state = state;
    this.exchange = exchange;
    this.large = large;
    this.climbs = climbs;
    moves = MoveSchedule.createReversibleMove(state, exchange);
    outside = MoveSchedule.createSimulationFreeMove(state, exchange);
    simulation = exchange.getContext();
  }

  @Override
  public void apply(boolean tuning) {
    RandomStream random = exchange.getRandom();
    boolean plain = random.nextDouble() > Math.min(length, 1 - LEAST_PLAIN_SHARE);
    exchange.setMinDeferredSize(plain ? Integer.MAX_VALUE : large + random.nextInt(large + 1));
    if (deferredBlocks().isEmpty()) {
      moves.apply(tuning);
    } else {
      defer((int) Math.max(1, length + random.nextDouble()), tuning);
      // These need no correction, so a rejection should not hold them back.
      for (int repeat = 0; repeat < REPEATS_OUTSIDE; repeat++) {
        outside.apply(tuning);
      }
    }
    exchange.setMinDeferredSize(Integer.MAX_VALUE);
  }

  private void defer(int repeats, boolean tuning) {
    State.Savepoint start = state.createSavepoint();
    List<Block> before = deferredBlocks();
    double startingDensity = climbs ? approximateLogDensity() : 0;
    double workAtStart = simulation.getWork();
    for (int repeat = 0; repeat < repeats; repeat++) {
      moves.apply(tuning);
    }
    double workAtEnd = simulation.getWork();
    double logRatio = climbs ? Math.max(0, approximateLogDensity() - startingDensity) : 0;
    List<Block> after = deferredBlocks();
    Surrogate surrogate = exchange.getSurrogate();
    double[] measured = new double[before.size()];
    for (int b = 0; b < measured.length; b++) {
      measured[b] = measure(before.get(b), after.get(b), measured.length, tuning);
      logRatio +=
          measured[b]
              - surrogate.predictLogNormaliserRatio(before.get(b))
              + surrogate.predictLogNormaliserRatio(after.get(b));
    }
    boolean accepted = exchange.getRandom().acceptsProposal(logRatio);
    if (!accepted) {
      state.restoreSavepoint(start);
    }
    for (int b = 0; b < measured.length; b++) {
      surrogate.addObservation(before.get(b), after.get(b), measured[b]);
    }
    if (++lessons >= nextFit || tuning) {
      surrogate.refitRegression();
      nextFit = (int) (lessons * FIT_SPACING);
    }
    if (tuning) {
      surrogate.discountObservations();
      workOfMoves += ((workAtEnd - workAtStart) / repeats - workOfMoves) / MEMORY;
      workOfCorrection += (simulation.getWork() - workAtEnd - workOfCorrection) / MEMORY;
      tuneLength(accepted);
    }
  }

  /** Stands in for what dependence adds to the current log normaliser, less the proposed one. */
  private double measure(Block current, Block proposed, int blocks, boolean tuning) {
    AuxiliaryGraphs auxiliary = exchange.getAuxiliaryGraphs();
    double share = tuning ? LENGTH_IN_TUNING : 1;
    double sum = 0;
    for (int wave = 0; wave < current.getWaveCount(); wave++) {
      Ergm from = proposed.getModel(wave);
      Ergm to = current.getModel(wave);
      AnnealedImportanceSampler bridge =
          new AnnealedImportanceSampler(
              from, auxiliary.drawGraph(proposed, wave, share), simulation);
      int sweeps =
          SWEEPS_PER_BLOCK * blocks * current.getWaveCount()
              + Math.min(
                  auxiliary.computeStepCount(current, wave, share * BRIDGE_TIMES),
                  auxiliary.computeStepCount(proposed, wave, share * BRIDGE_TIMES));
      sum += bridge.estimateLogRatio(to, STAGES, (sweeps + STAGES / 2) / STAGES);
      sum += from.getDyadicLogNormaliser() - to.getDyadicLogNormaliser();
    }
    return sum;
  }

  /**
   * The moves are repeated while 1 in 10 runs is accepted, up to about the work of the correction:
   * its noise hardly grows with the run. Plain moves take over where even single runs fail that
   * often, or where simulation is cheap anyway.
   */
  private void tuneLength(boolean accepted) {
    double ratio = workOfCorrection / workOfMoves;
    double affordable = Math.min(Math.max(1.5 * ratio, Math.min(3 * ratio, 1)), MOST_REPEATS);
    length = Math.min(length * (accepted ? 1.2 : 0.98), affordable);
    length = Math.max(length, lessons < FIRST_LESSONS ? 1 : LEAST_DEFERRED_SHARE);
  }

  private double approximateLogDensity() {
    return state.computeLogDensityOutsideBlocks()
        + state.collectBlocks().stream().mapToDouble(exchange::approximateLogLikelihood).sum();
  }

  /** In the order of their slots, which they keep. */
  private List<Block> deferredBlocks() {
    List<Block> blocks = new ArrayList<>(state.collectBlocks());
    blocks.removeIf(block -> !exchange.isDeferred(block));
    return blocks;
  }
}
