package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/**
 * The number of ties in selected cells of a mixing matrix: {@code nodemix}.
 *
 * @param levelCodes each node's level, from 0 to {@code levelCount - 1}
 * @param cellIndicators 1 for a selected cell and otherwise 0, at index sender level + levelCount ×
 *     receiver level
 */
@JsonTypeName("node_mix")
public record NodeMix(
    @JsonProperty("codes") int[] levelCodes,
    @JsonProperty("levels") int levelCount,
    @JsonProperty("cells") int[] cellIndicators)
    implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    return cellIndicators[levelCodes[from] + levelCount * levelCodes[to]];
  }

  @Override
  public double getNodeKey(int node) {
    return levelCodes[node];
  }
}
