/**
 * Community detection, the first step of the two-step estimator, which finds blocks from the ties
 * alone in time that scales with their number.
 *
 * <p>The model is a degree-corrected planted partition. The Leiden algorithm and greedy merges find
 * an initial partition, and mean-field variational inference refines it.
 */
@NullMarked
package org.jhergm.community;

import org.jspecify.annotations.NullMarked;
