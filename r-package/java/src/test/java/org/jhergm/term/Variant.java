package org.jhergm.term;

import java.lang.reflect.RecordComponent;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jhergm.term.structural.WeightFunction;

/**
 * A statistic of a directed or undirected network, with its definition in {@link TermCatalogue}.
 */
public final class Variant {
  private final Statistic statistic;
  private final boolean directed;
  private final ToDoubleFunction<Subgraph> definition;

  Variant(Statistic statistic, boolean directed, ToDoubleFunction<Subgraph> definition) {
    this.statistic = statistic;
    this.directed = directed;
    this.definition = definition;
  }

  public Statistic getStatistic() {
    return statistic;
  }

  public boolean isDirected() {
    return directed;
  }

  /** Requires that the statistic is a {@link Dependence}. */
  Dependence getDependence() {
    return (Dependence) statistic;
  }

  /** Evaluates the definition on the adjacency matrix {@code y} of the whole network. */
  public double computeValue(int[][] y) {
    return computeValue(y, IntStream.range(0, y.length).toArray());
  }

  /** Evaluates the definition on the subgraph that {@code nodes} induce. */
  public double computeValue(int[][] y, int[] nodes) {
    return definition.applyAsDouble(new Subgraph(y, nodes, directed));
  }

  /** Names the statistic's class and its parameters, other than attributes. */
  @Override
  public String toString() {
    StringJoiner name = new StringJoiner(" ");
    name.add(directed ? "directed" : "undirected").add(statistic.getClass().getSimpleName());
    if (statistic instanceof Record) {
      for (RecordComponent component : statistic.getClass().getRecordComponents()) {
        if (!component.getType().isArray()) {
          name.add(component.getName() + "=" + formatComponent(component));
        }
      }
    }
    return name.toString();
  }

  private String formatComponent(RecordComponent component) {
    try {
      Object value = component.getAccessor().invoke(statistic);
      return value instanceof WeightFunction weight
          ? NaiveWeight.of(weight).name()
          : value.toString();
    } catch (ReflectiveOperationException error) {
      throw new LinkageError(component.getName(), error);
    }
  }
}
