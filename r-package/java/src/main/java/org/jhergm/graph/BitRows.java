package org.jhergm.graph;

import java.util.Arrays;

/**
 * A square bit matrix. A row of more than {@link #NARROW_ROW_WORDS} words also has a summary
 * bitmap: one word whose bit b is set if any of the row's words b, b + 64, ... is non-zero. The
 * cost of scanning a sparse row then depends on its set bits, not on its length. Bits beyond the
 * last column are always zero.
 */
public final class BitRows {
  private static final long[] NO_SUMMARY_BITMAPS = {};

  /**
   * A narrow row has 1 word or this many. Reading all its words is faster than maintaining a
   * summary bitmap.
   */
  public static final int NARROW_ROW_WORDS = 4;

  private final int wordsPerRow;
  private int rowCount;
  private long[] words;
  private long[] summaryBitmaps;

  BitRows(int rowCount) {
    this.rowCount = rowCount;
    wordsPerRow = computeWordsPerRow(rowCount);
    words = new long[Math.multiplyExact(rowCount, wordsPerRow)];
    summaryBitmaps = isNarrow() ? NO_SUMMARY_BITMAPS : new long[rowCount];
  }

  /** A copy with capacity for one more row. */
  BitRows(BitRows other) {
    rowCount = other.rowCount;
    wordsPerRow = other.wordsPerRow;
    words = Arrays.copyOf(other.words, (rowCount + 1) * wordsPerRow);
    summaryBitmaps =
        isNarrow() ? NO_SUMMARY_BITMAPS : Arrays.copyOf(other.summaryBitmaps, rowCount + 1);
  }

  public int getWordsPerRow() {
    return wordsPerRow;
  }

  /**
   * The backing array, in row-major order. A kernel may write to it only if the rows are narrow.
   */
  public long[] getWords() {
    return words;
  }

  /** A word whose bit b is set if any of the row's words b, b + 64, ... may be non-zero. */
  public long getSummaryBitmap(int row) {
    return isNarrow() ? (1L << wordsPerRow) - 1 : summaryBitmaps[row];
  }

  private static int computeWordsPerRow(int rowCount) {
    return rowCount <= 64 ? 1 : Math.max(NARROW_ROW_WORDS, (rowCount + 63) >>> 6);
  }

  private boolean isNarrow() {
    return wordsPerRow <= NARROW_ROW_WORDS;
  }

  int getRowCount() {
    return rowCount;
  }

  /**
   * Appends an empty row and column. Returns false, with no change, if the rows have no unused bit.
   */
  boolean tryGrow() {
    if (rowCount == 64 * wordsPerRow) {
      return false;
    }
    rowCount++;
    words =
        rowCount * wordsPerRow > words.length
            ? Arrays.copyOf(words, rowCount * wordsPerRow)
            : words;
    summaryBitmaps =
        !isNarrow() && rowCount > summaryBitmaps.length
            ? Arrays.copyOf(summaryBitmaps, rowCount)
            : summaryBitmaps;
    return true;
  }

  /**
   * Removes the last row and column, which must be empty. Returns whether {@link #getWordsPerRow}
   * is still minimal.
   */
  boolean shrink() {
    return computeWordsPerRow(--rowCount) == wordsPerRow;
  }

  boolean get(int row, int column) {
    return (words[row * wordsPerRow + (column >>> 6)] & (1L << column)) != 0;
  }

  void set(int row, int column) {
    words[row * wordsPerRow + (column >>> 6)] |= 1L << column;
    if (!isNarrow()) {
      summaryBitmaps[row] |= 1L << (column >>> 6);
    }
  }

  void clear(int row, int column) {
    words[row * wordsPerRow + (column >>> 6)] &= ~(1L << column);
    if (!isNarrow()) {
      int bit = (column >>> 6) & 63;
      long union = words[row * wordsPerRow + bit];
      for (int w = bit + 64; w < wordsPerRow; w += 64) {
        union |= words[row * wordsPerRow + w];
      }
      summaryBitmaps[row] &= ~((union == 0 ? 1L : 0L) << bit);
    }
  }

  /**
   * The number of columns that are set in both {@code row} of this matrix and {@code otherRow} of
   * {@code other}.
   */
  public int countCommonBits(int row, BitRows other, int otherRow) {
    if (wordsPerRow == 1) {
      return Long.bitCount(words[row] & other.words[otherRow]);
    }
    long[] otherWords = other.words;
    int offset = row * wordsPerRow;
    int otherOffset = otherRow * wordsPerRow;
    // Loop overhead dominates for so few words, so the common cases are unrolled.
    if (wordsPerRow == NARROW_ROW_WORDS) {
      return Long.bitCount(words[offset] & otherWords[otherOffset])
          + Long.bitCount(words[offset + 1] & otherWords[otherOffset + 1])
          + Long.bitCount(words[offset + 2] & otherWords[otherOffset + 2])
          + Long.bitCount(words[offset + 3] & otherWords[otherOffset + 3]);
    }
    int count = 0;
    for (long commonSummary = summaryBitmaps[row] & other.summaryBitmaps[otherRow];
        commonSummary != 0;
        commonSummary &= commonSummary - 1) {
      int firstWord = Long.numberOfTrailingZeros(commonSummary);
      count += Long.bitCount(words[offset + firstWord] & otherWords[otherOffset + firstWord]);
      for (int w = firstWord + 64; w < wordsPerRow; w += 64) {
        count += Long.bitCount(words[offset + w] & otherWords[otherOffset + w]);
      }
    }
    return count;
  }

  /** Like {@link #getSummaryBitmap}, for the intersection of two rows. */
  public long computeCommonSummaryBitmap(int row, BitRows other, int otherRow) {
    if (wordsPerRow != NARROW_ROW_WORDS) {
      return getSummaryBitmap(row) & other.getSummaryBitmap(otherRow);
    }
    long[] otherWords = other.words;
    int offset = row * NARROW_ROW_WORDS;
    int otherOffset = otherRow * NARROW_ROW_WORDS;
    return toNonZeroBit(words[offset] & otherWords[otherOffset])
        | toNonZeroBit(words[offset + 1] & otherWords[otherOffset + 1]) << 1
        | toNonZeroBit(words[offset + 2] & otherWords[otherOffset + 2]) << 2
        | toNonZeroBit(words[offset + 3] & otherWords[otherOffset + 3]) << 3;
  }

  /** Sets {@code target} to its bitwise OR with {@code row}. */
  public void orRowInto(long[] target, int row) {
    int offset = row * wordsPerRow;
    if (wordsPerRow == NARROW_ROW_WORDS) {
      target[0] |= words[offset];
      target[1] |= words[offset + 1];
      target[2] |= words[offset + 2];
      target[3] |= words[offset + 3];
      return;
    }
    for (long summary = getSummaryBitmap(row); summary != 0; summary &= summary - 1) {
      int firstWord = Long.numberOfTrailingZeros(summary);
      target[firstWord] |= words[offset + firstWord];
      for (int w = firstWord + 64; w < wordsPerRow; w += 64) {
        target[w] |= words[offset + w];
      }
    }
  }

  private static long toNonZeroBit(long word) {
    return (word | -word) >>> 63;
  }

  /** The first column set in both rows that is at least {@code start}, or {@link Graph#NONE}. */
  int findNextCommonBit(int row, BitRows other, int otherRow, int start) {
    if (wordsPerRow == 1) {
      long commonBits = start < 64 ? words[row] & other.words[otherRow] & (-1L << start) : 0;
      return commonBits == 0 ? Graph.NONE : Long.numberOfTrailingZeros(commonBits);
    }
    long commonSummary = computeCommonSummaryBitmap(row, other, otherRow);
    if (commonSummary == 0) {
      return Graph.NONE;
    }
    for (int w = start >>> 6; ; w++) {
      // The rotation skips to the next word whose summary bit is set, or 64 words if there is none.
      w += Long.numberOfTrailingZeros(Long.rotateRight(commonSummary, w));
      if (w >= wordsPerRow) {
        return Graph.NONE;
      }
      long commonBits = words[row * wordsPerRow + w] & other.words[otherRow * wordsPerRow + w];
      commonBits &= w == start >>> 6 ? -1L << start : -1L;
      if (commonBits != 0) {
        return (w << 6) + Long.numberOfTrailingZeros(commonBits);
      }
    }
  }
}
