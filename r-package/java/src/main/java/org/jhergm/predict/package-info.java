/** Conditional tie probabilities and leave-one-out scores, averaged over posterior draws. */
@NullMarked
package org.jhergm.predict;

import org.jspecify.annotations.NullMarked;
