package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/**
 * A covariate minus the constant {@code centre}, so that the intercept is the log-odds of a typical
 * tie.
 */
@JsonTypeName("centred")
public record Centred(
    @JsonProperty("covariate") TieCovariate covariate, @JsonProperty("centre") double centre)
    implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    return covariate.getValue(from, to) - centre;
  }

  @Override
  public double getNodeKey(int node) {
    return covariate.getNodeKey(node);
  }
}
