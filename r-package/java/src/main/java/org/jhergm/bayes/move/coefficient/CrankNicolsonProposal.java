package org.jhergm.bayes.move.coefficient;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.jhergm.bayes.move.StepSize;
import org.jhergm.numeric.Cholesky;
import org.jhergm.numeric.RandomStream;

/**
 * A preconditioned Crank-Nicolson proposal for coefficients under a fixed partition. It is an
 * autoregressive step that leaves a multivariate t distribution invariant, and that distribution is
 * fitted to the warm-up draws. Where it matches the posterior, the only noise in the acceptance
 * ratio comes from the auxiliary graph.
 */
final class CrankNicolsonProposal {
  private static final double DEGREES_OF_FREEDOM = 7;
  private static final int DRAWS_PER_FIT = 20;

  private final int dimension;
  private final StepSize stepSize;
  private final List<double[]> warmupDraws = new ArrayList<>();
  private double[] mean = {};

  // x = mean + Σ z[a] · basis[a], and z[a] = dualBasis[a] · (x − mean).
  private final double[][] basis;
  private final double[][] dualBasis;

  /** A proposed increment, and log(reverse proposal density / forward proposal density). */
  record Step(double[] increment, double logProposalRatio) {}

  CrankNicolsonProposal(int dimension) {
    this.dimension = dimension;
    stepSize = new StepSize(0.9, 0.3, 1);
    basis = new double[dimension][];
    dualBasis = new double[dimension][];
  }

  boolean isFitted() {
    return mean.length > 0;
  }

  StepSize getStepSize() {
    return stepSize;
  }

  /**
   * Adds a warm-up draw. After every {@link #DRAWS_PER_FIT} draws, refits the distribution to the
   * last two thirds of all draws.
   *
   * @param approximatePrecision the shrinkage target, which has more weight when there are few
   *     draws
   */
  void addDraw(double[] draw, Cholesky approximatePrecision) {
    warmupDraws.add(draw);
    if (warmupDraws.size() % DRAWS_PER_FIT == 0) {
      fitDistribution(
          warmupDraws.subList(warmupDraws.size() / 3, warmupDraws.size()), approximatePrecision);
    }
  }

  Step drawStep(double[] currentValues, RandomStream random) {
    double[] offset = currentValues.clone();
    addScaled(offset, -1, mean);
    double[] z = new double[dimension];
    Arrays.setAll(z, a -> computeDotProduct(dualBasis[a], offset));
    double currentQuadraticForm = DEGREES_OF_FREEDOM + computeDotProduct(z, z);
    // Occasional short steps let the chain leave a tail whose density the t distribution
    // underestimates.
    double stepScale = stepSize.getScale() * (random.nextInt(8) == 0 ? 0.35 : 1);
    // The t distribution is a scale mixture of normals. Draw its precision given the current point.
    double innovationSd =
        stepScale
            / Math.sqrt(
                random.nextGamma((DEGREES_OF_FREEDOM + dimension) / 2, currentQuadraticForm / 2));
    double autocorrelation = Math.sqrt(1 - stepScale * stepScale);
    double[] increment = new double[dimension];
    for (int a = 0; a < dimension; a++) {
      double proposedZ = autocorrelation * z[a] + innovationSd * random.nextGaussian();
      addScaled(increment, proposedZ - z[a], basis[a]);
      z[a] = proposedZ;
    }
    return new Step(
        increment,
        (DEGREES_OF_FREEDOM + dimension)
            / 2
            * Math.log((DEGREES_OF_FREEDOM + computeDotProduct(z, z)) / currentQuadraticForm));
  }

  /**
   * Whitens the draws by {@code approximatePrecision}, and shrinks the eigenvalues of their
   * covariance towards 1.
   */
  private void fitDistribution(List<double[]> draws, Cholesky approximatePrecision) {
    double[] sampleMean = new double[dimension];
    draws.forEach(draw -> addScaled(sampleMean, 1.0 / draws.size(), draw));
    double[][] whitenedScatter = new double[dimension][dimension];
    double acceptedCount = 0;
    for (int s = 0; s < draws.size(); s++) {
      double[] offset = draws.get(s).clone();
      addScaled(offset, -1, sampleMean);
      addOuterProduct(whitenedScatter, 1, approximatePrecision.multiplyUpper(offset));
      acceptedCount += s > 0 && !Arrays.equals(draws.get(s), draws.get(s - 1)) ? 1 : 0;
    }
    // With fewer distinct draws, the covariance would be nearly singular.
    if (acceptedCount < 3 * dimension + 2) {
      return;
    }
    mean = sampleMean;
    // Approximately the largest absolute log variance that sampling error alone would give.
    double shrinkageThreshold = 3 * Math.sqrt(dimension / (acceptedCount + 1));
    EigenDecomposition decomposition =
        new EigenDecomposition(MatrixUtils.createRealMatrix(whitenedScatter));
    for (int a = 0; a < dimension; a++) {
      double logVariance =
          Math.log(Math.max(1e-8, decomposition.getRealEigenvalue(a) / draws.size()));
      double sd =
          Math.exp(
              Math.copySign(Math.max(0, Math.abs(logVariance) - shrinkageThreshold), logVariance)
                  / 2);
      basis[a] =
          approximatePrecision.solveUpper(
              decomposition.getEigenvector(a).mapMultiply(sd).toArray());
      dualBasis[a] =
          approximatePrecision.multiplyLower(
              decomposition.getEigenvector(a).mapDivide(sd).toArray());
    }
  }
}
