/** The initial states of the chains. */
@NullMarked
package org.jhergm.bayes.init;

import org.jspecify.annotations.NullMarked;
