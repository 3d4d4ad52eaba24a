/** Checks of a model before it is fitted: bounds, collinearity and moments of statistics. */
@NullMarked
package org.jhergm.term.diagnostic;

import org.jspecify.annotations.NullMarked;
