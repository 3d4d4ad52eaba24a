package org.jhergm.game;

import org.jhergm.numeric.RandomStream;

/**
 * The sequential network formation game. The difference of two Gumbel shocks is logistic, so a
 * meeting is a Gibbs update of one tie. The probability that a pair meets does not depend on its
 * tie, so the stationary distribution is proportional to exp(Q), where Q is the potential, for any
 * positive meeting rates.
 */
public record FormationProcess(Game game, MeetingSampler meetingSampler, RandomStream random) {
  /** What a pair does with its tie when it meets. */
  public enum Action {
    STAY_APART,
    FORM,
    CUT,
    KEEP
  }

  /**
   * The meeting of one period.
   *
   * @param shock the payoff shock with the tie minus the payoff shock without it
   * @param tiedBefore whether the pair had a tie before the meeting
   */
  public record Event(int from, int to, double surplus, double shock, boolean tiedBefore) {
    public boolean isTiedAfter() {
      return surplus + shock > 0;
    }

    public Action getAction() {
      if (tiedBefore) {
        return isTiedAfter() ? Action.KEEP : Action.CUT;
      }
      return isTiedAfter() ? Action.FORM : Action.STAY_APART;
    }
  }

  /** Draws a pair and its shocks, and updates the pair's tie in {@code game}. */
  public Event simulatePeriod() {
    MeetingSampler.Pair pair = meetingSampler.drawPair(random);
    int from = pair.from();
    int to = pair.to();
    double shockWithTie = drawGumbel();
    double shock = shockWithTie - drawGumbel();
    Event event =
        new Event(
            from, to, game.computeSurplus(from, to), shock, game.getNetwork().hasTie(from, to));
    if (event.isTiedAfter() != event.tiedBefore()) {
      game.setTie(from, to, event.isTiedAfter());
    }
    return event;
  }

  private double drawGumbel() {
    return -Math.log(random.nextExponential());
  }
}
