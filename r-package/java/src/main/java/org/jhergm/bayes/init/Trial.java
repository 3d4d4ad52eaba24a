package org.jhergm.bayes.init;

import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.move.coefficient.BlockCurvature;
import org.jhergm.bayes.move.coefficient.BlockProposal;
import org.jhergm.bayes.move.coefficient.ParameterSubset;
import org.jhergm.bayes.move.partition.NodeMove;
import org.jhergm.bayes.schedule.DeferredMove;
import org.jhergm.bayes.schedule.MoveSchedule;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.State;
import org.jhergm.graph.BitGraph;
import org.jhergm.model.Ergm;
import org.jhergm.numeric.Cholesky;
import org.jhergm.simulate.AnnealedImportanceSampler;
import org.jhergm.simulate.SamplingContext;
import org.jhergm.term.Terms;

/**
 * One short run of the {@link Search}, with short auxiliary chains. It estimates approximate lower
 * and upper bounds on the log posterior mass of the mode that it reaches.
 */
final class Trial {
  private static final int SCORED_ITERATIONS = 4;
  private static final int STAGES = 160;

  private final State state;
  private final Exchange exchange;
  private final Move moves;
  private final int leastSize;
  private double least;
  private double most;

  /** The run is given up if no block has the least size. */
  Trial(State state, SamplingContext simulation, int leastSize) {
    this.state = state;
    this.leastSize = leastSize;
    exchange = new Exchange(simulation, state.getPosterior().getTerms(), 1);
    moves = new DeferredMove(state, exchange, DeferredMove.LARGE, true);
  }

  State getState() {
    return state;
  }

  double getLowerBound() {
    return least;
  }

  double getUpperBound() {
    return most;
  }

  double getLogMass() {
    return (least + most) / 2;
  }

  boolean hasLargeBlock() {
    return !givenUp() && state.collectBlocks().stream().anyMatch(Block::hasInformativeData);
  }

  void runWarmup(int iterations) {
    // Blocks would fall apart under the starting coefficients.
    for (NodeSet set : state.getNodeSets()) {
      for (int slot : set.getPartition().getOccupiedSlots()) {
        BlockProposal proposal =
            new BlockProposal(state, set, exchange, set.getPartition().getBlock(slot));
        set.getPartition().setBlock(slot, proposal.resampleBlock(exchange.getRandom()).block());
      }
    }
    List<Move> onCoefficients = MoveSchedule.createCoefficientMoves(state, exchange);
    for (int iteration = 0; iteration < iterations / 2; iteration++) {
      onCoefficients.forEach(move -> move.apply(true));
    }
    runIterations(iterations);
  }

  void runIterations(int iterations) {
    for (int iteration = 0; iteration < iterations && !givenUp(); iteration++) {
      moves.apply(true);
    }
  }

  void estimateLogMass() {
    least = givenUp() ? Double.NEGATIVE_INFINITY : 0;
    most = least;
    if (givenUp()) {
      return;
    }
    double leastEntropy = Double.POSITIVE_INFINITY;
    for (int scored = 0; scored < SCORED_ITERATIONS; scored++) {
      moves.apply(true);
      exchange.setMinDeferredSize(DeferredMove.LARGE);
      add(state.computeLogDensityOutsideBlocks() + logOccamFactorBetween(), 0);
      double entropy = 0;
      for (NodeSet set : state.getNodeSets()) {
        entropy += new NodeMove(state, set, exchange).estimateEntropy();
      }
      add(entropy, 0);
      leastEntropy = Math.min(leastEntropy, entropy);
      state.collectBlocks().forEach(this::addBlock);
    }
    // Nodes also move together, so the entropy is above the sum of their own.
    most += leastEntropy / 2;
  }

  /** Its own coefficients are integrated out, by Laplace's method. */
  private void addBlock(Block block) {
    double logDeterminant = new BlockCurvature(state, block).getPrecision().computeLogDeterminant();
    add((state.getBlockColumns().length - logDeterminant) / 2, 0);
    if (exchange.isDeferred(block)) {
      add(block.computeDyadicLogLikelihood(), 0);
      IntStream.range(0, block.getWaveCount()).forEach(wave -> subtractDependence(block, wave));
    } else {
      // A birth's correction errs low on average, and a death's, with its sign changed, high.
      double birth = exchange.drawBirthCorrection(block);
      add(block.approximateLogLikelihood() + birth, -exchange.drawDeathCorrection(block) - birth);
    }
  }

  /** Bridges to and from independent dyads of the same density, which err in opposite ways. */
  private void subtractDependence(Block block, int wave) {
    Ergm model = block.getModel(wave);
    Terms terms = model.getTerms();
    double[] coefficients = model.getCoefficients().clone();
    IntStream.of(terms.getDependenceColumns()).forEach(column -> coefficients[column] = 0);
    if (terms.getEdgesColumn() != Terms.ABSENT) {
      coefficients[terms.getEdgesColumn()] +=
          exchange.getSurrogate().computeMeanField(block, wave).field();
    }
    Ergm plain =
        new Ergm(model.getMembers(), model.getDyadDistribution().deriveForNetwork(coefficients));
    double low = bridge(model, block.getGraph(wave), plain);
    double high = -bridge(plain, block.getGraph(wave), model);
    add(model.getDyadicLogNormaliser() - plain.getDyadicLogNormaliser() + low, high - low);
  }

  private double bridge(Ergm from, BitGraph observed, Ergm to) {
    BitGraph draw = exchange.getContext().createSampler(from, observed).runSteps(STAGES / 4);
    return new AnnealedImportanceSampler(from, draw, exchange.getContext())
        .estimateLogRatio(to, STAGES, 2);
  }

  /** The coefficients between blocks keep less of their prior, the more ties they explain. */
  private double logOccamFactorBetween() {
    ParameterSubset between = ParameterSubset.ofBetweenCoefficients(state.getPosterior());
    int columns = state.getPosterior().columnPriors().size();
    double[][] none = new double[columns][columns];
    double[][] information = new double[columns][columns];
    state.getNodeSets().forEach(set -> set.addBetweenInformation(information));
    return (new Cholesky(between.computePrecision(none, none)).computeLogDeterminant()
            - new Cholesky(between.computePrecision(none, information)).computeLogDeterminant())
        / 2;
  }

  private void add(double low, double width) {
    least += low / SCORED_ITERATIONS;
    most += (low + width) / SCORED_ITERATIONS;
  }

  private boolean givenUp() {
    return state.collectBlocks().stream().allMatch(block -> block.getNodeCount() < leastSize);
  }
}
