/**
 * Infrastructure for long computations: threads, cancellation, progress, heap checks, snapshots and
 * user errors.
 */
@NullMarked
package org.jhergm.run;

import org.jspecify.annotations.NullMarked;
