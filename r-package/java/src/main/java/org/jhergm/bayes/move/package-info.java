/**
 * The {@link Move} interface, step size tuning, imputation of missing ties, and balancing of work
 * between moves.
 */
@NullMarked
package org.jhergm.bayes.move;

import org.jspecify.annotations.NullMarked;
