package org.jhergm.bayes.state;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.Arrays;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A block: its members, its coefficients, and its model and observed ties in each wave. A move
 * creates new blocks for its proposal and does not modify the current ones, so a rejection needs no
 * rollback.
 */
public final class Block {
  private final Ergm[] models;
  private final ObservedTies observedTies;

  /**
   * The values that do not depend on the coefficients. Blocks with the same members and different
   * coefficients share one instance.
   */
  private static final class ObservedTies {
    final BitGraph[] graphs;
    final double[] statistics;
    double @Nullable [][] information;
    boolean hasSimulatedInformation;

    ObservedTies(int waveCount, double[] statistics) {
      graphs = new BitGraph[waveCount];
      this.statistics = statistics;
    }
  }

  private Block(Ergm[] models, ObservedTies observedTies) {
    this.models = models;
    this.observedTies = observedTies;
  }

  /**
   * Creates a block and counts its statistics. {@code distributions} has one entry per wave, and
   * holds the coefficients.
   */
  public static Block of(int[] nodes, DyadDistribution[] distributions, Graph[] observedGraphs) {
    Ergm[] models = new Ergm[distributions.length];
    ObservedTies observedTies =
        new ObservedTies(
            distributions.length, new double[distributions[0].getCoefficients().length]);
    for (int wave = 0; wave < distributions.length; wave++) {
      models[wave] =
          new Ergm(
              new BlockMembers(distributions[wave].getDyadClasses(), nodes), distributions[wave]);
      BitGraph graph = new BitGraph(nodes.length, observedGraphs[wave].isDirected());
      for (int position = 1; position < nodes.length; position++) {
        addRow(models[wave], position, observedGraphs[wave], graph, observedTies.statistics);
      }
      observedTies.graphs[wave] = graph;
    }
    return new Block(models, observedTies);
  }

  /** A copy with {@code node} appended to the members. */
  public Block withNode(int node, Graph[] observedGraphs) {
    Block result =
        new Block(
            new Ergm[getWaveCount()],
            new ObservedTies(getWaveCount(), observedTies.statistics.clone()));
    for (int wave = 0; wave < getWaveCount(); wave++) {
      BitGraph graph = getGraph(wave).copy();
      graph.addNode();
      result.models[wave] = models[wave].withNode(node);
      result.observedTies.graphs[wave] = graph;
      addRow(
          result.models[wave],
          getNodeCount(),
          observedGraphs[wave],
          graph,
          result.observedTies.statistics);
    }
    return result;
  }

  /** A copy without the member at {@code position}. The last member moves to that position. */
  public Block withoutMember(int position) {
    Block result =
        new Block(
            new Ergm[getWaveCount()],
            new ObservedTies(getWaveCount(), observedTies.statistics.clone()));
    for (int wave = 0; wave < getWaveCount(); wave++) {
      BitGraph graph = getGraph(wave).copy();
      for (int j; (j = graph.findNextNeighbour(position, TieDirection.OUT, 0)) != Graph.NONE; ) {
        graph.removeTie(position, j);
        models[wave].addChangeStatistics(graph, position, j, -1, result.observedTies.statistics);
      }
      for (int j; (j = graph.findNextNeighbour(position, TieDirection.IN, 0)) != Graph.NONE; ) {
        graph.removeTie(j, position);
        models[wave].addChangeStatistics(graph, j, position, -1, result.observedTies.statistics);
      }
      graph.removeNode(position);
      result.models[wave] = models[wave].withoutMember(position);
      result.observedTies.graphs[wave] = graph;
    }
    return result;
  }

  /** A copy with the same members and other dyad distributions, one per wave. */
  public Block withDistributions(DyadDistribution[] distributions) {
    Ergm[] newModels = new Ergm[getWaveCount()];
    for (int wave = 0; wave < newModels.length; wave++) {
      newModels[wave] = new Ergm(models[wave].getMembers(), distributions[wave]);
    }
    return new Block(newModels, observedTies);
  }

  /**
   * A copy with the same members. {@code coefficients} may differ from the current ones only in the
   * dependence columns.
   */
  public Block withDependenceCoefficients(double[] coefficients) {
    Ergm[] newModels = new Ergm[getWaveCount()];
    Arrays.setAll(newModels, wave -> models[wave].withDependenceCoefficients(coefficients));
    return new Block(newModels, observedTies);
  }

  /** Toggles an imputed tie in place, and updates the statistics. */
  void toggleTie(int wave, int from, int to) {
    BitGraph graph = getGraph(wave);
    boolean present = graph.hasTie(from, to);
    graph.setTie(from, to, false);
    models[wave].addChangeStatistics(graph, from, to, present ? -1 : 1, observedTies.statistics);
    graph.setTie(from, to, !present);
    observedTies.information =
        observedTies.hasSimulatedInformation ? observedTies.information : null;
  }

  public int getWaveCount() {
    return models.length;
  }

  public Ergm getModel(int wave) {
    return models[wave];
  }

  public BitGraph getGraph(int wave) {
    return observedTies.graphs[wave];
  }

  public int[] getNodes() {
    return models[0].getMembers().getNodes();
  }

  public int getNodeCount() {
    return models[0].getNodeCount();
  }

  public double[] getCoefficients() {
    return models[0].getCoefficients();
  }

  public boolean hasDependence() {
    return models[0].hasDependence();
  }

  /** The observed statistics, summed over the waves. */
  public double[] getStatistics() {
    return observedTies.statistics;
  }

  public double countPossibleTies() {
    return getWaveCount() * models[0].countPossibleTies();
  }

  /**
   * The observed density over all waves, (ties + 0.5) / (possible ties + 1), which is never 0 or 1.
   */
  public double computeDensity() {
    double tieCount = 0;
    for (BitGraph graph : observedTies.graphs) {
      tieCount += graph.getTieCount();
    }
    return (tieCount + 0.5) / (countPossibleTies() + 1);
  }

  /**
   * Whether the block has enough present and absent ties, at least about 50 of each, for its
   * likelihood to dominate its prior.
   */
  public boolean hasInformativeData() {
    return countPossibleTies() * Math.min(computeDensity(), 1 - computeDensity()) >= 50;
  }

  /** The sum of {@link Ergm#approximateLogNormaliserRatio} over the waves. */
  public double approximateLogNormaliserRatio() {
    double sum = 0;
    for (Ergm model : models) {
      sum += model.approximateLogNormaliserRatio();
    }
    return sum;
  }

  /**
   * The log-likelihood, with {@link #approximateLogNormaliserRatio} in place of its exact value.
   */
  public double approximateLogLikelihood() {
    return computeDyadicLogLikelihood() - approximateLogNormaliserRatio();
  }

  /** The log-likelihood, with the log normaliser of the model without its dependence terms. */
  public double computeDyadicLogLikelihood() {
    double sum = computeDotProduct(getCoefficients(), observedTies.statistics);
    for (Ergm model : models) {
      sum -= model.getDyadicLogNormaliser();
    }
    return sum;
  }

  /**
   * The Fisher information, cached. Unless {@link #setSimulatedInformation} replaced it, it is
   * approximated by (1 − density) · Σ δδᵀ over the change statistics δ of the observed ties, plus
   * {@link #addCriticalValueInformation}. It does not depend on the coefficients, so proposals that
   * are scaled by it are symmetric.
   */
  public double[][] getInformation() {
    if (observedTies.information == null) {
      double[][] information =
          new double[observedTies.statistics.length][observedTies.statistics.length];
      double weight = 1 - computeDensity();
      double[] changeStatistics = new double[information.length];
      for (int wave = 0; wave < getWaveCount(); wave++) {
        Ergm model = models[wave];
        BitGraph graph = getGraph(wave);
        graph.forEachTie((from, to) -> {
          Arrays.fill(changeStatistics, 0);
          graph.removeTie(from, to);
          model.addChangeStatistics(graph, from, to, 1, changeStatistics);
          graph.addTie(from, to);
          addOuterProduct(information, weight, changeStatistics);
        });
        addCriticalValueInformation(model, graph, information);
      }
      observedTies.information = information;
    }
    return observedTies.information;
  }

  /**
   * Permanently replaces the approximate information with a simulated {@code covariance} of the
   * statistics. 2% of the approximation is added to it in place, in case a statistic was constant
   * in the simulation.
   */
  public void setSimulatedInformation(double[][] covariance) {
    observedTies.information = null;
    double[][] approximation = getInformation();
    for (int row = 0; row < approximation.length; row++) {
      addScaled(covariance[row], 0.02, approximation[row]);
    }
    observedTies.information = covariance;
    observedTies.hasSimulatedInformation = true;
  }

  /**
   * Adds to {@code graph} the observed ties between {@code position} and all lower positions, and
   * their change statistics to {@code statistics}.
   */
  private static void addRow(
      Ergm model, int position, Graph observedGraph, BitGraph graph, double[] statistics) {
    int[] nodes = model.getMembers().getNodes();
    for (int j = 0; j < position; j++) {
      if (observedGraph.hasTie(nodes[position], nodes[j])) {
        model.addChangeStatistics(graph, position, j, 1, statistics);
        graph.addTie(position, j);
      }
      if (graph.isDirected() && observedGraph.hasTie(nodes[j], nodes[position])) {
        model.addChangeStatistics(graph, j, position, 1, statistics);
        graph.addTie(j, position);
      }
    }
  }

  /**
   * Adds the information due to the critical value, at which the complete graph becomes dominant.
   * Let g be the log-odds of the complete graph. If the observed statistics lie a fraction κ of the
   * distance from those of independent ties to those of the complete graph, the likelihood grows
   * like exp(κg) up to g = 0 and then falls sharply, so g has precision κ².
   */
  private static void addCriticalValueInformation(
      Ergm model, BitGraph graph, double[][] information) {
    if (!model.hasDependence()) {
      return;
    }
    Terms terms = model.getTerms();
    double density = graph.getTieCount() / model.countPossibleTies();
    double[] typicalChanges = terms.computeExpectedChanges(density, model.getNodeCount());
    double[] observedStatistics = model.computeStatistics(graph);
    double[] differences = model.computeCompleteStatistics();
    double fraction = 0;
    for (int column : terms.getDependenceColumns()) {
      double expected = terms.computeExpectedValue(column, density, model.getNodeCount());
      double maxExcess =
          differences[column]
              - expected
              - typicalChanges[column] * (model.countPossibleTies() - graph.getTieCount());
      if (maxExcess > 1 && terms.hasPositiveFeedback(column, model.getNodeCount())) {
        fraction = Math.max(fraction, (observedStatistics[column] - expected) / maxExcess);
      }
    }
    addScaled(differences, -1, observedStatistics);
    addOuterProduct(information, Math.min(fraction * fraction, 1), differences);
  }
}
