package org.jhergm.numeric;

import java.util.Arrays;

/** Groups indices by an integer key, with a counting sort. */
public final class Grouping {
  private Grouping() {}

  /** Returns, for each group from 0 to {@code groupCount - 1}, its indices in ascending order. */
  public static int[][] groupIndices(int[] groupOf, int groupCount) {
    int[] sizes = new int[groupCount];
    for (int group : groupOf) {
      sizes[group]++;
    }
    int[][] indices = new int[groupCount][];
    Arrays.setAll(indices, group -> new int[sizes[group]]);
    for (int index = groupOf.length - 1; index >= 0; index--) {
      indices[groupOf[index]][--sizes[groupOf[index]]] = index;
    }
    return indices;
  }
}
