package org.jhergm.bridge;

import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.game.Dyads;
import org.jhergm.game.Game;
import org.jhergm.game.PairwiseStability;
import org.jhergm.run.Workers;

/** Evaluates the game on the observed network under one set of model parameters. */
public record GameSession(SimulationTask simulation, Dyads dyads)
    implements Session<GameSession.Step> {
  public enum Step {
    /** Returns the network's {@code potential}. */
    POTENTIAL,
    /** Returns each player's {@code direct} and {@code indirect} utility. */
    UTILITIES,
    /** Returns the {@code surplus} of each of the request's dyads. */
    SURPLUS,
    /** Returns the dyads that violate pairwise stability, with their {@code surplus}. */
    DEVIATIONS
  }

  @Override
  public Class<Step> getStepType() {
    return Step.class;
  }

  @Override
  public Columns runStep(Step step, int argument, Workers workers) {
    Game game = simulation.createGame();
    return switch (step) {
      case POTENTIAL -> new Columns().put("potential", game.computePotential());
      case UTILITIES -> computeUtilities(game, workers);
      case SURPLUS ->
          new Columns().put("surplus", dyads.computeSurpluses(game, workers::checkCancelled));
      case DEVIATIONS -> findDeviations(game, workers);
    };
  }

  private static Columns computeUtilities(Game game, Workers workers) {
    List<Game.Utility> utilities =
        IntStream.range(0, game.getNetwork().getNodeCount())
            .mapToObj(player -> {
              workers.checkCancelled();
              return game.computeUtility(player);
            })
            .toList();
    return new Columns()
        .put("direct", utilities.stream().mapToDouble(Game.Utility::direct).toArray())
        .put("indirect", utilities.stream().mapToDouble(Game.Utility::indirect).toArray());
  }

  private Columns findDeviations(Game game, Workers workers) {
    Dyads deviations =
        PairwiseStability.findDeviations(
            game, simulation.network().createDyadClasses(), workers::checkCancelled);
    return new Columns()
        .put("from", deviations.from())
        .put("to", deviations.to())
        .put("surplus", deviations.computeSurpluses(game, workers::checkCancelled));
  }
}
