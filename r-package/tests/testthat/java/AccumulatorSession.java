package org.jhergm.bridge;

import org.jhergm.run.Workers;

/** Applies the argument of each step to {@code total[0]}, which persists between steps. */
public record AccumulatorSession(int[] total) implements Session<AccumulatorSession.Step> {
  public enum Step {
    ADD,
    MULTIPLY_BY
  }

  @Override
  public Class<Step> getStepType() {
    return Step.class;
  }

  @Override
  public Columns runStep(Step step, int argument, Workers workers) {
    total[0] =
        switch (step) {
          case ADD -> total[0] + argument;
          case MULTIPLY_BY -> total[0] * argument;
        };
    return new Columns().put("total", total);
  }
}
