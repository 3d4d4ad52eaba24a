package org.jhergm.simulate;

import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jhergm.graph.Graph;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.ModelParameters;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;

/**
 * Draws nearly independent networks in parallel, under one or more sets of model parameters. Pilot
 * runs estimate the mixing times that determine the chain lengths. The division into batches
 * depends only on the request, and each batch has its own random stream, so the draws do not depend
 * on the number of threads.
 */
public final class Simulator {
  /**
   * The length of a pilot run. It, the burn-in and the interval between draws are in mixing times.
   */
  private static final double PILOT_MIXING_TIMES = 100;

  private static final double BURN_IN_MIXING_TIMES = 10;
  private static final double INTERVAL_MIXING_TIMES = 2.4;

  /**
   * Pilot runs use up to this many evenly spaced parameter sets. Affects the mixing time estimates.
   */
  private static final int MAX_PILOT_PARAMETER_SETS = 4;

  /**
   * The number of draws that share one chain and its burn-in. A batch is the unit of parallel work.
   */
  private static final int DRAWS_PER_BATCH = 50;

  // The lengths of the pilot run that is discarded as burn-in, and of each pilot run where there
  // are several parameter sets. Both affect the mixing time estimates.
  private static final double BURN_IN_PILOT_MIXING_TIMES = 25;
  private static final double PILOT_MIXING_TIMES_PER_SET = 50;

  private final BlockMembers allNodes;
  private final int seed;
  private final boolean largeSteps;
  private final double auxiliaryScale;
  private final Workers workers;

  /**
   * Creates a simulator whose estimated burn-in and interval are multiplied by {@code
   * auxiliaryScale}.
   */
  public Simulator(
      DyadClasses classes, int seed, boolean largeSteps, double auxiliaryScale, Workers workers) {
    allNodes = BlockMembers.ofAllNodes(classes);
    this.seed = seed;
    this.largeSteps = largeSteps;
    this.auxiliaryScale = auxiliaryScale;
    this.workers = workers;
  }

  /**
   * Draws {@code drawsPerSet} networks under each element of {@code parameterSets}, with chains
   * that start from {@code initialNetwork}.
   *
   * @param consumer called with each network and its index, from any thread
   */
  public void drawNetworks(
      List<ModelParameters> parameterSets,
      int drawsPerSet,
      Graph initialNetwork,
      ObjIntConsumer<Graph> consumer) {
    workers.addExpectedSteps((long) parameterSets.size() * drawsPerSet);
    MixingTimes mixingTimes =
        new MixingTimes(allNodes.getDyadClasses().getTerms().getColumnCount());
    Graph chainStart = runPilots(parameterSets, initialNetwork, mixingTimes);
    int batchesPerSet = (drawsPerSet + DRAWS_PER_BATCH - 1) / DRAWS_PER_BATCH;
    workers.forEach(
        parameterSets.size() * batchesPerSet,
        batch -> {
          int setIndex = batch / batchesPerSet;
          int firstDraw = batch % batchesPerSet * DRAWS_PER_BATCH;
          NetworkSampler sampler = createSampler(parameterSets.get(setIndex), chainStart, batch);
          for (int draw = firstDraw;
              draw < Math.min(drawsPerSet, firstDraw + DRAWS_PER_BATCH);
              draw++) {
            sampler.advanceChains(
                mixingTimes,
                auxiliaryScale
                    * (draw == firstDraw ? BURN_IN_MIXING_TIMES : INTERVAL_MIXING_TIMES));
            consumer.accept(sampler.drawNetwork(), setIndex * drawsPerSet + draw);
            workers.addCompletedSteps(1);
          }
        });
  }

  /**
   * Estimates the mixing times, and returns the network from which the chains start: one after
   * burn-in if there is a single parameter set, and otherwise {@code initialNetwork}.
   */
  private Graph runPilots(
      List<ModelParameters> parameterSets, Graph initialNetwork, MixingTimes mixingTimes) {
    if (parameterSets.size() == 1) {
      // The initial network may be far from stationarity, so the first pilot run is only burn-in.
      NetworkSampler sampler = createSampler(parameterSets.getFirst(), initialNetwork, -1);
      sampler.runPilots(mixingTimes, BURN_IN_PILOT_MIXING_TIMES);
      mixingTimes.discountPilots(0);
      sampler.runPilots(mixingTimes, PILOT_MIXING_TIMES);
      return sampler.drawNetwork();
    }
    int pilotCount = Math.min(MAX_PILOT_PARAMETER_SETS, parameterSets.size());
    for (int pilot = 0; pilot < pilotCount; pilot++) {
      createSampler(
              parameterSets.get(pilot * parameterSets.size() / pilotCount),
              initialNetwork,
              -1 - pilot)
          .runPilots(mixingTimes, PILOT_MIXING_TIMES_PER_SET);
    }
    return initialNetwork;
  }

  private NetworkSampler createSampler(
      ModelParameters parameters, Graph initialNetwork, int streamIndex) {
    RandomStream random = new RandomStream(seed, streamIndex);
    SamplingContext context = new SamplingContext(random, largeSteps, workers::checkCancelled);
    return new NetworkSampler(allNodes, parameters, initialNetwork, context);
  }
}
