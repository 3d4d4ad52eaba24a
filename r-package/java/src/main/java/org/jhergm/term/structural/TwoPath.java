package org.jhergm.term.structural;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.term.InteractionRange;

/** The number of paths i → k → j with i ≠ j in a directed graph: {@code twopath}. */
@JsonTypeName("two_path")
public record TwoPath() implements StructuralCount {
  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    int closedWalkCount = graph.hasTie(to, from) ? 2 : 0;
    return graph.getDegree(from, TieDirection.IN)
        + graph.getDegree(to, TieDirection.OUT)
        - closedWalkCount;
  }

  @Override
  public InteractionRange getInteractionRange() {
    return InteractionRange.DEGREES;
  }

  @Override
  public int getMinNodeCount() {
    return 3;
  }

  @Override
  public boolean dependsOnReverseTie() {
    return true;
  }

  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    return 2.0 * maxDegree * Math.max(0, coefficient);
  }

  @Override
  public boolean boundsEveryEmptyDyad() {
    return true;
  }

  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    return nodeCount * (nodeCount - 1.0) * (nodeCount - 2.0) * density * density;
  }
}
