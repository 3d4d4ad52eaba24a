package org.jhergm.term.dyadic;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.term.TieCovariate;

/** The number of ties. */
@JsonTypeName("edges")
public record Edges() implements TieCovariate {
  @Override
  public double getValue(int from, int to) {
    return 1;
  }

  @Override
  public double getNodeKey(int node) {
    return 0;
  }

  @Override
  public boolean isIntercept() {
    return true;
  }

  @Override
  public double computeExpectedChange(double density) {
    return 1;
  }
}
