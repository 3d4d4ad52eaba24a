package org.jhergm.bayes.move.coefficient;

import java.util.function.Predicate;
import org.jhergm.bayes.move.StepSize;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.Cholesky;
import org.jhergm.numeric.RandomStream;

/**
 * Proposes Metropolis-Hastings steps for one vector of coefficients, and tunes them in warm-up. A
 * step is a Gaussian random walk with a given precision or, where the posterior's shape is constant
 * because the partition is fixed, a {@link CrankNicolsonProposal}.
 */
final class AdaptiveMetropolis {
  private static final int MAX_AIS_STAGES = 16;

  private final int dimension;
  private final StepSize randomWalkStepSize;
  private final CrankNicolsonProposal fittedProposal;
  private final boolean fitsProposal;
  private final RandomStream random;

  AdaptiveMetropolis(int dimension, boolean fitsProposal, RandomStream random) {
    this.dimension = dimension;
    randomWalkStepSize = new StepSize(dimension);
    fittedProposal = new CrankNicolsonProposal(dimension);
    this.fitsProposal = fitsProposal;
    this.random = random;
  }

  /**
   * Only a fitted proposal takes steps long enough for AIS to be worth its cost; otherwise this is
   * 0.
   */
  int getAisStageCount() {
    return fitsProposal ? Math.min(2 * dimension, MAX_AIS_STAGES) : 0;
  }

  /**
   * Proposes one step, and passes it to {@code acceptanceStep}.
   *
   * @param precision the random walk's precision up to a scale, which must not depend on {@code
   *     currentValues}
   * @param acceptanceStep accepts or rejects a step, and returns whether it was accepted
   */
  void attemptStep(
      double[] currentValues,
      Cholesky precision,
      boolean tuning,
      Predicate<CrankNicolsonProposal.Step> acceptanceStep) {
    boolean useFittedProposal = fittedProposal.isFitted() && !(tuning && random.nextInt(4) == 0);
    CrankNicolsonProposal.Step step =
        useFittedProposal
            ? fittedProposal.drawStep(currentValues, random)
            : new CrankNicolsonProposal.Step(
                precision.drawNormalWithPrecision(randomWalkStepSize.getScale(), random), 0);
    boolean accepted = acceptanceStep.test(step);
    if (tuning) {
      (useFittedProposal ? fittedProposal.getStepSize() : randomWalkStepSize).tuneScale(accepted);
      if (fitsProposal) {
        double[] draw = currentValues.clone();
        Arithmetic.addScaled(draw, accepted ? 1 : 0, step.increment());
        fittedProposal.addDraw(draw, precision);
      }
    }
  }
}
