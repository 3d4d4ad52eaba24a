package org.jhergm.bayes.state;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.bayes.SamplerFixture;
import org.jhergm.graph.Graph;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.model.RandomModel;
import org.junit.jupiter.api.Test;

class BlockTest {
  private static final int NODE_COUNT = 10;

  @Property(tries = 40, seed = "1")
  void tiesAndStatisticsEqualARecountAfterAnyEdits(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    RandomModel model = RandomModel.of(NODE_COUNT, directed, random);
    int[][][] waves = new int[2][][];
    Arrays.setAll(waves, wave -> ModelFixtures.drawMatrix(NODE_COUNT, directed, 0.5, random));
    Block block =
        SamplerFixture.createBlock(model, new int[] {4, 0, 9, 2}, toGraphs(waves, directed));
    for (int step = 0; step < 30; step++) {
      Block before = block;
      int node = random.nextInt(NODE_COUNT);
      int position = IntStream.of(block.getNodes()).boxed().toList().indexOf(node);
      block =
          position < 0
              ? block.withNode(node, toGraphs(waves, directed))
              : block.withoutMember(position);
      assertEquals(before.getNodeCount() + (position < 0 ? 1 : -1), block.getNodeCount());
      assertMatchesRecount(model, waves, before);
      if (block.getNodeCount() > 1) {
        toggleRandomTie(block, waves, directed, random);
      }
      assertMatchesRecount(model, waves, block);
    }
  }

  /**
   * Two cliques of five nodes have far more triangles than independent ties would, so the
   * likelihood tightly constrains the log-odds of the complete graph. The change statistics of
   * single ties do not contain that information.
   */
  @Test
  void informationOfAClusteredBlockIncludesTheCriticalValueTerm() {
    int[][] adjacency = new int[NODE_COUNT][NODE_COUNT];
    for (int i = 0; i < NODE_COUNT; i++) {
      for (int j = 0; j < NODE_COUNT; j++) {
        adjacency[i][j] = i != j && i / 5 == j / 5 ? 1 : 0;
      }
    }
    List<NaiveTerm> terms = List.of(NaiveTerm.createEdges(false), NaiveTerm.createTriangle());
    DyadDistribution distribution =
        ModelFixtures.createErgm(terms, false, NODE_COUNT, -1, 0.3).getDyadDistribution();
    Block block =
        Block.of(
            ModelFixtures.createRange(NODE_COUNT),
            new DyadDistribution[] {distribution},
            toGraphs(new int[][][] {adjacency}, false));
    // 20 of 45 ties, each in 3 triangles; 20 of 120 triangles.
    double density = 20 / 45.0;
    double tieInformation = (1 - 20.5 / 46) * 20 * 3 * 3;
    double expectedTriangles = 120 * Math.pow(density, 3);
    double fraction =
        (20 - expectedTriangles) / (120 - expectedTriangles - 8 * density * density * 25);
    assertEquals(tieInformation + Math.pow(fraction * 100, 2), block.getInformation()[1][1], 1e-3);
  }

  private static void toggleRandomTie(
      Block block, int[][][] waves, boolean directed, Random random) {
    int wave = random.nextInt(waves.length);
    int a = random.nextInt(block.getNodeCount());
    int b = (a + 1 + random.nextInt(block.getNodeCount() - 1)) % block.getNodeCount();
    block.toggleTie(wave, a, b);
    waves[wave][block.getNodes()[a]][block.getNodes()[b]] ^= 1;
    waves[wave][block.getNodes()[b]][block.getNodes()[a]] ^= directed ? 0 : 1;
  }

  private static void assertMatchesRecount(RandomModel model, int[][][] waves, Block block) {
    double[] expectedStatistics = new double[model.terms().size()];
    for (int wave = 0; wave < waves.length; wave++) {
      double[] statistics = model.computeStatistics(waves[wave], block.getNodes());
      Arrays.setAll(expectedStatistics, column -> expectedStatistics[column] + statistics[column]);
      Graph expectedGraph = ModelFixtures.toGraph(waves[wave], model.directed(), block.getNodes());
      assertArrayEquals(
          ModelFixtures.toMatrix(expectedGraph), ModelFixtures.toMatrix(block.getGraph(wave)));
    }
    assertArrayEquals(expectedStatistics, block.getStatistics(), 1e-9);
  }

  private static Graph[] toGraphs(int[][][] waves, boolean directed) {
    return Arrays.stream(waves)
        .map(adjacency -> ModelFixtures.toGraph(adjacency, directed))
        .toArray(Graph[]::new);
  }
}
