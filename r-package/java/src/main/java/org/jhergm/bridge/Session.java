package org.jhergm.bridge;

import org.jhergm.run.Workers;

/**
 * A computation that keeps its state between calls from R. Jackson deserialises it from the request
 * of {@code open_java_session()}, and each {@code run_java_step()} runs one step. Steps never run
 * concurrently.
 *
 * @param <S> the steps, which R names in lower case
 */
public interface Session<S extends Enum<S>> {
  Class<S> getStepType();

  Columns runStep(S step, int argument, Workers workers);
}
