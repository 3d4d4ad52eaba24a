package org.jhergm.simulate.sweep;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import java.util.Arrays;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.BitRows;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;

/**
 * The sweep for large sparse blocks, whose cost scales with the number of ties and two-paths.
 *
 * <p>A dyad is <em>near</em> if it has a tie, a hub at one end or, for most terms, a common
 * neighbour. Any other dyad is <em>distant</em>: its probability of a tie has an upper bound, and
 * it stays empty unless its uniform quantile is below that bound. The sweep therefore first draws
 * the <em>candidates</em>, the dyads whose quantile is below the bound, and then updates only the
 * candidates and the near dyads.
 */
public final class SparseSweep implements Sweep {
  private final GibbsSweep gibbsSweep;
  private final DyadSkipSampler candidateSampler;
  private final int minHubDegree;
  private final boolean twoPathsAreNear;
  private final long[] hubBits;
  private final long[] nearBits;
  private final long[] candidateBits;

  /**
   * Marks the words of {@link #nearBits} and {@link #candidateBits} that are in use, as in {@link
   * BitRows#getSummaryBitmap}.
   */
  private long summaryBitmap;

  // The candidates of row i are a linked list: listHeads[i], listNext[listHeads[i]], ..., until 0.
  private final int[] listHeads;
  private int[] listNext = new int[64];
  private int[] candidateColumns = new int[64];
  private int candidateCount;

  /**
   * Creates a sweep for {@code model}. The {@code graph} only determines the minimum degree of a
   * hub.
   */
  public SparseSweep(Ergm model, BitGraph graph) {
    int maxDegree = 0;
    for (int node = 0; node < graph.getNodeCount(); node++) {
      maxDegree = Math.max(maxDegree, getMaxInOutDegree(graph, node));
    }
    double logOddsBound =
        model.getTerms().computeDistantBound(model.getCoefficients(), maxDegree + 1);
    boolean boundHoldsForAllDegrees =
        model.getTerms().computeDistantBound(model.getCoefficients(), graph.getNodeCount())
            <= logOddsBound;
    minHubDegree = boundHoldsForAllDegrees ? Integer.MAX_VALUE : maxDegree + 1;
    twoPathsAreNear = !model.getTerms().boundsEveryEmptyDyad();
    gibbsSweep = new GibbsSweep(model);
    candidateSampler =
        new DyadSkipSampler(
            model.getMembers(),
            model.getDyadDistribution(),
            computeClampedExp(logOddsBound, DyadDistribution.MAX_LOG_ODDS));
    hubBits = new long[graph.getRows(TieDirection.OUT).getWordsPerRow()];
    nearBits = new long[graph.getRows(TieDirection.OUT).getWordsPerRow()];
    candidateBits = new long[graph.getRows(TieDirection.OUT).getWordsPerRow()];
    listHeads = new int[graph.getNodeCount()];
  }

  static boolean supportsModel(Ergm model) {
    return Double.isFinite(
        model.getTerms().computeDistantBound(model.getCoefficients(), model.getNodeCount()));
  }

  /** Returns the approximate number of distant dyads that a sweep visits. */
  double getExpectedCandidateCount() {
    return candidateSampler.getTotalLength();
  }

  @Override
  public void run(BitGraph graph, int firstNode, boolean reversed, RandomStream random) {
    Arrays.fill(listHeads, 0);
    candidateCount = 0;
    candidateSampler.drawDyads(random, (i, j) -> addCandidate(Math.min(i, j), Math.max(i, j)));
    Arrays.fill(hubBits, 0);
    for (int node = 0; node < graph.getNodeCount(); node++) {
      markIfHub(graph, node);
    }
    for (int row = firstNode; row < graph.getNodeCount(); row++) {
      updateRow(
          graph, reversed ? graph.getNodeCount() - 1 + firstNode - row : row, reversed, random);
    }
  }

  private void updateRow(BitGraph graph, int i, boolean reversed, RandomStream random) {
    for (int entry = listHeads[i]; entry != 0; entry = listNext[entry]) {
      candidateBits[candidateColumns[entry] >>> 6] |= 1L << candidateColumns[entry];
      summaryBitmap |= 1L << (candidateColumns[entry] >>> 6);
    }
    markNearNodes(graph, i);
    int j = reversed ? findPreviousNode(graph.getNodeCount()) : findNextNode(i);
    for (;
        j > i && j < graph.getNodeCount();
        j = reversed ? findPreviousNode(j) : findNextNode(j)) {
      double maxQuantile =
          (nearBits[j >>> 6] & (1L << j)) != 0 ? 1 : candidateSampler.getProbability(i, j);
      if (gibbsSweep.updateDyad(graph, i, j, maxQuantile * random.nextDouble()) > 0) {
        if (twoPathsAreNear) {
          markNeighbours(graph, j);
        }
        markIfHub(graph, j);
        if (markIfHub(graph, i)) {
          markAllNodes();
        }
      }
    }
    for (int w = findNextWord(0); w < nearBits.length; w = findNextWord(w + 1)) {
      nearBits[w] = 0;
      candidateBits[w] = 0;
    }
    summaryBitmap = 0;
  }

  /** Returns the lowest near or candidate node above {@code node}, or -1 if there is none. */
  private int findNextNode(int node) {
    int w = node >>> 6;
    long pendingBits = (nearBits[w] | candidateBits[w]) & (-2L << node);
    while (pendingBits == 0 && (w = findNextWord(w + 1)) < nearBits.length) {
      pendingBits = nearBits[w] | candidateBits[w];
    }
    return pendingBits == 0 ? -1 : (w << 6) + Long.numberOfTrailingZeros(pendingBits);
  }

  /** Returns the highest near or candidate node below {@code node}, or -1 if there is none. */
  private int findPreviousNode(int node) {
    int w = (node - 1) >>> 6;
    long pendingBits = (nearBits[w] | candidateBits[w]) & (-1L >>> -node);
    while (pendingBits == 0
        && (w -= 1 + Long.numberOfLeadingZeros(Long.rotateRight(summaryBitmap, w))) >= 0) {
      pendingBits = nearBits[w] | candidateBits[w];
    }
    return pendingBits == 0 ? -1 : (w << 6) + 63 - Long.numberOfLeadingZeros(pendingBits);
  }

  /**
   * Returns the first word index of at least {@code fromWord} that may contain a near or candidate
   * node.
   */
  private int findNextWord(int fromWord) {
    return fromWord + Long.numberOfTrailingZeros(Long.rotateRight(summaryBitmap, fromWord));
  }

  private void markNearNodes(BitGraph graph, int i) {
    if (minHubDegree < Integer.MAX_VALUE) {
      for (int w = i >>> 6; w < nearBits.length; w++) {
        nearBits[w] = hubBits[w];
        summaryBitmap |= hubBits[w] == 0 ? 0 : 1L << w;
      }
      if ((hubBits[i >>> 6] & (1L << i)) != 0) {
        markAllNodes();
      }
    }
    markTwoPaths(graph, i, TieDirection.OUT);
    if (graph.isDirected()) {
      markTwoPaths(graph, i, TieDirection.IN);
    }
  }

  private void markAllNodes() {
    Arrays.fill(nearBits, -1L);
    summaryBitmap = -1L;
  }

  private void markTwoPaths(BitGraph graph, int i, TieDirection side) {
    BitRows rows = graph.getRows(side);
    markRow(rows, i);
    if (!twoPathsAreNear) {
      return;
    }
    for (long remainingWords = rows.computeCommonSummaryBitmap(i, rows, i);
        remainingWords != 0;
        remainingWords &= remainingWords - 1) {
      int w = Long.numberOfTrailingZeros(remainingWords);
      do {
        for (long remainingBits = rows.getWords()[i * nearBits.length + w];
            remainingBits != 0;
            remainingBits &= remainingBits - 1) {
          markNeighbours(graph, (w << 6) + Long.numberOfTrailingZeros(remainingBits));
        }
      } while ((w += 64) < nearBits.length);
    }
  }

  private void markNeighbours(BitGraph graph, int node) {
    markRow(graph.getRows(TieDirection.OUT), node);
    if (graph.isDirected()) {
      markRow(graph.getRows(TieDirection.IN), node);
    }
  }

  private void markRow(BitRows rows, int node) {
    summaryBitmap |= rows.getSummaryBitmap(node);
    rows.orRowInto(nearBits, node);
  }

  private boolean markIfHub(BitGraph graph, int node) {
    boolean isHub =
        minHubDegree < Integer.MAX_VALUE && getMaxInOutDegree(graph, node) >= minHubDegree;
    if (isHub) {
      hubBits[node >>> 6] |= 1L << node;
    }
    return isHub;
  }

  private void addCandidate(int i, int j) {
    if (++candidateCount == listNext.length) {
      listNext = Arrays.copyOf(listNext, 2 * candidateCount);
      candidateColumns = Arrays.copyOf(candidateColumns, 2 * candidateCount);
    }
    listNext[candidateCount] = listHeads[i];
    candidateColumns[candidateCount] = j;
    listHeads[i] = candidateCount;
  }

  private static int getMaxInOutDegree(Graph graph, int node) {
    return Math.max(
        graph.getDegree(node, TieDirection.OUT), graph.getDegree(node, TieDirection.IN));
  }
}
