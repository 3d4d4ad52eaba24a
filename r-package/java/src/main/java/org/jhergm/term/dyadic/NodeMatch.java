package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/**
 * The number of ties whose endpoints have the same attribute level: {@code nodematch}.
 *
 * @param levelCodes each node's level, or -1 for an excluded level
 */
@JsonTypeName("node_match")
public record NodeMatch(@JsonProperty("codes") int[] levelCodes) implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    return levelCodes[from] == levelCodes[to] && levelCodes[from] >= 0 ? 1 : 0;
  }

  @Override
  public double getNodeKey(int node) {
    return levelCodes[node];
  }
}
