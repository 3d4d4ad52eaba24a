package org.jhergm.term;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/**
 * One statistic of a model: one column of ergm's {@code summary()}. A term such as {@code
 * nodematch(diff = TRUE)} has several. Statistics are immutable, so threads share them.
 *
 * <p>A statistic describes itself. Every default method here and in the subinterfaces returns the
 * value that is correct for any statistic, so an override only makes jhergm faster or its
 * diagnostics more specific.
 *
 * <p>Saved fits hold a statistic as its {@code @JsonTypeName} and the {@code @JsonProperty} ids of
 * its fields and enum constants. Java names may change; an id changes only with a migration.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Statistic permits DyadStatistic, Dependence {
  /**
   * Returns a key that determines the node's effect on the statistic: nodes with equal keys are
   * exchangeable. This lets a sum over dyads run over pairs of node types. By default every node
   * has its own key; a statistic that reads no attribute returns a constant.
   */
  default double getNodeKey(int nodeId) {
    return nodeId;
  }

  /** Returns a lower bound on the value. If a graph attains it, the MLE is negative infinity. */
  default double getMinValue() {
    return Double.NEGATIVE_INFINITY;
  }

  /**
   * Returns an upper bound on the value divided by the number of ties. If a graph attains it, the
   * MLE in a model with an intercept is positive infinity.
   */
  default double getMaxValuePerTie() {
    return Double.POSITIVE_INFINITY;
  }
}
