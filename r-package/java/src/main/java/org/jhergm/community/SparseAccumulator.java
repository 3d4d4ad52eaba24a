package org.jhergm.community;

/**
 * Sums of positive increments by integer key. {@link #clear} takes time linear in the keys in use.
 */
final class SparseAccumulator {
  private final double[] sums;
  private final int[] keys;
  private int keyCount;

  SparseAccumulator(int keyBound) {
    sums = new double[keyBound];
    keys = new int[keyBound];
  }

  void add(int key, double increment) {
    if (sums[key] == 0) {
      keys[keyCount++] = key;
    }
    sums[key] += increment;
  }

  int getKeyCount() {
    return keyCount;
  }

  int getKey(int index) {
    return keys[index];
  }

  double getSum(int key) {
    return sums[key];
  }

  void clear() {
    while (keyCount > 0) {
      sums[keys[--keyCount]] = 0;
    }
  }
}
