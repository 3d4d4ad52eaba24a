package org.jhergm.simulate.sweep;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.NaiveTerm;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.Samplers;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures the time of one sweep of a block with mean degree about 5. Run it with {@code make
 * bench-kernels}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class SweepBenchmark {
  @Param({"triangle", "gwesp", "kstar", "directed gwesp"})
  public String term;

  @Param({"30", "300", "3000"})
  public int size;

  private final RandomStream random = Samplers.createRandomStream();
  private Sweep sweep;
  private BitGraph graph;

  @Setup
  public void setUp() {
    boolean directed = term.startsWith("directed");
    NaiveTerm dependenceTerm =
        switch (term) {
          case "triangle" -> NaiveTerm.createTriangle();
          case "kstar" -> NaiveTerm.createTwoStar();
          default -> NaiveTerm.createGwesp(directed, 0.25);
        };
    List<NaiveTerm> terms = List.of(NaiveTerm.createEdges(directed), dependenceTerm);
    double coefficient = term.equals("kstar") ? -0.02 : 0.2;
    Ergm model = ModelFixtures.createErgm(terms, directed, size, Math.log(5.0 / size), coefficient);
    sweep = new SweepSelector(model);
    graph = new BitGraph(size, directed);
  }

  @Benchmark
  public BitGraph runSweep() {
    sweep.run(graph, 0, false, random);
    return graph;
  }
}
