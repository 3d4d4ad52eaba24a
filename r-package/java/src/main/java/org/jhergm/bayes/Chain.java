package org.jhergm.bayes;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.draw.Settings;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.init.InitialState;
import org.jhergm.bayes.init.Search;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.schedule.MoveSchedule;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.simulate.SamplingContext;

/**
 * One Markov chain. Its moves are tuned in warm-up, and its draws depend only on its seed and
 * initial state. Between iterations, {@link org.jhergm.run.SnapshotSerializer} can serialise all of
 * it, including the moves and their tuning.
 */
public final class Chain {
  private static final int PILOT_DISCOUNT_COUNT = 8;

  private final Settings settings;
  private final Exchange exchange;
  private final List<Draw> draws;
  private final CancellationCheck cancellationCheck = new CancellationCheck();
  private State state;
  private final List<Move> moves = new ArrayList<>();
  private boolean searchPending;
  private int remainingWarmup;

  /** The number of iterations completed after warm-up. */
  private int iteration;

  private int thinningInterval;

  /**
   * If {@code earlierDraws} is not empty, the chain warms up from the last of them and appends to
   * them.
   */
  public Chain(Posterior posterior, Settings settings, int chainIndex, List<Draw> earlierDraws) {
    this.settings = settings;
    RandomStream random = new RandomStream(settings.seed(), chainIndex);
    SamplingContext context = new SamplingContext(random, settings.largeSteps(), cancellationCheck);
    state =
        earlierDraws.isEmpty()
            ? InitialState.of(posterior, InitialState.getTargetBlockSize(chainIndex), random)
            : InitialState.fromDraw(posterior, earlierDraws.get(earlierDraws.size() - 1));
    exchange = new Exchange(context, posterior.getTerms(), settings.auxiliaryScale());
    searchPending = earlierDraws.isEmpty() && posterior.hasLatentNodes();
    draws = new ArrayList<>(earlierDraws);
    remainingWarmup = settings.warmupIterations();
    thinningInterval = settings.thinningInterval();
    iteration = earlierDraws.size() * thinningInterval;
  }

  /** The number of iterations, including warm-up, that remain before {@code targetIteration}. */
  int countRemainingIterations(int targetIteration) {
    return remainingWarmup + Math.max(0, targetIteration - iteration);
  }

  /**
   * Sets the chains to the initial states that a {@link Search} finds, if the search is pending.
   */
  public static void searchInitialStates(List<Chain> chains, Workers workers) {
    Chain firstChain = chains.get(0);
    if (firstChain.searchPending) {
      Search search =
          new Search(
              firstChain.settings,
              firstChain.exchange.getRandom().nextInt(Integer.MAX_VALUE),
              workers);
      List<State> initialStates =
          search.findInitialStates(chains.stream().map(chain -> chain.state).toList());
      for (int chainIndex = 0; chainIndex < chains.size(); chainIndex++) {
        chains.get(chainIndex).state = initialStates.get(chainIndex);
        chains.get(chainIndex).moves.clear();
        chains.get(chainIndex).searchPending = false;
      }
    }
  }

  /** Runs one iteration. If it is cancelled, only the stored draws remain valid. */
  public void runIteration(Workers workers) {
    cancellationCheck.workers = workers;
    if (moves.isEmpty()) {
      moves.addAll(MoveSchedule.of(state, exchange));
    }
    boolean tuning = remainingWarmup > 0;
    // Pilot runs from the first half of warm-up are discarded, so that half needs fewer of them.
    exchange
        .getAuxiliaryGraphs()
        .setPilotFraction(
            !tuning ? 0 : remainingWarmup > settings.warmupIterations() / 2 ? 0.2 : 1);
    for (Move move : moves) {
      move.apply(tuning);
    }
    if (tuning) {
      remainingWarmup--;
      discountPilots();
    } else if (++iteration % thinningInterval == 0) {
      storeDraw();
    }
  }

  /** Discards every draw, and repeats the search and warm-up from the current state. */
  public void restartWarmup() {
    searchPending = state.getPosterior().hasLatentNodes();
    draws.clear();
    remainingWarmup = settings.warmupIterations();
    iteration = 0;
    thinningInterval = settings.thinningInterval();
  }

  /** Discards the draws up to and including {@code lastIteration}. */
  void discardDrawsUntil(int lastIteration) {
    draws.removeIf(draw -> draw.iteration() <= lastIteration);
  }

  /** Discards the draws after {@code lastIteration}, and thins the rest. */
  void truncateAndThinDraws(int lastIteration, int newThinningInterval) {
    thinningInterval = newThinningInterval;
    draws.removeIf(
        draw -> draw.iteration() > lastIteration || draw.iteration() % thinningInterval != 0);
  }

  public List<Draw> getDraws() {
    return draws;
  }

  int getIteration() {
    return iteration;
  }

  int getThinningInterval() {
    return thinningInterval;
  }

  double getWork() {
    return exchange.getContext().getWork();
  }

  boolean isPilotTooShort() {
    return exchange.getAuxiliaryGraphs().isPilotTooShort();
  }

  private void discountPilots() {
    if (remainingWarmup % Math.max(1, settings.warmupIterations() / PILOT_DISCOUNT_COUNT) == 0) {
      exchange.getAuxiliaryGraphs().discountPilots(0.75);
    }
    // Pilot runs from before convergence can have a variance that dominates that of later ones.
    if (remainingWarmup > 0 && remainingWarmup == settings.warmupIterations() / 2) {
      exchange.getAuxiliaryGraphs().discountPilots(0);
    }
  }

  private void storeDraw() {
    draws.add(Draw.of(iteration, state));
    if (draws.size() > settings.maxDrawCount()) {
      truncateAndThinDraws(iteration, 2 * thinningInterval);
    }
  }

  /** Polls the workers that currently run the chain. They are excluded from snapshots. */
  private static final class CancellationCheck implements Runnable {
    private transient Workers workers = new Workers(1);

    @Override
    public void run() {
      workers.checkCancelled();
    }
  }
}
