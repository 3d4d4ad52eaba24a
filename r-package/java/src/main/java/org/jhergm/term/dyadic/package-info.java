/** Dyad-independent statistics, which sum a fixed value over the ties. */
@NullMarked
package org.jhergm.term.dyadic;

import org.jspecify.annotations.NullMarked;
