package org.jhergm.bayes.init;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.draw.Settings;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.simulate.SamplingContext;

/**
 * Selects the states from which the chains start their warm-up.
 *
 * <p>The posterior can have local modes with negligible mass that no move escapes. So one {@link
 * Trial} runs from each chain's initial state, one from a single block and, if large blocks appear,
 * more from other block sizes. A chain's initial state is replaced only if another trial has
 * clearly more posterior mass. Chains thus remain in distinct modes of comparable mass, where R-hat
 * detects the disagreement.
 */
public final class Search {
  /** With more nodes, a run from a few large blocks would cost more than the fit. */
  private static final int MOST_NODES = 400;

  /** Large blocks hardly split or merge, and there are many ways to cut a network in two. */
  private static final int[] BLOCK_COUNTS = {2, 2, 2, 2, 3, 3};

  private static final int FURTHER_LOOKS = 2;
  private static final double MARGIN = 5;

  /** The estimate of one mode's log mass has a standard deviation of about 5 over its states. */
  private static final double ALIKE = 12;

  private final Settings settings;
  private final int seed;
  private final Workers workers;
  private final List<Trial> trials = new ArrayList<>();

  public Search(Settings settings, int seed, Workers workers) {
    this.settings = settings;
    this.seed = seed;
    this.workers = workers;
  }

  /** Takes a state for each chain, which it may change, and returns one for each. */
  public List<State> findInitialStates(List<State> own) {
    Posterior posterior = own.get(0).getPosterior();
    int nodes =
        posterior.data().stream().mapToInt(set -> set.knownSlotByNode().length).max().orElse(0);
    own.forEach(state -> trials.add(new Trial(state, simulation(), 0)));
    if (nodes <= MOST_NODES) {
      addLarge(posterior, nodes);
    }
    settleFrom(0);
    if (trials.stream().noneMatch(Trial::hasLargeBlock)) {
      return own;
    }
    int first = trials.size();
    for (int kind = own.size(); kind < InitialState.TARGET_BLOCK_SIZE_COUNT; kind++) {
      add(posterior, InitialState.getTargetBlockSize(kind), 0);
    }
    if (nodes <= MOST_NODES) {
      IntStream.of(BLOCK_COUNTS).forEach(count -> addLarge(posterior, (nodes + count - 1) / count));
    }
    settleFrom(first);
    workers.forEach(trials.size(), index -> trials.get(index).estimateLogMass());
    for (int look = 0; look < FURTHER_LOOKS; look++) {
      lookAgain(trials.subList(0, own.size()));
    }
    return assign(own);
  }

  /** A run of small blocks has wide bounds until it settles, and they alone may keep it in. */
  private void lookAgain(List<Trial> own) {
    Trial best = best();
    List<Trial> doubtful =
        own.stream().filter(trial -> !alike(trial, best) && !beaten(trial, best)).toList();
    workers.forEach(
        doubtful.size(),
        index -> {
          doubtful.get(index).runIterations(settings.warmupIterations() / 5);
          doubtful.get(index).estimateLogMass();
        });
  }

  private Trial best() {
    return Collections.max(trials, Comparator.comparingDouble(Trial::getLogMass));
  }

  private static boolean alike(Trial trial, Trial best) {
    return trial == best || trial.getLogMass() > best.getLogMass() - ALIKE;
  }

  private static boolean beaten(Trial trial, Trial best) {
    return trial.getUpperBound() < best.getLowerBound() - MARGIN;
  }

  /** Once such a block has fallen apart, the run is just a dearer one from small blocks. */
  private void addLarge(Posterior posterior, int blockSize) {
    add(posterior, blockSize, blockSize / 3);
  }

  private void add(Posterior posterior, int blockSize, int leastSize) {
    SamplingContext simulation = simulation();
    trials.add(
        new Trial(
            InitialState.of(posterior, blockSize, simulation.getRandom()), simulation, leastSize));
  }

  private SamplingContext simulation() {
    RandomStream random = new RandomStream(seed, trials.size());
    return new SamplingContext(random, settings.largeSteps(), workers::checkCancelled);
  }

  private void settleFrom(int first) {
    int iterations = settings.warmupIterations() / 5;
    workers.addExpectedSteps((long) iterations * (trials.size() - first));
    workers.forEach(
        trials.size() - first,
        index -> {
          trials.get(first + index).runWarmup(iterations);
          workers.addCompletedSteps(iterations);
        });
  }

  /** Chains that must move take turns at the trials that are about as probable as the best. */
  private List<State> assign(List<State> own) {
    Trial best = best();
    List<Trial> good = new ArrayList<>(trials);
    good.removeIf(trial -> !alike(trial, best));
    good.sort(Comparator.comparingDouble(Trial::getLogMass).reversed());
    List<State> starts = new ArrayList<>(own);
    for (int chain = 0, next = 0; chain < starts.size(); chain++) {
      if (beaten(trials.get(chain), best)) {
        State found = good.get(next++ % good.size()).getState();
        starts.set(chain, InitialState.fromDraw(found.getPosterior(), Draw.of(0, found)));
      }
    }
    return starts;
  }
}
