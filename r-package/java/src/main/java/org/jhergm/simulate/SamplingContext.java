package org.jhergm.simulate;

import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.sweep.SweepSelector;

/** The state shared by the block samplers of one thread: a random stream and a work counter. */
public final class SamplingContext {
  private final RandomStream random;
  private final boolean largeSteps;
  private final Runnable cancellationCheck;
  private double work;

  /**
   * Creates the context of one thread.
   *
   * @param largeSteps whether chains attempt jumps between modes; sweeps alone can miss a mode
   * @param cancellationCheck runs after each sweep, and throws if the run has been cancelled
   */
  public SamplingContext(RandomStream random, boolean largeSteps, Runnable cancellationCheck) {
    this.random = random;
    this.largeSteps = largeSteps;
    this.cancellationCheck = cancellationCheck;
  }

  /** Creates a chain that starts from a copy of {@code initialGraph}. */
  public BlockSampler createSampler(Ergm model, BitGraph initialGraph) {
    return new BlockSampler(model, initialGraph, this);
  }

  /** Applies {@code sweepCount} sweeps to {@code graph} in place, without jumps. */
  public void runSweeps(Ergm model, BitGraph graph, int sweepCount) {
    SweepSelector sweep = new SweepSelector(model);
    for (int step = 0; step < sweepCount; step++) {
      sweep.run(graph, 0, false, random);
      addWork(sweep.getCost());
    }
  }

  public RandomStream getRandom() {
    return random;
  }

  /**
   * Returns the accumulated work, in units of the cheapest dyad update. Unlike elapsed time, it is
   * determined by the seed.
   */
  public double getWork() {
    return work;
  }

  /** Adds {@code amount} to the work counter, and checks for cancellation. */
  public void addWork(double amount) {
    work += amount;
    cancellationCheck.run();
  }

  boolean allowsLargeSteps() {
    return largeSteps;
  }
}
