package org.jhergm.numeric;

import java.util.Arrays;

/** Weighted vectors of equal length. A hash table with linear probing merges equal vectors. */
public final class WeightedRowTable {
  private final int columnCount;
  private double[] values;
  private double[] weights = new double[4];

  /** A row index plus one, or 0 if the bucket is empty. */
  private int[] buckets = new int[8];

  private int rowCount;

  public WeightedRowTable(int columnCount) {
    this.columnCount = columnCount;
    values = new double[weights.length * columnCount];
  }

  public int getRowCount() {
    return rowCount;
  }

  public double getWeight(int row) {
    return weights[row];
  }

  /** Copies {@code target.length} entries of {@code row}, starting at {@code firstColumn}. */
  public void copyRow(int row, int firstColumn, double[] target) {
    System.arraycopy(values, row * columnCount + firstColumn, target, 0, target.length);
  }

  /**
   * Adds {@code weight} to the row equal to {@code vector}, created if absent. Returns its index.
   */
  public int add(double[] vector, double weight) {
    int bucket = findBucket(vector, 0);
    if (buckets[bucket] == 0) {
      if (rowCount == weights.length) {
        doubleCapacity();
        bucket = findBucket(vector, 0);
      }
      System.arraycopy(vector, 0, values, rowCount * columnCount, columnCount);
      buckets[bucket] = ++rowCount;
    }
    weights[buckets[bucket] - 1] += weight;
    return buckets[bucket] - 1;
  }

  public void addWeight(int row, double weight) {
    weights[row] += weight;
  }

  private int findBucket(double[] source, int offset) {
    long hash = 0;
    for (int k = 0; k < columnCount; k++) {
      hash = (hash + Double.doubleToRawLongBits(source[offset + k] + 0.0)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    int bucket = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 33) & (buckets.length - 1);
    while (buckets[bucket] != 0 && !isRowEqual(buckets[bucket] - 1, source, offset)) {
      bucket = (bucket + 1) & (buckets.length - 1);
    }
    return bucket;
  }

  private boolean isRowEqual(int row, double[] source, int offset) {
    for (int k = 0; k < columnCount; k++) {
      if (values[row * columnCount + k] != source[offset + k]) {
        return false;
      }
    }
    return true;
  }

  private void doubleCapacity() {
    weights = Arrays.copyOf(weights, 2 * rowCount);
    values = Arrays.copyOf(values, Math.multiplyExact(weights.length, columnCount));
    buckets = new int[2 * weights.length];
    for (int row = 0; row < rowCount; row++) {
      buckets[findBucket(values, row * columnCount)] = row + 1;
    }
  }
}
