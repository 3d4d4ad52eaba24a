package org.jhergm.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Estimates of the mixing time τ of block chains, in steps. They come from pilot runs, which are
 * pooled over the chains of one category: those with the same {@link BlockSampler#getDifficulty()}
 * and a block size between the same powers of 2.
 *
 * <p>The estimates set the lengths of chains, so every constant here can affect accuracy.
 */
public final class MixingTimes {
  private static final int SIZE_CLASS_COUNT = 16;

  // The range of the number of recorded steps in each chain of a pilot run.
  private static final int MIN_PILOT_STEPS = 40;
  private static final int MAX_PILOT_STEPS = 2048;

  /** The lower bound on τ at each difficulty, regardless of the pilot runs. */
  private static final double[] MIN_MIXING_TIMES = {0.4, 0.6, 0.8, 1.5};

  /**
   * A category whose effective pilot count is at most this has no recent pilot run, and is treated
   * as unmeasured.
   */
  private static final double STALE_PILOT_COUNT = 0.2;

  // A category of blocks with n nodes needs max(MIN_PILOT_COUNT, PILOT_COUNT_SCALE / √n) pilot
  // runs.
  private static final double MIN_PILOT_COUNT = 2;
  private static final double PILOT_COUNT_SCALE = 25;

  // A pilot chain's burn-in, in mixing times, and the maximum ratio of its recorded steps to its
  // burn-in steps.
  private static final double BURN_IN_MIXING_TIMES = 5;
  private static final int MAX_STEPS_PER_BURN_IN_STEP = 4;

  /** A pilot run that is limited to fewer mixing times than this is reported as too short. */
  private static final double MIN_MEASURABLE_MIXING_TIMES = 5;

  /** The relative increase of an extrapolated τ for each additional level of difficulty. */
  private static final double INCREASE_PER_DIFFICULTY = 0.5;

  private final Variogram[] variograms = new Variogram[SIZE_CLASS_COUNT * MIN_MIXING_TIMES.length];
  private final double[] mixingTimes = new double[variograms.length];

  /** For each category, the maximum number of steps allowed in its last pilot run. */
  private final int[] pilotStepLimits = new int[variograms.length];

  public MixingTimes(int columnCount) {
    Arrays.setAll(variograms, _ -> new Variogram(columnCount));
    Arrays.fill(mixingTimes, 1);
  }

  /** Returns the number of steps in {@code mixingTimeCount} mixing times of {@code chain}. */
  public int getStepCount(BlockSampler chain, double mixingTimeCount) {
    return (int) Math.ceil(mixingTimeCount * mixingTimes[getCategory(chain)]);
  }

  /**
   * Returns whether the category of {@code chain} has too few recent pilot runs. Small blocks get
   * more of them, because they vary most and cost least.
   *
   * @param pilotFraction the fraction of the default pilot count that is sufficient
   */
  public boolean needsPilot(BlockSampler chain, double pilotFraction) {
    return variograms[getCategory(chain)].getEffectivePilotCount()
        < pilotFraction
            * Math.max(
                MIN_PILOT_COUNT, PILOT_COUNT_SCALE / Math.sqrt(chain.getModel().getNodeCount()));
  }

  /** Multiplies the weights of all previous pilot runs by {@code factor}. */
  public void discountPilots(double factor) {
    Arrays.stream(variograms).forEach(variogram -> variogram.discountPilots(factor));
  }

  /**
   * Runs {@code chain} and a comparison chain for a total of approximately {@code mixingTimeCount}
   * mixing times, and adds the result as a pilot run.
   *
   * @param maxWork the approximate limit on the work of a pilot run that is longer than {@link
   *     #MIN_PILOT_STEPS} steps
   */
  public void runPilot(BlockSampler chain, double mixingTimeCount, double maxWork) {
    List<BlockSampler> pilotChains = List.of(chain, chain.createComparisonChain());
    int maxSteps =
        (int) Math.clamp(maxWork / chain.getSweepCost(), MIN_PILOT_STEPS, MAX_PILOT_STEPS);
    pilotStepLimits[getCategory(chain)] = maxSteps;
    int stepCount = 0;
    while (stepCount < Math.min(getStepCount(chain, mixingTimeCount / 2), maxSteps) / 2) {
      stepCount = Math.clamp(getStepCount(chain, mixingTimeCount / 2), MIN_PILOT_STEPS, maxSteps);
      List<double[]> traces = new ArrayList<>();
      for (BlockSampler pilotChain : pilotChains) {
        pilotChain.runSteps(
            Math.max(
                stepCount / MAX_STEPS_PER_BURN_IN_STEP,
                Math.min(getStepCount(chain, BURN_IN_MIXING_TIMES), maxSteps)));
        for (int step = 0; step < stepCount; step++) {
          traces.add(pilotChain.getModel().computeStatistics(pilotChain.runSteps(1)));
        }
      }
      variograms[getCategory(chain)].addPilot(traces.toArray(double[][]::new));
      Arrays.setAll(mixingTimes, this::estimateMixingTime);
    }
  }

  /**
   * Returns whether any recently measured category has a τ near or above the maximum that its pilot
   * runs could detect.
   */
  public boolean isPilotTooShort() {
    return IntStream.range(0, mixingTimes.length)
        .anyMatch(category ->
            variograms[category].getEffectivePilotCount() > STALE_PILOT_COUNT
                && MIN_MEASURABLE_MIXING_TIMES * mixingTimes[category] > pilotStepLimits[category]);
  }

  /**
   * Estimates τ for a category. An unmeasured category uses the τ of the nearest measured one,
   * increased by {@link #INCREASE_PER_DIFFICULTY}.
   */
  private double estimateMixingTime(int category) {
    int difficulty = category % MIN_MIXING_TIMES.length;
    double mixingTime = 0;
    int minDistance = Integer.MAX_VALUE;
    for (int otherCategory = 0; otherCategory < variograms.length; otherCategory++) {
      int difficultyDelta = difficulty - otherCategory % MIN_MIXING_TIMES.length;
      int distance =
          Math.abs(difficultyDelta)
              + Math.abs(
                  category / MIN_MIXING_TIMES.length - otherCategory / MIN_MIXING_TIMES.length);
      if (variograms[otherCategory].getEffectivePilotCount() > STALE_PILOT_COUNT
          && distance <= minDistance) {
        double extrapolatedTime =
            variograms[otherCategory].getMixingTime()
                * (1 + Math.max(0, difficultyDelta) * INCREASE_PER_DIFFICULTY);
        mixingTime =
            distance < minDistance ? extrapolatedTime : Math.max(mixingTime, extrapolatedTime);
        minDistance = distance;
      }
    }
    return Math.max(mixingTime, MIN_MIXING_TIMES[difficulty]);
  }

  private static int getCategory(BlockSampler chain) {
    int sizeClass =
        Math.min(
            SIZE_CLASS_COUNT,
            Integer.SIZE - Integer.numberOfLeadingZeros(chain.getModel().getNodeCount()));
    return (sizeClass - 1) * MIN_MIXING_TIMES.length + chain.getDifficulty();
  }
}
