package org.jhergm.bayes;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.draw.LabelledBlocks;
import org.jhergm.bayes.draw.PreviousDraws;
import org.jhergm.bayes.draw.Settings;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.numeric.RandomStream;
import org.jhergm.partition.WeightPrior;
import org.jhergm.run.SnapshotSerializer;
import org.jhergm.run.UserError;
import org.jhergm.run.Workers;
import org.jspecify.annotations.Nullable;

/** The chains of one fit. They run in rounds, between which the caller assesses convergence. */
public final class Sampler {
  /** How long a chain runs before its thread takes the chain with the most iterations remaining. */
  private static final double TIME_SLICE_SECONDS = 0.1;

  /** The draws are returned to R in arrays, whose length must be below 2^31. */
  private static final double MAX_STORED_VALUES = 2e9;

  private final Posterior posterior;
  private final Settings settings;
  private final List<Chain> chains;

  /** Creates new chains, which append to {@code previousDraws} unless that is null. */
  public Sampler(Posterior posterior, Settings settings, @Nullable PreviousDraws previousDraws) {
    this.posterior = posterior;
    this.settings = settings;
    requireDrawCapacity();
    List<List<Draw>> drawsByChain =
        previousDraws == null
            ? Collections.nCopies(settings.chainCount(), List.of())
            : previousDraws.splitByChain(posterior, settings);
    chains =
        IntStream.range(0, settings.chainCount())
            .mapToObj(i -> new Chain(posterior, settings, i, drawsByChain.get(i)))
            .toList();
  }

  /** Restores some or all of a fit's chains, which continue exactly as if never interrupted. */
  public Sampler(
      Posterior posterior,
      Settings settings,
      SnapshotSerializer snapshots,
      List<byte[]> savedChains) {
    this.posterior = posterior;
    this.settings = settings;
    requireDrawCapacity();
    chains = savedChains.stream().map(bytes -> snapshots.read(bytes, Chain.class)).toList();
  }

  public List<byte[]> saveChains(SnapshotSerializer snapshots) {
    return chains.stream().map(snapshots::write).toList();
  }

  /** Runs the search for initial states if it is pending. It requires all the chains of the fit. */
  public void searchInitialStates(Workers workers) {
    Chain.searchInitialStates(chains, workers);
  }

  /** Runs every chain until it has completed {@code targetIteration} iterations after warm-up. */
  public void runUntil(int targetIteration, Workers workers) {
    runUntil(targetIteration, Double.POSITIVE_INFINITY, workers);
  }

  /**
   * Runs every chain to {@code targetIteration}, but pauses between iterations once {@code
   * timeoutSeconds} have elapsed. Chains run in time slices, so that all have draws if the run is
   * cancelled.
   *
   * @return whether every chain reached {@code targetIteration}
   */
  public boolean runUntil(int targetIteration, double timeoutSeconds, Workers workers) {
    double deadline = getClockSeconds() + timeoutSeconds;
    chains.forEach(
        chain -> workers.addExpectedSteps(chain.countRemainingIterations(targetIteration)));
    searchInitialStates(workers);
    Queue<Chain> runQueue =
        new PriorityBlockingQueue<>(
            chains.size(),
            Comparator.comparingInt(chain -> -chain.countRemainingIterations(targetIteration)));
    chains.stream()
        .filter(chain -> chain.countRemainingIterations(targetIteration) > 0)
        .forEach(runQueue::add);
    workers.forEach(
        Math.min(workers.getThreadCount(), chains.size()),
        thread -> {
          for (Chain chain; (chain = runQueue.poll()) != null; ) {
            runTimeSlice(
                chain,
                targetIteration,
                Math.min(getClockSeconds() + TIME_SLICE_SECONDS, deadline),
                workers);
            if (chain.countRemainingIterations(targetIteration) > 0) {
              runQueue.add(chain);
            }
            if (getClockSeconds() >= deadline) {
              return;
            }
          }
        });
    return runQueue.isEmpty();
  }

  /**
   * Keeps only the iterations that every chain has stored, after an interrupted run.
   *
   * @return the last iteration that every chain has reached
   */
  public int truncateToCommonIteration() {
    int commonIteration = chains.stream().mapToInt(Chain::getIteration).min().orElseThrow();
    int thinningInterval = chains.stream().mapToInt(Chain::getThinningInterval).max().orElseThrow();
    chains.forEach(chain -> chain.truncateAndThinDraws(commonIteration, thinningInterval));
    return commonIteration;
  }

  /** Discards all iterations so far as warm-up, and restarts the tuning of every chain. */
  public void restartWarmup() {
    chains.forEach(Chain::restartWarmup);
  }

  /** Discards the draws up to and including {@code lastWarmupIteration}. */
  public void discardDrawsUntil(int lastWarmupIteration) {
    chains.forEach(chain -> chain.discardDrawsUntil(lastWarmupIteration));
  }

  /** The number of iterations per stored draw. */
  public int getThinningInterval() {
    return chains.get(0).getThinningInterval();
  }

  /** The mean over chains of the work so far. One unit of work takes a few nanoseconds. */
  public double computeMeanWork() {
    return chains.stream().mapToDouble(Chain::getWork).average().orElse(0);
  }

  /** Whether the mixing time of some auxiliary chain may exceed what its pilot runs can measure. */
  public boolean isPilotTooShort() {
    return chains.stream().anyMatch(Chain::isPilotTooShort);
  }

  /** The blocks of one node set, relabeled across all the chains. */
  public LabelledBlocks relabelBlocks(int nodeSetIndex, Workers workers) {
    RandomStream random = new RandomStream(settings.seed(), -1 - nodeSetIndex);
    return LabelledBlocks.of(posterior, nodeSetIndex, collectDraws(), random, workers);
  }

  /** The stored draws, ordered by chain. */
  public List<Draw> collectDraws() {
    return chains.stream().flatMap(chain -> chain.getDraws().stream()).toList();
  }

  /** Fails before the run if its draws would exceed {@link #MAX_STORED_VALUES} or the heap. */
  private void requireDrawCapacity() {
    WeightPrior weightPrior = posterior.partitionPrior().weightPrior();
    double valuesPerDraw = 3.0 * posterior.columnPriors().size();
    double bytesPerDraw = 400 + 16 * valuesPerDraw;
    for (Posterior.Data data : posterior.data()) {
      int nodeCount = data.knownSlotByNode().length;
      // Under an unbounded prior, the number of latent blocks is unknown before the run.
      double blockCount =
          weightPrior.isLabelled()
              ? weightPrior.getSlotCount(nodeCount)
              : data.findKnownSlots().length;
      int blockColumnCount = posterior.findBlockColumns().length;
      valuesPerDraw += nodeCount + blockCount * blockColumnCount;
      bytesPerDraw += LabelledBlocks.estimateBytesPerDraw(nodeCount, blockCount, blockColumnCount);
    }
    double drawCount = (double) settings.chainCount() * settings.maxDrawCount();
    if (drawCount * valuesPerDraw > MAX_STORED_VALUES) {
      throw new UserError(
          "limit",
          "The draws of this fit would store more than 2 billion memberships and coefficients. Lower"
              + " `iter` or `chains`; to keep the same run length, also raise `thin` in hergm_control().");
    }
    Workers.requireHeap(drawCount * bytesPerDraw, "the draws");
  }

  private static void runTimeSlice(
      Chain chain, int targetIteration, double deadline, Workers workers) {
    do {
      chain.runIteration(workers);
      workers.addCompletedSteps(1);
      workers.checkCancelled();
    } while (chain.countRemainingIterations(targetIteration) > 0 && getClockSeconds() < deadline);
  }

  private static double getClockSeconds() {
    return System.nanoTime() * 1e-9;
  }
}
