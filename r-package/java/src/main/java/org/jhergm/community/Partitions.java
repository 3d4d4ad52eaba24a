package org.jhergm.community;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Operations on partitions that are stored as arrays of labels. */
final class Partitions {
  private Partitions() {}

  static int[] createSingletons(int nodeCount) {
    return IntStream.range(0, nodeCount).toArray();
  }

  /** The maximum label plus 1, which includes any unused labels below the maximum. */
  static int countLabels(int[] labels) {
    return Arrays.stream(labels).max().orElse(-1) + 1;
  }

  /** The same partition, relabeled from 0 in order of first appearance. */
  static int[] compactLabels(int[] labels) {
    int[] newLabelsPlusOne = new int[countLabels(labels)];
    int[] compacted = new int[labels.length];
    int labelCount = 0;
    for (int k = 0; k < labels.length; k++) {
      if (newLabelsPlusOne[labels[k]] == 0) {
        newLabelsPlusOne[labels[k]] = ++labelCount;
      }
      compacted[k] = newLabelsPlusOne[labels[k]] - 1;
    }
    return compacted;
  }

  /** outer[inner[k]] for each k. */
  static int[] compose(int[] inner, int[] outer) {
    return Arrays.stream(inner).map(label -> outer[label]).toArray();
  }

  static int[] sumByLabel(int[] values, int[] labels, int labelCount) {
    int[] sums = new int[labelCount];
    for (int k = 0; k < labels.length; k++) {
      sums[labels[k]] += values[k];
    }
    return sums;
  }

  /** The indices of {@code values} in descending order of value. The sort is stable. */
  static int[] sortIndicesDescending(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -values[k]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
