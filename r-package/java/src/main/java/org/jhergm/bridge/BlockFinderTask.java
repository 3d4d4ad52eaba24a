package org.jhergm.bridge;

import org.jhergm.community.BlockFinder;
import org.jhergm.community.CsrMultigraph;
import org.jhergm.community.Memberships;
import org.jhergm.run.Workers;

/**
 * Estimates the blocks of one node set from the ties of all its networks. The result columns are
 * the components of {@link Memberships}.
 */
public record BlockFinderTask(
    int nodeCount, int[] from, int[] to, int maxBlocks, int maxBlockSize, int seed)
    implements Task {
  @Override
  public Columns run(Workers workers) {
    Memberships memberships =
        new BlockFinder(maxBlocks, maxBlockSize, seed, workers::checkCancelled)
            .findMemberships(CsrMultigraph.of(nodeCount, from, to));
    return new Columns()
        .put("blocks", memberships.blocks())
        .put("probabilities", memberships.probabilities());
  }
}
