package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/** The sum over ties of |x_i − x_j|^power: {@code absdiff}. */
@JsonTypeName("absolute_difference")
public record AbsDiff(@JsonProperty("values") double[] values, @JsonProperty("power") double power)
    implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    double difference = Math.abs(values[from] - values[to]);
    if (power == 1) {
      return difference;
    }
    return power == 2 ? difference * difference : Math.pow(difference, power);
  }

  @Override
  public double getNodeKey(int node) {
    return values[node];
  }
}
