package org.jhergm.predict;

import static org.jhergm.numeric.Arithmetic.logistic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.game.Dyads;
import org.jhergm.game.Game;
import org.jhergm.graph.Graph;
import org.jhergm.model.ModelParameters;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.term.Terms;

/**
 * Computes posterior means of functions of a tie's conditional probability, given the rest of an
 * observed network. Under each posterior draw, Gibbs sweeps impute the missing dyads on which other
 * ties can depend.
 *
 * @param imputationsPerDraw the number of imputed networks to average over under each posterior
 *     draw
 * @param auxiliaryScale a multiplier of the numbers of sweeps
 */
public record TiePredictor(
    Terms terms,
    List<ModelParameters> posteriorDraws,
    Graph ties,
    Dyads missingDyads,
    int imputationsPerDraw,
    int seed,
    double auxiliaryScale) {
  private static final int WARM_UP_SWEEPS = 100;
  private static final int SWEEPS_BETWEEN_IMPUTATIONS = 10;

  /** In a score, a dyad's conditional probability is clamped below at this value. */
  private static final double MIN_PROBABILITY = 0x1p-36;

  /** Maps a dyad's index in a {@link Dyads} and the surplus of its tie to a value in [0, 1]. */
  @FunctionalInterface
  private interface DyadFunction {
    double apply(int dyadIndex, double surplus);
  }

  /**
   * Returns the posterior mean probability of a tie at each of {@code dyads}, given all other
   * dyads.
   */
  public double[] computeConditionalProbabilities(Dyads dyads, Workers workers) {
    return computePosteriorMeans(dyads, (dyadIndex, surplus) -> logistic(surplus), workers);
  }

  /**
   * Returns, for each observed dyad, log P(its value | the other dyads) under the posterior that
   * excludes that dyad. By Bayes' rule, 1 / P is the full posterior's mean of 1 / P(its value | the
   * other dyads, θ, z), in which the ERGM's normaliser cancels.
   */
  public double[] computeLeaveOneOutScores(Dyads dyads, Workers workers) {
    DyadFunction scaledInverseProbability =
        (dyadIndex, surplus) -> {
          boolean tied = ties.hasTie(dyads.from()[dyadIndex], dyads.to()[dyadIndex]);
          return Math.min(1, MIN_PROBABILITY / logistic(tied ? surplus : -surplus));
        };
    return Arrays.stream(computePosteriorMeans(dyads, scaledInverseProbability, workers))
        .map(mean -> Math.log(MIN_PROBABILITY / mean))
        .toArray();
  }

  private double[] computePosteriorMeans(Dyads dyads, DyadFunction function, Workers workers) {
    MeanAccumulator accumulator = new MeanAccumulator(dyads.getDyadCount());
    workers.addExpectedSteps(posteriorDraws.size());
    workers.forEach(
        posteriorDraws.size(),
        drawIndex -> {
          accumulator.add(averageOverImputations(drawIndex, dyads, function, workers));
          workers.addCompletedSteps(1);
        });
    return accumulator.computeMeans();
  }

  private double[] averageOverImputations(
      int drawIndex, Dyads dyads, DyadFunction function, Workers workers) {
    Game game = new Game(terms, posteriorDraws.get(drawIndex), ties);
    RandomStream random = new RandomStream(seed, drawIndex);
    int[] imputedTies =
        IntStream.range(0, missingDyads.getDyadCount())
            .filter(d -> game.dependsOnOtherTies(missingDyads.from()[d], missingDyads.to()[d]))
            .flatMap(d -> IntStream.of(missingDyads.from()[d], missingDyads.to()[d]))
            .toArray();
    int imputationCount = imputedTies.length == 0 ? 1 : imputationsPerDraw;
    double[] means = new double[dyads.getDyadCount()];
    for (int imputation = 0; imputation < imputationCount; imputation++) {
      for (int sweep = 0;
          sweep < auxiliaryScale * (imputation == 0 ? WARM_UP_SWEEPS : SWEEPS_BETWEEN_IMPUTATIONS);
          sweep++) {
        workers.checkCancelled();
        game.imputeTies(imputedTies, random);
      }
      double[] surpluses = dyads.computeSurpluses(game, workers::checkCancelled);
      for (int d = 0; d < means.length; d++) {
        means[d] += function.apply(d, surpluses[d]) / imputationCount;
      }
    }
    return means;
  }
}
