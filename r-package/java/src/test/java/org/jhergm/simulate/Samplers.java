package org.jhergm.simulate;

import java.util.ArrayList;
import java.util.List;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.Ergm;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.BatchMeans.Feature;
import org.jhergm.numeric.RandomStream;
import org.jhergm.run.Workers;
import org.jhergm.simulate.sweep.DyadSkipSampler;
import org.jhergm.simulate.sweep.GibbsSweep;
import org.jhergm.simulate.sweep.SparseSweep;
import org.jhergm.simulate.sweep.Sweep;
import org.jhergm.simulate.sweep.TriangleSweep;

/** Factories of samplers and features for the simulation tests. */
public final class Samplers {
  private Samplers() {}

  public static RandomStream createRandomStream() {
    return new RandomStream(1, 0);
  }

  public static Sweep createGibbsSweep(Ergm model) {
    return new GibbsSweep(model);
  }

  public static Sweep createTriangleSweep(Ergm model) {
    return new TriangleSweep(model);
  }

  /**
   * Creates a sparse sweep in which a hub is a node whose degree exceeds the maximum degree of
   * {@code graph}.
   */
  public static Sweep createSparseSweep(Ergm model, BitGraph graph) {
    return new SparseSweep(model, graph);
  }

  public static DyadSkipSampler createSkipSampler(Ergm model, double oddsFactor) {
    return new DyadSkipSampler(model.getMembers(), model.getDyadDistribution(), oddsFactor);
  }

  public static BlockSampler createChain(Ergm model, int[][] initialMatrix, boolean largeSteps) {
    boolean directed = model.getTerms().isDirected();
    return new SamplingContext(createRandomStream(), largeSteps, () -> {})
        .createSampler(model, ModelFixtures.toGraph(initialMatrix, directed));
  }

  static Simulator createSimulator(DyadClasses classes, int seed, int threadCount) {
    return new Simulator(classes, seed, true, 1, new Workers(threadCount));
  }

  /** Creates one feature for each term: its statistic on the subgraph induced by {@code nodes}. */
  public static List<Feature<int[][]>> createStatisticFeatures(List<NaiveTerm> terms, int[] nodes) {
    List<Feature<int[][]>> features = new ArrayList<>();
    terms.forEach(
        term -> features.add(new Feature<>(term.name(), y -> term.computeValue(y, nodes))));
    return features;
  }
}
