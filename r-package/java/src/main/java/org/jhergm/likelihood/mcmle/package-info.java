/** Monte Carlo maximum likelihood estimation. */
@NullMarked
package org.jhergm.likelihood.mcmle;

import org.jspecify.annotations.NullMarked;
