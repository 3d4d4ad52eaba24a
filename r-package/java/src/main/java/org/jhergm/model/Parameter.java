package org.jhergm.model;

/**
 * Identifies one entry of a parameter vector.
 *
 * @param block the block of a {@link Role#BLOCK} parameter, and otherwise {@link #NO_BLOCK}
 */
public record Parameter(int column, Role role, int block) {
  public static final int NO_BLOCK = -1;

  /** The dyads to which a parameter applies. Saved fits store the names, in lower case. */
  public enum Role {
    /** The dyads within one block. */
    BLOCK,
    /** The dyads within any block. */
    WITHIN,
    /** The dyads between blocks. */
    BETWEEN,
    /** All dyads. */
    SHARED,
    /** All dyads, with a value that is not estimated. */
    FIXED
  }

  /** A parameter that is not specific to one block. */
  public Parameter(int column, Role role) {
    this(column, role, NO_BLOCK);
  }

  /** Whether the parameter is estimated, and is not specific to one block. */
  public boolean isCommon() {
    return switch (role) {
      case WITHIN, BETWEEN, SHARED -> true;
      case BLOCK, FIXED -> false;
    };
  }
}
