package org.jhergm.mrf;

import java.util.Arrays;
import org.jhergm.numeric.RandomStream;

/**
 * The Swendsen-Wang move, with the partial decoupling of Higdon (1998): flips clusters of strongly
 * coupled nodes.
 *
 * <p>A tie of weight w is satisfied if its nodes have the same label and the coupling J > 0, or
 * different labels and J < 0. A satisfied tie is bonded with probability 1 − exp(−δ |J| w), where δ
 * is the bond fraction. Given the bonds, the nodes of a cluster flip together, under the field with
 * coupling (1 − δ) J, so a Gibbs update of each cluster leaves the joint distribution of labels and
 * bonds invariant. With δ = 1 the whole graph can change phase. With a smaller δ, a dense subgraph
 * can flip separately when its evidence outweighs its ties to the other nodes.
 */
final class SwendsenWangMove {
  /** The minimum of δ |J| w at the mean tie weight. Below it, most clusters are single nodes. */
  private static final double MIN_BOND_STRENGTH = 0.25;

  private static final int UNVISITED = -1;

  /**
   * The move is skipped if |J| times the maximum strength is below this. Under that condition,
   * Dobrushin's, single-node sweeps mix rapidly. Affects only efficiency.
   */
  private static final double DOBRUSHIN_THRESHOLD = 2;

  private final WeightedGraph graph;
  private final RandomStream random;
  private final int[] rootOf;
  private final int[] members;

  /**
   * The tie weight to skip before the next candidate bond. It is exponential with rate δ |J|, hence
   * memoryless, so it carries over from one cluster to the next.
   */
  private double weightToNextBond;

  SwendsenWangMove(WeightedGraph graph, RandomStream random) {
    this.graph = graph;
    this.random = random;
    rootOf = new int[graph.getNodeCount()];
    members = new int[graph.getNodeCount()];
  }

  void apply(MarkovRandomField field, Labels labels) {
    double absoluteCoupling = Math.abs(field.getCoupling());

    if (absoluteCoupling * graph.maxStrength < DOBRUSHIN_THRESHOLD) {
      return;
    }
    // δ is 1 with probability 1/2, and otherwise log-uniform. It does not depend on the labels.
    double minBondFraction =
        Math.min(1, MIN_BOND_STRENGTH / (absoluteCoupling * graph.meanTieWeight));
    double bondFraction = Math.pow(minBondFraction, Math.max(0, 2 * random.nextDouble() - 1));
    Arrays.fill(rootOf, UNVISITED);
    weightToNextBond = random.nextExponential() / (bondFraction * absoluteCoupling);
    // Bonds are drawn lazily, which is valid because the labels of unvisited nodes are unchanged.
    for (int root = 0; root < rootOf.length; root++) {
      if (rootOf[root] == UNVISITED) {
        int clusterSize =
            growCluster(root, labels, field.getCoupling() > 0, bondFraction * absoluteCoupling);
        if (clusterSize > 1
            && random.nextBernoulliLogit(
                computeFlipLogOdds(field, labels, clusterSize, bondFraction))) {
          for (int memberIndex = 0; memberIndex < clusterSize; memberIndex++) {
            labels.flip(members[memberIndex]);
          }
        }
      }
    }
  }

  /** Stores the cluster of {@code root} in {@code members}, and returns its size. */
  private int growCluster(int root, Labels labels, boolean isAttractive, double bondRate) {
    int clusterSize = 0;
    members[clusterSize++] = root;
    rootOf[root] = root;
    double remainingWeight = weightToNextBond;
    for (int memberIndex = 0; memberIndex < clusterSize; memberIndex++) {
      int node = members[memberIndex];
      if (remainingWeight > graph.strength[node]) {
        remainingWeight -= graph.strength[node];
        continue;
      }
      for (int arc = graph.firstArc[node], end = graph.firstArc[node + 1]; arc < end; arc++) {
        remainingWeight -= graph.arcWeight[arc];
        if (remainingWeight < 0) {
          remainingWeight = random.nextExponential() / bondRate;
          int neighbour = graph.arcTarget[arc];
          if (rootOf[neighbour] == UNVISITED
              && (labels.associated[node] == labels.associated[neighbour]) == isAttractive) {
            rootOf[neighbour] = root;
            members[clusterSize++] = neighbour;
          }
        }
      }
    }
    weightToNextBond = remainingWeight;
    return clusterSize;
  }

  private double computeFlipLogOdds(
      MarkovRandomField field, Labels labels, int clusterSize, double bondFraction) {
    double biasDelta = 0;
    double agreementDelta = 0;
    for (int memberIndex = 0; memberIndex < clusterSize; memberIndex++) {
      int node = members[memberIndex];
      biasDelta += labels.associated[node] ? -field.computeBias(node) : field.computeBias(node);
      for (int arc = graph.firstArc[node];
          bondFraction < 1 && arc < graph.firstArc[node + 1];
          arc++) {
        int neighbour = graph.arcTarget[arc];
        if (rootOf[neighbour] != rootOf[node]) {
          boolean hasSameLabel = labels.associated[node] == labels.associated[neighbour];
          agreementDelta += hasSameLabel ? -graph.arcWeight[arc] : graph.arcWeight[arc];
        }
      }
    }
    return biasDelta + (1 - bondFraction) * field.getCoupling() * agreementDelta;
  }
}
