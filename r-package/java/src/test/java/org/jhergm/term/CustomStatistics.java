package org.jhergm.term;

import static org.jhergm.graph.Graph.NONE;
import static org.jhergm.graph.TieDirection.IN;
import static org.jhergm.graph.TieDirection.OUT;
import static org.jhergm.term.TermCatalogue.computeValue;
import static org.jhergm.term.TermCatalogue.countMatch;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.term.TermCatalogue.Entry;
import org.jhergm.term.structural.Triples;

/**
 * Statistics that exist only in the tests. They use the parts of the interfaces that the shipped
 * statistics do not: default methods, attributes in a {@link Dependence}, negative values, and
 * reciprocation values that differ by dyad.
 */
public final class CustomStatistics {
  /** Their part of {@link TermCatalogue}. */
  static final List<Entry<?>> ENTRIES =
      List.of(
          new Entry<>(
              FourCycles.class,
              _ -> List.of(new FourCycles()),
              (_, y) -> y.sumOverCycles(4, _ -> 1)),
          new Entry<>(
              ConnectedPairs.class,
              _ -> List.of(new ConnectedPairs()),
              (_, y) -> y.toUndirected().toTransitiveClosure().sumOverTies((_, _) -> 1)),
          new Entry<>(
              LevelTriangles.class,
              network -> List.of(new LevelTriangles(network.drawLevels())),
              (term, y) ->
                  y.sumOverCycles(
                      3,
                      cycle ->
                          countMatch(term.levels(), cycle[0], cycle[1])
                              * countMatch(term.levels(), cycle[0], cycle[2]))),
          new Entry<>(
              LevelIsolates.class,
              network -> List.of(new LevelIsolates(network.drawLevels())),
              (term, y) ->
                  y.sumOverNodes(i ->
                      term.levels()[i] > 0
                              && y.sumOverNodes(j ->
                                  (y.get(i, j) + y.get(j, i)) * countMatch(term.levels(), i, j))
                                  == 0
                          ? 1
                          : 0)),
          new Entry<>(
              SignedFourCycles.class,
              network -> List.of(new SignedFourCycles(network.drawValues())),
              (term, y) ->
                  y.sumOverCycles(
                      4,
                      cycle ->
                          Arrays.stream(cycle)
                              .mapToDouble(i -> Math.signum(term.values()[i]))
                              .reduce(1, (a, b) -> a * b))),
          new Entry<>(
              NegatedTriples.class,
              network -> network.keepIfDirected(List.of(new NegatedTriples())),
              (_, y) -> -computeValue(new Triples(true, true), y)),
          new Entry<>(
              Asymmetric.class,
              network -> network.keepIfDirected(List.of(new Asymmetric())),
              (_, y) -> y.sumOverDyads((i, j) -> y.get(i, j) ^ y.get(j, i))),
          new Entry<>(
              LevelMutual.class,
              network -> network.keepIfDirected(List.of(new LevelMutual(network.drawLevels()))),
              (term, y) ->
                  y.sumOverDyads(
                      (i, j) -> y.get(i, j) * y.get(j, i) * countMatch(term.levels(), i, j))),
          new Entry<>(
              DyadCovariate.class,
              network ->
                  List.of(
                      new DyadCovariate(
                          network.drawDyadValues(!network.directed()),
                          network.drawDyadValues(true))),
              (term, y) ->
                  y.sumOverTies((i, j) ->
                      term.tieValues()[i][j]
                          + (y.directed() ? y.get(j, i) * term.mutualValues()[i][j] / 2 : 0))));

  private CustomStatistics() {}

  /** The number of 4-cycles, with every default method. */
  public record FourCycles() implements Dependence {
    @Override
    public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
      return sumOverThreePaths(graph, to, from, (_, _) -> 1);
    }
  }

  /**
   * The number of pairs of nodes in the same weak component, with every default method. Its change
   * statistic depends on ties at any distance.
   */
  public record ConnectedPairs() implements Dependence {
    @Override
    public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
      BitSet component = addComponent(graph, from, new BitSet());
      return component.get(to)
          ? 0
          : component.cardinality() * addComponent(graph, to, new BitSet()).cardinality();
    }

    private static BitSet addComponent(Graph graph, int node, BitSet visited) {
      visited.set(node);
      for (TieDirection direction : TieDirection.values()) {
        for (int k = -1; (k = graph.findNextNeighbour(node, direction, k + 1)) != NONE; ) {
          if (!visited.get(k)) {
            addComponent(graph, k, visited);
          }
        }
      }
      return visited;
    }
  }

  /** The number of 3-cycles within a level. It reads the attribute of every node of the graph. */
  public record LevelTriangles(int[] levels) implements Dependence {
    @Override
    public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
      int level = levels[nodeIds[from]];
      int count = 0;
      for (int k = 0; k < graph.getNodeCount() && levels[nodeIds[to]] == level; k++) {
        count +=
            levels[nodeIds[k]] == level && graph.hasTie(to, k) && graph.hasTie(k, from) ? 1 : 0;
      }
      return count;
    }

    @Override
    public double getNodeKey(int nodeId) {
      return levels[nodeId];
    }

    @Override
    public double getMinValue() {
      return 0;
    }

    @Override
    public InteractionRange getInteractionRange() {
      return InteractionRange.TRIAD;
    }

    @Override
    public int getMinNodeCount() {
      return 3;
    }

    @Override
    public double computeDistantBound(double coefficient, int maxDegree) {
      return 0;
    }
  }

  /**
   * The number of nodes of a positive level that have no neighbour of their level. Attributes
   * affect both its value on the empty graph and the change statistics of distant dyads.
   */
  public record LevelIsolates(int[] levels) implements Dependence {
    @Override
    public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
      return levels[nodeIds[from]] == levels[nodeIds[to]]
          ? -countIfIsolate(graph, nodeIds, from) - countIfIsolate(graph, nodeIds, to)
          : 0;
    }

    @Override
    public double computeEmptyValue(int[] nodeIds) {
      return Arrays.stream(nodeIds).filter(nodeId -> levels[nodeId] > 0).count();
    }

    @Override
    public double getNodeKey(int nodeId) {
      return levels[nodeId];
    }

    @Override
    public InteractionRange getInteractionRange() {
      return InteractionRange.DEGREES;
    }

    @Override
    public double computeDistantBound(double coefficient, int maxDegree) {
      return Math.max(0, -2 * coefficient);
    }

    @Override
    public boolean boundsEveryEmptyDyad() {
      return true;
    }

    private int countIfIsolate(Graph graph, int[] nodeIds, int node) {
      int level = levels[nodeIds[node]];
      for (int k = 0; k < graph.getNodeCount(); k++) {
        if (levels[nodeIds[k]] == level && (graph.hasTie(node, k) || graph.hasTie(k, node))) {
          return 0;
        }
      }
      return level > 0 ? 1 : 0;
    }
  }

  /** The sum over 4-cycles of the product of the signs of their nodes' values. */
  public record SignedFourCycles(double[] values) implements Dependence {
    @Override
    public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
      IntBinaryOperator signOfPair =
          (i, j) -> (int) Math.signum(values[nodeIds[i]] * values[nodeIds[j]]);
      return signOfPair.applyAsInt(from, to) * sumOverThreePaths(graph, to, from, signOfPair);
    }

    @Override
    public double getNodeKey(int nodeId) {
      return Math.signum(values[nodeId]);
    }

    @Override
    public InteractionRange getInteractionRange() {
      return InteractionRange.PATHS;
    }

    @Override
    public int getMinNodeCount() {
      return 4;
    }

    @Override
    public boolean dependsOnReverseTie() {
      return false;
    }
  }

  /**
   * Minus the number of transitive and cyclic triples. Every two-path closes one, so the bound per
   * two-path is exact, and is negative for a positive coefficient.
   */
  public record NegatedTriples() implements Dependence {
    private static final Triples TRIPLES = new Triples(true, true);

    @Override
    public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
      return -TRIPLES.computeChange(graph, nodeIds, from, to);
    }

    @Override
    public double getNodeKey(int nodeId) {
      return 0;
    }

    @Override
    public double computeDistantBound(double coefficient, int maxDegree) {
      return 0;
    }

    @Override
    public double computeBoundPerTwoPath(double coefficient, int nodeCount) {
      return -coefficient;
    }
  }

  /** The number of directed dyads with exactly one tie. */
  public record Asymmetric() implements DyadStatistic {
    @Override
    public double getValue(int from, int to) {
      return 1;
    }

    @Override
    public double getReciprocationValue(int from, int to) {
      return -2;
    }

    @Override
    public double getNodeKey(int nodeId) {
      return 0;
    }
  }

  /** The number of mutual dyads within a level. */
  public record LevelMutual(int[] levels) implements DyadStatistic {
    @Override
    public double getValue(int from, int to) {
      return 0;
    }

    @Override
    public double getReciprocationValue(int from, int to) {
      return levels[from] == levels[to] ? 1 : 0;
    }

    @Override
    public double getNodeKey(int nodeId) {
      return levels[nodeId];
    }
  }

  /**
   * The sum of a value for each tie and, in a directed network, of a value for each mutual dyad,
   * with every default method.
   */
  public record DyadCovariate(double[][] tieValues, double[][] mutualValues)
      implements DyadStatistic {
    @Override
    public double getValue(int from, int to) {
      return tieValues[from][to];
    }

    @Override
    public double getReciprocationValue(int from, int to) {
      return mutualValues[from][to];
    }
  }

  /** Sums {@code function} of (k, l) over the paths {@code start} → k → l → {@code end}. */
  private static int sumOverThreePaths(
      Graph graph, int start, int end, IntBinaryOperator function) {
    int sum = 0;
    for (int k = -1; (k = graph.findNextNeighbour(start, OUT, k + 1)) != NONE; ) {
      for (int l = -1; (l = graph.findNextCommonNeighbour(k, OUT, end, IN, l + 1)) != NONE; ) {
        sum += k != end && l != start ? function.applyAsInt(k, l) : 0;
      }
    }
    return sum;
  }
}
