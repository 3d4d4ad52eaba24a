package org.jhergm.term.dyadic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.jhergm.model.ModelFixtures;
import org.jhergm.term.RandomAttributes;

class EdgeCovariateTest {
  private static final int NODE_COUNT = 9;

  @Property(tries = 100, seed = "1")
  void returnsMatrixEntriesAtAnyDensity(
      @ForAll @DoubleRange(max = 1) double density, @ForAll long seed) {
    int[][] y = ModelFixtures.drawMatrix(NODE_COUNT, true, density, new Random(seed));
    double[][] values = new double[NODE_COUNT][NODE_COUNT];
    for (int cell = 0; cell < NODE_COUNT * NODE_COUNT; cell++) {
      values[cell / NODE_COUNT][cell % NODE_COUNT] = y[cell / NODE_COUNT][cell % NODE_COUNT] * cell;
    }
    EdgeCovariate covariate = RandomAttributes.createEdgeCovariate(values);
    for (int i = 0; i < NODE_COUNT; i++) {
      for (int j = 0; j < NODE_COUNT; j++) {
        assertEquals(values[i][j], covariate.getValue(i, j));
      }
    }
  }
}
