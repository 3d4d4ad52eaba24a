package org.jhergm.likelihood.mcmle;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jhergm.likelihood.mple.Mple;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.likelihood.optimize.Maximiser;
import org.jhergm.likelihood.optimize.ProfileLikelihood;
import org.jhergm.likelihood.optimize.SandwichCovariance;
import org.jhergm.likelihood.problem.Estimates;
import org.jhergm.likelihood.problem.Estimates.Outcome;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * Monte Carlo maximum likelihood estimation. Trust-region Newton steps use small samples until the
 * steps are short. One large sample then gives the estimate, by importance sampling. Terms that
 * have a closed form are evaluated exactly.
 *
 * <p>A model is degenerate if the ascent reaches a phase transition, beyond which the simulated
 * graphs are near-complete, or if the fitted model has two well-separated modes.
 */
public final class Mle {

  /** After this many iterations, the fit is reported as not converged or as degenerate. */
  private static final int MAX_ITERATIONS = 40;

  /**
   * The weights of the MPLE in the initial values, in the order tried. They affect only the search.
   */
  private static final double[] INITIAL_MPLE_WEIGHTS = {1, 0.8, 0.6, 0.3, 0};

  /**
   * An importance sampling estimate is accepted only if at least this fraction of the draws is
   * effective.
   */
  private static final double MIN_EFFECTIVE_FRACTION = 0.6;

  // The target ESS of a sample during the search. It does not affect the maximum.
  private static final int MIN_SEARCH_ESS = 50;
  private static final int SEARCH_ESS_PER_COLUMN = 8;

  /** A lower bound on the target ESS of the final sample. Affects the Monte Carlo error. */
  private static final int MIN_FINAL_ESS_PER_COLUMN = 20;

  /**
   * The final sample is drawn once every block's step is shorter than this, in about standard
   * errors. Affects only efficiency.
   */
  private static final double MAX_FINAL_STEP_LENGTH = 1.2;

  /** The limit on increases of the damping for one step. Affects only the search. */
  private static final int MAX_DAMPING_ATTEMPTS = 30;

  /** The iterations that the progress counter expects at first. Affects no result. */
  private static final int EXPECTED_ITERATIONS = 4;

  /** A block with dependence, its Markov chains and its trust region. */
  private record DependentBlock(ObservedBlock block, BlockChains chains, TrustRegion region) {}

  private final LikelihoodProblem problem;
  private final MonteCarloSettings settings;
  private final MleStart start;
  private final Map<Integer, DependentBlock> dependentByIndex = new HashMap<>();
  private final List<DependentBlock> dependentBlocks;
  private int iterationCount;

  private Mle(LikelihoodProblem problem, MonteCarloSettings settings) {
    this.problem = problem;
    this.settings = settings;
    Mple mple = new Mple(problem, settings.seed());
    start = new MleStart(problem, mple.getMaximum());
    for (int b = 0; b < problem.getBlocks().size(); b++) {
      ObservedBlock block = problem.getBlocks().get(b);
      if (block.hasDependence()) {
        SecondOrderExpansion expansion =
            mple.getBlockTerm(b).evaluate(selectCoefficients(block, start.interpolateValues(1)));
        BlockChains chains = new BlockChains(problem, b, settings);
        dependentByIndex.put(
            b, new DependentBlock(block, chains, new TrustRegion(expansion.information)));
      }
    }
    dependentBlocks =
        dependentByIndex.keySet().stream().sorted().map(dependentByIndex::get).toList();
  }

  public static Estimates fit(LikelihoodProblem problem, MonteCarloSettings settings) {
    if (problem.getBlocks().stream().noneMatch(ObservedBlock::hasDependence)) {
      return Estimates.fitExactly(problem);
    }
    return new Mle(problem, settings).runIterations();
  }

  private Estimates runIterations() {
    int columnCount = problem.getTerms().getColumnCount();
    double searchEss = Math.max(MIN_SEARCH_ESS, SEARCH_ESS_PER_COLUMN * columnCount);
    double finalEss =
        Math.max(settings.computeTargetEss(problem), MIN_FINAL_ESS_PER_COLUMN * columnCount);
    double[] values = findInitialValues(searchEss);
    if (!matchesAllRegions(TrustRegion::isSampleCurrent)) {
      return createFailure(
          Outcome.DEGENERATE, values, dependent -> !dependent.region.isSampleCurrent());
    }
    while (iterationCount < MAX_ITERATIONS) {
      double[] nextValues = computeNextValues(values);
      boolean nearMaximum =
          matchesAllRegions(region -> region.isSampleCurrent() && !region.isDamped())
              && dependentBlocks.stream()
                  .allMatch(dependent ->
                      dependent.region.computeStepLength(
                              selectCoefficients(dependent.block, nextValues))
                          < MAX_FINAL_STEP_LENGTH);
      values = nextValues;
      simulateBlocks(values, nearMaximum ? finalEss : searchEss);
      if (!matchesAllRegions(region -> !region.isStalled())) {
        return createFailure(Outcome.DEGENERATE, values, dependent -> dependent.region.isStalled());
      }
      Estimates estimates =
          nearMaximum && matchesAllRegions(TrustRegion::isSampleCurrent)
              ? computeFinalEstimates(values)
              : null;
      if (estimates != null) {
        return estimates;
      }
    }
    boolean bimodal = dependentBlocks.stream().anyMatch(Mle::isBimodal);
    return createFailure(
        bimodal ? Outcome.DEGENERATE : Outcome.NOT_CONVERGED, values, Mle::isBimodal);
  }

  /** Shrinks the MPLE towards the fit without dependence until every block can be simulated. */
  private double[] findInitialValues(double targetEss) {
    for (double mpleWeight : INITIAL_MPLE_WEIGHTS) {
      dependentBlocks.forEach(dependent -> dependent.region.reset());
      simulateBlocks(start.interpolateValues(mpleWeight), targetEss);
      if (matchesAllRegions(TrustRegion::isSampleCurrent)) {
        return start.interpolateValues(mpleWeight);
      }
    }
    return start.interpolateValues(0);
  }

  private void simulateBlocks(double[] values, double targetEss) {
    problem
        .getWorkers()
        .addExpectedSteps(
            (long) dependentBlocks.size()
                * (iterationCount == 0
                    ? EXPECTED_ITERATIONS
                    : iterationCount < EXPECTED_ITERATIONS - 1 ? 0 : 1));
    iterationCount++;
    problem
        .getWorkers()
        .forEach(
            dependentBlocks.size(),
            k -> {
              DependentBlock dependent = dependentBlocks.get(k);
              double[] coefficients = selectCoefficients(dependent.block, values);
              dependent.region.update(
                  coefficients, dependent.chains.drawSample(coefficients, targetEss));
              problem.getWorkers().addCompletedSteps(1);
            });
  }

  /**
   * Maximises the sum of the quadratic models, with more damping until the maximum is in every
   * trust region.
   */
  private double[] computeNextValues(double[] values) {
    double[] nextValues = values;
    boolean outside = true;
    for (int attempt = 0; outside && attempt < MAX_DAMPING_ATTEMPTS; attempt++) {
      nextValues =
          problem
              .getMaximiser()
              .maximise(createGroupTerms(dependent -> dependent.region), values)
              .values();
      outside = false;
      for (DependentBlock dependent : dependentBlocks) {
        outside |=
            dependent.region.increaseDampingIfOutside(
                selectCoefficients(dependent.block, nextValues));
      }
    }
    return nextValues;
  }

  /**
   * The result of the fit, or null if the maximum is so far from a sample that its effective
   * fraction is below {@link #MIN_EFFECTIVE_FRACTION}.
   */
  private @Nullable Estimates computeFinalEstimates(double[] values) {
    if (dependentBlocks.stream().anyMatch(Mle::isBimodal)) {
      return createFailure(Outcome.DEGENERATE, values, Mle::isBimodal);
    }
    Maximiser.Point maximum =
        problem
            .getMaximiser()
            .maximise(createGroupTerms(dependent -> dependent.region.getSample()), values);
    for (DependentBlock dependent : dependentBlocks) {
      double[] coefficients = selectCoefficients(dependent.block, maximum.values());
      if (!(dependent.region.getSample().computeEffectiveFraction(coefficients)
          >= MIN_EFFECTIVE_FRACTION)) {
        return null;
      }
    }
    ProfileLikelihood[] profiles = maximum.profiles();
    int columnCount = problem.getTerms().getColumnCount();
    IntFunction<double[][]> monteCarloVariance =
        group ->
            addMonteCarloVariance(group, maximum.values(), new double[columnCount][columnCount]);
    IntFunction<double[][]> totalVariance =
        group -> addMonteCarloVariance(group, maximum.values(), profiles[group].copyInformation());
    return new Estimates(
        Outcome.CONVERGED,
        maximum.values(),
        Estimates.classifyParameters(problem, problem.createIndependentGroupTerms(), maximum),
        SandwichCovariance.of(problem.getParameterMap(), profiles, totalVariance),
        SandwichCovariance.of(problem.getParameterMap(), profiles, monteCarloVariance).variances(),
        Double.NaN,
        new int[0],
        iterationCount);
  }

  private double[][] addMonteCarloVariance(int group, double[] values, double[][] sum) {
    for (int b : problem.getBlockIndices(group)) {
      DependentBlock dependent = dependentByIndex.get(b);
      if (dependent != null) {
        Matrices.addScaled(
            sum,
            1,
            dependent
                .region
                .getSample()
                .computeMonteCarloVariance(selectCoefficients(dependent.block, values)));
      }
    }
    return sum;
  }

  private static boolean isBimodal(DependentBlock dependent) {
    int edgesColumn = dependent.block.getTerms().getEdgesColumn();
    return edgesColumn != Terms.ABSENT
        && dependent.region.getSample().unconditional().isBimodal(edgesColumn);
  }

  private Estimates createFailure(
      Outcome outcome, double[] values, Predicate<DependentBlock> isDegenerate) {
    Estimates.Status[] statuses = new Estimates.Status[values.length];
    Arrays.fill(statuses, Estimates.Status.NO_INFORMATION);
    return new Estimates(
        outcome,
        values,
        statuses,
        SandwichCovariance.of(problem.getParameterMap(), problem.getIndependentFit().profiles()),
        new double[values.length],
        Double.NaN,
        dependentBlocks.stream()
            .filter(isDegenerate)
            .mapToInt(dependent -> dependent.block.group())
            .distinct()
            .toArray(),
        iterationCount);
  }

  private IntFunction<LogLikelihoodTerm> createGroupTerms(
      Function<DependentBlock, LogLikelihoodTerm> termOfDependent) {
    return problem.createGroupTerms(b -> {
      DependentBlock dependent = dependentByIndex.get(b);
      return dependent == null
          ? problem.getBlocks().get(b).independentTerm()
          : termOfDependent.apply(dependent);
    });
  }

  private boolean matchesAllRegions(Predicate<TrustRegion> predicate) {
    return dependentBlocks.stream().map(DependentBlock::region).allMatch(predicate);
  }

  private double[] selectCoefficients(ObservedBlock block, double[] values) {
    return problem.getParameterMap().computeCoefficients(block.group(), values);
  }
}
