/** Statistics that make the dyads of a block dependent. */
@NullMarked
package org.jhergm.term.structural;

import org.jspecify.annotations.NullMarked;
