package org.jhergm.bayes.draw;

/**
 * The settings of the chains of one fit.
 *
 * @param thinningInterval the initial number of iterations per stored draw
 * @param maxDrawCount the maximum number of draws per chain; a chain that exceeds it doubles its
 *     thinning interval
 * @param largeSteps whether auxiliary chains use jumps as well as single toggles, which can miss a
 *     mode
 * @param auxiliaryScale a multiplier of the length that pilot runs give the auxiliary chains
 */
public record Settings(
    int chainCount,
    int seed,
    int warmupIterations,
    int thinningInterval,
    int maxDrawCount,
    boolean largeSteps,
    double auxiliaryScale) {}
