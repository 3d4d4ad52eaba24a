package org.jhergm.likelihood.mple;

import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.logistic;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jhergm.graph.Graph;
import org.jhergm.likelihood.problem.ObservedBlock;
import org.jhergm.model.BlockMembers;
import org.jhergm.numeric.WeightedRowTable;
import org.jhergm.term.InteractionRange;

/**
 * The change statistics that each possible tie of a block would have if its endpoints were distant,
 * that is, beyond the radius of {@link Neighbourhood#forEachNearbyNode}. They depend only on each
 * endpoint's signature: its covariates, and the change statistics of a tie to and from an isolate.
 * With i′ and j′ isolates that have the attributes of i and j,
 *
 * <pre>Δ(i, j) = Δ(i, j′) + (Δ(i′, j) − Δ(i′, j′)).</pre>
 */
final class DistantTies {
  private final ObservedBlock block;
  private final Graph graph;

  /** The ids of the block's nodes, and the current ids of the two isolates. */
  private final int[] nodeIds;

  private final WeightedRowTable table;
  private final WeightedRowTable signatures;
  private final int[] signatureOf;

  /** The row index in {@link #table}, by the signatures of the sender and the receiver. */
  private final int[][] rowIndices;

  /**
   * Adds every possible tie to {@code table}. {@code graph} has two isolates after the block's
   * nodes.
   */
  DistantTies(ObservedBlock block, Graph graph, WeightedRowTable table, Runnable checkCancelled) {
    this.block = block;
    this.graph = graph;
    this.table = table;
    int columnCount = block.getTerms().getColumnCount();
    nodeIds = block.createNodeIds(graph);
    int[][] groups = groupExchangeableNodes(block);
    int[] groupOf = new int[block.getNodeCount()];
    for (int group = 0; group < groups.length; group++) {
      for (int node : groups[group]) {
        groupOf[node] = group;
      }
    }
    signatures = new WeightedRowTable(2 * columnCount * groups.length + 1);
    signatureOf = new int[block.getNodeCount()];
    int[] firstNodes = new int[block.getNodeCount()];
    int[] lastNodes = new int[block.getNodeCount()];
    for (int node = 0; node < block.getNodeCount(); node++) {
      int signature = signatures.add(computeSignature(node, groups), 1);
      signatureOf[node] = signature;
      lastNodes[signature] = node;
      firstNodes[signature] = signatures.getWeight(signature) == 1 ? node : firstNodes[signature];
    }
    double[] changes = new double[columnCount];
    double[] receiverChanges = new double[columnCount];
    rowIndices = new int[signatures.getRowCount()][signatures.getRowCount()];
    for (int a = 0; a < rowIndices.length; a++) {
      checkCancelled.run();
      for (int b = graph.isDirected() ? 0 : a; b < rowIndices.length; b++) {
        double possibleTieCount = signatures.getWeight(a) * countOtherNodes(a, b);
        if (possibleTieCount > 0) {
          int from = firstNodes[a];
          int to = lastNodes[b];
          signatures.copyRow(a, 2 * groupOf[to] * columnCount, changes);
          signatures.copyRow(b, (2 * groupOf[from] + 1) * columnCount, receiverChanges);
          addScaled(changes, 1, receiverChanges);
          block.getClasses().addDyadicChanges(nodeIds[from], nodeIds[to], false, 1, changes);
          rowIndices[a][b] =
              table.add(
                  changes, a == b && !graph.isDirected() ? possibleTieCount / 2 : possibleTieCount);
          rowIndices[b][a] = graph.isDirected() ? rowIndices[b][a] : rowIndices[a][b];
        }
      }
    }
  }

  /** Removes a possible tie from the table. */
  void removeTie(int from, int to) {
    table.addWeight(rowIndices[signatureOf[from]][signatureOf[to]], -1);
  }

  void readChangeStatistics(int from, int to, double[] changes) {
    table.copyRow(rowIndices[signatureOf[from]][signatureOf[to]], 0, changes);
  }

  /**
   * For each node, the score of all its possible ties if they were distant, and therefore absent.
   */
  double[][] computeNodeScores(double[] coefficients) {
    double[][] signatureScores = new double[rowIndices.length][coefficients.length];
    double[] changes = new double[coefficients.length];
    for (int a = 0; a < rowIndices.length; a++) {
      for (int b = 0; b < rowIndices.length; b++) {
        table.copyRow(rowIndices[a][b], 0, changes);
        double residual = -logistic(computeDotProduct(coefficients, changes));
        addScaled(signatureScores[a], countOtherNodes(a, b) * residual, changes);
        addScaled(
            signatureScores[b], graph.isDirected() ? countOtherNodes(b, a) * residual : 0, changes);
      }
    }
    return Arrays.stream(signatureOf)
        .mapToObj(signature -> signatureScores[signature].clone())
        .toArray(double[][]::new);
  }

  /**
   * The number of nodes that have {@code signature}, excluding one node of {@code
   * excludedNodeSignature}.
   */
  private double countOtherNodes(int excludedNodeSignature, int signature) {
    return signatures.getWeight(signature) - (excludedNodeSignature == signature ? 1 : 0);
  }

  /**
   * Groups the block's nodes so that the dependence statistics treat those of a group alike. At
   * global range no tie is distant, so one group suffices.
   */
  private static int[][] groupExchangeableNodes(ObservedBlock block) {
    return block.getClasses().hasUniformDependence()
            || block.getTerms().getInteractionRange() == InteractionRange.GLOBAL
        ? new int[][] {IntStream.range(0, block.getNodeCount()).toArray()}
        : new BlockMembers(block.getClasses(), block.nodes()).getTypeGroups();
  }

  /**
   * For each group, the sender's and the receiver's summand of Δ for a tie between {@code node} and
   * another member of that group. The last entry is the node's type.
   */
  private double[] computeSignature(int node, int[][] groups) {
    int columnCount = block.getTerms().getColumnCount();
    int isolate = block.getNodeCount();
    double[] signature = new double[2 * columnCount * groups.length + 1];
    nodeIds[isolate + 1] = nodeIds[node];
    for (int group = 0; group < groups.length; group++) {
      int[] members = groups[group];
      nodeIds[isolate] = nodeIds[members[members[0] == node ? members.length - 1 : 0]];
      double[] senderChanges = computeDependenceChanges(node, isolate);
      double[] receiverChanges = computeDependenceChanges(isolate, node);
      addScaled(receiverChanges, -1, computeDependenceChanges(isolate, isolate + 1));
      System.arraycopy(senderChanges, 0, signature, 2 * group * columnCount, columnCount);
      System.arraycopy(receiverChanges, 0, signature, (2 * group + 1) * columnCount, columnCount);
    }
    signature[signature.length - 1] = block.getClasses().getNodeType(nodeIds[node]);
    return signature;
  }

  private double[] computeDependenceChanges(int from, int to) {
    double[] changes = new double[block.getTerms().getColumnCount()];
    block.getTerms().addDependenceChanges(graph, nodeIds, from, to, 1, changes);
    return changes;
  }
}
