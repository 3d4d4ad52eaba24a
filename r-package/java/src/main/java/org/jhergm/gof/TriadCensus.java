package org.jhergm.gof;

import java.util.Arrays;
import org.jhergm.graph.SparseGraph;
import org.jhergm.graph.TieDirection;

/**
 * Counts triads by isomorphism class. An undirected triad's class is its number of ties. A directed
 * triad's class is its index in Davis and Leinhardt's order: 003, 012, 102, 021D, 021U, 021C, 111D,
 * 111U, 030T, 030C, 201, 120D, 120U, 120C, 210, 300.
 *
 * <p>Only connected triads are visited (Batagelj and Mrvar 2001), so the cost is the sum of the
 * squared degrees.
 */
final class TriadCensus {
  /** One triad of each class. Each pair of digits is a tie among the nodes 0, 1 and 2. */
  private static final String[] CLASS_REPRESENTATIVES = {
    "",
    "01",
    "0110",
    "1012",
    "0121",
    "0112",
    "011021",
    "011012",
    "012102",
    "011220",
    "01101221",
    "10120220",
    "01210220",
    "01120220",
    "0112210220",
    "011012210220"
  };

  private static final int[][] PERMUTATIONS = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}
  };

  /** A directed triad's class, indexed by its code, in which the tie i → j is bit 3i + j. */
  private static final int[] CLASS_BY_CODE = createClassTable();

  private TriadCensus() {}

  static double[] countTriads(SparseGraph graph, Runnable checkCancelled) {
    SparseGraph symmetrised = new SparseGraph(graph.getNodeCount(), false);
    graph.forEachTie((from, to) -> symmetrised.setTie(from, to, true));
    double[] counts = new double[graph.isDirected() ? CLASS_REPRESENTATIVES.length : 4];
    symmetrised.forEachTie((a, b) -> {
      checkCancelled.run();
      countTriadsOfDyad(graph, symmetrised, a, b, counts);
    });
    double nodeCount = graph.getNodeCount();
    counts[0] = nodeCount * (nodeCount - 1) * (nodeCount - 2) / 6 - Arrays.stream(counts).sum();
    return counts;
  }

  /** Counts the triads whose lexicographically first adjacent pair is (a, b), with a &lt; b. */
  private static void countTriadsOfDyad(
      SparseGraph graph, SparseGraph symmetrised, int a, int b, double[] counts) {
    int dyadCode = encodeDyad(graph, a, b, 0, 1);
    int nonAdjacentCount = graph.getNodeCount() - 2;
    for (int k = 0; k < symmetrised.getDegree(a, TieDirection.OUT); k++) {
      int c = symmetrised.getNeighbour(a, TieDirection.OUT, k);
      nonAdjacentCount -= c == b ? 0 : 1;
      if (c > b) {
        counts[
            classifyTriad(
                graph, dyadCode | encodeDyad(graph, a, c, 0, 2) | encodeDyad(graph, b, c, 1, 2))]++;
      }
    }
    for (int k = 0; k < symmetrised.getDegree(b, TieDirection.OUT); k++) {
      int c = symmetrised.getNeighbour(b, TieDirection.OUT, k);
      if (c != a && !symmetrised.hasTie(a, c)) {
        nonAdjacentCount--;
        if (c > a) {
          counts[classifyTriad(graph, dyadCode | encodeDyad(graph, b, c, 1, 2))]++;
        }
      }
    }
    counts[classifyTriad(graph, dyadCode)] += nonAdjacentCount;
  }

  /** The code bits of the dyad (u, v), whose nodes have the indices i and j in their triad. */
  private static int encodeDyad(SparseGraph graph, int u, int v, int i, int j) {
    return (graph.hasTie(u, v) ? encodeTie(i, j) : 0) | (graph.hasTie(v, u) ? encodeTie(j, i) : 0);
  }

  private static int encodeTie(int from, int to) {
    return 1 << (3 * from + to);
  }

  private static int classifyTriad(SparseGraph graph, int code) {
    return graph.isDirected() ? CLASS_BY_CODE[code] : Integer.bitCount(code) / 2;
  }

  private static int[] createClassTable() {
    int[] classByCode = new int[1 << 8];
    for (int classIndex = 0; classIndex < CLASS_REPRESENTATIVES.length; classIndex++) {
      String ties = CLASS_REPRESENTATIVES[classIndex];
      for (int[] permutation : PERMUTATIONS) {
        int code = 0;
        for (int t = 0; t < ties.length(); t += 2) {
          code |=
              encodeTie(permutation[ties.charAt(t) - '0'], permutation[ties.charAt(t + 1) - '0']);
        }
        classByCode[code] = classIndex;
      }
    }
    return classByCode;
  }
}
