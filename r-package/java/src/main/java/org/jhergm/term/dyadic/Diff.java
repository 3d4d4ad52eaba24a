package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/**
 * The sum over ties of a power of the sender's value minus the receiver's: {@code diff}. As in
 * ergm, the sender of an undirected tie is its node with the lower index.
 *
 * @param power the exponent, or 0 for the sign of the difference
 * @param signAction what is done to the difference before the power
 */
@JsonTypeName("difference")
public record Diff(
    @JsonProperty("values") double[] values,
    @JsonProperty("power") double power,
    @JsonProperty("sign_action") SignAction signAction,
    @JsonProperty("directed") boolean directed)
    implements TieCovariate {

  /** ergm's {@code sign.action}. */
  public enum SignAction {
    @JsonProperty("identity")
    IDENTITY,
    @JsonProperty("abs")
    ABSOLUTE,
    @JsonProperty("posonly")
    POSITIVE_PART,
    @JsonProperty("negonly")
    NEGATIVE_PART
  }

  @Override
  public double getValue(int from, int to) {
    double difference =
        directed || from < to ? values[from] - values[to] : values[to] - values[from];
    double base =
        switch (signAction) {
          case IDENTITY -> difference;
          case ABSOLUTE -> Math.abs(difference);
          case POSITIVE_PART -> Math.max(difference, 0);
          case NEGATIVE_PART -> Math.min(difference, 0);
        };
    return power == 0 ? Math.signum(base) : Math.pow(base, power);
  }

  /** Where an undirected tie's value depends on the order of its nodes, none are exchangeable. */
  @Override
  public double getNodeKey(int nodeId) {
    return directed || signAction == SignAction.ABSOLUTE ? values[nodeId] : nodeId;
  }
}
