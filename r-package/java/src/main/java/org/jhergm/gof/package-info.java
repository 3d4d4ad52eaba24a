/** Statistics and distributions that goodness of fit compares with those of simulated networks. */
@NullMarked
package org.jhergm.gof;

import org.jspecify.annotations.NullMarked;
