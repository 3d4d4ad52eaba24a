package org.jhergm.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** How one column's coefficients depend on the parameters. {@link ParameterMap} has the rules. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Scope.ByBlock.class, name = "block"),
  @JsonSubTypes.Type(value = Scope.Pooled.class, name = "pooled"),
  @JsonSubTypes.Type(value = Scope.Shared.class, name = "shared"),
  @JsonSubTypes.Type(value = Scope.Fixed.class, name = "fixed")
})
public sealed interface Scope {
  /** One coefficient per block, plus one between blocks if the statistic applies there. */
  record ByBlock() implements Scope {}

  /** One coefficient for all blocks, plus one between blocks if the statistic applies there. */
  record Pooled() implements Scope {}

  /** One coefficient for all dyads. */
  record Shared() implements Scope {}

  /** An offset: one coefficient for all dyads, which is given and not estimated. */
  record Fixed(double value) implements Scope {}

  /** The scope in an ordinary ERGM, where each network is one block. */
  default Scope toOneBlock() {
    return switch (this) {
      case ByBlock _, Pooled _ -> new Shared();
      case Shared _, Fixed _ -> this;
    };
  }
}
