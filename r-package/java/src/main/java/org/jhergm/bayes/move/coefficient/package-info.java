/** Moves that change coefficients and hyperparameters. */
@NullMarked
package org.jhergm.bayes.move.coefficient;

import org.jspecify.annotations.NullMarked;
