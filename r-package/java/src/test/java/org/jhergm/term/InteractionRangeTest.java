package org.jhergm.term;

import static org.jhergm.model.ModelFixtures.createRange;
import static org.jhergm.model.ModelFixtures.drawBandedMatrix;
import static org.jhergm.model.ModelFixtures.toGraph;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;

/** Checks the {@link InteractionRange} that each statistic in {@link TermCatalogue} declares. */
class InteractionRangeTest {
  private static final int NODE_COUNT = 16;
  private static final int[] NODE_IDS = createRange(NODE_COUNT);

  /** For {@link InteractionRange#GLOBAL}, this is additivity over components. */
  @Property(tries = 30, seed = "1")
  void tiesOutsideRangeDoNotAffectChangeStatistic(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    int[][] y = drawBandedMatrix(NODE_COUNT, directed, random);
    List<Variant> variants =
        TermCatalogue.drawVariants(Dependence.class, NODE_COUNT, directed, random);
    int i = random.nextInt(NODE_COUNT);
    for (int j : IntStream.range(0, NODE_COUNT).filter(node -> node != i).toArray()) {
      Graph graph = toGraph(y, directed);
      graph.setTie(i, j, false);
      int[][] distances = computeDistances(graph);
      Map<InteractionRange, Graph> graphByRange = new EnumMap<>(InteractionRange.class);
      for (InteractionRange range : InteractionRange.values()) {
        graphByRange.put(
            range,
            filterTies(
                graph,
                (a, b) ->
                    isInRange(range, distances, i, j, a, b)
                        || isInRange(range, distances, i, j, b, a)));
      }
      for (Variant variant : variants) {
        Dependence statistic = variant.getDependence();
        assertEquals(
            statistic.computeChange(graph, NODE_IDS, i, j),
            statistic.computeChange(
                graphByRange.get(statistic.getInteractionRange()), NODE_IDS, i, j),
            1e-9,
            variant::toString);
      }
    }
  }

  @Property(tries = 30, seed = "1")
  void changeStatisticIsAdditiveBeyondRadius(@ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    Graph graph = toGraph(drawBandedMatrix(NODE_COUNT, directed, random), directed);
    List<Variant> variants =
        TermCatalogue.drawVariants(Dependence.class, NODE_COUNT, directed, random);
    int[][] distances = computeDistances(graph);
    int i = random.nextInt(NODE_COUNT);
    for (int j : NODE_IDS) {
      Graph withoutSenderTies = filterTies(graph, (a, b) -> a != i && b != i);
      Graph withoutReceiverTies = filterTies(graph, (a, b) -> a != j && b != j);
      Graph emptyGraph = new BitGraph(NODE_COUNT, directed);
      for (Variant variant : variants) {
        Dependence statistic = variant.getDependence();
        if (distances[i][j] > statistic.getInteractionRange().getRadius()) {
          assertEquals(
              statistic.computeChange(graph, NODE_IDS, i, j),
              statistic.computeChange(withoutSenderTies, NODE_IDS, i, j)
                  + statistic.computeChange(withoutReceiverTies, NODE_IDS, i, j)
                  - statistic.computeChange(emptyGraph, NODE_IDS, i, j),
              1e-9,
              variant::toString);
        }
      }
    }
  }

  /** Returns whether the tied dyad (a, b), in this order, is in the {@code range} of (i, j). */
  private static boolean isInRange(
      InteractionRange range, int[][] distances, int i, int j, int a, int b) {
    boolean isEndpoint = a == i || a == j;
    return switch (range) {
      case DYAD -> a == i && b == j;
      case TRIAD ->
          isInRange(InteractionRange.DYAD, distances, i, j, a, b)
              || (isEndpoint && isCommonNeighbour(distances, b, i, j));
      case PARTNERS ->
          isInRange(InteractionRange.TRIAD, distances, i, j, a, b)
              || (isCommonNeighbour(distances, a, i, j)
                  && (distances[b][i] == 1 || distances[b][j] == 1))
              || (isEndpoint
                  && IntStream.of(NODE_IDS)
                      .anyMatch(
                          k -> isCommonNeighbour(distances, k, i, j) && distances[k][b] == 1));
      case DEGREES -> isEndpoint || isInRange(InteractionRange.PARTNERS, distances, i, j, a, b);
      case PATHS -> isEndpoint || (distances[a][i] == 1 && distances[b][j] == 1);
      case GLOBAL -> Math.min(distances[a][i], distances[a][j]) < NODE_COUNT;
    };
  }

  private static boolean isCommonNeighbour(int[][] distances, int node, int i, int j) {
    return distances[node][i] == 1 && distances[node][j] == 1;
  }

  /** Ignores the direction of ties. Nodes without a path have the distance {@link #NODE_COUNT}. */
  private static int[][] computeDistances(Graph graph) {
    int[][] distances = new int[NODE_COUNT][NODE_COUNT];
    for (int a : NODE_IDS) {
      Arrays.setAll(
          distances[a],
          b -> a == b ? 0 : graph.hasTie(a, b) || graph.hasTie(b, a) ? 1 : NODE_COUNT);
    }
    for (int k : NODE_IDS) {
      for (int[] row : distances) {
        Arrays.setAll(row, b -> Math.min(row[b], row[k] + distances[k][b]));
      }
    }
    return distances;
  }

  private static Graph filterTies(Graph graph, BiPredicate<Integer, Integer> predicate) {
    Graph filtered = new BitGraph(NODE_COUNT, graph.isDirected());
    graph.forEachTie((a, b) -> filtered.setTie(a, b, predicate.test(a, b)));
    return filtered;
  }
}
