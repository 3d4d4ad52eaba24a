package org.jhergm.bayes.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.numeric.RandomStream;

/** The current state of one chain: the parameters, the concentration and every node set. */
public final class State {
  private final Posterior posterior;
  private final int[] blockColumns;
  private final List<NodeSet> nodeSets;
  private Parameters parameters;
  private double concentration;

  /** Creates a state whose slots are all empty. */
  public State(Posterior posterior, Parameters parameters) {
    this.posterior = posterior;
    this.parameters = parameters;
    blockColumns = posterior.findBlockColumns();
    concentration = posterior.partitionPrior().concentration();
    nodeSets =
        posterior.data().stream()
            .map(data -> new NodeSet(data, posterior.partitionPrior(), parameters))
            .toList();
  }

  public Posterior getPosterior() {
    return posterior;
  }

  public int[] getBlockColumns() {
    return blockColumns;
  }

  public List<NodeSet> getNodeSets() {
    return nodeSets;
  }

  /** The blocks of every node set. */
  public List<Block> collectBlocks() {
    List<Block> blocks = new ArrayList<>();
    nodeSets.forEach(nodeSet -> blocks.addAll(nodeSet.getPartition().collectBlocks()));
    return blocks;
  }

  public Parameters getParameters() {
    return parameters;
  }

  /**
   * If a coefficient changes, the caller must also update the node sets' distributions and blocks.
   */
  public void setParameters(Parameters newParameters) {
    parameters = newParameters;
  }

  public double getConcentration() {
    return concentration;
  }

  public void setConcentration(double newConcentration) {
    concentration = newConcentration;
  }

  /** Everything that moves change, except for the imputed ties. */
  public record Savepoint(
      Parameters parameters,
      double concentration,
      List<NodeSet.WaveDistributions> distributions,
      List<Map<Integer, Block>> blocks) {}

  public Savepoint createSavepoint() {
    return new Savepoint(
        parameters,
        concentration,
        nodeSets.stream().map(NodeSet::getDistributions).toList(),
        nodeSets.stream().map(nodeSet -> nodeSet.getPartition().collectBlocksBySlot()).toList());
  }

  public void restoreSavepoint(Savepoint savepoint) {
    parameters = savepoint.parameters();
    concentration = savepoint.concentration();
    for (int index = 0; index < nodeSets.size(); index++) {
      nodeSets.get(index).setDistributions(savepoint.distributions().get(index));
      nodeSets.get(index).getPartition().replaceBlocks(savepoint.blocks().get(index));
    }
  }

  public double[] drawBlockCoefficients(RandomStream random) {
    return parameters.drawBlockCoefficients(blockColumns, random);
  }

  /**
   * The log posterior density, omitting the hyperpriors and the likelihood of within-block dyads.
   */
  public double computeLogDensityOutsideBlocks() {
    double sum = 0;
    for (NodeSet nodeSet : nodeSets) {
      sum +=
          nodeSet.computeBetweenLogLikelihood(nodeSet.getDistributions())
              + nodeSet.getPartition().computeLogPrior(concentration);
    }
    return sum
        + collectBlocks().stream()
            .mapToDouble(block -> computeBlockLogPrior(block.getCoefficients()))
            .sum();
  }

  public double computeBlockLogPrior(double[] coefficients) {
    return parameters.computeBlockLogPrior(blockColumns, coefficients);
  }
}
