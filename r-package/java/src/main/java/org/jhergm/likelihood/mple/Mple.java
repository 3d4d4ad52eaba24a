package org.jhergm.likelihood.mple;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.likelihood.optimize.Maximiser;
import org.jhergm.likelihood.optimize.ProfileLikelihood;
import org.jhergm.likelihood.optimize.SandwichCovariance;
import org.jhergm.likelihood.problem.Estimates;
import org.jhergm.likelihood.problem.LikelihoodProblem;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterMap;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.RandomStream;
import org.jhergm.numeric.SecondOrderExpansion;

/**
 * Maximum pseudo-likelihood estimation within blocks, with the exact likelihood between blocks and
 * sandwich standard errors.
 *
 * <p>Change statistics can depend on missing ties. The estimate is then the root of the mean score
 * over imputations from the fitted model. Like the score itself, that mean is an unbiased
 * estimating function.
 */
public final class Mple {
  private static final int[] IMPUTATIONS_BY_ITERATION = {4, 4, 8, 8, 16, 64};
  private static final int SWEEPS_PER_IMPUTATION = 3;

  /**
   * The target number of ties, over all blocks, from which the variance of the score is estimated.
   */
  private static final int TOTAL_TIE_SAMPLE_SIZE = 10_000;

  /** The minimum of that target in a block that has block-specific parameters. */
  private static final int MIN_BLOCK_TIE_SAMPLE_SIZE = 300;

  private final LikelihoodProblem problem;
  private final int seed;
  private final LogLikelihoodTerm[] blockTerms;
  private final double totalTieCount;

  /** For each block, what dependence adds to the variance of the score. */
  private final double[][][] addedVariance;

  /**
   * For each block, what missing ties add to the sensitivity, the negative Jacobian of the score.
   */
  private final double[][][] addedInformation;

  private Maximiser.Point maximum;

  /** Computes an initial maximum, with missing ties treated as absent in the change statistics. */
  public Mple(LikelihoodProblem problem, int seed) {
    this.problem = problem;
    this.seed = seed;
    List<ObservedBlock> blocks = problem.getBlocks();
    int columnCount = problem.getTerms().getColumnCount();
    blockTerms = new LogLikelihoodTerm[blocks.size()];
    addedVariance = new double[blockTerms.length][columnCount][columnCount];
    addedInformation = new double[blockTerms.length][columnCount][columnCount];
    totalTieCount = blocks.stream().mapToDouble(ObservedBlock::getTieCount).sum();
    problem
        .getWorkers()
        .forEach(
            blockTerms.length,
            b -> {
              ObservedBlock block = blocks.get(b);
              blockTerms[b] =
                  usesPseudoLikelihood(block)
                      ? createObservedPseudoLikelihood(block).buildTable()
                      : block.independentTerm();
            });
    maximum =
        problem.getMaximiser().maximise(createGroupTerms(), problem.getIndependentFit().values());
  }

  public static Estimates fit(LikelihoodProblem problem, int seed) {
    if (problem.getBlocks().stream().noneMatch(Mple::usesPseudoLikelihood)) {
      return Estimates.fitExactly(problem);
    }
    return new Mple(problem, seed).computeEstimates();
  }

  public Maximiser.Point getMaximum() {
    return maximum;
  }

  public LogLikelihoodTerm getBlockTerm(int blockIndex) {
    return blockTerms[blockIndex];
  }

  private IntFunction<LogLikelihoodTerm> createGroupTerms() {
    return problem.createGroupTerms(this::getBlockTerm);
  }

  private static boolean usesPseudoLikelihood(ObservedBlock block) {
    return block.hasDependence() || block.getTerms().hasReciprocationTerms();
  }

  private static boolean needsImputation(ObservedBlock block) {
    return usesPseudoLikelihood(block) && block.missingTies().length > 0;
  }

  private Estimates computeEstimates() {
    List<ObservedBlock> blocks = problem.getBlocks();
    int iterationCount =
        blocks.stream().anyMatch(Mple::needsImputation) ? IMPUTATIONS_BY_ITERATION.length : 0;
    for (int iteration = 0; iteration < iterationCount; iteration++) {
      int currentIteration = iteration;
      problem
          .getWorkers()
          .forEach(blockTerms.length, b -> averageOverImputations(b, currentIteration));
      maximum = problem.getMaximiser().maximise(createGroupTerms(), maximum.values());
    }
    boolean[] degenerate = new boolean[blockTerms.length];
    problem
        .getWorkers()
        .forEach(blockTerms.length, b -> degenerate[b] = updateVarianceAndTestDegeneracy(b));

    Estimates.Status[] statuses =
        Estimates.classifyParameters(problem, createGroupTerms(), maximum);
    return new Estimates(
        Estimates.Outcome.CONVERGED,
        maximum.values(),
        statuses,
        computeCovariance(statuses),
        new double[maximum.values().length],
        maximum.computeLogLikelihood(),
        IntStream.range(0, degenerate.length)
            .filter(b -> degenerate[b])
            .map(b -> blocks.get(b).group())
            .distinct()
            .toArray(),
        iterationCount);
  }

  /**
   * The sandwich covariance. Its estimate of the score's variance is unbiased if the model is
   * correctly specified, but can be far too small, or even negative, where the model fits badly or
   * a block has few ties. A variance below a quarter of the logistic regression's indicates this.
   * The affected blocks then use the information plus the variance clustered by node, which is
   * conservative.
   */
  private SandwichCovariance computeCovariance(Estimates.Status[] statuses) {
    ParameterMap parameterMap = problem.getParameterMap();
    ProfileLikelihood[] sensitivityProfiles =
        problem.getMaximiser().evaluate(createSensitivityTerms(), maximum.values()).profiles();
    SandwichCovariance sandwich =
        SandwichCovariance.of(parameterMap, sensitivityProfiles, this::computeScoreVariance);
    double[] naiveVariances = SandwichCovariance.of(parameterMap, maximum.profiles()).variances();
    Set<Integer> underestimatedBlocks = new HashSet<>();
    for (int p = 0; p < naiveVariances.length; p++) {
      if (statuses[p] == Estimates.Status.FINITE
          && sandwich.variances()[p] < naiveVariances[p] / 4) {
        underestimatedBlocks.add(parameterMap.getParameter(p).block());
      }
    }
    if (underestimatedBlocks.isEmpty()) {
      return sandwich;
    }
    problem
        .getWorkers()
        .forEach(
            blockTerms.length,
            b -> {
              ObservedBlock block = problem.getBlocks().get(b);
              boolean affected =
                  underestimatedBlocks.contains(block.group())
                      || underestimatedBlocks.contains(Parameter.NO_BLOCK);
              if (affected && usesPseudoLikelihood(block)) {
                addedVariance[b] =
                    createObservedPseudoLikelihood(block)
                        .computeClusteredVariance(selectCoefficients(block));
              }
            });
    return SandwichCovariance.of(parameterMap, sensitivityProfiles, this::computeScoreVariance);
  }

  private double[][] computeScoreVariance(int group) {
    double[][] sum = maximum.profiles()[group].copyInformation();
    problem.getBlockIndices(group).forEach(b -> Matrices.addScaled(sum, 1, addedVariance[b]));
    return sum;
  }

  /**
   * The groups' terms, with the sensitivity (the negative Jacobian of the score) as their
   * information.
   */
  private IntFunction<LogLikelihoodTerm> createSensitivityTerms() {
    return problem.createGroupTerms(b ->
        coefficients -> {
          SecondOrderExpansion expansion = blockTerms[b].evaluate(coefficients);
          Matrices.addScaled(expansion.information, 1, addedInformation[b]);
          return expansion;
        });
  }

  /**
   * Sets a block's entry of {@link #addedVariance}, unless imputation has set it, and returns
   * whether the block is provably degenerate.
   */
  private boolean updateVarianceAndTestDegeneracy(int blockIndex) {
    ObservedBlock block = problem.getBlocks().get(blockIndex);
    if (!usesPseudoLikelihood(block)) {
      return false;
    }
    double[] coefficients = selectCoefficients(block);
    Graph graph = PseudoLikelihood.createEmptyGraph(block);
    double[] statistics = block.computeStatistics(graph);
    if (!needsImputation(block)) {
      addedVariance[blockIndex] =
          createPseudoLikelihood(block, graph)
              .estimateScoreCovariances(coefficients, computeTieSampleSize(block));
    }
    double independentLogLikelihood =
        block.independentTerm().evaluate(problem.selectIndependentCoefficients(block)).value;
    return block.hasDependence()
        && block.isProvablyDegenerate(coefficients, statistics, independentLogLikelihood);
  }

  /**
   * Replaces a block's term by its mean over imputations. Given the data, the mean of the score U
   * has the Jacobian −H + Cov(U, s), of which the symmetric part is kept. Its variance is that of U
   * minus Var(U | data).
   */
  private void averageOverImputations(int blockIndex, int iteration) {
    ObservedBlock block = problem.getBlocks().get(blockIndex);
    if (!needsImputation(block)) {
      return;
    }
    int imputationCount = IMPUTATIONS_BY_ITERATION[iteration];
    boolean lastIteration = iteration == IMPUTATIONS_BY_ITERATION.length - 1;
    RandomStream random =
        new RandomStream(seed, blockIndex * IMPUTATIONS_BY_ITERATION.length + iteration);
    double[] coefficients = selectCoefficients(block);
    Graph graph = block.addTiesTo(PseudoLikelihood.createEmptyGraph(block));
    double[] runningStatistics = new double[coefficients.length];
    List<LogLikelihoodTerm> tables = new ArrayList<>();
    double[][] scores = new double[imputationCount][];
    double[][] statistics = new double[imputationCount][];
    for (int k = 0; k < imputationCount; k++) {
      for (int sweep = 0; sweep < SWEEPS_PER_IMPUTATION * (k == 0 ? 10 : 1); sweep++) {
        block.imputeMissingTies(graph, coefficients, random, runningStatistics);
      }
      PseudoLikelihood completed = createPseudoLikelihood(block, graph);
      tables.add(completed.buildTable());
      scores[k] = tables.get(k).evaluate(coefficients).gradient;
      statistics[k] = runningStatistics.clone();
      if (lastIteration && k % 8 == 0) {
        double[][] scoreCovariances =
            completed.estimateScoreCovariances(coefficients, computeTieSampleSize(block));
        Matrices.addScaled(addedVariance[blockIndex], 8.0 / imputationCount, scoreCovariances);
      }
    }
    blockTerms[blockIndex] = LogLikelihoodTerm.sum(tables, 1.0 / imputationCount);
    if (lastIteration) {
      centreColumns(scores);
      for (int k = 0; k < imputationCount; k++) {
        double weight = -1.0 / (imputationCount - 1);
        Matrices.addSymmetricProduct(
            addedInformation[blockIndex], weight, scores[k], statistics[k]);
        Arithmetic.addOuterProduct(addedVariance[blockIndex], weight, scores[k]);
      }
    }
  }

  private static void centreColumns(double[][] rows) {
    double[] sum = new double[rows[0].length];
    Arrays.stream(rows).forEach(row -> Arithmetic.addScaled(sum, 1, row));
    Arrays.stream(rows).forEach(row -> Arithmetic.addScaled(row, -1.0 / rows.length, sum));
  }

  private int computeTieSampleSize(ObservedBlock block) {
    boolean hasSpecificParameters =
        problem.getParameterMap().findBlockParameters(block.group()).length > 0;
    return (int)
        Math.max(
            hasSpecificParameters ? MIN_BLOCK_TIE_SAMPLE_SIZE : 10,
            TOTAL_TIE_SAMPLE_SIZE * (block.getTieCount() / (1 + totalTieCount)));
  }

  private double[] selectCoefficients(ObservedBlock block) {
    return problem.getParameterMap().computeCoefficients(block.group(), maximum.values());
  }

  private PseudoLikelihood createObservedPseudoLikelihood(ObservedBlock block) {
    return createPseudoLikelihood(block, block.addTiesTo(PseudoLikelihood.createEmptyGraph(block)));
  }

  private PseudoLikelihood createPseudoLikelihood(ObservedBlock block, Graph graph) {
    return new PseudoLikelihood(block, graph, problem.getWorkers()::checkCancelled);
  }
}
