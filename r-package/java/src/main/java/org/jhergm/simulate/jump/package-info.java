/** Metropolis-Hastings jumps between the modes of a block's distribution. */
@NullMarked
package org.jhergm.simulate.jump;

import org.jspecify.annotations.NullMarked;
