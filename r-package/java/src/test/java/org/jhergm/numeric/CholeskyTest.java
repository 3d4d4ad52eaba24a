package org.jhergm.numeric;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.jhergm.numeric.BatchMeans.Feature;

class CholeskyTest {
  @Property(tries = 50, seed = "1")
  void productsAndSolutionsMatchCommonsMath(
      @ForAll @IntRange(min = 1, max = 8) int dimension, @ForAll long seed) {
    Random random = new Random(seed);
    RealMatrix root = MatrixUtils.createRealMatrix(dimension, dimension);
    for (int row = 0; row < dimension; row++) {
      root.setRow(row, random.doubles(dimension, -1, 1).toArray());
    }
    RealMatrix matrix =
        root.multiply(root.transpose()).add(MatrixUtils.createRealIdentityMatrix(dimension));
    RealMatrix lower = new CholeskyDecomposition(matrix).getL();
    RealMatrix inverse = MatrixUtils.inverse(lower);
    double[] x = random.doubles(dimension, -3, 3).toArray();

    Cholesky cholesky = new Cholesky(matrix.getData());
    assertArrayEquals(lower.operate(x), cholesky.multiplyLower(x), 1e-10);
    assertArrayEquals(inverse.operate(x), cholesky.solveLower(x), 1e-10);
    assertArrayEquals(inverse.transpose().operate(x), cholesky.solveUpper(x), 1e-10);
  }

  /** The inverse of [[2, 1], [1, 1]] is [[1, −1], [−1, 2]], and the scale 3 multiplies it by 9. */
  @Example
  void drawCovarianceIsScaledInverseOfPrecision() {
    Cholesky precision = new Cholesky(new double[][] {{2, 1}, {1, 1}});
    List<Feature<double[]>> products =
        List.of(
            new Feature<>("00", x -> x[0] * x[0]),
            new Feature<>("01", x -> x[0] * x[1]),
            new Feature<>("11", x -> x[1] * x[1]));
    BatchMeans<double[]> batchMeans = new BatchMeans<>(products, 20_000);
    RandomStream random = new RandomStream(1, 0);
    while (batchMeans.needsMoreDraws()) {
      batchMeans.add(precision.drawNormalWithPrecision(3, random));
    }
    batchMeans.assertMeans(9, -9, 18);
  }
}
