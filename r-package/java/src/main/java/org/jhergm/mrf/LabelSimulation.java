package org.jhergm.mrf;

import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;

/**
 * Independent draws from a {@link MarkovRandomField}, concatenated.
 *
 * @param labels +1 or −1 for each node of each draw
 * @param noise a standard normal variate for each label, from which to simulate evidence
 */
public record LabelSimulation(int[] labels, double[] noise) {
  /** Each draw is the state of a separate chain after {@code stepCount} steps from the mode. */
  public static LabelSimulation of(
      MarkovRandomField field, int drawCount, int stepCount, int seed, Workers workers) {
    int nodeCount = field.graph().getNodeCount();
    Workers.requireHeap(12.0 * drawCount * nodeCount, "the simulated labels");
    int[] labels = new int[drawCount * nodeCount];
    double[] noise = new double[labels.length];
    Labels mode = ModeFinder.findMode(field, seed, workers);
    workers.addExpectedSteps(drawCount);
    workers.forEach(
        drawCount,
        draw -> {
          RandomStream random = new RandomStream(seed, draw);
          LabelSampler sampler = new LabelSampler(field.graph(), random);
          Labels state = mode.copy();
          for (int step = 0; step < stepCount; step++) {
            workers.checkCancelled();
            sampler.runStep(field, state);
          }
          System.arraycopy(state.toSigns(), 0, labels, draw * nodeCount, nodeCount);
          for (int node = 0; node < nodeCount; node++) {
            noise[draw * nodeCount + node] = random.nextGaussian();
          }
          workers.addCompletedSteps(1);
        });
    return new LabelSimulation(labels, noise);
  }
}
