/**
 * Maximisation of a log-likelihood by Newton's method, and the covariance of the estimates.
 *
 * <p>The log-likelihood is a sum of {@link LogLikelihoodTerm}s, one for each block and one between
 * blocks. A term is exact where dyads are independent, and otherwise a pseudo-likelihood or a Monte
 * Carlo estimate. As an exception, the MPLE uses a pseudo-likelihood in every block of a model with
 * {@code mutual}, even if its dyads are independent.
 */
@NullMarked
package org.jhergm.likelihood.optimize;

import org.jspecify.annotations.NullMarked;
