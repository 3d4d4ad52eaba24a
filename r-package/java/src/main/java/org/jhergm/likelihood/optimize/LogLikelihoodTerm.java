package org.jhergm.likelihood.optimize;

import java.util.List;
import org.jhergm.numeric.SecondOrderExpansion;

/** A summand of a log-likelihood, as a function of the coefficients, one for each column. */
@FunctionalInterface
public interface LogLikelihoodTerm {
  SecondOrderExpansion evaluate(double[] coefficients);

  /** The sum of {@code terms}, multiplied by {@code weight}. */
  static LogLikelihoodTerm sum(List<? extends LogLikelihoodTerm> terms, double weight) {
    return coefficients -> {
      SecondOrderExpansion sum = new SecondOrderExpansion(coefficients.length);
      terms.forEach(term -> sum.addScaled(weight, term.evaluate(coefficients)));
      return sum;
    };
  }
}
