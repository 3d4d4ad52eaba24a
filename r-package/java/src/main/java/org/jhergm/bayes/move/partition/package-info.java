/** Moves that change the partition or the concentration of its prior. */
@NullMarked
package org.jhergm.bayes.move.partition;

import org.jspecify.annotations.NullMarked;
