package org.jhergm.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jhergm.bayes.draw.LabelFreeDraws;
import org.jhergm.bayes.draw.LabelledBlocks;
import org.jhergm.bayes.draw.Settings;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.init.InitialState;
import org.jhergm.bayes.move.ImputationMove;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.move.coefficient.BlockCoefficientMove;
import org.jhergm.bayes.move.coefficient.HyperparameterMove;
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
import org.jhergm.bayes.prior.CoefficientPrior;
import org.jhergm.bayes.prior.ColumnPrior;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.schedule.DeferredMove;
import org.jhergm.bayes.schedule.MoveSchedule;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.State;
import org.jhergm.graph.Graph;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.ModelFixtures;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.model.ParameterMap;
import org.jhergm.model.RandomModel;
import org.jhergm.model.Scope;
import org.jhergm.numeric.RandomStream;
import org.jhergm.partition.PartitionPrior;
import org.jhergm.partition.WeightPrior;
import org.jhergm.run.Workers;
import org.jhergm.simulate.SamplingContext;
import org.jhergm.term.Terms;

/**
 * Creates the sampler's objects for a {@link Problem}, and converts their state to {@link
 * JointDraw}s.
 */
public final class SamplerFixture {
  /** Creates a move that acts on a state. */
  interface MoveFactory extends BiFunction<State, Exchange, Move> {}

  static final MoveFactory ALL =
      (state, exchange) -> composeMoves(MoveSchedule.of(state, exchange));
  static final MoveFactory REVERSIBLE = MoveSchedule::createReversibleMove;
  static final MoveFactory DEFERRED =
      (state, exchange) -> new DeferredMove(state, exchange, 2, false);
  public static final MoveFactory WITH_BIASED_SURROGATE =
      (state, exchange) -> DEFERRED.apply(state, createBiasedExchange(state, exchange));
  static final MoveFactory NODE =
      (state, exchange) -> new NodeMove(state, getFirstNodeSet(state), exchange);
  static final MoveFactory SPLIT_MERGE =
      (state, exchange) ->
          new SplitMergeMove(
              state, getFirstNodeSet(state), exchange, SplitMergeMove.LARGE_NODE_COUNT);
  static final MoveFactory SPLIT_MERGE_WITH_LOW_THRESHOLD =
      (state, exchange) -> new SplitMergeMove(state, getFirstNodeSet(state), exchange, 3);
  static final MoveFactory JOINT_NODE =
      (state, exchange) ->
          new JointNodeMove(
              state,
              getFirstNodeSet(state),
              exchange,
              new NodeMove(state, getFirstNodeSet(state), exchange).getVisits());
  static final MoveFactory CLUSTER =
      (state, exchange) -> new ClusterMove(state, getFirstNodeSet(state), exchange, false);
  static final MoveFactory SWAP =
      (state, exchange) -> new SwapMove(getFirstNodeSet(state), exchange);
  static final MoveFactory LABEL =
      (state, exchange) -> new LabelMove(state, getFirstNodeSet(state), exchange.getRandom());
  static final MoveFactory CONCENTRATION =
      (state, exchange) -> new ConcentrationMove(state, exchange.getRandom());
  static final MoveFactory BLOCK_COEFFICIENT = BlockCoefficientMove::new;
  static final MoveFactory HYPERPARAMETER =
      (state, exchange) -> new HyperparameterMove(state, exchange.getRandom());
  static final MoveFactory IMPUTATION =
      (state, exchange) -> new ImputationMove(getFirstNodeSet(state), 0, exchange.getRandom());
  static final MoveFactory BETWEEN_WALK =
      (state, exchange) ->
          new ParameterWalk(
              state, exchange, ParameterSubset.ofBetweenCoefficients(state.getPosterior()), 2);
  static final MoveFactory COMMON_WALK =
      (state, exchange) ->
          new ParameterWalk(
              state, exchange, ParameterSubset.ofCommonCoefficients(state.getPosterior()), 2);
  static final MoveFactory MEAN_WALK =
      (state, exchange) ->
          new ParameterWalk(state, exchange, ParameterSubset.ofMeans(state.getPosterior()), 2);
  static final MoveFactory SCALE =
      (state, exchange) ->
          composeMoves(
              Arrays.stream(state.getBlockColumns())
                  .<Move>mapToObj(column -> new ScaleMove(state, exchange, column))
                  .toList());

  private static final int WARMUP_ITERATIONS = 400;

  private final Problem problem;
  private final List<int[]> nodesByNetwork = new ArrayList<>();
  private final List<Terms> termsByNetwork = new ArrayList<>();
  private final Exchange exchange;

  /** {@code auxiliaryScale} multiplies the default length of the auxiliary chains. */
  public SamplerFixture(Problem problem, double auxiliaryScale) {
    this.problem = problem;
    for (int network = 0; network < problem.countNetworks(); network++) {
      nodesByNetwork.add(problem.findNodesInNetwork(network));
      termsByNetwork.add(
          ModelFixtures.createTerms(
              problem.getTerms(), problem.directed, nodesByNetwork.get(network)));
    }
    SamplingContext context = new SamplingContext(new RandomStream(1, 0), true, () -> {});
    exchange = new Exchange(context, termsByNetwork.get(0), auxiliaryScale);
  }

  /** The stored and relabeled draws of a fit to one network. They hold no imputed ties. */
  List<JointDraw> runSampler(int chainCount, int iterationCount, int seed, Workers workers) {
    Posterior posterior = createPosterior();
    Sampler sampler =
        new Sampler(
            posterior,
            new Settings(chainCount, seed, WARMUP_ITERATIONS, 1, iterationCount, true, 1),
            null);
    sampler.runUntil(iterationCount, workers);
    LabelFreeDraws labelFree = LabelFreeDraws.of(posterior, sampler.collectDraws());
    List<Parameters> parametersByDraw = labelFree.toParameters(posterior);
    LabelledBlocks blocks = sampler.relabelBlocks(0, workers);
    int drawCount = chainCount * iterationCount;
    int[] blockColumns = posterior.findBlockColumns();
    int[][] indicesByLabel = blocks.findCoefficientIndices(blockColumns);
    List<JointDraw> draws = new ArrayList<>();
    for (int drawIndex = 0; drawIndex < drawCount; drawIndex++) {
      Parameters parameters = parametersByDraw.get(drawIndex);
      int[] labelByNode = new int[problem.nodeCount];
      double[][] coefficientsByNode = new double[problem.nodeCount][];
      for (int node = 0; node < problem.nodeCount; node++) {
        labelByNode[node] = blocks.memberships()[node * drawCount + drawIndex];
        coefficientsByNode[node] = parameters.within().clone();
        for (int columnIndex = 0; columnIndex < blockColumns.length; columnIndex++) {
          coefficientsByNode[node][blockColumns[columnIndex]] =
              blocks
                  .coefficients()
                  .getValue(drawIndex, indicesByLabel[labelByNode[node]][columnIndex]);
        }
      }
      double concentration = labelFree.concentration()[drawIndex];
      draws.add(
          new JointDraw(
              parameters.within(),
              parameters.between(),
              parameters.standardDeviation(),
              concentration,
              labelByNode,
              coefficientsByNode,
              problem.waves));
    }
    return draws;
  }

  /** Warms up all the moves on the problem's data. Each call of the supplier runs one iteration. */
  Supplier<JointDraw> createChain() {
    return createChain(ALL);
  }

  public Supplier<JointDraw> createChain(MoveFactory moveFactory) {
    State state =
        InitialState.of(
            createPosterior(), InitialState.getTargetBlockSize(0), exchange.getRandom());
    Move moves = moveFactory.apply(state, exchange);
    exchange.getAuxiliaryGraphs().setPilotFraction(1);
    for (int iteration = 1; iteration <= WARMUP_ITERATIONS; iteration++) {
      moves.apply(true);
      if (iteration % (WARMUP_ITERATIONS / 16) == 0) {
        exchange.getAuxiliaryGraphs().discountPilots(iteration == WARMUP_ITERATIONS / 2 ? 0 : 0.75);
      }
    }
    exchange.getAuxiliaryGraphs().setPilotFraction(0);
    return () -> {
      moves.apply(false);
      return toJointDraw(state);
    };
  }

  /**
   * The result of applying a move {@code repeatCount} times, without tuning, starting from {@code
   * draw}.
   */
  JointDraw applyMove(MoveFactory moveFactory, int repeatCount, JointDraw draw) {
    State state = createState(draw);
    Move move = moveFactory.apply(state, exchange);
    for (int repeat = 0; repeat < repeatCount; repeat++) {
      move.apply(false);
    }
    return toJointDraw(state);
  }

  public static Block createBlock(RandomModel model, int[] members, Graph[] observedGraphs) {
    DyadDistribution[] distributions = new DyadDistribution[observedGraphs.length];
    Arrays.fill(distributions, new DyadDistribution(model.dyadClasses(), model.coefficients()));
    return Block.of(members, distributions, observedGraphs);
  }

  public static WeightPrior createWeightPrior(Problem problem) {
    return switch (problem.weightKind) {
      case FIXED -> new WeightPrior.Fixed(problem.fixedWeights);
      case STICK_BREAKING -> new WeightPrior.StickBreaking(problem.slotCount);
      case UNBOUNDED -> new WeightPrior.Unbounded();
    };
  }

  public Posterior createPosterior() {
    return createPosterior(problem.waves);
  }

  private Posterior createPosterior(List<int[][]> waves) {
    List<Posterior.Data> data = new ArrayList<>();
    for (int network = 0; network < nodesByNetwork.size(); network++) {
      int[] nodes = nodesByNetwork.get(network);
      List<ObservedNetwork> networkWaves = new ArrayList<>();
      for (int wave = 0; wave < waves.size(); wave++) {
        Graph ties = ModelFixtures.toGraph(waves.get(wave), problem.directed, nodes);
        Graph missingTies =
            ModelFixtures.toGraph(createMissingTieMatrix(wave), problem.directed, nodes);
        networkWaves.add(new ObservedNetwork(termsByNetwork.get(network), ties, missingTies));
      }
      data.add(
          new Posterior.Data(
              networkWaves, Arrays.stream(nodes).map(i -> problem.knownSlotByNode[i]).toArray()));
    }
    List<ColumnPrior> columns =
        problem.termSpecs.stream()
            .map(termSpec ->
                new ColumnPrior(
                    createCoefficientPrior(termSpec.prior()),
                    createCoefficientPrior(termSpec.betweenPrior())))
            .toList();
    PartitionPrior partitionPrior =
        new PartitionPrior(
            createWeightPrior(problem),
            problem.maxBlockSize,
            problem.concentration,
            problem.concentrationShape);
    ParameterMap parameterMap =
        new ParameterMap(
            problem.termSpecs.stream().map(SamplerFixture::createScope).toList(),
            data.getFirst().waves().getFirst().getTerms().getStatistics(),
            1);
    return new Posterior(data, parameterMap, columns, partitionPrior);
  }

  private static Scope createScope(Problem.TermSpec termSpec) {
    return switch (termSpec.scope()) {
      case BLOCK -> new Scope.ByBlock();
      case POOLED -> new Scope.Pooled();
      case SHARED -> new Scope.Shared();
      case FIXED -> new Scope.Fixed(termSpec.prior().mean());
    };
  }

  private int[][] createMissingTieMatrix(int wave) {
    int[][] adjacency = new int[problem.nodeCount][problem.nodeCount];
    problem.missingTies.stream()
        .filter(dyad -> dyad[0] == wave)
        .forEach(dyad -> adjacency[dyad[1]][dyad[2]] = 1);
    return adjacency;
  }

  private State createState(JointDraw draw) {
    Parameters parameters = new Parameters(draw.within(), draw.between(), draw.standardDeviation());
    State state = new State(createPosterior(draw.waves()), parameters);
    state.setConcentration(draw.concentration());
    for (int node = 0; node < problem.nodeCount; node++) {
      int[] members = draw.findBlockMembers(problem, node);
      if (members[0] == node) {
        int[] nodes = nodesByNetwork.get(problem.networkByNode[node]);
        Arrays.setAll(members, position -> Arrays.binarySearch(nodes, members[position]));
        NodeSet nodeSet = state.getNodeSets().get(problem.networkByNode[node]);
        nodeSet
            .getPartition()
            .setBlock(
                draw.slotByNode()[node],
                nodeSet.createBlock(members, draw.coefficientsByNode()[node]));
      }
    }
    return state;
  }

  private JointDraw toJointDraw(State state) {
    int[] slotByNode = new int[problem.nodeCount];
    double[][] coefficientsByNode = new double[problem.nodeCount][];
    int[][][] waves = new int[problem.waves.size()][problem.nodeCount][problem.nodeCount];
    for (int network = 0; network < nodesByNetwork.size(); network++) {
      int[] nodes = nodesByNetwork.get(network);
      NodeSet nodeSet = state.getNodeSets().get(network);
      for (int i = 0; i < nodes.length; i++) {
        slotByNode[nodes[i]] = nodeSet.getPartition().getSlot(i);
        coefficientsByNode[nodes[i]] =
            nodeSet.getPartition().getBlock(slotByNode[nodes[i]]).getCoefficients();
        for (int wave = 0; wave < waves.length; wave++) {
          for (int j = 0; j < nodes.length; j++) {
            waves[wave][nodes[i]][nodes[j]] =
                nodeSet.getObservedGraphs()[wave].hasTie(i, j) ? 1 : 0;
          }
        }
      }
    }
    Parameters parameters = state.getParameters();
    return new JointDraw(
        parameters.within(),
        parameters.between(),
        parameters.standardDeviation(),
        state.getConcentration(),
        slotByNode,
        coefficientsByNode,
        List.of(waves));
  }

  public static CoefficientPrior createCoefficientPrior(Problem.Prior prior) {
    return new CoefficientPrior(prior.mean(), prior.meanSd(), prior.sd(), prior.shape());
  }

  /**
   * An exchange whose surrogate is fitted to false observations. They depend on the ties of {@code
   * state}, but not on its parameters or partition.
   */
  private static Exchange createBiasedExchange(State state, Exchange exchange) {
    Terms terms = state.getPosterior().getTerms();
    Exchange biased = new Exchange(exchange.getContext(), terms, 4);
    double[] ones = new double[terms.getColumnCount()];
    Arrays.fill(ones, 1);
    Block smallBlock =
        getFirstNodeSet(state)
            .createBlock(ModelFixtures.createRange(3), new double[terms.getColumnCount()]);
    Block largeBlock = getFirstNodeSet(state).createBlock(ModelFixtures.createRange(5), ones);
    biased.getSurrogate().addObservation(smallBlock, largeBlock, 5);
    biased.getSurrogate().addObservation(largeBlock, smallBlock, -5);
    biased.getSurrogate().refitRegression();
    return biased;
  }

  private static NodeSet getFirstNodeSet(State state) {
    return state.getNodeSets().get(0);
  }

  private static Move composeMoves(List<Move> moves) {
    return tuning -> moves.forEach(move -> move.apply(tuning));
  }
}
