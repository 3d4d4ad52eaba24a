package org.jhergm.mrf;

import java.util.Arrays;

/**
 * An immutable undirected network in compressed sparse row form, in which the tie between i and j
 * has weight w_i + w_j. Each tie is two arcs. The arcs that leave node i have the indices from
 * {@code firstArc[i]}, inclusive, to {@code firstArc[i + 1]}, exclusive.
 */
public final class WeightedGraph {
  final int[] firstArc;
  final int[] arcTarget;
  final int[] reverseArc;
  final double[] arcWeight;

  /** W_i, the total weight of the ties of node i. */
  final double[] strength;

  final double maxStrength;

  /** The mean weight of a tie, or 1 if no tie has a positive weight. */
  final double meanTieWeight;

  /** {@code from} and {@code to} list each tie once. {@code nodeWeights} must be nonnegative. */
  public WeightedGraph(int[] from, int[] to, double[] nodeWeights) {
    int nodeCount = nodeWeights.length;
    firstArc = new int[nodeCount + 1];
    for (int tie = 0; tie < from.length; tie++) {
      firstArc[from[tie] + 1]++;
      firstArc[to[tie] + 1]++;
    }
    for (int node = 0; node < nodeCount; node++) {
      firstArc[node + 1] += firstArc[node];
    }
    arcTarget = new int[2 * from.length];
    reverseArc = new int[arcTarget.length];
    arcWeight = new double[arcTarget.length];
    strength = new double[nodeCount];
    int[] nextArc = firstArc.clone();
    for (int tie = 0; tie < from.length; tie++) {
      int forwardArc = nextArc[from[tie]]++;
      int backwardArc = nextArc[to[tie]]++;
      arcTarget[forwardArc] = to[tie];
      arcTarget[backwardArc] = from[tie];
      reverseArc[forwardArc] = backwardArc;
      reverseArc[backwardArc] = forwardArc;
      arcWeight[forwardArc] =
          arcWeight[backwardArc] = nodeWeights[from[tie]] + nodeWeights[to[tie]];
      strength[from[tie]] += arcWeight[forwardArc];
      strength[to[tie]] += arcWeight[forwardArc];
    }
    maxStrength = Arrays.stream(strength).max().orElse(0);
    meanTieWeight = maxStrength > 0 ? Arrays.stream(strength).sum() / arcTarget.length : 1;
  }

  public int getNodeCount() {
    return strength.length;
  }

  double getMeanDegree() {
    return arcTarget.length / (double) getNodeCount();
  }

  /** The number of nodes plus the number of ties, to which the time of a sweep is proportional. */
  long getSweepCost() {
    return getNodeCount() + arcTarget.length / 2L;
  }
}
