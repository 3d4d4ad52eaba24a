/**
 * The model as Mele's network formation game: the potential, the players' utilities, pairwise
 * stability, the sequential meeting process, and the outcomes of counterfactuals.
 */
@NullMarked
package org.jhergm.game;

import org.jspecify.annotations.NullMarked;
