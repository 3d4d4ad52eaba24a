/** Maximum pseudo-likelihood estimation. */
@NullMarked
package org.jhergm.likelihood.mple;

import org.jspecify.annotations.NullMarked;
