package org.jhergm.likelihood.mcmle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jhergm.graph.BitGraph;
import org.jhergm.likelihood.mple.PseudoLikelihood;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.run.Workers;
import org.jhergm.simulate.BlockSampler;
import org.jhergm.simulate.SamplingContext;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * Simulates one block with dependence until the coefficients reach a target effective sample size
 * (ESS).
 */
final class BlockChains {
  /** A model with fewer blocks still runs this many chains in total, for any number of threads. */
  private static final int MIN_TOTAL_CHAINS = 2;

  /** Sampling fails if one effective draw takes more sweeps than this. */
  private static final double MAX_AUTOCORRELATION_TIME = 400;

  /**
   * The statistic that mixes most slowly has the largest variance, and so the smallest effect on
   * the coefficients. It needs only this fraction of their target ESS, but at least {@link
   * #MIN_STATISTIC_ESS}, to show that it mixes.
   */
  private static final double STATISTIC_ESS_FRACTION = 0.08;

  private static final double MIN_STATISTIC_ESS = 20;

  /**
   * The length of the warm-up, in autocorrelation times of the statistic that mixes most slowly.
   */
  private static final double WARM_UP_FACTOR = 4;

  /**
   * The warm-up before an autocorrelation time is measured. Affects the bias of the first sample.
   */
  private static final int INITIAL_WARM_UP_SWEEPS = 25;

  // A graph is too dense if its tie count exceeds the offset plus the factor times the count that
  // the data suggest. They affect which fits are reported as degenerate.
  private static final double TIE_LIMIT_OFFSET = 60;
  private static final double TIE_LIMIT_FACTOR = 3;

  // The sweeps between draws at first, and the ratio of draws to ESS that later intervals aim for.
  // Affects only efficiency.
  private static final double INITIAL_THINNING_INTERVAL = 2;
  private static final double DRAWS_PER_EFFECTIVE_DRAW = 2.5;

  // The ratio of draws to the target ESS at first, and above which they are thinned. Affects only
  // efficiency.
  private static final double INITIAL_DRAW_RATIO = 1.5;
  private static final double MAX_DRAW_RATIO = 6;

  // A sample that is too small is extended to the margin times the length that it appears to need,
  // but by at most the maximum factor. Affects only efficiency.
  private static final double EXTENSION_MARGIN = 1.1;
  private static final double MAX_EXTENSION_FACTOR = 2;

  private final ObservedBlock block;
  private final MonteCarloSettings settings;
  private final Workers workers;
  private final RandomStream[] streams;
  private final double[] observedStatistics;
  private final double independentLogLikelihood;
  private final double maxTieCount;

  /** The number of sweeps between draws, adapted to the last measured autocorrelation time. */
  private int thinningInterval;

  private int warmUpSweeps = INITIAL_WARM_UP_SWEEPS;

  BlockChains(LikelihoodProblem problem, int blockIndex, MonteCarloSettings settings) {
    this.settings = settings;
    block = problem.getBlocks().get(blockIndex);
    workers = problem.getWorkers();
    streams = new RandomStream[Math.max(1, MIN_TOTAL_CHAINS / problem.getBlocks().size())];
    Arrays.setAll(
        streams, k -> new RandomStream(settings.seed(), blockIndex * MIN_TOTAL_CHAINS + k));
    observedStatistics = block.computeStatistics(PseudoLikelihood.createEmptyGraph(block));
    SecondOrderExpansion independentExpansion =
        block.independentTerm().evaluate(problem.selectIndependentCoefficients(block));
    independentLogLikelihood = independentExpansion.value;
    int edgesColumn = block.getTerms().getEdgesColumn();
    double expectedExcessTies =
        edgesColumn == Terms.ABSENT
            ? block.countPossibleTies()
            : -independentExpansion.gradient[edgesColumn];
    double observedFraction =
        1 - block.missingTies().length / 2.0 / (block.countPossibleTies() + 1);
    maxTieCount =
        TIE_LIMIT_OFFSET
            + TIE_LIMIT_FACTOR
                * (block.getTieCount() + Math.max(0, expectedExcessTies))
                / observedFraction;
    thinningInterval = (int) Math.ceil(INITIAL_THINNING_INTERVAL * settings.auxiliaryScale());
  }

  /**
   * Returns null if the model is provably degenerate, a graph exceeds {@link #maxTieCount}, or the
   * chains do not mix.
   */
  @Nullable ImportanceSample drawSample(double[] coefficients, double targetEss) {
    if (settings.largeSteps()
        && block.isProvablyDegenerate(coefficients, observedStatistics, independentLogLikelihood)) {
      return null;
    }
    List<ChainPair> chains =
        Arrays.stream(streams).map(stream -> new ChainPair(coefficients, stream)).toList();
    double drawCount = INITIAL_DRAW_RATIO * targetEss;
    while (true) {
      int chainLength = (int) Math.ceil(drawCount / chains.size());
      workers.forEach(chains.size(), k -> chains.get(k).extendTo(chainLength));
      if (chains.stream().anyMatch(chain -> chain.tooDense)) {
        return null;
      }
      StatisticDraws unconditional = poolDraws(chains, chain -> chain.unconditional);
      boolean fullyObserved = block.missingTies().length == 0;
      StatisticDraws conditional =
          fullyObserved
              ? new StatisticDraws(List.of(observedStatistics), 1)
              : poolDraws(chains, chain -> chain.conditional);
      double statisticEss = unconditional.computeMinEss();
      statisticEss =
          fullyObserved ? statisticEss : Math.min(statisticEss, conditional.computeMinEss());
      double requiredStatisticEss = Math.max(MIN_STATISTIC_ESS, STATISTIC_ESS_FRACTION * targetEss);
      double achievedEss =
          Math.min(
              unconditional.computeMinEss(unconditional.computePrecision()),
              targetEss * statisticEss / requiredStatisticEss);
      double autocorrelationTime = thinningInterval * drawCount / statisticEss;
      if (achievedEss >= targetEss) {
        double sweepsPerEffectiveDraw = thinningInterval * drawCount / achievedEss;
        thinningInterval =
            (int)
                Math.ceil(
                    sweepsPerEffectiveDraw
                        / DRAWS_PER_EFFECTIVE_DRAW
                        * Math.max(1, settings.auxiliaryScale()));
        warmUpSweeps =
            (int) Math.ceil(WARM_UP_FACTOR * autocorrelationTime * settings.auxiliaryScale());
        return new ImportanceSample(coefficients, unconditional, conditional);
      }
      if (autocorrelationTime > MAX_AUTOCORRELATION_TIME * Math.max(1, settings.auxiliaryScale())) {
        thinningInterval = (int) Math.ceil(INITIAL_THINNING_INTERVAL * settings.auxiliaryScale());
        return null;
      }
      drawCount *= Math.min(MAX_EXTENSION_FACTOR, EXTENSION_MARGIN * targetEss / achievedEss);
      if (drawCount > MAX_DRAW_RATIO * targetEss) {
        chains.forEach(ChainPair::thinDraws);
        thinningInterval *= 2;
        drawCount /= 2;
      }
    }
  }

  private static StatisticDraws poolDraws(
      List<ChainPair> chains, Function<ChainPair, List<double[]>> rowsOfChain) {
    return new StatisticDraws(
        chains.stream().map(rowsOfChain).flatMap(List::stream).toList(), chains.size());
  }

  /**
   * An unconditional chain, and a conditional chain that updates only the missing ties. Both start
   * from the observed graph.
   */
  private final class ChainPair {
    final Ergm model;
    final RandomStream random;
    final BlockSampler sampler;
    final BitGraph imputedGraph = block.toBitGraph();
    final double[] imputedStatistics = observedStatistics.clone();
    List<double[]> unconditional = new ArrayList<>();
    List<double[]> conditional = new ArrayList<>();
    boolean tooDense;

    ChainPair(double[] coefficients, RandomStream random) {
      this.random = random;
      model = block.createModel(coefficients);
      sampler =
          new SamplingContext(random, settings.largeSteps(), workers::checkCancelled)
              .createSampler(model, imputedGraph);
    }

    void extendTo(int chainLength) {
      if (unconditional.isEmpty()) {
        runSweeps(warmUpSweeps);
      }
      while (unconditional.size() < chainLength && !tooDense) {
        runSweeps(thinningInterval);
        if (!tooDense) {
          unconditional.add(model.computeStatistics(sampler.getGraph()));
          conditional.add(imputedStatistics.clone());
        }
      }
    }

    void thinDraws() {
      unconditional = selectAlternateRows(unconditional);
      conditional = selectAlternateRows(conditional);
    }

    private void runSweeps(int sweepCount) {
      for (int sweep = 0; sweep < sweepCount && !tooDense; sweep++) {
        tooDense = sampler.runSteps(1).getTieCount() > maxTieCount;
        block.imputeMissingTies(imputedGraph, model.getCoefficients(), random, imputedStatistics);
      }
    }
  }

  private static List<double[]> selectAlternateRows(List<double[]> rows) {
    return new ArrayList<>(
        IntStream.range(0, rows.size() / 2).mapToObj(k -> rows.get(2 * k + 1)).toList());
  }
}
