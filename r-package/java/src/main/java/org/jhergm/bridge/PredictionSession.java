package org.jhergm.bridge;

import java.util.Arrays;
import org.jhergm.game.Dyads;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.RandomStream;
import org.jhergm.predict.DyadSample;
import org.jhergm.predict.MeanAccumulator;
import org.jhergm.predict.TiePredictor;
import org.jhergm.run.Workers;

/** Predicts ties from posterior draws. */
public record PredictionSession(SimulationTask simulation, Dyads dyads)
    implements Session<PredictionSession.Step> {
  public enum Step {
    /**
     * Returns the tie {@code probability} of each of the request's dyads, given the other dyads.
     */
    CONDITIONAL,
    /** Returns the tie {@code probability} of each of the request's dyads in simulated networks. */
    MARGINAL,
    /**
     * Returns the leave-one-out {@code score} and the sampling {@code weight} of each dyad in a
     * {@link DyadSample}, which depends only on the network and the seed.
     */
    SCORE
  }

  @Override
  public Class<Step> getStepType() {
    return Step.class;
  }

  @Override
  public Columns runStep(Step step, int argument, Workers workers) {
    return switch (step) {
      case CONDITIONAL ->
          new Columns()
              .put(
                  "probability", createPredictor().computeConditionalProbabilities(dyads, workers));
      case MARGINAL -> new Columns().put("probability", estimateMarginalProbabilities(workers));
      case SCORE -> computeLeaveOneOutScores(workers);
    };
  }

  /**
   * Rao-Blackwellised estimate: averaging a tie's conditional probability has a lower variance than
   * averaging its indicator.
   */
  private double[] estimateMarginalProbabilities(Workers workers) {
    MeanAccumulator accumulator = new MeanAccumulator(dyads.getDyadCount());
    simulation.drawGames(
        workers,
        (game, drawIndex) -> {
          double[] surpluses = dyads.computeSurpluses(game, workers::checkCancelled);
          accumulator.add(Arrays.stream(surpluses).map(Arithmetic::logistic).toArray());
        });
    return accumulator.computeMeans();
  }

  private Columns computeLeaveOneOutScores(Workers workers) {
    NetworkData network = simulation.network();
    DyadSample sample =
        DyadSample.draw(
            network.createTieGraph(),
            network.createMissingDyadGraph(),
            new RandomStream(simulation.seed(), -1));
    return new Columns()
        .put("score", createPredictor().computeLeaveOneOutScores(sample.dyads(), workers))
        .put("weight", sample.weights());
  }

  private TiePredictor createPredictor() {
    NetworkData network = simulation.network();
    return new TiePredictor(
        network.createTerms(),
        simulation.createParameterSets(),
        network.createTieGraph(),
        new Dyads(network.missingFrom(), network.missingTo()),
        simulation.replicateCount(),
        simulation.seed(),
        simulation.auxiliaryScale());
  }
}
