package org.jhergm.bayes.move.partition;

import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.state.Block;
import org.jhergm.bayes.state.NodeSet;
import org.jhergm.bayes.state.Partition;
import org.jhergm.numeric.RandomStream;

/**
 * Swaps the blocks of two latent nodes, which lets nodes move when blocks are at their maximum
 * size. The pair is drawn independently of the partition and no block size changes, so accepting on
 * the likelihood ratio leaves the posterior invariant. Acceptance is delayed: first the approximate
 * ratio, and then its exchange correction.
 */
public final class SwapMove implements Move {

  /** The work of the approximate ratio of one swap. Affects only efficiency. */
  private static final double WORK_PER_ATTEMPT = 800;

  private final NodeSet nodeSet;
  private final Partition partition;
  private final Exchange exchange;
  private final RandomStream random;

  public SwapMove(NodeSet nodeSet, Exchange exchange) {
    this.nodeSet = nodeSet;
    this.exchange = exchange;
    partition = nodeSet.getPartition();
    random = exchange.getRandom();
  }

  @Override
  public void apply(boolean tuning) {
    for (int attempt = 0; attempt < partition.getNodeCount(); attempt++) {
      int node = random.nextInt(partition.getNodeCount());
      int otherNode = random.nextInt(partition.getNodeCount());
      if (nodeSet.isLatent(node)
          && nodeSet.isLatent(otherNode)
          && partition.getSlot(node) != partition.getSlot(otherNode)) {
        attemptSwap(createReplacement(node, otherNode), createReplacement(otherNode, node));
      }
    }
  }

  private record MemberReplacement(
      int slot, Block remaining, Block current, Block proposed, double logLikelihoodRatio) {}

  private MemberReplacement createReplacement(int leavingNode, int joiningNode) {
    int slot = partition.getSlot(leavingNode);
    Block remaining = partition.getBlock(slot).withoutMember(partition.getPosition(leavingNode));
    Block current = remaining.withNode(leavingNode, nodeSet.getObservedGraphs());
    Block proposed = remaining.withNode(joiningNode, nodeSet.getObservedGraphs());
    double logLikelihoodRatio =
        exchange.approximateJoinLogRatio(nodeSet, remaining, joiningNode, proposed)
            - exchange.approximateJoinLogRatio(nodeSet, remaining, leavingNode, current);
    return new MemberReplacement(slot, remaining, current, proposed, logLikelihoodRatio);
  }

  private void attemptSwap(MemberReplacement first, MemberReplacement second) {
    exchange.getContext().addWork(WORK_PER_ATTEMPT);
    if (random.acceptsProposal(first.logLikelihoodRatio() + second.logLikelihoodRatio())
        && random.acceptsProposal(drawExchangeCorrection(first) + drawExchangeCorrection(second))) {
      partition.setBlock(first.slot(), first.proposed());
      partition.setBlock(second.slot(), second.proposed());
    }
  }

  private double drawExchangeCorrection(MemberReplacement replacement) {
    return exchange.drawRowCorrection(
        replacement.remaining(), replacement.current(), replacement.proposed());
  }
}
