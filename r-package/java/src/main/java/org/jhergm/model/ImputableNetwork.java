package org.jhergm.model;

import static org.jhergm.numeric.Arithmetic.logistic;

import org.jhergm.numeric.RandomStream;

/** A network under a model with fixed parameters, whose missing ties Gibbs sampling imputes. */
public interface ImputableNetwork {
  /** Returns the log-odds of a tie, present or absent, given the rest of the network. */
  double computeLogOdds(int from, int to);

  /** Sets the state of the tie that was last passed to {@link #computeLogOdds}. */
  void setTie(int from, int to, boolean present);

  /**
   * Runs one Gibbs sweep, which draws each tie from its full conditional distribution.
   *
   * @param missingTies consecutive pairs of nodes
   */
  default void imputeTies(int[] missingTies, RandomStream random) {
    for (int index = 0; index < missingTies.length; index += 2) {
      int from = missingTies[index];
      int to = missingTies[index + 1];
      setTie(from, to, random.nextDouble() < logistic(computeLogOdds(from, to)));
    }
  }
}
