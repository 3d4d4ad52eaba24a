package org.jhergm.bridge;

import java.util.List;
import org.jhergm.game.Outcomes;
import org.jhergm.game.Segregation;
import org.jhergm.run.Workers;

/**
 * Simulates networks, and returns their {@link Outcomes}, with a value or a row for each network.
 * {@code segregation} has an entry for each of {@code groupings}, named by its index.
 */
public record OutcomesTask(SimulationTask simulation, List<Segregation> groupings) implements Task {
  @Override
  public Columns run(Workers workers) {
    Outcomes[] outcomesByDraw = new Outcomes[simulation.getDrawCount()];
    simulation.drawGames(
        workers, (game, drawIndex) -> outcomesByDraw[drawIndex] = Outcomes.of(game, groupings));
    List<Outcomes> outcomes = List.of(outcomesByDraw);
    Columns segregation = new Columns();
    for (int index = 0; index < groupings.size(); index++) {
      segregation.put(Integer.toString(index), collectSegregationIndices(outcomes, index));
    }
    return new Columns()
        .put("tieCount", outcomes.stream().mapToDouble(Outcomes::tieCount).toArray())
        .put("triangleCount", outcomes.stream().mapToDouble(Outcomes::triangleCount).toArray())
        .put("transitivity", outcomes.stream().mapToDouble(Outcomes::transitivity).toArray())
        .put("welfare", outcomes.stream().mapToDouble(Outcomes::welfare).toArray())
        .put("segregation", segregation);
  }

  private static Columns collectSegregationIndices(List<Outcomes> outcomes, int groupingIndex) {
    List<Segregation.Indices> indices =
        outcomes.stream().map(outcome -> outcome.segregation().get(groupingIndex)).toList();
    return new Columns()
        .put("freeman", indices.stream().mapToDouble(Segregation.Indices::freeman).toArray())
        .putMatrix(
            "coleman", indices.stream().map(Segregation.Indices::coleman).toArray(double[][]::new));
  }
}
