package org.jhergm.partition;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.bayes.MembershipEnumeration;
import org.jhergm.bayes.Problem;
import org.jhergm.bayes.Problem.WeightKind;
import org.jhergm.bayes.SamplerFixture;

class WeightPriorTest {
  @Property(tries = 40, seed = "1")
  void probabilitiesMatchTheDefinitionOfTheWeightsAndSumToOne(
      @ForAll WeightKind weightKind,
      @ForAll @IntRange(min = 1, max = 5) int nodeCount,
      @ForAll @IntRange(min = 1, max = 4) int blockCount,
      @ForAll @DoubleRange(min = 0.01, max = 20) double concentration) {
    Problem problem = createProblem(weightKind, nodeCount, blockCount);
    WeightPrior prior = SamplerFixture.createWeightPrior(problem);
    double sum = 0;
    for (int[] slotByNode : new MembershipEnumeration(problem).getAssignments()) {
      double probability =
          Math.exp(
              prior.computeLogProbability(countBlockSizes(problem, slotByNode), concentration));
      assertEquals(
          1,
          probability
              / MembershipEnumeration.computeProbability(problem, slotByNode, concentration),
          1e-9);
      sum += probability;
    }
    assertEquals(1, sum, 1e-9);
  }

  /** Nodes move from one slot to another, so that the terms in the total number of nodes cancel. */
  @Property(tries = 200, seed = "1")
  void slotDeltasSumToTheChangeInLogProbability(
      @ForAll WeightKind weightKind,
      @ForAll @IntRange(min = 2, max = 300) int nodeCount,
      @ForAll @IntRange(min = 2, max = 6) int blockCount,
      @ForAll @DoubleRange(min = 0.01, max = 20) double concentration,
      @ForAll long seed) {
    Random random = new Random(seed);
    Problem problem = createProblem(weightKind, nodeCount, blockCount);
    WeightPrior prior = SamplerFixture.createWeightPrior(problem);
    int[] slotByNode = random.ints(nodeCount, 0, Math.min(blockCount, problem.slotCount)).toArray();
    int[] sizes = countBlockSizes(problem, slotByNode);
    int sourceSlot = slotByNode[0];
    int targetSlot = (sourceSlot + 1 + random.nextInt(sizes.length - 1)) % sizes.length;
    int movedCount =
        random.nextBoolean() ? sizes[sourceSlot] : 1 + random.nextInt(sizes[sourceSlot]);

    double initialLogProbability = prior.computeLogProbability(sizes, concentration);
    double delta =
        prior.computeLogProbabilityDelta(
            sizes, sourceSlot, sizes[sourceSlot] - movedCount, concentration);
    sizes[sourceSlot] -= movedCount;
    delta +=
        prior.computeLogProbabilityDelta(
            sizes, targetSlot, sizes[targetSlot] + movedCount, concentration);
    sizes[targetSlot] += movedCount;
    assertEquals(
        prior.computeLogProbability(sizes, concentration) - initialLogProbability, delta, 1e-8);
  }

  private static Problem createProblem(WeightKind weightKind, int nodeCount, int blockCount) {
    Problem problem = new Problem(false, new int[nodeCount][nodeCount]);
    double total = blockCount * (blockCount + 1) / 2.0;
    return switch (weightKind) {
      case FIXED ->
          problem.setFixedWeights(
              IntStream.rangeClosed(1, blockCount).mapToDouble(k -> k / total).toArray());
      case STICK_BREAKING -> problem.setStickBreaking(blockCount);
      case UNBOUNDED -> problem;
    };
  }

  private static int[] countBlockSizes(Problem problem, int[] slotByNode) {
    int[] sizes = new int[problem.slotCount];
    IntStream.of(slotByNode).forEach(slot -> sizes[slot]++);
    return sizes;
  }
}
