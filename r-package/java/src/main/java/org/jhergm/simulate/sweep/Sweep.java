package org.jhergm.simulate.sweep;

import org.jhergm.graph.BitGraph;
import org.jhergm.numeric.RandomStream;

/**
 * One systematic-scan Gibbs sweep of a block: each dyad (i, j), i &lt; j, in lexicographic order,
 * is drawn from its full conditional, which leaves the block's distribution invariant. Every
 * implementation has this same transition kernel, so a sampler may select the cheapest one based on
 * the current graph.
 */
public interface Sweep {
  /**
   * Updates the dyads among the nodes with positions of at least {@code firstNode}, in place.
   *
   * @param reversed whether to visit the dyads in reverse order, which gives the time reversal of
   *     the kernel
   */
  void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random);
}
