package org.jhergm.numeric;

import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.rng.sampling.ArraySampler;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * The random number generator of one task. A stream is determined by the seed and the stream index,
 * so results do not depend on which thread runs the task.
 */
public final class RandomStream {
  private final XoShiRo256PlusPlus generator;
  private final ZigguratSampler.NormalizedGaussian gaussianSampler;
  private final ZigguratSampler.Exponential exponentialSampler;

  public RandomStream(int seed, int streamIndex) {
    SplitMix64 seedGenerator = new SplitMix64(((long) seed << 32) + streamIndex);
    generator =
        new XoShiRo256PlusPlus(
            seedGenerator.next(), seedGenerator.next(), seedGenerator.next(), seedGenerator.next());
    gaussianSampler = ZigguratSampler.NormalizedGaussian.of(generator);
    exponentialSampler = ZigguratSampler.Exponential.of(generator);
  }

  /** Uniform on [0, 1). */
  public double nextDouble() {
    return generator.nextDouble();
  }

  /** Uniform on the integers from 0 to {@code bound - 1}. */
  public int nextInt(int bound) {
    return generator.nextInt(bound);
  }

  /** 64 independent bits, each of which is set with probability 2^−exponent. */
  public long nextSparseBits(int exponent) {
    long bits = -1;
    for (int i = 0; i < exponent; i++) {
      bits &= generator.next();
    }
    return bits;
  }

  public double nextGaussian() {
    return gaussianSampler.sample();
  }

  public double nextExponential() {
    return exponentialSampler.sample();
  }

  public double nextGamma(double shape, double rate) {
    return AhrensDieterMarsagliaTsangGammaSampler.of(generator, shape, 1 / rate).sample();
  }

  /** True with probability min(1, exp(logAcceptanceRatio)), and never for NaN. */
  public boolean acceptsProposal(double logAcceptanceRatio) {
    return logAcceptanceRatio >= 0 || nextExponential() > -logAcceptanceRatio;
  }

  /** True with probability logistic(logOdds). */
  public boolean nextBernoulliLogit(double logOdds) {
    // The rarer outcome has probability 1 / (1 + exp(a)). Squeeze test: the cubic Taylor polynomial
    // is a lower bound on exp(a), and usually rejects that outcome without calling exp.
    double a = Math.abs(logOdds);
    double u = 1 - nextDouble();
    boolean isRareOutcome =
        u * (2 + a * (1 + a * (0.5 + a * (1.0 / 6)))) < 1 && u * (1 + Math.exp(a)) < 1;
    return isRareOutcome != (logOdds > 0);
  }

  /** An index below {@code count}, with probability proportional to exp(logWeights[index]). */
  public int nextCategoricalLogit(double[] logWeights, int count) {
    // The Gumbel-max trick: −log of a standard exponential variate is standard Gumbel.
    int bestIndex = 0;
    double maxScore = Double.NEGATIVE_INFINITY;
    for (int index = 0; index < count; index++) {
      double score = logWeights[index] - Math.log(nextExponential());
      if (score > maxScore) {
        maxScore = score;
        bestIndex = index;
      }
    }
    return bestIndex;
  }

  /** Shuffles {@code values} in place into a uniformly random order, and returns the array. */
  public int[] shuffle(int[] values) {
    return ArraySampler.shuffle(generator, values);
  }
}
