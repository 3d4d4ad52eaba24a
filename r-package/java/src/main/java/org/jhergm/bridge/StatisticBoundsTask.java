package org.jhergm.bridge;

import java.util.List;
import org.jhergm.run.Workers;
import org.jhergm.term.diagnostic.StatisticBounds;

/** Returns {@link StatisticBounds#findPositions} in the column {@code positions}. */
public record StatisticBoundsTask(List<NetworkData> networks) implements Task {
  @Override
  public Columns run(Workers workers) {
    return new Columns()
        .putEnums(
            "positions",
            StatisticBounds.Position.class,
            StatisticBounds.findPositions(
                networks.stream().map(NetworkData::toObservedNetwork).toList()));
  }
}
