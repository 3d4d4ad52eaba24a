package org.jhergm.run;

/**
 * An error that the user can correct. Its message states the cause and the correction, in terms of
 * the R interface.
 */
public final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String kind;

  /** R raises this as a condition of class {@code jhergm_error_<kind>}. */
  public UserError(String kind, String message) {
    super(message);
    this.kind = kind;
  }

  public String getKind() {
    return kind;
  }
}
