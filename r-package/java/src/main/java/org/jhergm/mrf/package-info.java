/**
 * Inference of hidden node labels, associated (S = +1) or unassociated (S = −1), on a known network
 * under the {@link org.jhergm.mrf.MarkovRandomField} of Chen, Cho and Zhao (2011).
 */
@NullMarked
package org.jhergm.mrf;

import org.jspecify.annotations.NullMarked;
