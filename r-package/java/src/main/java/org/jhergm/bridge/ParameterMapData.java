package org.jhergm.bridge;

import java.util.List;
import org.jhergm.model.ParameterMap;
import org.jhergm.model.Scope;
import org.jhergm.term.Statistic;

/**
 * A {@link ParameterMap}, as R's {@code build_parameter_map_request()} sends it.
 *
 * @param oneBlock whether the model is an ordinary ERGM, in which each network is one block
 */
public record ParameterMapData(List<Scope> scopes, boolean oneBlock, int blockCount) {
  ParameterMap toParameterMap(List<Statistic> statistics) {
    return new ParameterMap(
        oneBlock ? scopes.stream().map(Scope::toOneBlock).toList() : scopes,
        statistics,
        blockCount);
  }
}
