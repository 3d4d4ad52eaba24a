package org.jhergm.term.structural;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.term.InteractionRange;

/**
 * The sum over nodes of a {@link WeightFunction} of the degree: {@code kstar(k)}, {@code
 * degree(d)}, {@code gwdegree}, their directed forms, and {@code isolates}.
 */
@JsonTypeName("degree_sum")
public record DegreeSum(
    @JsonProperty("degree") DegreeType degreeType, @JsonProperty("weight") WeightFunction weight)
    implements StructuralCount {
  /** The ties that count towards a node's degree. */
  public enum DegreeType {
    /** All incident ties, in an undirected graph. */
    @JsonProperty("undirected")
    UNDIRECTED,
    /** Outgoing ties. */
    @JsonProperty("out")
    OUT,
    /** Incoming ties. */
    @JsonProperty("in")
    IN,
    /** Outgoing and incoming ties, in a directed graph. */
    @JsonProperty("total")
    TOTAL
  }

  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    if (degreeType == DegreeType.OUT) {
      return weight.getIncrement(graph.getDegree(from, TieDirection.OUT));
    }
    if (degreeType == DegreeType.IN) {
      return weight.getIncrement(graph.getDegree(to, TieDirection.IN));
    }
    return weight.getIncrement(countIncidentTies(graph, from))
        + weight.getIncrement(countIncidentTies(graph, to));
  }

  @Override
  public InteractionRange getInteractionRange() {
    return InteractionRange.DEGREES;
  }

  @Override
  public int getMinNodeCount() {
    return weight.getIncrement(0) != 0
            || (degreeType == DegreeType.TOTAL && weight.getIncrement(1) != 0)
        ? 2
        : 3;
  }

  @Override
  public boolean dependsOnReverseTie() {
    return degreeType == DegreeType.TOTAL;
  }

  @Override
  public boolean dependsOnlyOnDegrees(TieDirection direction) {
    return degreeType == (direction == TieDirection.OUT ? DegreeType.OUT : DegreeType.IN);
  }

  @Override
  public double computeEmptyValue(int[] nodeIds) {
    return nodeIds.length * weight.getValue(0);
  }

  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    int endpointCount = degreeType == DegreeType.OUT || degreeType == DegreeType.IN ? 1 : 2;
    return endpointCount
        * weight.computeMaxIncrement(
            coefficient, degreeType == DegreeType.TOTAL ? 2 * maxDegree + 1 : maxDegree);
  }

  @Override
  public boolean boundsEveryEmptyDyad() {
    return true;
  }

  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    return nodeCount
        * (weight.computeBinomialMean(getDirectionCount() * (nodeCount - 1), density)
            - weight.getValue(0));
  }

  private int countIncidentTies(Graph graph, int node) {
    int outDegree = graph.getDegree(node, TieDirection.OUT);
    return degreeType == DegreeType.TOTAL
        ? outDegree + graph.getDegree(node, TieDirection.IN)
        : outDegree;
  }

  private int getDirectionCount() {
    return degreeType == DegreeType.TOTAL ? 2 : 1;
  }
}
