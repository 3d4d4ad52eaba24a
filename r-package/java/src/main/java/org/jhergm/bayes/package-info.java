/** The MCMC sampler of a Bayesian fit, and its chains. */
@NullMarked
package org.jhergm.bayes;

import org.jspecify.annotations.NullMarked;
