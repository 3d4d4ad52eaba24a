/**
 * Implementations of the Gibbs sweep over a block's dyads, and the selection of the cheapest one.
 */
@NullMarked
package org.jhergm.simulate.sweep;

import org.jspecify.annotations.NullMarked;
