package org.jhergm.bridge;

import java.util.List;
import org.jhergm.run.Workers;
import org.jhergm.term.diagnostic.Collinearity;

/**
 * Returns the indices of collinear statistics, from {@link Collinearity#findCollinearColumns}, in
 * the column {@code columnIndices}.
 */
public record CollinearityTask(List<NetworkData> networks) implements Task {
  @Override
  public Columns run(Workers workers) {
    return new Columns()
        .put(
            "columnIndices",
            Collinearity.findCollinearColumns(
                networks.stream().map(NetworkData::toObservedNetwork).toList()));
  }
}
