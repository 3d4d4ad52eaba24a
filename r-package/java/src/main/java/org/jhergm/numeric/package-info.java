/** Random number streams, dense linear algebra, Newton's method and log-scale arithmetic. */
@NullMarked
package org.jhergm.numeric;

import org.jspecify.annotations.NullMarked;
