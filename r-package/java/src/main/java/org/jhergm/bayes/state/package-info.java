/** The state of one chain. */
@NullMarked
package org.jhergm.bayes.state;

import org.jspecify.annotations.NullMarked;
