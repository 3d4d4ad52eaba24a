package org.jhergm.bridge;

import org.jhergm.run.Workers;

/** A single-step computation, which R runs with {@code run_java_task()}. */
public interface Task extends Session<Task.Step> {
  enum Step {
    RUN
  }

  Columns run(Workers workers);

  @Override
  default Class<Step> getStepType() {
    return Step.class;
  }

  @Override
  default Columns runStep(Step step, int argument, Workers workers) {
    return run(workers);
  }
}
