package org.jhergm.term.structural;

import org.jhergm.term.Dependence;

/**
 * A sum of non-negative weights over configurations of ties, without node attributes. All nodes are
 * exchangeable, and the value is at least 0.
 */
public interface StructuralCount extends Dependence {
  @Override
  default double getNodeKey(int nodeId) {
    return 0;
  }

  @Override
  default double getMinValue() {
    return 0;
  }

  /** Without attributes, a block of 100 nodes can be evaluated in a network of any size. */
  @Override
  default boolean isSaturating(boolean directed) {
    return !hasPositiveFeedback(100, directed);
  }
}
