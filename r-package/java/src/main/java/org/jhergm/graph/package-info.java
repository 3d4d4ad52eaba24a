/** Binary networks without self-loops, stored as bit matrices or as adjacency lists. */
@NullMarked
package org.jhergm.graph;

import org.jspecify.annotations.NullMarked;
