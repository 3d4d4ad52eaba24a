/** The prior of the partition into blocks: its density, and draws from it. */
@NullMarked
package org.jhergm.partition;

import org.jspecify.annotations.NullMarked;
