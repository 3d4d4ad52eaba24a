package org.jhergm.simulate;

import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.LogProduct;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.sweep.GibbsSweep;
import org.jhergm.simulate.sweep.SweepSelector;

/**
 * An unbiased estimator of the ratio of two blocks' normalisers, by annealed importance sampling
 * (AIS; Neal 2001) from the model of one block to that of the other. The coefficients are
 * interpolated in equal increments, with sweeps between the increments. Membership is annealed at
 * the same time: each node has a weight in [0, 1], which multiplies the weight of each of its
 * non-empty dyads. It decreases to 0 for a node that leaves, and increases from 0 for a node that
 * joins. As all changes are simultaneous, much of their noise cancels.
 *
 * <p>The path from the target model to the initial model is the time reversal of the forward path,
 * as the exchange algorithm requires. Sweeps visit nodes in order of position, so the positions are
 * shuffled if the members differ.
 */
public final class AnnealedImportanceSampler {
  /**
   * Annealing schedule: node weight = progress^0.6. Positive dependence makes the normaliser most
   * sensitive near weight 1, so steps are smaller there.
   */
  private static final double SCHEDULE_EXPONENT = 0.6;

  /** The work of annealing one dyad. Affects only efficiency. */
  private static final double WORK_PER_DYAD = 10;

  private final SamplingContext context;
  private final RandomStream random;
  private Ergm model;
  private BitGraph graph;

  /**
   * For each annealed node, true if it joins and false if it leaves. The annealed nodes have the
   * first positions.
   */
  private boolean[] isJoining = {};

  /**
   * Starts from {@code draw}, a draw from {@code initialModel}. The sampler takes ownership of that
   * graph and modifies it.
   */
  public AnnealedImportanceSampler(Ergm initialModel, BitGraph draw, SamplingContext context) {
    this.context = context;
    random = context.getRandom();
    model = initialModel;
    graph = draw;
  }

  /**
   * Returns the log of the estimate of c(target model) / c(initial model), where c is the
   * normaliser.
   *
   * @param stageCount the number of intermediate models, which must be positive if the members
   *     differ
   * @param sweepsPerStage the number of sweeps under each intermediate model
   */
  public double estimateLogRatio(Ergm targetModel, int stageCount, int sweepsPerStage) {
    double[] initialCoefficients = model.getCoefficients();
    double[] coefficientDelta = targetModel.getCoefficients().clone();
    addScaled(coefficientDelta, -1, initialCoefficients);
    if (model.getMembers() != targetModel.getMembers()) {
      arrangeMembers(targetModel.getMembers());
    }
    boolean reversed = stageCount > 0 && random.nextInt(2) == 0;
    double logRatio =
        computeDotProduct(coefficientDelta, model.computeStatistics(graph)) / (stageCount + 1);
    for (int stage = 0; stage < stageCount; stage++) {
      double[] coefficients = initialCoefficients.clone();
      addScaled(coefficients, (stage + 1) / (stageCount + 1.0), coefficientDelta);
      model =
          new Ergm(model.getMembers(), model.getDyadDistribution().deriveForNetwork(coefficients));
      logRatio += runStage(stage, stageCount, sweepsPerStage, reversed);
      logRatio +=
          computeDotProduct(coefficientDelta, model.computeStatistics(graph)) / (stageCount + 1);
    }
    return logRatio;
  }

  /**
   * Alternates sweeps with updates of the node weights, and returns the contribution of those
   * updates to the log ratio.
   */
  private double runStage(int stage, int stageCount, int sweepsPerStage, boolean reversed) {
    SweepSelector sweep = new SweepSelector(model);
    GibbsSweep gibbsSweep = new GibbsSweep(model);
    LogProduct ratio = new LogProduct();
    double stepCount = (double) stageCount * sweepsPerStage;
    for (int halfStep = 0; halfStep < 2 * sweepsPerStage; halfStep++) {
      int step = stage * sweepsPerStage + halfStep / 2;
      if (halfStep % 2 == (reversed ? 1 : 0)) {
        sweep.run(graph, isJoining.length, reversed, random);
        context.addWork(sweep.getCost());
      } else if (isJoining.length > 0) {
        annealNodeWeights(
            gibbsSweep,
            computeNodeWeights(step / stepCount),
            computeNodeWeights((step + 1) / stepCount),
            reversed,
            ratio);
      }
    }
    return ratio.computeLog();
  }

  /**
   * Changes the node weights from {@code oldNodeWeights} to {@code newNodeWeights}, one dyad of an
   * annealed node at a time. Each dyad's state is summed out of the factor that multiplies {@code
   * ratio}, and is then redrawn under the new weights.
   */
  private void annealNodeWeights(
      GibbsSweep gibbsSweep,
      double[] oldNodeWeights,
      double[] newNodeWeights,
      boolean reversed,
      LogProduct ratio) {
    int lastPosition = model.getNodeCount() - 1;
    for (int row = 0; row < isJoining.length; row++) {
      int i = reversed ? isJoining.length - 1 - row : row;
      for (int column = i + 1; column <= lastPosition; column++) {
        int j = reversed ? lastPosition + i + 1 - column : column;
        double nonEmptyWeight = gibbsSweep.computeNonEmptyWeight(graph, i, j);
        double annealedWeight = newNodeWeights[i] * newNodeWeights[j] * nonEmptyWeight;
        ratio.multiply(
            (1 + annealedWeight) / (1 + oldNodeWeights[i] * oldNodeWeights[j] * nonEmptyWeight));
        double scaledQuantile = random.nextDouble() * (1 + annealedWeight);
        if (scaledQuantile < annealedWeight) {
          // Conditional on a non-empty dyad, the state probabilities do not depend on the node
          // weights.
          gibbsSweep.updateDyad(
              graph, i, j, scaledQuantile / annealedWeight * nonEmptyWeight / (1 + nonEmptyWeight));
        } else if (DyadDistribution.getState(graph, i, j) != 0) {
          graph.removeTie(i, j);
          graph.removeTie(j, i);
        }
      }
      context.addWork(WORK_PER_DYAD * (lastPosition - i));
    }
  }

  private double[] computeNodeWeights(double progress) {
    double[] nodeWeights = new double[model.getNodeCount()];
    Arrays.fill(nodeWeights, 1);
    for (int i = 0; i < isJoining.length; i++) {
      nodeWeights[i] = Math.pow(isJoining[i] ? progress : 1 - progress, SCHEDULE_EXPONENT);
    }
    return nodeWeights;
  }

  /**
   * Adds the joining nodes as isolates and reorders the block: first the annealed nodes, then the
   * retained nodes, each in random order.
   */
  private void arrangeMembers(BlockMembers targetMembers) {
    BlockMembers initialMembers = model.getMembers();
    int[] leavingNodes = initialMembers.findUnmatchedNodes(targetMembers);
    BitSet leavingSet = new BitSet();
    IntStream.of(leavingNodes).forEach(leavingSet::set);
    int[] annealedNodes =
        random.shuffle(concat(leavingNodes, targetMembers.findUnmatchedNodes(initialMembers)));
    int[] retainedNodes =
        IntStream.of(initialMembers.getNodes()).filter(node -> !leavingSet.get(node)).toArray();
    int[] nodes = concat(annealedNodes, random.shuffle(retainedNodes));
    int[] positions = new int[initialMembers.getDyadClasses().getNodeCount()];
    IntStream.range(0, nodes.length).forEach(position -> positions[nodes[position]] = position);
    BitGraph extendedGraph = new BitGraph(nodes.length, graph.isDirected());
    graph.forEachTie((i, j) ->
        extendedGraph.addTie(
            positions[initialMembers.getNodes()[i]], positions[initialMembers.getNodes()[j]]));
    graph = extendedGraph;
    model =
        new Ergm(
            new BlockMembers(initialMembers.getDyadClasses(), nodes), model.getDyadDistribution());
    isJoining = new boolean[annealedNodes.length];
    IntStream.range(0, isJoining.length)
        .forEach(i -> isJoining[i] = !leavingSet.get(annealedNodes[i]));
  }

  private static int[] concat(int[] first, int[] second) {
    return IntStream.concat(IntStream.of(first), IntStream.of(second)).toArray();
  }
}
