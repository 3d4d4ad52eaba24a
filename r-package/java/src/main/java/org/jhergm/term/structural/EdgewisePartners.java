package org.jhergm.term.structural;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.term.Dependence;
import org.jhergm.term.FieldCurve;
import org.jhergm.term.InteractionRange;
import org.jhergm.term.Triad;

/**
 * The sum over ties of a {@link WeightFunction} of the shared partner count: {@code gwesp}, {@code
 * esp}, {@code transitiveties} and {@code cyclicalties}.
 */
@JsonTypeName("edgewise_partners")
public record EdgewisePartners(
    @JsonProperty("partner") PartnerType partnerType, @JsonProperty("weight") WeightFunction weight)
    implements StructuralCount {
  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    int partnerCount = partnerType.countPartners(graph, from, to);
    // In an undirected graph, the new tie adds a partner only to ties between its endpoints and
    // their shared partners.
    if (partnerCount == 0 && partnerType == PartnerType.UNDIRECTED) {
      return weight.getValue(0);
    }
    return weight.getValue(partnerCount) + partnerType.sumIncrements(graph, from, to, weight, true);
  }

  @Override
  public InteractionRange getInteractionRange() {
    return InteractionRange.PARTNERS;
  }

  @Override
  public int getMinNodeCount() {
    return weight.getValue(0) != 0 ? 2 : 3;
  }

  @Override
  public double getMaxValuePerTie() {
    return weight.isIndicator() ? 1 : Double.POSITIVE_INFINITY;
  }

  @Override
  public boolean dependsOnReverseTie() {
    return partnerType == PartnerType.RTP;
  }

  @Override
  public double getTwoPathWeight(int twoPathCount) {
    return partnerType == PartnerType.UNDIRECTED || partnerType == PartnerType.OTP
        ? weight.getValue(twoPathCount)
        : Double.NaN;
  }

  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    return coefficient * weight.getValue(0);
  }

  /** For ITP, a tie that closes a 3-cycle adds a partner to all three ties of the cycle. */
  @Override
  public double computeBoundPerTwoPath(double coefficient, int nodeCount) {
    double maxIncrement = Math.max(0, weight.computeMaxIncrement(coefficient, nodeCount));
    return partnerType == PartnerType.RTP
        ? Double.NaN
        : partnerType == PartnerType.ITP ? 3 * maxIncrement : maxIncrement;
  }

  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    return Dependence.countPossibleTies(nodeCount, directed)
        * density
        * weight.computeBinomialMean(nodeCount - 2, partnerType.computePartnerProbability(density));
  }

  @Override
  public FieldCurve createFieldCurve(double coefficient, int nodeCount, boolean directed) {
    if (!weight.isGeometric()
        || partnerType == PartnerType.RTP
        || partnerType == PartnerType.ITP
        || nodeCount < 3) {
      return StructuralCount.super.createFieldCurve(coefficient, nodeCount, directed);
    }
    return new GeometricPartnerCurve(
        directed ? Triad.TRANSITIVE : Triad.UNDIRECTED, weight, coefficient, nodeCount);
  }
}
