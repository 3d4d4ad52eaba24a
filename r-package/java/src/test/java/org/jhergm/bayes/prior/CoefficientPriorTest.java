package org.jhergm.bayes.prior;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.commons.math3.distribution.TDistribution;
import org.jhergm.bayes.Problem.Prior;
import org.jhergm.bayes.SamplerFixture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoefficientPriorTest {
  /** Given μ, a normal with a gamma precision is Student's t on 2 · shape degrees of freedom. */
  @ParameterizedTest
  @CsvSource({"0, 1, 10", "1, 1, 10", "0, 0.5, 2", "2, 0.7, 1"})
  void marginalDensityIsStudentsTConvolvedWithTheNormalPriorOfTheMean(
      double meanSd, double sd, double shape) {
    Prior prior = new Prior(-1, meanSd, sd, shape);
    CoefficientPrior coefficientPrior = SamplerFixture.createCoefficientPrior(prior);
    for (double value : new double[] {-9, -2, 0.5, 6}) {
      assertEquals(
          Math.log(computeExpectedDensity(prior, value) / computeExpectedDensity(prior, 0)),
          coefficientPrior.computeMarginalLogDensity(value)
              - coefficientPrior.computeMarginalLogDensity(0),
          1e-4);
    }
  }

  /** The marginal density up to a constant, by the trapezoid rule over μ. */
  private static double computeExpectedDensity(Prior prior, double value) {
    TDistribution studentT = new TDistribution(2 * prior.shape());
    double sum = 0;
    for (int gridIndex = -500; gridIndex <= 500; gridIndex++) {
      double z = gridIndex / 50.0;
      sum +=
          Math.exp(-z * z / 2)
              * studentT.density((value - prior.mean() - prior.meanSd() * z) / prior.sd());
    }
    return sum;
  }
}
