package org.jhergm.term;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jhergm.term.dyadic.EdgeCovariate;

/** The network for which an entry of {@link TermCatalogue} creates its variants. */
public record RandomAttributes(int nodeCount, boolean directed, Random random) {
  static final int LEVEL_COUNT = 3;

  /** Draws each node's level, from 0 to {@code LEVEL_COUNT - 1}. */
  int[] drawLevels() {
    return random.ints(nodeCount, 0, LEVEL_COUNT).toArray();
  }

  /** Draws each node's value from −1, 0.5 and 2, so that many nodes have equal values. */
  double[] drawValues() {
    return Arrays.stream(drawLevels()).mapToDouble(level -> 1.5 * level - 1).toArray();
  }

  /** Draws a value from −1, 0, 1 and 2 for each pair of distinct nodes. */
  double[][] drawDyadValues(boolean symmetric) {
    double[][] values = new double[nodeCount][nodeCount];
    for (int i = 0; i < nodeCount; i++) {
      for (int j = 0; j < i; j++) {
        values[i][j] = random.nextInt(-1, 3);
        values[j][i] = symmetric ? values[i][j] : random.nextInt(-1, 3);
      }
    }
    return values;
  }

  /** Returns {@code variants} in a directed network, and otherwise none. */
  <S> List<S> keepIfDirected(List<S> variants) {
    return directed ? variants : List.of();
  }

  /** Returns {@code variants} in an undirected network, and otherwise none. */
  <S> List<S> keepIfUndirected(List<S> variants) {
    return directed ? List.of() : variants;
  }

  /** Creates the covariate that stores the nonzero entries of {@code values}. */
  public static EdgeCovariate createEdgeCovariate(double[][] values) {
    int size = values.length;
    int[] cells =
        IntStream.range(0, size * size).filter(c -> values[c / size][c % size] != 0).toArray();
    return new EdgeCovariate(
        IntStream.rangeClosed(0, size)
            .map(row -> (int) Arrays.stream(cells).filter(c -> c < row * size).count())
            .toArray(),
        Arrays.stream(cells).map(c -> c % size).toArray(),
        Arrays.stream(cells).mapToDouble(c -> values[c / size][c % size]).toArray());
  }
}
