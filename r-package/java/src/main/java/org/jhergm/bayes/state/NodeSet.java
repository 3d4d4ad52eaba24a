package org.jhergm.bayes.state;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.graph.Graph;
import org.jhergm.model.DyadCensus;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.partition.PartitionPrior;

/** A chain's state for one node set: its ties, its partition, and the dyads between its blocks. */
public final class NodeSet {
  private final Posterior.Data data;
  private final Graph[] observedGraphs;
  private final Partition partition;
  private final double[] dyadicStatistics;
  private final DyadCensus[] betweenCensus;
  private long censusVersion = -1;
  private WaveDistributions distributions;

  /**
   * The within-block and between-block dyad distributions of each wave at given {@link Parameters}.
   * The distributions of individual blocks reuse their tables.
   */
  public record WaveDistributions(DyadDistribution[] within, DyadDistribution[] between) {
    public WaveDistributions withParameters(Parameters parameters) {
      WaveDistributions result =
          new WaveDistributions(
              new DyadDistribution[within.length], new DyadDistribution[within.length]);
      for (int wave = 0; wave < within.length; wave++) {
        result.within[wave] = within[wave].deriveForNetwork(parameters.within());
        result.between[wave] = result.within[wave].deriveForNetwork(parameters.between());
      }
      return result;
    }

    public DyadDistribution[] createBlockDistributions(double[] coefficients) {
      DyadDistribution[] blockDistributions = new DyadDistribution[within.length];
      for (int wave = 0; wave < blockDistributions.length; wave++) {
        blockDistributions[wave] = within[wave].deriveForBlock(coefficients);
      }
      return blockDistributions;
    }
  }

  /** Creates a node set whose slots are all empty. */
  NodeSet(Posterior.Data data, PartitionPrior prior, Parameters parameters) {
    this.data = data;
    observedGraphs = data.waves().stream().map(ObservedNetwork::copyTies).toArray(Graph[]::new);
    partition = new Partition(prior, data.knownSlotByNode().length);
    dyadicStatistics = new double[parameters.within().length];
    betweenCensus = new DyadCensus[observedGraphs.length];
    DyadDistribution[] initialDistributions = new DyadDistribution[observedGraphs.length];
    for (int wave = 0; wave < observedGraphs.length; wave++) {
      DyadClasses dyadClasses = data.waves().get(wave).getDyadClasses();
      addScaled(dyadicStatistics, 1, dyadClasses.computeDyadicStatistics(observedGraphs[wave]));
      initialDistributions[wave] = new DyadDistribution(dyadClasses, parameters.within());
    }
    distributions =
        new WaveDistributions(initialDistributions, initialDistributions)
            .withParameters(parameters);
  }

  public Posterior.Data getData() {
    return data;
  }

  public boolean isLatent(int node) {
    return data.knownSlotByNode()[node] == Posterior.LATENT;
  }

  /** The ties of each wave, including the imputed ones. */
  public Graph[] getObservedGraphs() {
    return observedGraphs;
  }

  public Partition getPartition() {
    return partition;
  }

  public WaveDistributions getDistributions() {
    return distributions;
  }

  public void setDistributions(WaveDistributions newDistributions) {
    distributions = newDistributions;
  }

  public Block createBlock(int[] nodes, double[] coefficients) {
    return Block.of(nodes, distributions.createBlockDistributions(coefficients), observedGraphs);
  }

  /** Toggles an imputed tie in its wave, and in its block if both nodes are in the same one. */
  public void toggleTie(int wave, int from, int to) {
    Graph graph = observedGraphs[wave];
    boolean present = graph.hasTie(from, to);
    boolean reciprocated = graph.isDirected() && graph.hasTie(to, from);
    getDyadClasses(wave)
        .addDyadicChanges(from, to, reciprocated, present ? -1 : 1, dyadicStatistics);
    graph.setTie(from, to, !present);
    if (partition.getSlot(from) == partition.getSlot(to)) {
      Block block = partition.getBlock(partition.getSlot(from));
      block.toggleTie(wave, partition.getPosition(from), partition.getPosition(to));
    }
  }

  /** The log-likelihood of the dyads between blocks. */
  public double computeBetweenLogLikelihood(WaveDistributions waveDistributions) {
    List<Block> blocks = partition.collectBlocks();
    if (censusVersion != partition.getVersion()) {
      Arrays.setAll(betweenCensus, wave -> computeBetweenCensus(wave, blocks));
      censusVersion = partition.getVersion();
    }
    double[] coefficients = waveDistributions.between()[0].getCoefficients();
    double sum = computeDotProduct(coefficients, dyadicStatistics);
    for (Block block : blocks) {
      sum -= computeDotProduct(coefficients, block.getStatistics());
    }
    for (int wave = 0; wave < observedGraphs.length; wave++) {
      sum -= betweenCensus[wave].computeLogNormaliser(waveDistributions.between()[wave]);
    }
    return sum;
  }

  /** The log-likelihood of the dyads of {@code block} under the between-block distributions. */
  public double computeLogLikelihoodAsBetween(Block block) {
    double sum =
        computeDotProduct(distributions.between()[0].getCoefficients(), block.getStatistics());
    for (int wave = 0; wave < observedGraphs.length; wave++) {
      sum -=
          block
              .getModel(wave)
              .getMembers()
              .getCensus()
              .computeLogNormaliser(distributions.between()[wave]);
    }
    return sum;
  }

  /**
   * Adds the approximate Fisher information of the between-block dyads: Σ δδᵀ over the change
   * statistics δ of their ties, as in {@link Block#getInformation}.
   */
  public void addBetweenInformation(double[][] information) {
    double[] changeStatistics = new double[information.length];
    for (int wave = 0; wave < observedGraphs.length; wave++) {
      Graph graph = observedGraphs[wave];
      DyadClasses dyadClasses = getDyadClasses(wave);
      graph.forEachTie((from, to) -> {
        if (partition.getSlot(from) != partition.getSlot(to)) {
          Arrays.fill(changeStatistics, 0);
          dyadClasses.addDyadicChanges(
              from, to, to < from && graph.hasTie(to, from), 1, changeStatistics);
          addOuterProduct(information, 1, changeStatistics);
        }
      });
    }
  }

  private DyadClasses getDyadClasses(int wave) {
    return data.waves().get(wave).getDyadClasses();
  }

  private DyadCensus computeBetweenCensus(int wave, List<Block> blocks) {
    List<DyadCensus> blockCensuses = new ArrayList<>();
    for (Block block : blocks) {
      if (block.getNodeCount() > 1) {
        blockCensuses.add(block.getModel(wave).getMembers().getCensus());
      }
    }
    return data.waves().get(wave).getCensus().withoutSubsets(getDyadClasses(wave), blockCensuses);
  }
}
