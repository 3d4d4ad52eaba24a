package org.jhergm.term;

import static org.jhergm.model.ModelFixtures.drawMatrix;
import static org.jhergm.model.ModelFixtures.drawNodes;
import static org.jhergm.model.ModelFixtures.toGraph;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;

/**
 * Checks the methods of {@link Statistic} and {@link DyadStatistic}, and all change statistics,
 * against the definitions in {@link TermCatalogue}.
 */
class StatisticTest {
  @Property(tries = 150, seed = "1")
  void changeStatisticsSumToDefinitionInAnyOrder(
      @ForAll @IntRange(max = 10) int nodeCount,
      @ForAll boolean directed,
      @ForAll @DoubleRange(max = 1) double density,
      @ForAll long seed) {
    assertChangesSumToDefinition(nodeCount, directed, density, new Random(seed));
  }

  @Example
  void changeStatisticsSumToDefinitionWhenRowsSpanSeveralWords() {
    assertChangesSumToDefinition(70, false, 0.1, new Random(1));
    assertChangesSumToDefinition(70, true, 0.15, new Random(2));
  }

  @Property(tries = 60, seed = "1")
  void permutingNodesOfEqualKeyLeavesValueUnchanged(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    int nodeCount = 8;
    int[][] y = drawMatrix(nodeCount, directed, random.nextDouble(0.1, 0.8), random);
    for (Variant variant : TermCatalogue.drawVariants(nodeCount, directed, random)) {
      int[] permutation = drawPermutationWithinKeys(variant.getStatistic(), nodeCount, random);
      int[][] permuted = new int[nodeCount][nodeCount];
      for (int i = 0; i < nodeCount; i++) {
        for (int j = 0; j < nodeCount; j++) {
          permuted[permutation[i]][permutation[j]] = y[i][j];
        }
      }
      assertEquals(
          variant.computeValue(y), variant.computeValue(permuted), 1e-9, variant::toString);
    }
  }

  @Property(tries = 200, seed = "1")
  void valueIsWithinDeclaredBounds(
      @ForAll @IntRange(max = 8) int nodeCount,
      @ForAll boolean directed,
      @ForAll @DoubleRange(max = 1) double density,
      @ForAll long seed) {
    Random random = new Random(seed);
    int[][] y = drawMatrix(nodeCount, directed, density, random);
    int tieCount = toGraph(y, directed).getTieCount();
    for (Variant variant : TermCatalogue.drawVariants(nodeCount, directed, random)) {
      double value = variant.computeValue(y);
      double maxValuePerTie = variant.getStatistic().getMaxValuePerTie();
      assertTrue(value >= variant.getStatistic().getMinValue() - 1e-9, variant::toString);
      assertTrue(
          maxValuePerTie == Double.POSITIVE_INFINITY || value <= tieCount * maxValuePerTie + 1e-9,
          variant::toString);
    }
  }

  @Property(tries = 40, seed = "1")
  void dyadValuesAreSymmetricAsRequired(@ForAll boolean directed, @ForAll long seed) {
    for (Variant variant :
        TermCatalogue.drawVariants(DyadStatistic.class, 6, directed, new Random(seed))) {
      DyadStatistic statistic = (DyadStatistic) variant.getStatistic();
      for (int i = 0; i < 6; i++) {
        for (int j = 0; j < i; j++) {
          assertEquals(
              statistic.getReciprocationValue(i, j),
              statistic.getReciprocationValue(j, i),
              variant::toString);
          assertTrue(
              directed || statistic.getValue(i, j) == statistic.getValue(j, i), variant::toString);
        }
      }
    }
  }

  @Property(tries = 40, seed = "1")
  void interceptAndExpectedChangeAgreeWithDyadValues(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    double density = random.nextDouble();
    for (Variant variant : TermCatalogue.drawVariants(DyadStatistic.class, 2, directed, random)) {
      DyadStatistic statistic = (DyadStatistic) variant.getStatistic();
      if (statistic instanceof TieCovariate covariate) {
        assertEquals(0, covariate.getReciprocationValue(0, 1), variant::toString);
        assertTrue(!covariate.isIntercept() || covariate.getValue(0, 1) == 1, variant::toString);
      }
      if (statistic.computeExpectedChange(density) != 0) {
        double expected =
            statistic.getValue(0, 1)
                + (directed ? density * statistic.getReciprocationValue(0, 1) : 0);
        assertEquals(expected, statistic.computeExpectedChange(density), 1e-12, variant::toString);
      }
    }
  }

  /** The graph holds a random subset of the network, so its nodes differ from their ids. */
  private static void assertChangesSumToDefinition(
      int nodeCount, boolean directed, double density, Random random) {
    int[][] y = drawMatrix(nodeCount + 2, directed, density, random);
    int[] nodeIds = drawNodes(nodeCount, y.length, random);
    List<int[]> ties = new ArrayList<>();
    toGraph(y, directed, nodeIds)
        .forEachTie(
            (i, j) -> ties.add(directed || i % 2 == 0 ? new int[] {i, j} : new int[] {j, i}));
    Collections.shuffle(ties, random);
    for (Variant variant : TermCatalogue.drawVariants(y.length, directed, random)) {
      Terms terms = new Terms(List.of(variant.getStatistic()), directed);
      double expected = variant.computeValue(y, nodeIds);
      double emptyValue =
          variant.getStatistic() instanceof Dependence dependence
              ? dependence.computeEmptyValue(nodeIds)
              : 0;
      for (Graph graph :
          List.of(new BitGraph(nodeCount, directed), new SparseGraph(nodeCount, directed))) {
        double[] sum = {emptyValue};
        for (int[] tie : ties) {
          terms.addChanges(graph, nodeIds, tie[0], tie[1], 1, sum);
          graph.addTie(tie[0], tie[1]);
        }
        assertEquals(expected, sum[0], 1e-8, variant::toString);
      }
    }
  }

  private static int[] drawPermutationWithinKeys(
      Statistic statistic, int nodeCount, Random random) {
    int[] permutation = new int[nodeCount];
    for (List<Integer> group :
        IntStream.range(0, nodeCount)
            .boxed()
            .collect(Collectors.groupingBy(statistic::getNodeKey))
            .values()) {
      int[] order = drawNodes(group.size(), group.size(), random);
      for (int index = 0; index < order.length; index++) {
        permutation[group.get(index)] = group.get(order[index]);
      }
    }
    return permutation;
  }
}
