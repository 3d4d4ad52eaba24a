package org.jhergm.bayes.move;

/**
 * An MCMC transition of a chain's state. Its target is the posterior. While a {@code DeferredMove}
 * applies it, the target has the surrogate in place of the deferred blocks' normalisers.
 *
 * <p>The moves in {@code MoveSchedule#createReversibleMove} must also satisfy detailed balance. The
 * others need not: {@link ImputationMove} and {@code LabelMove} apply their steps in a fixed order.
 */
public interface Move {
  /**
   * Updates the state. If {@code tuning} is false, the update leaves the target invariant, provided
   * that auxiliary graphs are exact draws from their models and their pilot fraction is 0. The
   * kernel is then the same in every call, with one exception: {@code DeferredMove} refits its
   * surrogate between calls, at increasing intervals.
   *
   * @param tuning whether the move may adapt its proposal and need not leave the target invariant,
   *     as in warm-up. It must be true for a {@code DeferredMove} that climbs, which is an
   *     optimiser.
   */
  void apply(boolean tuning);
}
