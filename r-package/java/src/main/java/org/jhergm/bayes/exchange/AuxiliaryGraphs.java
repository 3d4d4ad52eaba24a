package org.jhergm.bayes.exchange;

import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.jhergm.bayes.state.Block;
import org.jhergm.graph.BitGraph;
import org.jhergm.simulate.BlockSampler;
import org.jhergm.simulate.MixingTimes;
import org.jhergm.simulate.SamplingContext;

/**
 * Draws auxiliary graphs from the models of blocks. Each auxiliary chain starts at the observed
 * graph and runs for several mixing times, which pilot runs estimate in warm-up.
 */
public final class AuxiliaryGraphs {
  /**
   * The length of an auxiliary chain in mixing times. It leaves a correlation of under 1% with the
   * observed graph.
   */
  private static final double CHAIN_MIXING_TIMES = 5;

  // The length of an AIS stage in mixing times, and its maximum in sweeps. AIS is unbiased at any
  // length, so both affect only efficiency.
  private static final double STAGE_MIXING_TIMES = 1.2;
  private static final int MAX_STAGE_SWEEPS = 6;

  /** The length of a pilot run. Affects the mixing time estimates, and so accuracy. */
  private static final double PILOT_MIXING_TIMES = 60;

  /** About a quarter of a second for each chain of a pilot run. */
  private static final double MAX_PILOT_WORK = 6e7;

  // The work of creating a chain: a constant, and a term for each possible tie. Affects only
  // efficiency.
  private static final double SETUP_WORK = 100;
  private static final double SETUP_WORK_PER_TIE = 2;

  /**
   * The burn-in of {@link #estimateCovariance}, in intervals between draws. The estimate only
   * shapes proposals, so this affects only efficiency.
   */
  private static final int COVARIANCE_BURN_IN_INTERVALS = 4;

  // A model gets a pilot run only if its graph's tie count differs from the observed one by at most
  // the sum of these tolerances. They affect the mixing time estimates, and so accuracy.
  private static final double TIE_COUNT_TOLERANCE = 10;
  private static final double RELATIVE_TIE_COUNT_TOLERANCE = 0.4;

  private final SamplingContext context;
  private final MixingTimes mixingTimes;
  private final double lengthScale;
  private double pilotFraction;

  /** {@code lengthScale} multiplies the length of every auxiliary chain. */
  AuxiliaryGraphs(SamplingContext context, int columnCount, double lengthScale) {
    this.context = context;
    this.lengthScale = lengthScale;
    mixingTimes = new MixingTimes(columnCount);
  }

  /**
   * Sets the number of pilot runs, as a {@code fraction} of the usual number. They run on the
   * models that moves propose. After warm-up, {@code fraction} must be 0.
   */
  public void setPilotFraction(double fraction) {
    pilotFraction = fraction;
  }

  /**
   * Whether some mixing time may exceed what its pilot runs can measure, so that auxiliary chains
   * may be too short.
   */
  public boolean isPilotTooShort() {
    return mixingTimes.isPilotTooShort();
  }

  /**
   * Multiplies the weight of past pilot runs by {@code factor}, so that the estimates track the
   * current state.
   */
  public void discountPilots(double factor) {
    mixingTimes.discountPilots(factor);
  }

  BitGraph drawGraph(Block block, int wave) {
    return drawGraph(block, wave, 1);
  }

  /**
   * Draws a graph with {@code lengthFraction} of the full chain length. A value below 1 is valid
   * only for tuning.
   */
  public BitGraph drawGraph(Block block, int wave, double lengthFraction) {
    BlockSampler chain = context.createSampler(block.getModel(wave), block.getGraph(wave));
    if (!block.hasDependence()) {
      return chain.runSteps(1);
    }
    context.addWork(SETUP_WORK + SETUP_WORK_PER_TIE * block.getModel(wave).countPossibleTies());
    BitGraph graph =
        chain.runSteps(
            mixingTimes.getStepCount(chain, lengthFraction * lengthScale * CHAIN_MIXING_TIMES));
    // A model whose graphs are far from the observed graph is rejected at any chain length, so it
    // needs no pilot run.
    if (mixingTimes.needsPilot(chain, pilotFraction)
        && hasSimilarTieCount(graph, block.getGraph(wave))) {
      mixingTimes.runPilot(chain, PILOT_MIXING_TIMES, MAX_PILOT_WORK);
    }
    return chain.getGraph();
  }

  /** The number of steps in {@code mixingTimeCount} mixing times of a block's auxiliary chain. */
  public int computeStepCount(Block block, int wave, double mixingTimeCount) {
    return mixingTimes.getStepCount(
        context.createSampler(block.getModel(wave), block.getGraph(wave)), mixingTimeCount);
  }

  /**
   * The sweeps per AIS stage: enough to decorrelate within a mode. The count is capped because
   * longer mixing times are due to transitions between modes.
   */
  int computeSweepsPerStage(Block block, int wave) {
    return Math.min(computeStepCount(block, wave, STAGE_MIXING_TIMES), MAX_STAGE_SWEEPS);
  }

  /**
   * The covariance of a block's statistics, by simulation within the mode of its observed graph.
   */
  public double[][] estimateCovariance(Block block, int drawCount) {
    RealMatrix sum =
        new Array2DRowRealMatrix(block.getStatistics().length, block.getStatistics().length);
    for (int wave = 0; wave < block.getWaveCount(); wave++) {
      BitGraph graph = block.getGraph(wave).copy();
      int sweepCount = computeSweepsPerStage(block, wave);
      double[][] trace = new double[drawCount][];
      for (int drawIndex = 0; drawIndex < drawCount; drawIndex++) {
        context.runSweeps(
            block.getModel(wave),
            graph,
            drawIndex == 0 ? COVARIANCE_BURN_IN_INTERVALS * sweepCount : sweepCount);
        trace[drawIndex] = block.getModel(wave).computeStatistics(graph);
      }
      sum = sum.add(new Covariance(trace).getCovarianceMatrix());
    }
    return sum.getData();
  }

  private static boolean hasSimilarTieCount(BitGraph graph, BitGraph observed) {
    return Math.abs(graph.getTieCount() - observed.getTieCount())
        <= TIE_COUNT_TOLERANCE + RELATIVE_TIE_COUNT_TOLERANCE * observed.getTieCount();
  }
}
