/**
 * Samplers of blocks and whole networks, estimates of their mixing times, and annealed importance
 * sampling.
 */
@NullMarked
package org.jhergm.simulate;

import org.jspecify.annotations.NullMarked;
