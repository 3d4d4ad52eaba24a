package org.jhergm.partition;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.UserError;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PartitionPriorTest {
  private static final double SIGNIFICANCE_LEVEL = 0.001;
  private static final int NODE_COUNT = 4;

  @TestFactory
  List<DynamicTest> frequenciesOfDrawsMatchTheEnumeratedDensity() {
    List<DynamicTest> tests = new ArrayList<>();
    for (WeightPrior weightPrior :
        List.of(
            new WeightPrior.Fixed(new double[] {0.5, 0.3, 0.2}),
            new WeightPrior.StickBreaking(3),
            new WeightPrior.Unbounded())) {
      for (int maxBlockSize : new int[] {NODE_COUNT, 2}) {
        for (double shape : new double[] {0, 2}) {
          PartitionPrior prior = new PartitionPrior(weightPrior, maxBlockSize, 1.5, shape);
          String name =
              "%s, maxBlockSize %d, shape %s"
                  .formatted(weightPrior.getClass().getSimpleName(), maxBlockSize, shape);
          tests.add(dynamicTest(name, () -> assertDrawsMatchDensity(prior)));
        }
      }
    }
    return tests;
  }

  /** With two Beta(1, 2) stick-breaking fractions, the mean weights are 1/3, 2/9 and 4/9. */
  @Test
  void blockFrequenciesMatchMeanStickBreakingWeights() {
    PartitionPrior prior = new PartitionPrior(new WeightPrior.StickBreaking(3), 1, 2, 0);
    assertChiSquareFit(new double[] {3, 2, 4}, countSlotsOfFirstNode(prior, 1));
  }

  /** With φ exponential of mean 1, E[1 / (1 + φ)] is Gompertz's constant. */
  @Test
  void concentrationIsDrawnFromItsPrior() {
    PartitionPrior prior = new PartitionPrior(new WeightPrior.StickBreaking(2), 1, 1, 1);
    assertChiSquareFit(new double[] {0.596347, 0.403653}, countSlotsOfFirstNode(prior, 1));
  }

  /**
   * With two nodes and {@code maxBlockSize} = 1, the first node is in block k with probability ∝
   * w_k (1 − w_k).
   */
  @Test
  void priorIsConditionedOnMaxBlockSize() {
    PartitionPrior prior =
        new PartitionPrior(new WeightPrior.Fixed(new double[] {0.6, 0.3, 0.1}), 1, 1, 0);
    assertChiSquareFit(new double[] {0.24, 0.21, 0.09}, countSlotsOfFirstNode(prior, 2));
  }

  @Test
  void unsatisfiableMaxBlockSizeIsAUserError() {
    PartitionPrior prior = new PartitionPrior(new WeightPrior.StickBreaking(2), 1, 1, 0);
    assertThrows(UserError.class, () -> prior.drawPartition(3, new RandomStream(1, 0), () -> {}));
  }

  private static void assertDrawsMatchDensity(PartitionPrior prior) {
    Map<List<Integer>, Double> masses = enumerateMasses(prior);
    List<List<Integer>> support = List.copyOf(masses.keySet());
    long[] counts = new long[support.size()];
    RandomStream random = new RandomStream(1, 0);
    for (int draw = 0; draw < 50_000; draw++) {
      List<Integer> slots =
          IntStream.of(prior.drawPartition(NODE_COUNT, random, () -> {})).boxed().toList();
      assertTrue(masses.containsKey(slots), () -> slots + " has density 0");
      counts[support.indexOf(slots)]++;
    }
    assertChiSquareFit(masses.values().stream().mapToDouble(mass -> mass).toArray(), counts);
  }

  /**
   * The unnormalised mass of each assignment that has any. Under an unlabelled prior, slots are
   * numbered by first appearance.
   */
  private static Map<List<Integer>, Double> enumerateMasses(PartitionPrior prior) {
    int slotCount = prior.weightPrior().getSlotCount(NODE_COUNT);
    Map<List<Integer>, Double> masses = new LinkedHashMap<>();
    for (int code = 0; code < Math.powExact(slotCount, NODE_COUNT); code++) {
      List<Integer> slots = new ArrayList<>();
      int[] sizes = new int[slotCount];
      boolean isInSupport = true;
      for (int remainder = code; slots.size() < NODE_COUNT; remainder /= slotCount) {
        int slot = remainder % slotCount;
        isInSupport &= prior.weightPrior().isLabelled() || slot == 0 || sizes[slot - 1] > 0;
        isInSupport &=
            Double.isFinite(prior.computeLogProbabilityDelta(sizes, slot, sizes[slot] + 1, 1));
        sizes[slot]++;
        slots.add(slot);
      }
      if (isInSupport) {
        masses.put(slots, integrateOverConcentration(prior, sizes));
      }
    }
    return masses;
  }

  /** A random φ is integrated out on a grid of log φ from −10 to 5. */
  private static double integrateOverConcentration(PartitionPrior prior, int[] sizes) {
    double[] concentrations =
        prior.hasRandomConcentration()
            ? IntStream.rangeClosed(-100, 50).mapToDouble(k -> Math.exp(k / 10.0)).toArray()
            : new double[] {prior.concentration()};
    return Arrays.stream(concentrations)
        .map(concentration ->
            Math.exp(
                prior.computeLogConcentrationDensity(concentration)
                    + prior.weightPrior().computeLogProbability(sizes, concentration)))
        .sum();
  }

  private static long[] countSlotsOfFirstNode(PartitionPrior prior, int nodeCount) {
    RandomStream random = new RandomStream(1, 0);
    long[] counts = new long[prior.weightPrior().getSlotCount(nodeCount)];
    for (int draw = 0; draw < 20_000; draw++) {
      counts[prior.drawPartition(nodeCount, random, () -> {})[0]]++;
    }
    return counts;
  }

  private static void assertChiSquareFit(double[] expectedWeights, long[] observedCounts) {
    double pValue = new ChiSquareTest().chiSquareTest(expectedWeights, observedCounts);
    assertTrue(pValue > SIGNIFICANCE_LEVEL, "p = " + pValue);
  }
}
