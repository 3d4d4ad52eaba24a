package org.jhergm.gof;

import java.util.Arrays;

/** A growable histogram, with bins from 0 to the highest index added. */
final class Histogram {
  private double[] counts = new double[16];
  private int binCount = 1;

  void add(int bin, double count) {
    if (bin >= counts.length) {
      counts = Arrays.copyOf(counts, 2 * bin);
    }
    counts[bin] += count;
    binCount = Math.max(binCount, bin + 1);
  }

  double[] toArray() {
    return Arrays.copyOf(counts, binCount);
  }
}
