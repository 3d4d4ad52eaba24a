package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.DyadStatistic;

/** The number of dyads with both ties. */
@JsonTypeName("mutual")
public record Mutual() implements DyadStatistic {
  @Override
  public double getValue(int from, int to) {
    return 0;
  }

  @Override
  public double getReciprocationValue(int from, int to) {
    return 1;
  }

  @Override
  public double getNodeKey(int nodeId) {
    return 0;
  }

  @Override
  public double getMinValue() {
    return 0;
  }

  @Override
  public double getMaxValuePerTie() {
    return 0.5;
  }

  @Override
  public double computeExpectedChange(double density) {
    return density;
  }
}
