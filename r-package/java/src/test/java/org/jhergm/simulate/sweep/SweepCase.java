package org.jhergm.simulate.sweep;

import static org.jhergm.model.ModelFixtures.createMatrix;
import static org.jhergm.model.NaiveTerm.createEdges;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;

/**
 * A model on a few nodes, which are embedded in a block at {@code positions}. A large negative
 * covariate effect keeps the block's other nodes isolated.
 */
record SweepCase(
    String name,
    boolean directed,
    List<NaiveTerm> terms,
    double[] coefficients,
    int[][] initialMatrix,
    int[] positions) {

  SweepCase withPositions(int... newPositions) {
    return new SweepCase(
        name + " across word boundaries",
        directed,
        terms,
        coefficients,
        initialMatrix,
        newPositions);
  }

  int getBlockSize() {
    return positions[positions.length - 1] + 1;
  }

  /**
   * Creates a block with the nodes of this case at their positions, and padding nodes at all other
   * positions.
   */
  Ergm createModel() {
    int[] caseNodeAtPosition = new int[getBlockSize()];
    double[] paddingIndicator = new double[getBlockSize()];
    Arrays.fill(paddingIndicator, 1);
    for (int node = 0; node < positions.length; node++) {
      caseNodeAtPosition[positions[node]] = node;
      paddingIndicator[positions[node]] = 0;
    }
    List<NaiveTerm> paddedTerms = new ArrayList<>();
    for (NaiveTerm term : terms) {
      paddedTerms.add(
          new NaiveTerm(
              term.name(),
              term.dyadIndependent(),
              _ -> term.statisticFactory().apply(caseNodeAtPosition),
              term.definition()));
    }
    paddedTerms.add(NaiveTerm.createNodeCov(directed, paddingIndicator));
    double[] paddedCoefficients = Arrays.copyOf(coefficients, paddedTerms.size());
    paddedCoefficients[paddedTerms.size() - 1] = -35;
    return ModelFixtures.createErgm(paddedTerms, directed, getBlockSize(), paddedCoefficients);
  }

  BitGraph createInitialGraph() {
    BitGraph graph = new BitGraph(getBlockSize(), directed);
    ModelFixtures.toGraph(initialMatrix, directed)
        .forEachTie((i, j) -> graph.addTie(positions[i], positions[j]));
    return graph;
  }

  int[][] extractMatrix(BitGraph graph) {
    int[][] y = new int[positions.length][positions.length];
    for (int i = 0; i < y.length; i++) {
      for (int j = 0; j < y.length; j++) {
        y[i][j] = graph.hasTie(positions[i], positions[j]) ? 1 : 0;
      }
    }
    return y;
  }

  static SweepCase createUndirectedCase(
      NaiveTerm term, double edgesCoefficient, double termCoefficient, int... tieEndpoints) {
    List<NaiveTerm> terms =
        List.of(createEdges(false), NaiveTerm.createNodeMatch(false, 0, 1, 0, 1, 1), term);
    double[] coefficients = {edgesCoefficient, 0.6, termCoefficient};
    return new SweepCase(
        term.name(),
        false,
        terms,
        coefficients,
        createMatrix(5, false, tieEndpoints),
        ModelFixtures.createRange(5));
  }

  static SweepCase createDirectedCase(
      NaiveTerm term, double edgesCoefficient, double termCoefficient, int... tieEndpoints) {
    List<NaiveTerm> terms =
        List.of(
            createEdges(true),
            NaiveTerm.createNodeOutCov(1, 0, 0, -1),
            NaiveTerm.createMutual(),
            term);
    double[] coefficients = {edgesCoefficient, 0.5, 0.7, termCoefficient};
    return new SweepCase(
        "directed " + term.name(),
        true,
        terms,
        coefficients,
        createMatrix(4, true, tieEndpoints),
        ModelFixtures.createRange(4));
  }
}
