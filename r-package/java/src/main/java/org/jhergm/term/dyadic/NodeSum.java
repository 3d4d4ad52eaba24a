package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/**
 * The sum over ties of the sender's value, the receiver's value, or both: {@code nodecov} and its
 * directed forms, or {@code nodefactor} and its directed forms if the values are indicators.
 */
@JsonTypeName("node_sum")
public record NodeSum(
    @JsonProperty("values") double[] values,
    @JsonProperty("sender") boolean includesSender,
    @JsonProperty("receiver") boolean includesReceiver)
    implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    return (includesSender ? values[from] : 0) + (includesReceiver ? values[to] : 0);
  }

  @Override
  public double getNodeKey(int node) {
    return values[node];
  }
}
