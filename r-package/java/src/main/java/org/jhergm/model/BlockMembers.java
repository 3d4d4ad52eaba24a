package org.jhergm.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of one block. A member's index in this list is its node index in the block's graph.
 * Members are also grouped by node type, so that a sum over dyads can run over pairs of groups.
 */
public final class BlockMembers {
  private final DyadClasses dyadClasses;
  private final int[] nodes;
  private int @Nullable [][] typeGroups;
  private @Nullable DyadCensus census;
  private @Nullable StratifiedTriadCensus triadCensus;

  public BlockMembers(DyadClasses dyadClasses, int[] nodes) {
    this.dyadClasses = dyadClasses;
    this.nodes = nodes;
  }

  /**
   * Creates the list of all nodes of the network. The groups are computed eagerly, so threads may
   * share them.
   */
  public static BlockMembers ofAllNodes(DyadClasses dyadClasses) {
    BlockMembers members =
        new BlockMembers(dyadClasses, IntStream.range(0, dyadClasses.getNodeCount()).toArray());
    members.typeGroups = members.groupByType();
    return members;
  }

  public DyadClasses getDyadClasses() {
    return dyadClasses;
  }

  public int[] getNodes() {
    return nodes;
  }

  public int size() {
    return nodes.length;
  }

  /** Returns the class of the dyad between the members at indices {@code from} and {@code to}. */
  public int getDyadClass(int from, int to) {
    return dyadClasses.getDyadClass(nodes[from], nodes[to]);
  }

  /** Returns a copy with {@code node} appended. */
  BlockMembers withNode(int node) {
    int[] newNodes = Arrays.copyOf(nodes, nodes.length + 1);
    newNodes[nodes.length] = node;
    return new BlockMembers(dyadClasses, newNodes);
  }

  /** Returns a copy without the member at {@code index}; the last member moves to that index. */
  BlockMembers withoutMember(int index) {
    int[] newNodes = Arrays.copyOf(nodes, nodes.length - 1);
    if (index < newNodes.length) {
      newNodes[index] = nodes[newNodes.length];
    }
    return new BlockMembers(dyadClasses, newNodes);
  }

  /**
   * Returns the members that have no match in {@code other}. Nodes of the same type are
   * exchangeable under the model, so a node that is only in this list can be matched, one to one,
   * with a node of its type that is only in {@code other}.
   */
  public int[] findUnmatchedNodes(BlockMembers other) {
    if (other == this) {
      return new int[0];
    }
    Map<Integer, Integer> unmatchedCountByType = new HashMap<>();
    excludeNodes(other.nodes, nodes)
        .forEach(
            node -> unmatchedCountByType.merge(dyadClasses.getNodeType(node), 1, Integer::sum));
    return excludeNodes(nodes, other.nodes)
        .filter(
            node -> unmatchedCountByType.merge(dyadClasses.getNodeType(node), -1, Integer::sum) < 0)
        .toArray();
  }

  private static IntStream excludeNodes(int[] nodes, int[] excludedNodes) {
    BitSet excluded = new BitSet();
    IntStream.of(excludedNodes).forEach(excluded::set);
    return IntStream.of(nodes).filter(node -> !excluded.get(node));
  }

  /** Returns the member indices of each node type that occurs in the block. */
  public int[][] getTypeGroups() {
    if (typeGroups == null) {
      typeGroups = groupByType();
    }
    return typeGroups;
  }

  /**
   * Returns the class of the dyads from {@code fromGroup} to {@code toGroup}. The two may be the
   * same group if it has at least two members.
   */
  public int getDyadClass(int[] fromGroup, int[] toGroup) {
    return getDyadClass(fromGroup[0], toGroup[toGroup.length - 1]);
  }

  /** Counts the dyads between two groups, or within one if the group indices are equal. */
  public double countDyads(int group, int otherGroup) {
    double groupSize = getTypeGroups()[group].length;
    return group == otherGroup
        ? groupSize * (groupSize - 1) / 2
        : groupSize * getTypeGroups()[otherGroup].length;
  }

  public DyadCensus getCensus() {
    if (census == null) {
      census = DyadCensus.of(this);
    }
    return census;
  }

  StratifiedTriadCensus getTriadCensus(DyadStrata strata) {
    if (triadCensus == null || triadCensus.getStrata() != strata) {
      triadCensus = new StratifiedTriadCensus(this, strata);
    }
    return triadCensus;
  }

  private int[][] groupByType() {
    long[] sortKeys = new long[nodes.length];
    for (int index = 0; index < sortKeys.length; index++) {
      sortKeys[index] = ((long) dyadClasses.getNodeType(nodes[index]) << 32) | index;
    }
    Arrays.sort(sortKeys);
    int[][] groups = new int[sortKeys.length][];
    int groupCount = 0;
    for (int start = 0; start < sortKeys.length; groupCount++) {
      int end = start + 1;
      while (end < sortKeys.length && sortKeys[end] >>> 32 == sortKeys[start] >>> 32) {
        end++;
      }
      groups[groupCount] = new int[end - start];
      for (int k = 0; start < end; k++) {
        groups[groupCount][k] = (int) sortKeys[start++];
      }
    }
    return Arrays.copyOf(groups, groupCount);
  }
}
