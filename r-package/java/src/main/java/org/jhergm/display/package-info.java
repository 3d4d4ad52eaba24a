/** Network layouts and co-clustering matrices for the plots of a fit. */
@NullMarked
package org.jhergm.display;

import org.jspecify.annotations.NullMarked;
