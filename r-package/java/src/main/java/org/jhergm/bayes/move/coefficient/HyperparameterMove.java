package org.jhergm.bayes.move.coefficient;

import java.util.List;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.prior.CoefficientPrior;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Parameters;
import org.jhergm.bayes.state.Partition;
import org.jhergm.bayes.state.State;
import org.jhergm.numeric.RandomStream;

/**
 * Gibbs updates of each block column's mean μ and standard deviation σ. Their priors are
 * conditionally conjugate, and draws from full conditional distributions leave the posterior
 * invariant. A block of one node has no dyad, so its coefficients are integrated out and then
 * redrawn from their prior.
 */
public final class HyperparameterMove implements Move {
  private final State state;
  private final RandomStream random;

  public HyperparameterMove(State state, RandomStream random) {
    this.state = state;
    this.random = random;
  }

  @Override
  public void apply(boolean tuning) {
    List<Block> blocks = state.collectBlocks();
    blocks.removeIf(block -> block.getNodeCount() == 1);
    Parameters current = state.getParameters();
    Parameters updated =
        new Parameters(
            current.within().clone(), current.between(), current.standardDeviation().clone());
    for (int column : state.getBlockColumns()) {
      // The palindromic order μ, σ, μ makes the sequence reversible.
      drawMean(column, blocks, updated);
      drawStandardDeviation(column, blocks, updated);
      drawMean(column, blocks, updated);
    }
    state.setParameters(updated);
    for (NodeSet nodeSet : state.getNodeSets()) {
      Partition partition = nodeSet.getPartition();
      for (int slot : partition.getOccupiedSlots()) {
        if (partition.getBlockSize(slot) == 1) {
          double[] coefficients = state.drawBlockCoefficients(random);
          partition.setBlock(
              slot,
              partition
                  .getBlock(slot)
                  .withDistributions(
                      nodeSet.getDistributions().createBlockDistributions(coefficients)));
        }
      }
    }
  }

  private void drawMean(int column, List<Block> blocks, Parameters updated) {
    CoefficientPrior prior = state.getPosterior().columnPriors().get(column).within();
    if (prior.meanSd() > 0) {
      double blockPrecision = Math.pow(updated.standardDeviation()[column], -2);
      double precision = Math.pow(prior.meanSd(), -2);
      double weightedSum = precision * prior.mean();
      for (Block block : blocks) {
        precision += blockPrecision;
        weightedSum += blockPrecision * block.getCoefficients()[column];
      }
      updated.within()[column] =
          weightedSum / precision + random.nextGaussian() / Math.sqrt(precision);
    }
  }

  private void drawStandardDeviation(int column, List<Block> blocks, Parameters updated) {
    CoefficientPrior prior = state.getPosterior().columnPriors().get(column).within();
    if (prior.shape() > 0) {
      double sumOfSquares = 0;
      for (Block block : blocks) {
        sumOfSquares += Math.pow(block.getCoefficients()[column] - updated.within()[column], 2);
      }
      double precision =
          random.nextGamma(
              prior.shape() + blocks.size() / 2.0, prior.computeRate() + sumOfSquares / 2);
      updated.standardDeviation()[column] = 1 / Math.sqrt(precision);
    }
  }
}
