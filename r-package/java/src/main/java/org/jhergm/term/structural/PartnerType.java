package org.jhergm.term.structural;

import static org.jhergm.graph.Graph.NONE;
import static org.jhergm.graph.TieDirection.IN;
import static org.jhergm.graph.TieDirection.OUT;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;

/**
 * The condition for k to be a shared partner of the ordered pair (a, b): ergm's {@code type}
 * argument.
 */
public enum PartnerType {
  /** a — k — b, in an undirected graph, where (a, b) and (b, a) are one pair. */
  @JsonProperty("undirected")
  UNDIRECTED(OUT, IN),
  /** Outgoing two-path: a → k → b. */
  @JsonProperty("otp")
  OTP(OUT, IN),
  /** Incoming two-path: b → k → a. */
  @JsonProperty("itp")
  ITP(IN, OUT),
  /** Outgoing shared partner: a → k ← b. */
  @JsonProperty("osp")
  OSP(OUT, OUT),
  /** Incoming shared partner: a ← k → b. */
  @JsonProperty("isp")
  ISP(IN, IN),
  /** Reciprocated two-path: a ↔ k ↔ b. */
  @JsonProperty("rtp")
  RTP(OUT, OUT);

  private final TieDirection firstDirection;
  private final TieDirection secondDirection;

  PartnerType(TieDirection firstDirection, TieDirection secondDirection) {
    this.firstDirection = firstDirection;
    this.secondDirection = secondDirection;
  }

  /** Counts the shared partners of (a, b). */
  int countPartners(Graph graph, int a, int b) {
    if (this != RTP) {
      return graph.countCommonNeighbours(a, firstDirection, b, secondDirection);
    }
    int count = 0;
    int k = graph.findNextCommonNeighbour(a, OUT, b, OUT, 0);
    for (; k != NONE; k = graph.findNextCommonNeighbour(a, OUT, b, OUT, k + 1)) {
      count += graph.hasTie(k, a) && graph.hasTie(k, b) ? 1 : 0;
    }
    return count;
  }

  /**
   * Returns the probability that a given node is a shared partner in a Bernoulli graph with tie
   * probability {@code density}.
   */
  double computePartnerProbability(double density) {
    double twoPathProbability = density * density;
    return this == RTP ? twoPathProbability * twoPathProbability : twoPathProbability;
  }

  /**
   * Sums the weight increments of the pairs whose partner count increases when the absent tie
   * {@code from} → {@code to} is added. One endpoint of the tie is in the pair and the other is the
   * new partner, so the tie's dyad is never such a pair, and no count increases by more than 1.
   *
   * @param tiedOnly whether a pair (a, b) counts only if a → b is a tie
   */
  double sumIncrements(Graph graph, int from, int to, WeightFunction weight, boolean tiedOnly) {
    if (this == RTP) {
      return graph.hasTie(to, from)
          ? sumReciprocatedIncrements(graph, from, to, weight, tiedOnly)
              + sumReciprocatedIncrements(graph, to, from, weight, tiedOnly)
          : 0;
    }
    return sumIncrementsAtMember(
            graph, from, to, firstDirection, secondDirection, OUT, weight, tiedOnly)
        + sumIncrementsAtMember(
            graph, from, to, secondDirection, firstDirection, IN, weight, tiedOnly);
  }

  /**
   * Sums the weight increments of the pairs in which the new tie joins one given member of the pair
   * to the partner.
   *
   * @param memberDirection the direction of that member's ties with partners
   * @param otherDirection the direction of the other member's ties with partners
   * @param pairTieDirection the direction of the tie within the pair, as seen from that member
   */
  private static double sumIncrementsAtMember(
      Graph graph,
      int from,
      int to,
      TieDirection memberDirection,
      TieDirection otherDirection,
      TieDirection pairTieDirection,
      WeightFunction weight,
      boolean tiedOnly) {
    int member = memberDirection == OUT ? from : to;
    int partner = memberDirection == OUT ? to : from;
    TieDirection partnerDirection = otherDirection == OUT ? IN : OUT;
    // If tiedOnly is false, intersect the partner's neighbours with themselves, which keeps them
    // all.
    int filterNode = tiedOnly ? member : partner;
    TieDirection filterDirection = tiedOnly ? pairTieDirection : partnerDirection;
    double sum = 0;
    int otherMember =
        graph.findNextCommonNeighbour(partner, partnerDirection, filterNode, filterDirection, 0);
    while (otherMember != NONE) {
      if (otherMember != member) {
        sum +=
            weight.getIncrement(
                graph.countCommonNeighbours(member, memberDirection, otherMember, otherDirection));
      }
      otherMember =
          graph.findNextCommonNeighbour(
              partner, partnerDirection, filterNode, filterDirection, otherMember + 1);
    }
    return sum;
  }

  private double sumReciprocatedIncrements(
      Graph graph, int member, int partner, WeightFunction weight, boolean tiedOnly) {
    double sum = 0;
    int otherMember = graph.findNextCommonNeighbour(partner, OUT, partner, IN, 0);
    for (;
        otherMember != NONE;
        otherMember = graph.findNextCommonNeighbour(partner, OUT, partner, IN, otherMember + 1)) {
      int pairCount =
          tiedOnly
              ? (graph.hasTie(member, otherMember) ? 1 : 0)
                  + (graph.hasTie(otherMember, member) ? 1 : 0)
              : 2;
      if (pairCount > 0) {
        sum += pairCount * weight.getIncrement(countPartners(graph, member, otherMember));
      }
    }
    return sum;
  }
}
