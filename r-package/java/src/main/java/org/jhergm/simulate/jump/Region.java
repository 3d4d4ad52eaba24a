package org.jhergm.simulate.jump;

import java.util.List;
import org.jhergm.graph.BitGraph;
import org.jhergm.graph.TieDirection;

/** A set of the dyads (i, j), i &lt; j, of one block. */
public sealed interface Region {
  static Region ofWholeBlock() {
    return new Complement(List.of());
  }

  boolean contains(int i, int j);

  /** Returns a lower bound on j over the region's dyads (i, j). */
  default int firstColumn() {
    return 1;
  }

  int countTies(BitGraph graph);

  /** The dyads of the last node. */
  record LastRow(int firstColumn) implements Region {
    @Override
    public boolean contains(int i, int j) {
      return true;
    }

    @Override
    public int countTies(BitGraph graph) {
      int inDegree = graph.isDirected() ? graph.getDegree(firstColumn, TieDirection.IN) : 0;
      return graph.getDegree(firstColumn, TieDirection.OUT) + inDegree;
    }
  }

  /**
   * The dyads among a subset of the nodes, which is given as a bitset with the layout of an
   * adjacency row.
   */
  record NodeSubset(long[] memberBits) implements Region {
    @Override
    public boolean contains(int i, int j) {
      return ((memberBits[i >>> 6] >>> i) & (memberBits[j >>> 6] >>> j) & 1) != 0;
    }

    @Override
    public int countTies(BitGraph graph) {
      long[] words = graph.getRows(TieDirection.OUT).getWords();
      int width = graph.getRows(TieDirection.OUT).getWordsPerRow();
      int degreeSum = 0;
      for (int i = 0; i < graph.getNodeCount(); i++) {
        for (int w = 0; w < memberBits.length && contains(i, i); w++) {
          degreeSum += Long.bitCount(words[i * width + w] & memberBits[w]);
        }
      }
      return graph.isDirected() ? degreeSum : degreeSum / 2;
    }
  }

  /** The dyads that are in none of {@code excludedRegions}, which must be disjoint. */
  record Complement(List<NodeSubset> excludedRegions) implements Region {
    @Override
    public boolean contains(int i, int j) {
      for (int index = 0; index < excludedRegions.size(); index++) {
        if (excludedRegions.get(index).contains(i, j)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public int countTies(BitGraph graph) {
      int tieCount = graph.getTieCount();
      for (NodeSubset excludedRegion : excludedRegions) {
        tieCount -= excludedRegion.countTies(graph);
      }
      return tieCount;
    }
  }
}
