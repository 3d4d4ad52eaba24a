package org.jhergm.bayes.draw;

import java.util.Arrays;
import java.util.List;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterDraws;

/**
 * The draws of the parameters that do not depend on block labels.
 *
 * @param coefficients a column for each parameter of {@link Posterior#parameterMap}
 * @param standardDeviations σ, with a column for each block-specific parameter of that map
 * @param concentration φ
 */
public record LabelFreeDraws(
    ParameterDraws coefficients, ParameterDraws standardDeviations, double[] concentration) {
  public static LabelFreeDraws of(Posterior posterior, List<Draw> draws) {
    List<Parameter> parameters = posterior.parameterMap().getParameters();
    List<Parameter> means =
        parameters.stream().filter(parameter -> parameter.role() == Parameter.Role.BLOCK).toList();
    ParameterDraws coefficients = new ParameterDraws(parameters, draws.size());
    ParameterDraws standardDeviations = new ParameterDraws(means, draws.size());
    for (int drawIndex = 0; drawIndex < draws.size(); drawIndex++) {
      Parameters values = draws.get(drawIndex).parameters();
      for (int k = 0; k < parameters.size(); k++) {
        coefficients.setValue(drawIndex, k, values.getValue(parameters.get(k)));
      }
      for (int k = 0; k < means.size(); k++) {
        standardDeviations.setValue(
            drawIndex, k, values.standardDeviation()[means.get(k).column()]);
      }
    }
    return new LabelFreeDraws(
        coefficients,
        standardDeviations,
        draws.stream().mapToDouble(Draw::concentration).toArray());
  }

  /** The {@link Parameters} of each draw. */
  public List<Parameters> toParameters(Posterior posterior) {
    List<Parameters> draws =
        Arrays.stream(coefficients.toVectors(posterior.parameterMap()))
            .map(values -> Parameters.of(posterior, values))
            .toList();
    List<Parameter> means = standardDeviations.parameters();
    for (int drawIndex = 0; drawIndex < draws.size(); drawIndex++) {
      for (int k = 0; k < means.size(); k++) {
        draws.get(drawIndex).standardDeviation()[means.get(k).column()] =
            standardDeviations.getValue(drawIndex, k);
      }
    }
    return draws;
  }
}
