package org.jhergm.bayes.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.exchange.Surrogate;
import org.jhergm.bayes.move.Balanced;
import org.jhergm.bayes.move.ImputationMove;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.move.coefficient.BlockCoefficientMove;
import org.jhergm.bayes.move.coefficient.HyperparameterMove;
import org.jhergm.bayes.move.coefficient.InformationMove;
import org.jhergm.bayes.move.coefficient.ParameterSubset;
import org.jhergm.bayes.move.coefficient.ParameterWalk;
import org.jhergm.bayes.move.coefficient.ScaleMove;
import org.jhergm.bayes.move.partition.ClusterMove;
import org.jhergm.bayes.move.partition.ConcentrationMove;
import org.jhergm.bayes.move.partition.JointNodeMove;
import org.jhergm.bayes.move.partition.LabelMove;
import org.jhergm.bayes.move.partition.NodeMove;
import org.jhergm.bayes.move.partition.SplitMergeMove;
import org.jhergm.bayes.move.partition.SwapMove;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;
import org.jhergm.partition.PartitionPrior;

/** Creates the moves of one iteration, in the order in which they are applied. */
public final class MoveSchedule {

  /**
   * The walk on the between-block coefficients takes one step, and this many more for each
   * coefficient. Affects only efficiency.
   */
  private static final int STEPS_PER_BETWEEN_COEFFICIENT = 2;

  /**
   * With a fixed partition the steps are longer, so the walk on the common coefficients takes only
   * one for this many coefficients. Affects only efficiency.
   */
  private static final int COMMON_COEFFICIENTS_PER_STEP = 4;

  private MoveSchedule() {}

  public static List<Move> of(State state, Exchange exchange) {
    List<Move> moves = new ArrayList<>();
    Posterior posterior = state.getPosterior();
    RandomStream random = exchange.getRandom();
    for (NodeSet nodeSet : state.getNodeSets()) {
      for (int wave = 0; wave < nodeSet.getObservedGraphs().length; wave++) {
        if (nodeSet.getData().waves().get(wave).getMissingTies().getTieCount() > 0) {
          moves.add(new ImputationMove(nodeSet, wave, random));
        }
      }
      if (posterior.hasLatentNodes() && posterior.partitionPrior().weightPrior().isLabelled()) {
        moves.add(new LabelMove(state, nodeSet, random));
      }
    }
    if (posterior.hasLatentNodes()) {
      moves.add(new DeferredMove(state, exchange, DeferredMove.LARGE, false));
    } else {
      moves.addAll(createCoefficientMoves(state, exchange));
      moves.add(new InformationMove(state, exchange));
    }
    return moves;
  }

  /**
   * Combines the moves of the latent partition and of all coefficients into one reversible move.
   */
  public static Move createReversibleMove(State state, Exchange exchange) {
    List<Move> moves = new ArrayList<>();
    List<Move> nodeMoves = new ArrayList<>();
    RandomStream random = exchange.getRandom();
    for (NodeSet nodeSet : state.getNodeSets()) {
      NodeMove nodeMove = new NodeMove(state, nodeSet, exchange);
      nodeMoves.add(nodeMove);
      moves.addAll(createPartitionMoves(state, nodeSet, exchange, nodeMove));
    }
    moves.add(
        new Balanced(
            new RandomOrderMove(createCoefficientMoves(state, exchange), random),
            new RandomOrderMove(nodeMoves, random),
            exchange.getContext()));
    moves.addAll(createConcentrationMoves(state, random));
    return new RandomOrderMove(moves, random);
  }

  /** Combines the moves that change no block's likelihood, and so need no auxiliary graph. */
  static Move createSimulationFreeMove(State state, Exchange exchange) {
    List<Move> moves = createHyperparameterAndBetweenMoves(state, exchange);
    moves.addAll(createConcentrationMoves(state, exchange.getRandom()));
    return new RandomOrderMove(moves, exchange.getRandom());
  }

  private static List<Move> createConcentrationMoves(State state, RandomStream random) {
    return state.getPosterior().partitionPrior().hasRandomConcentration()
        ? List.of(new ConcentrationMove(state, random))
        : List.of();
  }

  private static List<Move> createHyperparameterAndBetweenMoves(State state, Exchange exchange) {
    List<Move> moves = new ArrayList<>();
    if (state.getBlockColumns().length > 0) {
      moves.add(new HyperparameterMove(state, exchange.getRandom()));
    }
    ParameterSubset betweenSubset = ParameterSubset.ofBetweenCoefficients(state.getPosterior());
    if (betweenSubset.size() > 0) {
      moves.add(
          new ParameterWalk(
              state,
              exchange,
              betweenSubset,
              STEPS_PER_BETWEEN_COEFFICIENT * betweenSubset.size() + 1));
    }
    return moves;
  }

  private static List<Move> createPartitionMoves(
      State state, NodeSet nodeSet, Exchange exchange, NodeMove nodeMove) {
    PartitionPrior prior = state.getPosterior().partitionPrior();
    List<Move> moves = new ArrayList<>();
    if (state.getBlockColumns().length > 0) {
      moves.add(new JointNodeMove(state, nodeSet, exchange, nodeMove.getVisits()));
    }
    moves.add(new SplitMergeMove(state, nodeSet, exchange, SplitMergeMove.LARGE_NODE_COUNT));
    if (Surrogate.supportsModel(state.getPosterior().getTerms())) {
      moves.add(new ClusterMove(state, nodeSet, exchange, true));
    }
    if (prior.maxBlockSize() < nodeSet.getPartition().getNodeCount()) {
      moves.add(new SwapMove(nodeSet, exchange));
    }
    return moves;
  }

  public static List<Move> createCoefficientMoves(State state, Exchange exchange) {
    Posterior posterior = state.getPosterior();
    List<Move> moves = new ArrayList<>();
    if (state.getBlockColumns().length > 0) {
      moves.add(new BlockCoefficientMove(state, exchange));
    }
    moves.addAll(createHyperparameterAndBetweenMoves(state, exchange));
    ParameterSubset betweenSubset = ParameterSubset.ofBetweenCoefficients(posterior);
    ParameterSubset commonSubset = ParameterSubset.ofCommonCoefficients(posterior);
    ParameterSubset meanSubset = ParameterSubset.ofMeans(posterior);
    if (commonSubset.size() > 0) {

      int repeatCount =
          posterior.hasLatentNodes()
              ? commonSubset.size() - betweenSubset.size() + 1
              : Math.ceilDiv(commonSubset.size(), COMMON_COEFFICIENTS_PER_STEP);
      moves.add(new ParameterWalk(state, exchange, commonSubset, repeatCount));
    }
    if (meanSubset.size() > 0) {
      moves.add(new ParameterWalk(state, exchange, meanSubset, 1));
    }
    List<Move> scaleMoves = new ArrayList<>();
    for (int column : state.getBlockColumns()) {
      if (posterior.columnPriors().get(column).within().shape() > 0) {
        scaleMoves.add(new ScaleMove(state, exchange, column));
      }
    }
    // HyperparameterMove already updates each σ and mixes fairly well, so run one randomly chosen
    // ScaleMove, which needs auxiliary graphs.
    if (!scaleMoves.isEmpty()) {
      moves.add(new RandomChoiceMove(scaleMoves, exchange.getRandom()));
    }
    return moves;
  }

  /** Applies every move once, in a uniformly random order. It is reversible if each move is. */
  private record RandomOrderMove(List<Move> moves, RandomStream random) implements Move {
    @Override
    public void apply(boolean tuning) {
      for (int index : random.shuffle(IntStream.range(0, moves.size()).toArray())) {
        moves.get(index).apply(tuning);
      }
    }
  }

  /**
   * Applies one move, chosen uniformly. It is a record because a checkpoint cannot save a lambda.
   */
  private record RandomChoiceMove(List<Move> moves, RandomStream random) implements Move {
    @Override
    public void apply(boolean tuning) {
      moves.get(random.nextInt(moves.size())).apply(tuning);
    }
  }
}
