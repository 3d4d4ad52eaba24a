/** The target distribution: the priors and the data. */
@NullMarked
package org.jhergm.bayes.prior;

import org.jspecify.annotations.NullMarked;
