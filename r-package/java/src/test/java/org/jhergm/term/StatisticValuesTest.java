package org.jhergm.term;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.model.ModelFixtures;
import org.jhergm.numeric.Grouping;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.dyadic.Mutual;

class StatisticValuesTest {
  /** Statistics are evaluated on one graph that holds all blocks, and the isolates among them. */
  @Property(tries = 50, seed = "1")
  void blockValuesEqualValuesOnInducedSubgraph(
      @ForAll @IntRange(max = 14) int nodeCount, @ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    int[][] y =
        ModelFixtures.drawMatrix(nodeCount, directed, random.nextBoolean() ? 0.6 : 0.25, random);
    int[] blockByNode = random.ints(nodeCount, 0, 3).toArray();
    int[][] nodesByBlock = Grouping.groupIndices(blockByNode, 3);
    List<Variant> variants = TermCatalogue.drawVariants(nodeCount, directed, random);
    double[][] values =
        StatisticValues.computeByBlock(
            variants.stream().map(Variant::getStatistic).toList(),
            ModelFixtures.toGraph(y, directed),
            blockByNode,
            3);
    for (int column = 0; column < variants.size(); column++) {
      Variant variant = variants.get(column);
      double betweenValue = variant.computeValue(y);
      for (int block = 0; block < 3; block++) {
        double expected = variant.computeValue(y, nodesByBlock[block]);
        assertEquals(expected, values[block][column], 1e-9, variant::toString);
        betweenValue -= expected;
      }
      assertEquals(
          variant.getStatistic() instanceof Dependence ? 0 : betweenValue,
          values[3][column],
          1e-9,
          variant::toString);
    }
  }

  @Example
  void edgesAndMutualAreCountedBetweenBlocks() {
    // 0 ↔ 1 within the first block; 1 ↔ 2 and 3 → 0 between blocks; 2 → 3 within the second.
    Graph graph =
        SparseGraph.of(4, true, new int[] {0, 1, 1, 2, 3, 2}, new int[] {1, 0, 2, 1, 0, 3});
    List<Statistic> statistics = List.of(new Edges(), new Mutual());
    assertArrayEquals(
        new double[][] {{2, 1}, {1, 0}, {3, 1}},
        StatisticValues.computeByBlock(statistics, graph, new int[] {0, 0, 1, 1}, 2));
    assertArrayEquals(new double[] {6, 2}, StatisticValues.computeForNetwork(statistics, graph));
  }
}
