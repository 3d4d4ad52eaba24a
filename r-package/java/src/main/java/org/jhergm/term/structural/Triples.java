package org.jhergm.term.structural;

import static org.jhergm.graph.TieDirection.IN;
import static org.jhergm.graph.TieDirection.OUT;
import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.term.FieldCurve;
import org.jhergm.term.InteractionRange;
import org.jhergm.term.Triad;

/**
 * The number of transitive triples (i → j → k, i → k), of cyclic triples (i → j → k → i), or of
 * both, in a directed graph: {@code ttriple}, {@code ctriple} and {@code triangle}.
 */
@JsonTypeName("triples")
public record Triples(
    @JsonProperty("transitive") boolean transitive, @JsonProperty("cyclic") boolean cyclic)
    implements StructuralCount {
  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    int tripleCount = cyclic ? graph.countCommonNeighbours(from, IN, to, OUT) : 0;
    if (transitive) {
      tripleCount +=
          graph.countCommonNeighbours(from, OUT, to, IN)
              + graph.countCommonNeighbours(from, OUT, to, OUT)
              + graph.countCommonNeighbours(from, IN, to, IN);
    }
    return tripleCount;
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
  public boolean dependsOnReverseTie() {
    return false;
  }

  @Override
  public double getTwoPathWeight(int twoPathCount) {
    return cyclic ? Double.NaN : twoPathCount;
  }

  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    return 0;
  }

  @Override
  public double computeBoundPerTwoPath(double coefficient, int nodeCount) {
    return Math.max(0, coefficient);
  }

  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    // A complete triad has six transitive triples and two cyclic triples.
    int triplesPerTriad = (transitive ? 6 : 0) + (cyclic ? 2 : 0);
    return triplesPerTriad
        * nodeCount
        * (nodeCount - 1.0)
        * (nodeCount - 2.0)
        / 6
        * density
        * density
        * density;
  }

  @Override
  public FieldCurve createFieldCurve(double coefficient, int nodeCount, boolean directed) {
    return cyclic
        ? StructuralCount.super.createFieldCurve(coefficient, nodeCount, directed)
        : new FieldCurve.LinearBethe(
            Triad.TRANSITIVE, computeClampedExp(coefficient, 50), nodeCount);
  }
}
