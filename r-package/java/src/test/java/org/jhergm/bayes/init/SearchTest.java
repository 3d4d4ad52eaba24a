package org.jhergm.bayes.init;

import static org.jhergm.bayes.Problem.Prior.ofNormal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.bayes.Chain;
import org.jhergm.bayes.Problem;
import org.jhergm.bayes.SamplerFixture;
import org.jhergm.bayes.TermScope;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.draw.Settings;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.partition.NodeMove;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.State;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.simulate.SamplingContext;
import org.junit.jupiter.api.Test;

class SearchTest {
  private final RandomStream random = new RandomStream(1, 0);
  private final Search search = new Search(new Settings(4, 1, 0, 1, 1, true, 1), 1, new Workers(1));

  @Test
  void givesEachChainASeparateCopyOfADominantSingleBlockMode() {
    Posterior posterior = createRingPosterior(250, -5.5);
    List<State> initialStates =
        search.findInitialStates(
            List.of(InitialState.of(posterior, 3, random), InitialState.of(posterior, 6, random)));
    assertNotSame(initialStates.get(0), initialStates.get(1));
    initialStates.forEach(state -> assertTrue(findMaxBlockSize(state) > 200));
  }

  /**
   * A single block would have far more triangles than are observed, and a few iterations cannot
   * split it.
   */
  @Test
  void findsModeWithSeveralLargeBlocks() {
    State initialState =
        search
            .findInitialStates(List.of(InitialState.of(createRingPosterior(160, -4.7), 3, random)))
            .get(0);
    assertEquals(70, findMaxBlockSize(initialState), 25);
  }

  @Test
  void runsWhenWarmupRestartsButNotWhenAFitIsExtended() {
    Posterior posterior = createRingPosterior(150, -5.5);
    Draw previousDraw = Draw.of(1, InitialState.of(posterior, 3, random));
    Chain chain =
        new Chain(posterior, new Settings(1, 1, 0, 1, 10, true, 1), 0, List.of(previousDraw));
    assertTrue(iterateAndCountWithinDyads(chain) < 2000);
    chain.restartWarmup();
    assertTrue(iterateAndCountWithinDyads(chain) > 5000);
  }

  /** Without a block-specific term, the likelihood does not depend on the partition. */
  @Test
  void keepsInitialStateUnlessAnotherHasClearlyMoreMass() {
    Problem problem =
        new Problem(false, ModelFixtures.drawMatrix(12, false, 0.3, new Random(1)))
            .addTerm(NaiveTerm.createEdges(false), TermScope.SHARED, ofNormal(0, 2));
    State initialState =
        InitialState.of(new SamplerFixture(problem, 1).createPosterior(), 3, random);
    assertSame(initialState, search.findInitialStates(List.of(initialState)).get(0));
  }

  /**
   * Under the Chinese restaurant process, each of six isolates stays in its block with probability
   * 5 / (5 + φ).
   */
  @Test
  void estimatesEntropyOfIsolatesInOneBlock() {
    assertEquals(6 * Math.log(5.5 / 5), estimateIsolateEntropy(new int[6]), 1e-9);
  }

  /**
   * In ten blocks of four, an isolate stays in its block with probability 3 / 39.5. With one or two
   * candidates the estimate would be at least 1/3, which would greatly underestimate the mass of
   * many blocks relative to one.
   */
  @Test
  void estimatesEntropyOfIsolatesInManyBlocks() {
    int[] slots = IntStream.range(0, 40).map(node -> node % 10).toArray();
    assertEquals(Math.log(39.5 / 3), estimateIsolateEntropy(slots) / slots.length, 0.5);
  }

  /** A trial's bounds are a few log units apart, and its log mass is below −50. */
  @Test
  void logMassDoesNotAccumulateAcrossEstimates() {
    SamplingContext context = new SamplingContext(random, true, () -> {});
    Trial trial = new Trial(InitialState.of(createRingPosterior(20, -1), 3, random), context, 0);
    trial.runWarmup(20);
    trial.estimateLogMass();
    double firstLogMass = trial.getLogMass();
    trial.estimateLogMass();
    assertTrue(firstLogMass < -50);
    assertEquals(firstLogMass, trial.getLogMass(), -firstLogMass / 3);
  }

  @Test
  void reportsTrialIterationsAsProgress() {
    Workers workers = new Workers(1);
    workers.addExpectedSteps(1);
    new Search(new Settings(4, 1, 5, 1, 1, true, 1), 1, workers)
        .findInitialStates(List.of(InitialState.of(createRingPosterior(12, -1), 3, random)));
    assertTrue(workers.getProgress() > 0.5 && workers.getProgress() < 1);
  }

  private double estimateIsolateEntropy(int[] slots) {
    Problem problem =
        new Problem(false, new int[slots.length][slots.length])
            .addTerm(NaiveTerm.createEdges(false), TermScope.SHARED, ofNormal(0, 2))
            .setConcentration(0.5, 0);
    State state = InitialState.of(new SamplerFixture(problem, 1).createPosterior(), 3, random);
    NodeSet nodeSet = state.getNodeSets().get(0);
    InitialState.populateSlots(state, nodeSet, slots);
    SamplingContext context = new SamplingContext(random, true, () -> {});
    NodeMove move =
        new NodeMove(state, nodeSet, new Exchange(context, state.getPosterior().getTerms(), 1));
    return move.estimateEntropy();
  }

  private static int findMaxBlockSize(State state) {
    return state.collectBlocks().stream().mapToInt(Block::getNodeCount).max().orElseThrow();
  }

  private static double iterateAndCountWithinDyads(Chain chain) {
    Workers workers = new Workers(1);
    Chain.searchInitialStates(List.of(chain), workers);
    chain.runIteration(workers);
    return chain.getDraws().get(chain.getDraws().size() - 1).blocks().get(0).withinDyadCount();
  }

  /**
   * A ring lattice in which each node is tied to the next three. Nearly every tie closes a
   * triangle, which contributes only within a large block, and a few iterations cannot build such a
   * block.
   */
  private static Posterior createRingPosterior(int nodeCount, double edgesCoefficient) {
    int[][] adjacency = new int[nodeCount][nodeCount];
    for (int i = 0; i < adjacency.length; i++) {
      for (int offset = 1; offset <= 3; offset++) {
        int j = (i + offset) % nodeCount;
        adjacency[i][j] = 1;
        adjacency[j][i] = 1;
      }
    }
    Problem problem =
        new Problem(false, adjacency)
            .addTerm(NaiveTerm.createEdges(false), TermScope.FIXED, ofNormal(edgesCoefficient, 1))
            .addTerm(NaiveTerm.createGwesp(false, 0), TermScope.FIXED, ofNormal(2, 1))
            .setConcentration(0.01, 0);
    return new SamplerFixture(problem, 1).createPosterior();
  }
}
