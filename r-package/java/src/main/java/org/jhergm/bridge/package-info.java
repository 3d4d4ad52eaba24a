/**
 * The R-Java bridge: R names a {@link org.jhergm.bridge.Task} or {@link org.jhergm.bridge.Session}
 * of this package, and runs it through a {@link org.jhergm.bridge.Connection}.
 */
@NullMarked
package org.jhergm.bridge;

import org.jspecify.annotations.NullMarked;
