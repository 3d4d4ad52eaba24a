package org.jhergm.simulate.jump;

import org.jhergm.graph.BitGraph;
import org.jhergm.numeric.RandomStream;

/**
 * A large step: a Metropolis-Hastings update between modes of a block's distribution, between which
 * sweeps would almost never move.
 */
public interface Jump {
  /**
   * Returns an approximation of log(mass of the other mode / mass of the mode that contains {@code
   * graph}).
   */
  double estimateLogMassRatio(BitGraph graph);

  /**
   * Returns the graph after the step, without modifying {@code graph}. A rejected step may return
   * the argument itself.
   */
  BitGraph attemptJump(BitGraph graph, RandomStream random);
}
