package org.jhergm.game;

import java.util.stream.IntStream;
import org.jhergm.graph.Graph;

/** A list of dyads, in which dyad d is ({@code from[d]}, {@code to[d]}). */
public record Dyads(int[] from, int[] to) {
  /** Returns the ties of {@code graph}, in its iteration order. */
  public static Dyads of(Graph graph) {
    IntStream.Builder from = IntStream.builder();
    IntStream.Builder to = IntStream.builder();
    graph.forEachTie((i, j) -> {
      from.add(i);
      to.add(j);
    });
    return new Dyads(from.build().toArray(), to.build().toArray());
  }

  public int getDyadCount() {
    return from.length;
  }

  /** Returns {@link Game#computeSurplus} for each dyad. */
  public double[] computeSurpluses(Game game, Runnable checkCancelled) {
    double[] surpluses = new double[getDyadCount()];
    for (int d = 0; d < surpluses.length; d++) {
      checkCancelled.run();
      surpluses[d] = game.computeSurplus(from[d], to[d]);
    }
    return surpluses;
  }
}
