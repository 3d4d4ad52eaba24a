package org.jhergm.term;

/** The sum over ties of a fixed value, which leaves the two ties of a dyad independent too. */
public interface TieCovariate extends DyadStatistic {
  @Override
  default double getReciprocationValue(int from, int to) {
    return 0;
  }

  /** Returns whether the value of every tie is 1. */
  default boolean isIntercept() {
    return false;
  }
}
