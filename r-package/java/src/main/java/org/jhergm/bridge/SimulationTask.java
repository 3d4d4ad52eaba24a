package org.jhergm.bridge;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jhergm.game.Game;
import org.jhergm.graph.Graph;
import org.jhergm.model.ModelParameters;
import org.jhergm.model.ParameterDraws;
import org.jhergm.model.ParameterMap;
import org.jhergm.run.Workers;
import org.jhergm.simulate.Simulator;
import org.jhergm.term.Statistic;
import org.jhergm.term.StatisticValues;
import org.jhergm.term.Terms;

/**
 * Simulates networks on the nodes of {@code network}, under one or more sets of model parameters.
 * The column {@code statistics} is a matrix with the monitored statistics of one network in each
 * row. With {@code keepTies}, the column {@code ties} concatenates the (from, to) pairs of all
 * networks, and {@code tieCounts} holds each network's number of ties.
 *
 * @param partitions for each parameter set, each node's block
 * @param coefficients a draw for each parameter set
 * @param replicateCount the number of networks to draw under each parameter set
 */
public record SimulationTask(
    NetworkData network,
    List<Statistic> monitoredStatistics,
    int[] partitions,
    ParameterMapData parameterMap,
    ParameterDraws coefficients,
    int replicateCount,
    int seed,
    boolean largeSteps,
    double auxiliaryScale,
    boolean keepTies)
    implements Task {

  @Override
  public Columns run(Workers workers) {
    double[][] statistics = new double[getDrawCount()][];
    int[][] ties = new int[getDrawCount()][0];
    drawNetworks(
        workers,
        (graph, drawIndex) -> {
          statistics[drawIndex] = StatisticValues.computeForNetwork(monitoredStatistics, graph);
          if (keepTies) {
            ties[drawIndex] = graph.toTiePairs();
          }
        });
    return new Columns()
        .putMatrix("statistics", statistics)
        .put("tieCounts", Arrays.stream(ties).mapToInt(endpoints -> endpoints.length / 2).toArray())
        .put("ties", Arrays.stream(ties).flatMapToInt(Arrays::stream).toArray());
  }

  int getDrawCount() {
    return coefficients.drawCount() * replicateCount;
  }

  /**
   * Passes each simulated network and its draw index to {@code consumer}, which may be called from
   * any thread.
   */
  void drawNetworks(Workers workers, ObjIntConsumer<Graph> consumer) {
    drawNetworks(createParameterSets(), workers, consumer);
  }

  private void drawNetworks(
      List<ModelParameters> parameterSets, Workers workers, ObjIntConsumer<Graph> consumer) {
    new Simulator(network.createDyadClasses(), seed, largeSteps, auxiliaryScale, workers)
        .drawNetworks(parameterSets, replicateCount, network.createTieGraph(), consumer);
  }

  List<ModelParameters> createParameterSets() {
    ParameterMap map = parameterMap.toParameterMap(network.statistics());
    double[][] vectors = coefficients.toVectors(map);
    int nodeCount = network.nodeCount();
    return IntStream.range(0, vectors.length)
        .mapToObj(setIndex ->
            map.computeModelParameters(
                Arrays.copyOfRange(partitions, setIndex * nodeCount, (setIndex + 1) * nodeCount),
                vectors[setIndex]))
        .toList();
  }

  /** Returns the game on the observed network under the first parameter set. */
  Game createGame() {
    return new Game(network.createTerms(), createParameterSets().get(0), network.createTieGraph());
  }

  /**
   * Like {@link #drawNetworks}, but wraps each network in a {@link Game} with the parameters under
   * which it was drawn.
   */
  void drawGames(Workers workers, ObjIntConsumer<Game> consumer) {
    Terms terms = network.createTerms();
    List<ModelParameters> parameterSets = createParameterSets();
    drawNetworks(
        parameterSets,
        workers,
        (graph, drawIndex) ->
            consumer.accept(
                new Game(terms, parameterSets.get(drawIndex / replicateCount), graph), drawIndex));
  }
}
