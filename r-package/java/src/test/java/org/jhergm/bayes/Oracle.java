package org.jhergm.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.random.MersenneTwister;
import org.jhergm.bayes.Problem.Prior;
import org.jhergm.bayes.Problem.TermSpec;
import org.jhergm.model.GraphSpace;
import org.jhergm.numeric.BatchMeans;

/**
 * The test oracle for a {@link Problem}, which shares no code with the sampler. Memberships,
 * missing ties and normalising constants are enumerated. A set of nodes is represented as a bit
 * mask.
 */
final class Oracle {
  private final Problem problem;
  private final MembershipEnumeration memberships;
  private final int columnCount;
  private final GraphSpace[] graphSpaces;
  private final List<int[]> blocksByAssignment = new ArrayList<>();
  private final List<int[]> betweenDyadsByAssignment = new ArrayList<>();
  private final int[] possibleBlocks;
  private final int[] possibleDyads;
  private final SplittableRandom random = new SplittableRandom(1);
  private final MersenneTwister gammaRandom = new MersenneTwister(1);

  /** All coefficients, with a vector for every set of nodes that could be a block. */
  private record Coefficients(
      double[] within, double[] between, double[] standardDeviation, double[][] byBlockMask) {}

  Oracle(Problem problem) {
    this.problem = problem;
    memberships = new MembershipEnumeration(problem);
    columnCount = problem.termSpecs.size();
    graphSpaces = new GraphSpace[1 << problem.nodeCount];
    memberships.getAssignments().forEach(this::addBlocksAndDyads);
    possibleBlocks = blocksByAssignment.stream().flatMapToInt(IntStream::of).distinct().toArray();
    possibleDyads =
        betweenDyadsByAssignment.stream().flatMapToInt(IntStream::of).distinct().toArray();
  }

  /** An exact draw of the unknowns and the ties from their joint distribution. */
  JointDraw drawJoint() {
    int assignmentIndex = GraphSpace.drawIndex(memberships.getMasses(), random);
    return redrawTies(
        createJointDraw(
            drawCoefficients(blocksByAssignment.get(assignmentIndex)), assignmentIndex, List.of()));
  }

  /** Keeps the unknowns of {@code draw}, and draws the ties exactly given them. */
  JointDraw redrawTies(JointDraw draw) {
    List<int[][]> waves = new ArrayList<>();
    while (waves.size() < problem.waves.size()) {
      int[][] adjacency = new int[problem.nodeCount][problem.nodeCount];
      for (int i = 0; i < problem.nodeCount; i++) {
        int blockMask = computeBlockMask(draw.slotByNode(), i);
        if (Integer.numberOfTrailingZeros(blockMask) == i) {
          getGraphSpace(blockMask).drawGraph(draw.coefficientsByNode()[i], random, adjacency);
        }
      }
      for (int dyadMask : findBetweenDyads(draw.slotByNode())) {
        getGraphSpace(dyadMask).drawGraph(draw.between(), random, adjacency);
      }
      waves.add(adjacency);
    }
    return draw.withWaves(waves);
  }

  /**
   * Estimates posterior means by importance sampling of the coefficients from their prior. A draw's
   * weight is its likelihood summed over all memberships and missing ties, one combination of which
   * is then drawn in proportion to its mass.
   */
  BatchMeans<JointDraw> estimatePosteriorMeans(int baseDrawCount) {
    List<List<int[][]>> completions = enumerateCompletions();
    List<double[][]> statistics = completions.stream().map(this::computeStatisticsByMask).toList();
    int assignmentCount = blocksByAssignment.size();
    double[] masses = new double[completions.size() * assignmentCount];
    BatchMeans<JointDraw> posteriorMeans =
        new BatchMeans<>(JointDraw.createFeatures(problem), baseDrawCount);
    while (posteriorMeans.needsMoreDraws()) {
      Coefficients coefficients = drawCoefficients(possibleBlocks);
      double totalMass = 0;
      for (int k = 0; k < completions.size(); k++) {
        double[] blockLikelihoods = new double[graphSpaces.length];
        double[] dyadLikelihoods = new double[graphSpaces.length];
        for (int blockMask : possibleBlocks) {
          blockLikelihoods[blockMask] =
              computeLikelihood(
                  blockMask, coefficients.byBlockMask()[blockMask], statistics.get(k));
        }
        for (int dyadMask : possibleDyads) {
          dyadLikelihoods[dyadMask] =
              computeLikelihood(dyadMask, coefficients.between(), statistics.get(k));
        }
        for (int assignment = 0; assignment < assignmentCount; assignment++) {
          masses[k * assignmentCount + assignment] =
              memberships.getMasses()[assignment]
                  * multiplyFactors(blockLikelihoods, blocksByAssignment.get(assignment))
                  * multiplyFactors(dyadLikelihoods, betweenDyadsByAssignment.get(assignment));
          totalMass += masses[k * assignmentCount + assignment];
        }
      }
      int drawnIndex = GraphSpace.drawIndex(masses, random);
      posteriorMeans.add(
          createJointDraw(
              coefficients,
              drawnIndex % assignmentCount,
              completions.get(drawnIndex / assignmentCount)),
          totalMass);
    }
    return posteriorMeans;
  }

  private double computeLikelihood(int mask, double[] coefficients, double[][] statistics) {
    return GraphSpace.computeWeight(coefficients, statistics[mask])
        / Math.pow(getGraphSpace(mask).computeNormaliser(coefficients), problem.waves.size());
  }

  private static double multiplyFactors(double[] factors, int[] masks) {
    double product = 1;
    for (int mask : masks) {
      product *= factors[mask];
    }
    return product;
  }

  private JointDraw createJointDraw(
      Coefficients coefficients, int assignmentIndex, List<int[][]> waves) {
    int[] slotByNode = memberships.getAssignments().get(assignmentIndex);
    double[][] coefficientsByNode = new double[problem.nodeCount][];
    Arrays.setAll(
        coefficientsByNode, i -> coefficients.byBlockMask()[computeBlockMask(slotByNode, i)]);
    double concentration = memberships.drawConcentration(assignmentIndex, random);
    return new JointDraw(
        coefficients.within(),
        coefficients.between(),
        coefficients.standardDeviation(),
        concentration,
        slotByNode,
        coefficientsByNode,
        waves);
  }

  private Coefficients drawCoefficients(int[] blockMasks) {
    double[] within = new double[columnCount];
    double[] between = new double[columnCount];
    double[] standardDeviation = new double[columnCount];
    double[][] byBlockMask = new double[graphSpaces.length][];
    for (int blockMask : blockMasks) {
      byBlockMask[blockMask] = new double[columnCount];
    }
    for (int column = 0; column < columnCount; column++) {
      TermSpec termSpec = problem.termSpecs.get(column);
      TermScope scope = termSpec.scope();
      Prior prior = termSpec.prior();
      standardDeviation[column] =
          scope == TermScope.BLOCK ? drawStandardDeviation(prior) : prior.sd();
      within[column] =
          scope == TermScope.FIXED
              ? prior.mean()
              : scope == TermScope.BLOCK ? drawMean(prior) : drawMarginalCoefficient(prior);
      if (termSpec.term().dyadIndependent()) {
        boolean sameBetweenBlocks = scope == TermScope.SHARED || scope == TermScope.FIXED;
        between[column] =
            sameBetweenBlocks ? within[column] : drawMarginalCoefficient(termSpec.betweenPrior());
      }
      for (int blockMask : blockMasks) {
        byBlockMask[blockMask][column] =
            within[column]
                + (scope == TermScope.BLOCK
                    ? standardDeviation[column] * random.nextGaussian()
                    : 0);
      }
    }
    return new Coefficients(within, between, standardDeviation, byBlockMask);
  }

  private double drawMarginalCoefficient(Prior prior) {
    return drawMean(prior) + drawStandardDeviation(prior) * random.nextGaussian();
  }

  private double drawMean(Prior prior) {
    return prior.mean() + prior.meanSd() * random.nextGaussian();
  }

  private double drawStandardDeviation(Prior prior) {
    double shape = prior.shape();
    return shape == 0
        ? prior.sd()
        : prior.sd() / Math.sqrt(new GammaDistribution(gammaRandom, shape, 1 / shape).sample());
  }

  /** The observed waves under every combination of values of the missing ties. */
  private List<List<int[][]>> enumerateCompletions() {
    List<List<int[][]>> completions = new ArrayList<>();
    for (int bits = 0; bits < 1 << problem.missingTies.size(); bits++) {
      List<int[][]> waves =
          problem.waves.stream()
              .map(adjacency -> Arrays.stream(adjacency).map(int[]::clone).toArray(int[][]::new))
              .toList();
      for (int missingIndex = 0; missingIndex < problem.missingTies.size(); missingIndex++) {
        int[] dyad = problem.missingTies.get(missingIndex);
        waves.get(dyad[0])[dyad[1]][dyad[2]] = (bits >> missingIndex) & 1;
        if (!problem.directed) {
          waves.get(dyad[0])[dyad[2]][dyad[1]] = (bits >> missingIndex) & 1;
        }
      }
      completions.add(waves);
    }
    return completions;
  }

  private double[][] computeStatisticsByMask(List<int[][]> waves) {
    double[][] sums = new double[graphSpaces.length][columnCount];
    IntStream.concat(IntStream.of(possibleBlocks), IntStream.of(possibleDyads))
        .distinct()
        .forEach(mask -> {
          for (int[][] adjacency : waves) {
            double[] statistics = getGraphSpace(mask).computeStatistics(adjacency);
            Arrays.setAll(sums[mask], column -> sums[mask][column] + statistics[column]);
          }
        });
    return sums;
  }

  private void addBlocksAndDyads(int[] slotByNode) {
    blocksByAssignment.add(
        IntStream.range(0, problem.nodeCount)
            .map(i -> computeBlockMask(slotByNode, i))
            .distinct()
            .toArray());
    betweenDyadsByAssignment.add(findBetweenDyads(slotByNode));
  }

  private int[] findBetweenDyads(int[] slotByNode) {
    IntStream.Builder dyadMasks = IntStream.builder();
    for (int i = 0; i < problem.nodeCount; i++) {
      for (int j = 0; j < i; j++) {
        if (problem.networkByNode[i] == problem.networkByNode[j]
            && slotByNode[i] != slotByNode[j]) {
          dyadMasks.add((1 << i) | (1 << j));
        }
      }
    }
    return dyadMasks.build().toArray();
  }

  private int computeBlockMask(int[] slotByNode, int node) {
    int mask = 0;
    for (int i = 0; i < problem.nodeCount; i++) {
      boolean sameBlock =
          slotByNode[i] == slotByNode[node]
              && problem.networkByNode[i] == problem.networkByNode[node];
      mask |= sameBlock ? 1 << i : 0;
    }
    return mask;
  }

  private GraphSpace getGraphSpace(int mask) {
    if (graphSpaces[mask] == null) {
      int[] nodes =
          IntStream.range(0, problem.nodeCount).filter(i -> ((mask >> i) & 1) == 1).toArray();
      graphSpaces[mask] = new GraphSpace(problem.getTerms(), problem.directed, nodes);
    }
    return graphSpaces[mask];
  }
}
