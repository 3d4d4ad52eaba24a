/** The selection and order of the moves in an iteration. */
@NullMarked
package org.jhergm.bayes.schedule;

import org.jspecify.annotations.NullMarked;
