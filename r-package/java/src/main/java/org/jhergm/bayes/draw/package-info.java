/** Stored draws, their relabeling, and the settings of the chains that produce them. */
@NullMarked
package org.jhergm.bayes.draw;

import org.jspecify.annotations.NullMarked;
