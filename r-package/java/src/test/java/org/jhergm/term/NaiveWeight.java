package org.jhergm.term;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jhergm.term.structural.WeightFunction;
import org.jhergm.term.structural.WeightFunction.Shape;

/**
 * The definition of a {@link WeightFunction} that {@link #createFunction} created.
 *
 * @param values w(count), indexed by the count
 */
public record NaiveWeight(String name, double[] values) {
  private static final int MAX_COUNT = 200;

  /** A {@link WeightFunction} does not expose its parameters, so it is looked up by identity. */
  private static final Map<WeightFunction, NaiveWeight> DEFINITIONS = new ConcurrentHashMap<>();

  /** Functions of every shape, including those with w(0) ≠ 0 and those that are not monotone. */
  static final List<WeightFunction> FUNCTIONS =
      Stream.of(
              createFunctions(Shape.CHOOSE, 1, 2, 3),
              createFunctions(Shape.EXACTLY, 0, 1, 2, 3),
              createFunctions(Shape.GEOMETRIC, 0, 0.7, 1, 2, 3))
          .flatMap(List::stream)
          .toList();

  public static WeightFunction createFunction(Shape shape, double parameter) {
    WeightFunction function = new WeightFunction(shape, parameter);
    double[] values =
        IntStream.rangeClosed(0, MAX_COUNT)
            .mapToDouble(count -> computeValue(shape, parameter, count))
            .toArray();
    DEFINITIONS.put(function, new NaiveWeight(shape + " " + parameter, values));
    return function;
  }

  static NaiveWeight of(WeightFunction function) {
    return DEFINITIONS.get(function);
  }

  private static List<WeightFunction> createFunctions(Shape shape, double... parameters) {
    return DoubleStream.of(parameters).mapToObj(value -> createFunction(shape, value)).toList();
  }

  private static double computeValue(Shape shape, double parameter, int count) {
    return switch (shape) {
      case CHOOSE ->
          IntStream.range(0, (int) parameter)
              .asDoubleStream()
              .reduce(1, (product, k) -> product * (count - k) / (k + 1));
      case EXACTLY -> count == parameter ? 1 : 0;
      case GEOMETRIC -> Math.exp(parameter) * (1 - Math.pow(1 - Math.exp(-parameter), count));
    };
  }
}
