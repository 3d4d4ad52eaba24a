package org.jhergm.run;

import java.util.Locale;

/** Formats the error messages about the JVM's heap limit. */
public final class Heap {
  private static final double BYTES_PER_MEGABYTE = 1 << 20;
  private static final double BYTES_PER_GIGABYTE = 1 << 30;

  private Heap() {}

  /** Returns the message for the user after an {@link OutOfMemoryError}. */
  public static String formatOutOfMemoryMessage() {
    return "Java ran out of memory. " + formatHeapLimitAdvice(getMaxBytes());
  }

  static String formatInsufficientHeapMessage(double requiredBytes, String description) {
    return "Not enough memory for "
        + description
        + ": about "
        + formatBytes(requiredBytes)
        + " needed. "
        + formatHeapLimitAdvice(requiredBytes);
  }

  static double getMaxBytes() {
    return (double) Runtime.getRuntime().maxMemory();
  }

  /**
   * Suggests a limit of twice {@code requiredBytes}, to allow for the garbage collector's overhead.
   */
  private static String formatHeapLimitAdvice(double requiredBytes) {
    return String.format(
        Locale.ROOT,
        "Java's heap limit is %s. To raise it, restart R and run"
            + " options(java.parameters = \"-Xmx%.0fg\") before any package starts Java.",
        formatBytes(getMaxBytes()),
        Math.ceil(2 * requiredBytes / BYTES_PER_GIGABYTE));
  }

  private static String formatBytes(double bytes) {
    return bytes < BYTES_PER_GIGABYTE
        ? String.format(Locale.ROOT, "%.0f MB", bytes / BYTES_PER_MEGABYTE)
        : String.format(Locale.ROOT, "%.1f GB", bytes / BYTES_PER_GIGABYTE);
  }
}
