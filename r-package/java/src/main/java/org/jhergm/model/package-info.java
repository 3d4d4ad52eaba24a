/** The distribution of a network given its blocks and coefficients. */
@NullMarked
package org.jhergm.model;

import org.jspecify.annotations.NullMarked;
