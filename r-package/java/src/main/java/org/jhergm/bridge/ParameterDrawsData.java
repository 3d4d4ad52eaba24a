package org.jhergm.bridge;

import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterDraws;

/**
 * {@link ParameterDraws}, as R's {@code build_parameter_draws_request()} sends them. In both
 * directions, a parameter is named by its {@code column}, {@code scope} (its role) and {@code
 * block}, as in a fit's table {@code parameters}.
 *
 * @param scopeCodes indices in {@code scopeLevels}
 */
record ParameterDrawsData(
    int[] column,
    List<Parameter.Role> scopeLevels,
    int[] scopeCodes,
    int[] block,
    int drawCount,
    double[] values) {
  ParameterDraws toParameterDraws() {
    List<Parameter> parameters =
        IntStream.range(0, column.length)
            .mapToObj(k -> new Parameter(column[k], scopeLevels.get(scopeCodes[k]), block[k]))
            .toList();
    return new ParameterDraws(parameters, drawCount, values);
  }

  /** The input of R's {@code read_parameter_draws()}. */
  static Columns toColumns(ParameterDraws draws) {
    return new Columns()
        .put("parameters", toColumns(draws.parameters()))
        .putMatrix("values", draws.drawCount(), draws.parameters().size(), draws.values());
  }

  /** The input of R's {@code read_java_parameters()}. */
  static Columns toColumns(List<Parameter> parameters) {
    return new Columns()
        .put("column", parameters.stream().mapToInt(Parameter::column).toArray())
        .putEnums("scope", Parameter.Role.class, parameters.stream().map(Parameter::role).toList())
        .put("block", parameters.stream().mapToInt(Parameter::block).toArray());
  }
}
