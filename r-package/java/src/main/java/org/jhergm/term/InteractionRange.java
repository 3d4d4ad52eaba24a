package org.jhergm.term;

/**
 * The part of a graph that the change statistic of a dyad (i, j) can depend on, ignoring the
 * direction of ties. Each range includes those before it. At any range, the change statistic may
 * also depend on the attributes of the nodes in that part.
 */
public enum InteractionRange {
  /** The reverse tie. */
  DYAD(1),
  /** The common neighbours of i and j. */
  TRIAD(2),
  /** The partners that those common neighbours share with i or j. */
  PARTNERS(2),
  /** All ties of i and of j, such as their degrees, subject to {@link #getRadius}. */
  DEGREES(2),
  /** The paths of length 3 between i and j. */
  PATHS(3),
  /** Any tie. */
  GLOBAL(Integer.MAX_VALUE);

  private final int radius;

  InteractionRange(int radius) {
    this.radius = radius;
  }

  /**
   * Returns the distance between i and j beyond which the change statistic is a sum of one part
   * that ignores the ties of i and one that ignores those of j. A statistic for which no range
   * satisfies this, such as one with the product of their degrees, is {@link #GLOBAL}.
   */
  public int getRadius() {
    return radius;
  }

  /** Returns whether this range includes {@code other}. */
  public boolean includes(InteractionRange other) {
    return compareTo(other) >= 0;
  }
}
