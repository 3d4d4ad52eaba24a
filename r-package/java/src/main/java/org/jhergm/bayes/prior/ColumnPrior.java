package org.jhergm.bayes.prior;

/**
 * The priors of one statistic's coefficients.
 *
 * @param within the prior of its block, pooled or shared coefficients
 * @param between the prior of its between-block coefficient, if that is a separate parameter
 */
public record ColumnPrior(CoefficientPrior within, CoefficientPrior between) {}
