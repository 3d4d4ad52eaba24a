package org.jhergm.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.model.Parameter.Role;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.RandomStream;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.numeric.SparseJacobian;
import org.jhergm.term.Statistic;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.structural.Triangle;
import org.junit.jupiter.api.Test;

class ParameterMapTest {
  /** Every scope, first with a dyadic statistic and then with a dependence statistic. */
  private static final List<Scope> SCOPES =
      Stream.<Scope>of(
              new Scope.ByBlock(), new Scope.Pooled(), new Scope.Shared(), new Scope.Fixed(-3))
          .flatMap(scope -> Stream.of(scope, scope))
          .toList();

  private static final List<Statistic> STATISTICS =
      IntStream.range(0, 8)
          .<Statistic>mapToObj(c -> c % 2 == 0 ? new Edges() : new Triangle())
          .toList();

  private static final double[] VALUES = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

  private final ParameterMap twoBlocks = new ParameterMap(SCOPES, STATISTICS, 2);

  @Test
  void parametersAreListedByColumnThenBlockThenBetween() {
    assertEquals(
        List.of(
            new Parameter(0, Role.BLOCK, 0),
            new Parameter(0, Role.BLOCK, 1),
            new Parameter(0, Role.BETWEEN),
            new Parameter(1, Role.BLOCK, 0),
            new Parameter(1, Role.BLOCK, 1),
            new Parameter(2, Role.WITHIN),
            new Parameter(2, Role.BETWEEN),
            new Parameter(3, Role.WITHIN),
            new Parameter(4, Role.SHARED),
            new Parameter(5, Role.SHARED),
            new Parameter(6, Role.FIXED),
            new Parameter(7, Role.FIXED)),
        twoBlocks.getParameters());
    assertArrayEquals(new int[] {2, 5, 6, 7, 8, 9}, twoBlocks.getCommonParameters());
    assertArrayEquals(new int[] {1, 4}, twoBlocks.findBlockParameters(1));
    assertArrayEquals(new int[0], twoBlocks.findBlockParameters(twoBlocks.getBetweenGroup()));
    assertArrayEquals(
        new double[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -3, -3}, twoBlocks.createOrigin());
  }

  @Test
  void dependenceCoefficientsAreZeroBetweenBlocks() {
    ModelParameters mapped = twoBlocks.computeModelParameters(new int[] {0, 1}, VALUES);
    assertArrayEquals(
        new double[][] {{1, 4, 6, 8, 9, 10, 11, 12}, {2, 5, 6, 8, 9, 10, 11, 12}},
        mapped.withinCoefficients());
    assertArrayEquals(new double[] {3, 0, 7, 0, 9, 0, 11, 0}, mapped.betweenCoefficients());
  }

  @Test
  void ordinaryErgmHasOneParameterPerColumn() {
    ParameterMap map =
        new ParameterMap(SCOPES.stream().map(Scope::toOneBlock).toList(), STATISTICS, 3);
    assertEquals(
        IntStream.range(0, 8)
            .mapToObj(c -> new Parameter(c, c < 6 ? Role.SHARED : Role.FIXED))
            .toList(),
        map.getParameters());
    assertArrayEquals(Arrays.copyOf(VALUES, 8), map.computeCoefficients(2, VALUES));
  }

  @Test
  void sufficientStatisticsSumOverTheGroupsOfEachParameter() {
    double[][] statisticsByGroup = new double[3][8];
    Arrays.fill(statisticsByGroup[0], 1);
    Arrays.fill(statisticsByGroup[1], 10);
    Arrays.fill(statisticsByGroup[2], 100);
    assertArrayEquals(
        new double[] {1, 10, 100, 1, 10, 11, 100, 11, 111, 11, 111, 11},
        twoBlocks.computeSufficientStatistics(statisticsByGroup));
  }

  @Test
  void drawsAreMatchedToParametersByName() {
    double[] reversedValues = {12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
    ParameterDraws reversed =
        new ParameterDraws(twoBlocks.getParameters().reversed(), 1, reversedValues);
    assertArrayEquals(new double[][] {VALUES}, reversed.toVectors(twoBlocks));
  }

  @Test
  void missingAndUnknownParametersAreRejected() {
    ParameterDraws incomplete = new ParameterDraws(twoBlocks.getParameters().subList(0, 11), 1);
    assertThrows(IllegalArgumentException.class, () -> incomplete.toVectors(twoBlocks));
    for (Parameter unknown :
        List.of(
            new Parameter(0, Role.BLOCK, 2),
            new Parameter(1, Role.BETWEEN),
            new Parameter(4, Role.WITHIN))) {
      assertThrows(IllegalArgumentException.class, () -> twoBlocks.findIndex(unknown));
    }
  }

  /**
   * The test function is f(η) = −Σ exp(a·η) over three random vectors a, whose information is
   * positive. The reference is central differences of f(η(θ)).
   */
  @Property(tries = 100, seed = "1")
  void jacobianPullsBackGradientAndInformation(@ForAll int seed) {
    RandomStream random = new RandomStream(seed, 0);
    int[] columns =
        IntStream.generate(() -> random.nextInt(8)).limit(1 + random.nextInt(5)).toArray();
    ParameterMap map =
        new ParameterMap(
            IntStream.of(columns).mapToObj(SCOPES::get).toList(),
            IntStream.of(columns).mapToObj(STATISTICS::get).toList(),
            1 + random.nextInt(4));
    int group = random.nextInt(map.getGroupCount());
    double[] values = drawVector(map.getParameterCount(), random);
    int[] indices =
        Arrays.copyOf(
            random.shuffle(IntStream.range(0, values.length).toArray()),
            1 + random.nextInt(values.length));
    double[][] directions = new double[3][];
    Arrays.setAll(directions, _ -> drawVector(columns.length, random));
    ToDoubleFunction<double[]> objective =
        point -> expand(directions, map.computeCoefficients(group, point)).value;

    SparseJacobian jacobian = map.computeJacobian(group, indices);
    SecondOrderExpansion actual =
        jacobian.pullBack(expand(directions, map.computeCoefficients(group, values)));
    assertEquals(objective.applyAsDouble(values), actual.value);
    for (int a = 0; a < indices.length; a++) {
      ToDoubleFunction<double[]> derivative = differentiate(objective, indices[a]);
      assertEquals(derivative.applyAsDouble(values), actual.gradient[a], 1e-5);
      for (int b = 0; b < indices.length; b++) {
        assertEquals(
            -differentiate(derivative, indices[b]).applyAsDouble(values),
            actual.information[a][b],
            1e-5);
      }
      double[] unitVector = new double[indices.length];
      unitVector[a] = 1;
      double[] expectedColumn = new double[columns.length];
      int index = indices[a];
      Arrays.setAll(
          expectedColumn,
          c ->
              differentiate(point -> map.computeCoefficients(group, point)[c], index)
                  .applyAsDouble(values));
      assertArrayEquals(expectedColumn, jacobian.pushForward(unitVector), 1e-9);
      assertArrayEquals(expectedColumn, jacobian.toTransposedMatrix()[a], 1e-9);
    }
  }

  private static SecondOrderExpansion expand(double[][] directions, double[] coefficients) {
    SecondOrderExpansion expansion = new SecondOrderExpansion(coefficients.length);
    for (double[] direction : directions) {
      double summand = Math.exp(Arithmetic.computeDotProduct(direction, coefficients));
      expansion.value -= summand;
      Arithmetic.addScaled(expansion.gradient, -summand, direction);
      Matrices.addSymmetricProduct(expansion.information, summand, direction, direction);
    }
    return expansion;
  }

  private static ToDoubleFunction<double[]> differentiate(
      ToDoubleFunction<double[]> function, int index) {
    double step = 1e-4;
    return point -> {
      double[] upper = point.clone();
      double[] lower = point.clone();
      upper[index] += step;
      lower[index] -= step;
      return (function.applyAsDouble(upper) - function.applyAsDouble(lower)) / (2 * step);
    };
  }

  private static double[] drawVector(int length, RandomStream random) {
    double[] vector = new double[length];
    Arrays.setAll(vector, _ -> random.nextGaussian() / 2);
    return vector;
  }
}
