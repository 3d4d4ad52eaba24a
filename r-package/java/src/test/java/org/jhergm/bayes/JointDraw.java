package org.jhergm.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jhergm.bayes.Problem.TermSpec;
import org.jhergm.numeric.BatchMeans.Feature;

/**
 * A value for every unknown of a {@link Problem}, and for its ties.
 *
 * @param within the coefficients that all blocks share, and the means of the block-specific ones
 * @param coefficientsByNode for each node, the coefficients of its block
 */
public record JointDraw(
    double[] within,
    double[] between,
    double[] standardDeviation,
    double concentration,
    int[] slotByNode,
    double[][] coefficientsByNode,
    List<int[][]> waves) {

  JointDraw withWaves(List<int[][]> newWaves) {
    return new JointDraw(
        within,
        between,
        standardDeviation,
        concentration,
        slotByNode,
        coefficientsByNode,
        newWaves);
  }

  /**
   * The features that tests compare: moments of each unknown, and products that detect errors in
   * their dependence.
   */
  static List<Feature<JointDraw>> createFeatures(Problem problem) {
    List<Feature<JointDraw>> features = new ArrayList<>();
    for (int column = 0; column < problem.termSpecs.size(); column++) {
      addCoefficientFeatures(problem, column, features);
    }
    for (int node = 1; node < problem.nodeCount; node++) {
      int i = node;
      features.add(
          new Feature<>(
              "0 in the same block as " + i, draw -> draw.isSameBlock(problem, 0, i) ? 1 : 0));
    }
    features.add(new Feature<>("blocks", draw -> draw.sumOverBlocks(problem, i -> 1)));
    for (int size = 1; size <= 4; size++) {
      int blockSize = size;
      features.add(
          new Feature<>(
              "blocks of size " + blockSize,
              draw ->
                  draw.sumOverBlocks(
                      problem,
                      i -> draw.findBlockMembers(problem, i).length == blockSize ? 1 : 0)));
    }
    features.add(
        new Feature<>("within dyads", draw -> draw.sumOverDyads(problem, true, (i, j) -> 1)));
    features.add(
        new Feature<>(
            "within ties", draw -> draw.sumOverDyads(problem, true, draw::getTieIndicator)));
    features.add(new Feature<>("log φ", draw -> Math.log(draw.concentration)));
    features.add(
        new Feature<>(
            "log φ × blocks",
            draw -> Math.log(draw.concentration) * draw.sumOverBlocks(problem, i -> 1)));
    if (problem.weightKind != Problem.WeightKind.UNBOUNDED) {
      features.add(
          new Feature<>("slot of last node", draw -> draw.slotByNode[problem.nodeCount - 1]));
      features.add(
          new Feature<>(
              "sum of slots", draw -> draw.sumOverBlocks(problem, i -> draw.slotByNode[i])));
    }
    for (int[] dyad : problem.missingTies) {
      ToDoubleFunction<JointDraw> tie = draw -> draw.waves.get(dyad[0])[dyad[1]][dyad[2]];
      features.add(new Feature<>("missing " + dyad[1] + "-" + dyad[2], tie));
    }
    return features;
  }

  private static void addCoefficientFeatures(
      Problem problem, int column, List<Feature<JointDraw>> features) {
    TermSpec termSpec = problem.termSpecs.get(column);
    String name = termSpec.term().name();
    addMomentFeatures(name, draw -> draw.within[column], features);
    if (termSpec.term().dyadIndependent()) {
      int[][] completeGraph = new int[problem.nodeCount][problem.nodeCount];
      Arrays.stream(completeGraph).forEach(row -> Arrays.fill(row, 1));
      features.add(
          new Feature<>(
              name + " over dyads within blocks",
              draw ->
                  draw.sumOverBlocks(
                      problem,
                      i ->
                          termSpec
                              .term()
                              .computeValue(completeGraph, draw.findBlockMembers(problem, i)))));
      addMomentFeatures(name + "[between]", draw -> draw.between[column], features);
      features.add(
          new Feature<>(
              name + "[between] × ties",
              draw ->
                  draw.between[column] * draw.sumOverDyads(problem, false, draw::getTieIndicator)));
    }
    features.add(
        new Feature<>(
            name + " × statistic",
            draw ->
                draw.sumOverBlocks(
                    problem,
                    i ->
                        draw.coefficientsByNode[i][column]
                            * termSpec
                                .term()
                                .computeValue(
                                    draw.waves.get(0), draw.findBlockMembers(problem, i)))));
    if (termSpec.scope() == TermScope.BLOCK) {
      addMomentFeatures(
          name + "[block of 0]", draw -> draw.coefficientsByNode[0][column], features);
      addMomentFeatures(
          name + " log sd", draw -> Math.log(draw.standardDeviation[column]), features);
      features.add(
          new Feature<>(
              name + " squared z",
              draw ->
                  draw.sumOverBlocks(
                      problem,
                      i ->
                          Math.pow(
                              (draw.coefficientsByNode[i][column] - draw.within[column])
                                  / draw.standardDeviation[column],
                              2))));
    }
  }

  private static void addMomentFeatures(
      String name, ToDoubleFunction<JointDraw> function, List<Feature<JointDraw>> features) {
    features.add(new Feature<>(name, function));
    features.add(
        new Feature<>(name + " squared", draw -> Math.pow(function.applyAsDouble(draw), 2)));
  }

  /** The members of the block of {@code node}, in ascending order. */
  int[] findBlockMembers(Problem problem, int node) {
    int[] members = new int[problem.nodeCount];
    int size = 0;
    for (int i = 0; i < problem.nodeCount; i++) {
      if (isSameBlock(problem, node, i)) {
        members[size++] = i;
      }
    }
    return Arrays.copyOf(members, size);
  }

  boolean isSameBlock(Problem problem, int i, int j) {
    return slotByNode[i] == slotByNode[j] && problem.networkByNode[i] == problem.networkByNode[j];
  }

  private double getTieIndicator(int i, int j) {
    return waves.get(0)[i][j];
  }

  /** The sum over blocks of {@code function} at each block's first node. */
  private double sumOverBlocks(Problem problem, IntToDoubleFunction function) {
    double sum = 0;
    for (int i = 0; i < problem.nodeCount; i++) {
      int firstMember = 0;
      while (!isSameBlock(problem, firstMember, i)) {
        firstMember++;
      }
      sum += firstMember == i ? function.applyAsDouble(i) : 0;
    }
    return sum;
  }

  private interface DyadFunction {
    double apply(int i, int j);
  }

  private double sumOverDyads(Problem problem, boolean withinBlocks, DyadFunction function) {
    double sum = 0;
    for (int i = 0; i < problem.nodeCount; i++) {
      for (int j = 0; j < problem.nodeCount; j++) {
        sum += i != j && isSameBlock(problem, i, j) == withinBlocks ? function.apply(i, j) : 0;
      }
    }
    return sum;
  }
}
