package org.jhergm.bridge;

import org.jhergm.display.ForceDirectedLayout;
import org.jhergm.run.Workers;

/**
 * Returns each node's coordinates in the columns {@code x} and {@code y}.
 *
 * @param blockByNode each node's zero-based block index
 */
public record LayoutTask(int[] from, int[] to, int[] blockByNode) implements Task {
  @Override
  public Columns run(Workers workers) {
    double[][] coordinates = ForceDirectedLayout.computeCoordinates(from, to, blockByNode, workers);
    return new Columns().put("x", coordinates[0]).put("y", coordinates[1]);
  }
}
