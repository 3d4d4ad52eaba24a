package org.jhergm.predict;

import java.util.Arrays;
import org.jhergm.run.Workers;

/**
 * Accumulates the element-wise mean of up to 2^27 vectors with elements in [0, 1]. The sums are
 * fixed-point numbers with a resolution of 2^−72, so unlike floating-point sums they do not depend
 * on the order in which threads add to them.
 */
public final class MeanAccumulator {
  private static final double FIXED_POINT_SCALE = 0x1p36;

  private final long[] highSums;
  private final long[] lowSums;
  private int vectorCount;

  public MeanAccumulator(int dyadCount) {
    Workers.requireHeap(48.0 * dyadCount, dyadCount + " dyads");
    highSums = new long[dyadCount];
    lowSums = new long[dyadCount];
  }

  public synchronized void add(double[] values) {
    for (int i = 0; i < values.length; i++) {
      double scaled = values[i] * FIXED_POINT_SCALE;
      long integerPart = (long) scaled;
      highSums[i] += integerPart;
      lowSums[i] += (long) ((scaled - (double) integerPart) * FIXED_POINT_SCALE);
    }
    vectorCount++;
  }

  public synchronized double[] computeMeans() {
    double[] means = new double[highSums.length];
    Arrays.setAll(
        means,
        i ->
            ((double) highSums[i] + (double) lowSums[i] / FIXED_POINT_SCALE)
                / FIXED_POINT_SCALE
                / vectorCount);
    return means;
  }
}
