package org.jhergm.game;

import java.util.List;
import org.jhergm.graph.Graph;
import org.jhergm.term.Statistic;
import org.jhergm.term.StatisticValues;
import org.jhergm.term.structural.DegreeSum;
import org.jhergm.term.structural.Triangle;
import org.jhergm.term.structural.Triples;
import org.jhergm.term.structural.TwoPath;
import org.jhergm.term.structural.WeightFunction;

/**
 * The network-level outcomes that a counterfactual compares.
 *
 * @param transitivity the fraction of two-paths that are closed
 */
public record Outcomes(
    double tieCount,
    double triangleCount,
    double transitivity,
    double welfare,
    List<Segregation.Indices> segregation) {
  private static final List<Statistic> UNDIRECTED_STATISTICS =
      List.of(
          new Triangle(),
          new DegreeSum(
              DegreeSum.DegreeType.UNDIRECTED, new WeightFunction(WeightFunction.Shape.CHOOSE, 2)));
  private static final List<Statistic> DIRECTED_STATISTICS =
      List.of(new Triples(true, true), new TwoPath(), new Triples(true, false));

  public static Outcomes of(Game game, List<Segregation> groupings) {
    Graph network = game.getNetwork();
    double[] counts =
        StatisticValues.computeForNetwork(
            network.isDirected() ? DIRECTED_STATISTICS : UNDIRECTED_STATISTICS, network);
    double closedTwoPathCount = network.isDirected() ? counts[2] : 3 * counts[0];
    return new Outcomes(
        network.getTieCount(),
        counts[0],
        closedTwoPathCount / counts[1],
        game.computeWelfare(),
        groupings.stream().map(grouping -> grouping.computeIndices(network)).toList());
  }
}
