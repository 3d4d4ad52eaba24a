/** The statistics of a model, under ergm's definitions. */
@NullMarked
package org.jhergm.term;

import org.jspecify.annotations.NullMarked;
