package org.jhergm.term.structural;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.term.FieldCurve;
import org.jhergm.term.InteractionRange;
import org.jhergm.term.Triad;

/** The number of triangles of an undirected graph. */
@JsonTypeName("triangle")
public record Triangle() implements StructuralCount {
  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    return graph.countCommonNeighbours(from, TieDirection.OUT, to, TieDirection.OUT);
  }

  @Override
  public InteractionRange getInteractionRange() {
    return InteractionRange.TRIAD;
  }

  @Override
  public int getMinNodeCount() {
    return 3;
  }

  @Override
  public double getTwoPathWeight(int twoPathCount) {
    return twoPathCount / 3.0;
  }

  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    return 0;
  }

  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    return nodeCount * (nodeCount - 1.0) * (nodeCount - 2.0) / 6 * density * density * density;
  }

  @Override
  public double computeExpectedChange(double density, int nodeCount, boolean directed) {
    return (nodeCount - 2) * density * density;
  }

  @Override
  public FieldCurve createFieldCurve(double coefficient, int nodeCount, boolean directed) {
    return new FieldCurve.LinearBethe(
        Triad.UNDIRECTED, computeClampedExp(coefficient / 3, 50), nodeCount);
  }
}
