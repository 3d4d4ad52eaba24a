package org.jhergm.bayes;

/** The scope of a term of a {@link Problem}. A fixed coefficient equals its prior's mean. */
public enum TermScope {
  BLOCK,
  POOLED,
  SHARED,
  FIXED
}
