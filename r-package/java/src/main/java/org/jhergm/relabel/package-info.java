/** Correction of label switching in posterior draws of block memberships. */
@NullMarked
package org.jhergm.relabel;

import org.jspecify.annotations.NullMarked;
