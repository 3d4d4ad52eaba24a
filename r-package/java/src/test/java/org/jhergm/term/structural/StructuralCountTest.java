package org.jhergm.term.structural;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import org.jhergm.graph.Graph;
import org.jhergm.graph.SparseGraph;
import org.jhergm.model.ModelFixtures;
import org.jhergm.term.Dependence;
import org.jhergm.term.structural.WeightFunction.Shape;
import org.junit.jupiter.api.Test;

/**
 * Checks what the catalogue's properties do not: that bounds exist and are tight, and large counts.
 */
class StructuralCountTest {
  @Test
  void distantBoundIsAttainedBetweenTwoStarCentres() {
    Graph stars =
        SparseGraph.of(8, false, new int[] {0, 0, 0, 4, 4, 4}, new int[] {1, 2, 3, 5, 6, 7});
    for (Dependence statistic :
        List.of(
            new DegreeSum(DegreeSum.DegreeType.UNDIRECTED, new WeightFunction(Shape.CHOOSE, 3)),
            new DyadwisePartners(PartnerType.UNDIRECTED, new WeightFunction(Shape.GEOMETRIC, 0.5)),
            new EdgewisePartners(
                PartnerType.UNDIRECTED, new WeightFunction(Shape.GEOMETRIC, 0.5)))) {
      assertEquals(
          2 * statistic.computeChange(stars, ModelFixtures.createRange(stars.getNodeCount()), 0, 4),
          statistic.computeDistantBound(2, 3));
    }
  }

  @Test
  void directedTriadCountsHaveABoundPerTwoPath() {
    for (Dependence statistic :
        List.of(
            new Triples(true, true),
            new EdgewisePartners(PartnerType.ITP, new WeightFunction(Shape.GEOMETRIC, 1)))) {
      assertFalse(Double.isNaN(statistic.computeBoundPerTwoPath(1, 5)));
    }
  }

  @Test
  void weightsAreComputedBeyondTableSize() {
    assertEquals(5000 * 4999 / 2.0, new WeightFunction(Shape.CHOOSE, 2).getValue(5000));
    assertEquals(5000, new WeightFunction(Shape.CHOOSE, 2).getIncrement(5000));
    assertEquals(-1, new WeightFunction(Shape.EXACTLY, 5000).getIncrement(5000));
    assertEquals(
        5 * Math.pow(0.999, 4999),
        new WeightFunction(Shape.EXACTLY, 1).computeBinomialMean(5000, 0.001),
        1e-9);
  }
}
