package org.jhergm.term.structural;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jhergm.graph.Graph;
import org.jhergm.term.Dependence;
import org.jhergm.term.InteractionRange;

/**
 * The sum over all pairs of nodes, tied or not, of a {@link WeightFunction} of the shared partner
 * count: {@code gwdsp} and {@code dsp}. In a directed graph the pairs are ordered for every {@link
 * PartnerType}.
 */
@JsonTypeName("dyadwise_partners")
public record DyadwisePartners(
    @JsonProperty("partner") PartnerType partnerType, @JsonProperty("weight") WeightFunction weight)
    implements StructuralCount {
  @Override
  public double computeChange(Graph graph, int[] nodeIds, int from, int to) {
    return partnerType.sumIncrements(graph, from, to, weight, false);
  }

  @Override
  public InteractionRange getInteractionRange() {
    return InteractionRange.PATHS;
  }

  @Override
  public int getMinNodeCount() {
    return 3;
  }

  @Override
  public boolean dependsOnReverseTie() {
    return partnerType == PartnerType.RTP;
  }

  @Override
  public double computeEmptyValue(int[] nodeIds) {
    return Dependence.countPossibleTies(nodeIds.length, partnerType != PartnerType.UNDIRECTED)
        * weight.getValue(0);
  }

  @Override
  public double computeDistantBound(double coefficient, int maxDegree) {
    // A new tie adds a partner to at most 2 · maxDegree pairs. Each pair contains an endpoint of
    // the tie, so its partner count is at most maxDegree. An RTP path counts for both orders of a
    // pair.
    return (partnerType == PartnerType.RTP ? 4.0 : 2.0)
        * maxDegree
        * Math.max(0, weight.computeMaxIncrement(coefficient, maxDegree));
  }

  @Override
  public boolean boundsEveryEmptyDyad() {
    return true;
  }

  @Override
  public double computeExpectedValue(double density, int nodeCount, boolean directed) {
    return Dependence.countPossibleTies(nodeCount, directed)
        * (weight.computeBinomialMean(nodeCount - 2, partnerType.computePartnerProbability(density))
            - weight.getValue(0));
  }
}
