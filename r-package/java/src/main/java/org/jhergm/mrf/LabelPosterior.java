package org.jhergm.mrf;

import static org.jhergm.numeric.Arithmetic.addScaled;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.mrf.LabelChain.Segment;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;

/**
 * The posterior of the labels, averaged over the free coefficients.
 *
 * @param standardErrors each probability's Monte Carlo standard error, from the variance between
 *     chains
 * @param draws h, τ0, τ1 and the number of associated nodes, ordered by chain and then by draw
 * @param coefficients the values of the fixed coefficients, and the posterior means of the free
 *     ones
 * @param mode the most probable labels at those coefficients
 * @param warmupCount the number of iterations that each chain discarded
 * @param iterationCount the number of iterations that each chain kept
 */
public record LabelPosterior(
    double[] probabilities,
    double[] standardErrors,
    List<double[]> draws,
    double[] coefficients,
    Labels mode,
    int warmupCount,
    int iterationCount) {
  // An adaptive run doubles while a Monte Carlo standard error exceeds the maximum.
  private static final int MAX_DOUBLINGS = 3;
  private static final double MAX_STANDARD_ERROR = 0.025;

  /** The maximum of iterations × sweep cost after a doubling, if all coefficients are fixed. */
  private static final double MAX_WORK_FIXED_COEFFICIENTS = 5e8;

  /** The same with free coefficients, where an iteration costs more and the first run is longer. */
  private static final double MAX_WORK_FREE_COEFFICIENTS = 1.2e7;

  // The bounds on an adaptive run's initial iteration count, and its target for iterations × sweep
  // cost, with free and with fixed coefficients. They affect the Monte Carlo error.
  private static final int MIN_INITIAL_ITERATIONS = 1000;
  private static final int MAX_INITIAL_ITERATIONS_FREE = 4000;
  private static final int MAX_INITIAL_ITERATIONS_FIXED = 20_000;
  private static final long INITIAL_WORK_FREE = 200_000;
  private static final long INITIAL_WORK_FIXED = 5_000_000;

  // The warm-up is the iteration count divided by these, with free and with fixed coefficients.
  // They affect the bias from the initial state.
  private static final int WARMUP_DIVISOR_FREE = 2;
  private static final int WARMUP_DIVISOR_FIXED = 5;

  /**
   * The sampler's settings.
   *
   * @param chainCount the number of chains, at least 2
   * @param iterationCount the number of iterations per chain, or 0 to double it until no standard
   *     error exceeds {@code MAX_STANDARD_ERROR}, within the limits on doublings and work
   */
  public record Settings(int chainCount, int iterationCount, int seed) {}

  public static LabelPosterior samplePosterior(
      WeightedGraph graph,
      FreeCoefficients freeCoefficients,
      double[] evidence,
      Settings settings,
      Workers workers) {
    double[] freeValues = FieldPrior.computeInitialValues(graph, freeCoefficients, evidence);
    Labels initialLabels =
        ModeFinder.findMode(
            MarkovRandomField.of(graph, freeCoefficients.expandValues(freeValues), evidence),
            settings.seed(),
            workers);
    List<LabelChain> chains =
        IntStream.range(0, settings.chainCount())
            .mapToObj(index -> new RandomStream(settings.seed(), index))
            .map(random ->
                new LabelChain(freeCoefficients, freeValues, evidence, initialLabels, random))
            .toList();

    boolean isAdaptiveLength = settings.iterationCount() == 0;
    int iterationCount =
        isAdaptiveLength
            ? computeInitialIterationCount(graph, freeCoefficients)
            : settings.iterationCount();
    int warmupCount =
        iterationCount / (freeValues.length > 0 ? WARMUP_DIVISOR_FREE : WARMUP_DIVISOR_FIXED);
    workers.addExpectedSteps((long) chains.size() * (warmupCount + iterationCount));
    runChains(chains, warmupCount, workers);
    Segment[] segments = runChains(chains, iterationCount, workers);
    for (int doubling = 0; isAdaptiveLength && doubling < MAX_DOUBLINGS; doubling++) {
      if (Arrays.stream(computeStandardErrors(segments))
              .allMatch(error -> error <= MAX_STANDARD_ERROR)
          || 2L * iterationCount * graph.getSweepCost()
              > (freeValues.length > 0
                  ? MAX_WORK_FREE_COEFFICIENTS
                  : MAX_WORK_FIXED_COEFFICIENTS)) {
        break;
      }
      // Chains that disagree may not have converged, so their iterations so far count as warm-up.
      warmupCount += iterationCount;
      iterationCount *= 2;
      workers.addExpectedSteps((long) chains.size() * iterationCount);
      segments = runChains(chains, iterationCount, workers);
    }

    List<double[]> draws =
        Arrays.stream(segments).flatMap(segment -> segment.draws().stream()).toList();
    double[] coefficients =
        freeCoefficients.expandValues(freeCoefficients.selectFree(computeColumnMeans(draws)));
    return new LabelPosterior(
        computeMeanProbabilities(segments),
        computeStandardErrors(segments),
        draws,
        coefficients,
        freeValues.length == 0
            ? initialLabels
            : ModeFinder.findMode(
                MarkovRandomField.of(graph, coefficients, evidence), settings.seed(), workers),
        warmupCount,
        iterationCount);
  }

  /**
   * Inversely proportional to the sweep cost, within bounds. Free coefficients need a long run at
   * any graph size.
   */
  private static int computeInitialIterationCount(
      WeightedGraph graph, FreeCoefficients freeCoefficients) {
    return freeCoefficients.getCount() > 0
        ? Math.clamp(
            INITIAL_WORK_FREE / graph.getSweepCost(),
            MIN_INITIAL_ITERATIONS,
            MAX_INITIAL_ITERATIONS_FREE)
        : Math.clamp(
            INITIAL_WORK_FIXED / graph.getSweepCost(),
            MIN_INITIAL_ITERATIONS,
            MAX_INITIAL_ITERATIONS_FIXED);
  }

  private static Segment[] runChains(List<LabelChain> chains, int iterationCount, Workers workers) {
    Segment[] segments = new Segment[chains.size()];
    workers.forEach(chains.size(), c -> segments[c] = chains.get(c).run(iterationCount, workers));
    return segments;
  }

  private static double[] computeMeanProbabilities(Segment[] segments) {
    return computeColumnMeans(Arrays.stream(segments).map(Segment::probabilities).toList());
  }

  private static double[] computeStandardErrors(Segment[] segments) {
    double[] mean = computeMeanProbabilities(segments);
    double[] sumsOfSquares = new double[mean.length];
    for (Segment segment : segments) {
      for (int node = 0; node < mean.length; node++) {
        sumsOfSquares[node] += Math.pow(segment.probabilities()[node] - mean[node], 2);
      }
    }
    double divisor = segments.length * (segments.length - 1.0);
    return Arrays.stream(sumsOfSquares).map(sum -> Math.sqrt(sum / divisor)).toArray();
  }

  /** Divides last, so that a mean of ones is exactly 1. */
  private static double[] computeColumnMeans(List<double[]> rows) {
    double[] sums = new double[rows.getFirst().length];
    rows.forEach(row -> addScaled(sums, 1, row));
    return Arrays.stream(sums).map(sum -> sum / rows.size()).toArray();
  }
}
