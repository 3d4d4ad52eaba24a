package org.jhergm.bayes.move;

import java.util.Arrays;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.graph.Graph;
import org.jhergm.model.DyadClasses;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.ImputableNetwork;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.numeric.Arithmetic;
import org.jhergm.numeric.RandomStream;

/**
 * Gibbs updates of the missing ties of one wave. Each tie is drawn from its full conditional
 * distribution, which leaves the posterior invariant. Every other move treats the imputed ties as
 * observed.
 */
public final class ImputationMove implements Move, ImputableNetwork {
  private final NodeSet nodeSet;
  private final int wave;
  private final RandomStream random;
  private final int[] missingTies;
  private final double[] changes;

  public ImputationMove(NodeSet nodeSet, int wave, RandomStream random) {
    this.nodeSet = nodeSet;
    this.wave = wave;
    this.random = random;
    ObservedNetwork network = nodeSet.getData().waves().get(wave);
    missingTies = network.getMissingTies().toTiePairs();
    changes = new double[network.getTerms().getColumnCount()];
  }

  @Override
  public void apply(boolean tuning) {
    imputeTies(missingTies, random);
  }

  @Override
  public double computeLogOdds(int from, int to) {
    Partition partition = nodeSet.getPartition();
    DyadDistribution betweenDistribution = nodeSet.getDistributions().between()[wave];
    DyadClasses dyadClasses = betweenDistribution.getDyadClasses();
    if (partition.getSlot(from) != partition.getSlot(to)) {
      Graph graph = nodeSet.getObservedGraphs()[wave];
      Arrays.fill(changes, 0);
      dyadClasses.addDyadicChanges(
          from, to, graph.isDirected() && graph.hasTie(to, from), 1, changes);
      return Arithmetic.computeDotProduct(betweenDistribution.getCoefficients(), changes);
    }
    Block block = partition.getBlock(partition.getSlot(from));
    dyadClasses.computeChanges(
        block.getGraph(wave),
        block.getNodes(),
        partition.getPosition(from),
        partition.getPosition(to),
        changes);
    return Arithmetic.computeDotProduct(block.getCoefficients(), changes);
  }

  @Override
  public void setTie(int from, int to, boolean present) {
    if (present != nodeSet.getObservedGraphs()[wave].hasTie(from, to)) {
      nodeSet.toggleTie(wave, from, to);
    }
  }
}
