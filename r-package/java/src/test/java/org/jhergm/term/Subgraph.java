package org.jhergm.term;

import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * The subgraph that {@code nodes} induce in an adjacency matrix, with the loops in which {@link
 * TermCatalogue} defines statistics. Nodes are identified by their ids, which index both {@code
 * matrix} and the attributes.
 */
record Subgraph(int[][] matrix, int[] nodes, boolean directed) {
  interface PairFunction {
    double apply(int i, int j);
  }

  /** Returns 1 if there is a tie i → j, and otherwise 0. */
  int get(int i, int j) {
    return matrix[i][j];
  }

  /** Counts the paths i → k → j. */
  int countTwoPaths(int i, int j) {
    int count = 0;
    for (int k : nodes) {
      count += matrix[i][k] * matrix[k][j];
    }
    return count;
  }

  double sumOverNodes(IntToDoubleFunction function) {
    double sum = 0;
    for (int i : nodes) {
      sum += function.applyAsDouble(i);
    }
    return sum;
  }

  /** Sums over the possible ties: ordered pairs if directed, and otherwise unordered pairs. */
  double sumOverPairs(PairFunction function) {
    return sumOverPairs(0, function);
  }

  double sumOverTies(PairFunction function) {
    return sumOverPairs(1, function);
  }

  /** Sums over unordered pairs, even if directed. */
  double sumOverDyads(PairFunction function) {
    return new Subgraph(matrix, nodes, false).sumOverPairs(function);
  }

  /**
   * Sums a function of a cycle's nodes over the cycles of {@code length} distinct nodes, which is
   * at least 3. A directed cycle follows the direction of its ties.
   */
  double sumOverCycles(int length, ToDoubleFunction<int[]> function) {
    int[] path = new int[length];
    double sum = 0;
    for (int start : nodes) {
      path[0] = start;
      sum += sumOverCompletions(path, 1, function);
    }
    return directed ? sum : sum / 2;
  }

  /** Returns the undirected graph that has a tie wherever this one has a tie in any direction. */
  Subgraph toUndirected() {
    int[][] symmetric = new int[matrix.length][matrix.length];
    for (int i : nodes) {
      for (int j : nodes) {
        symmetric[i][j] = matrix[i][j] | matrix[j][i];
      }
    }
    return new Subgraph(symmetric, nodes, false);
  }

  /** Returns the graph that has a tie wherever this one has a path (Warshall's algorithm). */
  Subgraph toTransitiveClosure() {
    int[][] closure = new int[matrix.length][];
    for (int i : nodes) {
      closure[i] = matrix[i].clone();
    }
    for (int k : nodes) {
      for (int i : nodes) {
        for (int j : nodes) {
          closure[i][j] |= i == j ? 0 : closure[i][k] & closure[k][j];
        }
      }
    }
    return new Subgraph(closure, nodes, directed);
  }

  private double sumOverPairs(int minTieValue, PairFunction function) {
    double sum = 0;
    for (int i : nodes) {
      for (int j : nodes) {
        if ((directed ? i != j : i < j) && matrix[i][j] >= minTieValue) {
          sum += function.apply(i, j);
        }
      }
    }
    return sum;
  }

  /**
   * Extends the first {@code size} nodes of {@code path} to the cycles whose lowest node is first.
   */
  private double sumOverCompletions(int[] path, int size, ToDoubleFunction<int[]> function) {
    if (size == path.length) {
      return matrix[path[size - 1]][path[0]] == 1 ? function.applyAsDouble(path) : 0;
    }
    double sum = 0;
    for (int next : nodes) {
      boolean extendsPath = next > path[0] && matrix[path[size - 1]][next] == 1;
      for (int index = 1; extendsPath && index < size; index++) {
        extendsPath = path[index] != next;
      }
      if (extendsPath) {
        path[size] = next;
        sum += sumOverCompletions(path, size + 1, function);
      }
    }
    return sum;
  }
}
