/**
 * The observed data of a likelihood fit, split by block, and the estimates that the fit returns.
 */
@NullMarked
package org.jhergm.likelihood.problem;

import org.jspecify.annotations.NullMarked;
