/** Auxiliary graphs, which cancel the normalising constants in acceptance ratios. */
@NullMarked
package org.jhergm.bayes.exchange;

import org.jspecify.annotations.NullMarked;
