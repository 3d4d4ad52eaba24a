package org.jhergm.relabel;

import java.util.Arrays;

/**
 * The cost -log ξ[i][k] of giving node i the free label k, estimated from relabeled draws.
 *
 * <p>ξ[i][k] is proportional to c[i][k] + a, where c counts the draws with that label and a is
 * {@link #PSEUDO_COUNT}. This minimises the penalised loss -Σ (c[i][k] + a) log ξ[i][k]. A term
 * common to all of a node's labels does not affect an assignment, so the normaliser is dropped.
 * Costs are rounded to integers, at the finest resolution that {@link LinearAssignment#MAX_COST}
 * allows, which makes their sums exact.
 *
 * <p>Free labels are numbered from zero here: column k is the label {@code fixedLabelCount + k}.
 */
final class LabelCosts {
  static final double PSEUDO_COUNT = 0.5;

  private final int fixedLabelCount;
  private final int[][] cost;
  private final int[] bestColumn;
  private final int[] bestMargin;

  LabelCosts(int nodeCount, int blockCount, int fixedLabelCount) {
    this.fixedLabelCount = fixedLabelCount;
    cost = new int[nodeCount][blockCount - fixedLabelCount];
    bestColumn = new int[nodeCount];
    bestMargin = new int[nodeCount];
  }

  /**
   * Estimates ξ from the draws at {@code drawIndices} under their permutations. Returns the
   * penalised loss per node and draw, up to a constant that depends only on {@code drawIndices}.
   */
  double estimateCosts(short[][] draws, int[][] permutations, int[] drawIndices) {
    // The table holds counts until each row is converted, which halves the memory.
    for (int[] counts : cost) {
      Arrays.fill(counts, 0);
    }
    for (int s : drawIndices) {
      countLabels(draws[s], permutations[s]);
    }
    double logMaxCount = StrictMath.log(drawIndices.length + PSEUDO_COUNT);
    // Rounded down, so that a label holding every node still costs at most MAX_COST.
    int maxNodeCost = LinearAssignment.MAX_COST / cost.length;
    double costResolution = (logMaxCount - StrictMath.log(PSEUDO_COUNT)) / maxNodeCost;
    int[] costOfCount = new int[drawIndices.length + 1];
    double[] lossOfCount = new double[drawIndices.length + 1];
    for (int count = 0; count <= drawIndices.length; count++) {
      double logCount = StrictMath.log(count + PSEUDO_COUNT);
      costOfCount[count] = (int) Math.round((logMaxCount - logCount) / costResolution);
      lossOfCount[count] = -(count + PSEUDO_COUNT) * logCount;
    }
    double loss = 0;
    for (int node = 0; node < cost.length; node++) {
      loss += convertCountsToCosts(node, costOfCount, lossOfCount);
    }
    return loss / cost.length / drawIndices.length;
  }

  /** Returns the cost of {@code node} in each column. Callers must not modify the array. */
  int[] getNodeCosts(int node) {
    return cost[node];
  }

  /** Returns the minimum-cost column of {@code node}. */
  int getBestColumn(int node) {
    return bestColumn[node];
  }

  /** Returns the node's minimum cost over the other columns, minus its cost in {@code column}. */
  int getMargin(int node, int column) {
    int best = bestColumn[node];
    return column == best ? bestMargin[node] : cost[node][best] - cost[node][column];
  }

  private void countLabels(short[] draw, int[] permutation) {
    for (int node = 0; node < draw.length; node++) {
      if (draw[node] >= fixedLabelCount) {
        cost[node][permutation[draw[node]] - fixedLabelCount]++;
      }
    }
  }

  private double convertCountsToCosts(int node, int[] costOfCount, double[] lossOfCount) {
    int[] row = cost[node];
    double loss = 0;
    int maxCount = 0;
    int secondMaxCount = 0;
    bestColumn[node] = 0;
    for (int column = 0; column < row.length; column++) {
      int count = row[column];
      if (count > maxCount) {
        secondMaxCount = maxCount;
        maxCount = count;
        bestColumn[node] = column;
      } else if (count > secondMaxCount) {
        secondMaxCount = count;
      }
      row[column] = costOfCount[count];
      loss += lossOfCount[count];
    }
    bestMargin[node] = costOfCount[secondMaxCount] - costOfCount[maxCount];
    return loss;
  }
}
