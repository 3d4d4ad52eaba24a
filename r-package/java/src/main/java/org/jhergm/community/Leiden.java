package org.jhergm.community;

import java.util.Arrays;
import org.jhergm.numeric.RandomStream;

/**
 * One iteration of the Leiden algorithm (Traag, Waltman and van Eck 2019), with a greedy refinement
 * phase. It never decreases the unnormalised modularity, the sum over blocks of (ties within the
 * block − scaledResolution · degree² / 2).
 *
 * @param scaledResolution the resolution parameter, divided by twice the number of ties
 */
record Leiden(
    double scaledResolution, int maxBlockSize, RandomStream random, Runnable checkCancelled) {
  /**
   * In a large graph, vertices are visited in chunks of this many consecutive indices, for cache
   * locality.
   */
  private static final int CHUNK_SIZE = 64;

  /**
   * A vertex changes group only for an increase of modularity above this, so that rounding error
   * cannot cause a cycle of moves.
   */
  private static final double MODULARITY_TOLERANCE = 1e-9;

  int[] optimisePartition(CsrMultigraph nodeGraph, int[] initialBlockOf) {
    CsrMultigraph graph = nodeGraph;
    int[] blockOf = initialBlockOf.clone();
    int[] vertexOf = Partitions.createSingletons(nodeGraph.getVertexCount());
    while (true) {
      moveVertices(graph, blockOf);
      blockOf = Partitions.compactLabels(blockOf);
      int[] partOf = Partitions.compactLabels(refinePartition(graph, blockOf));
      int partCount = Partitions.countLabels(partOf);
      if (partCount == graph.getVertexCount()) {
        return Partitions.compose(vertexOf, blockOf);
      }
      int[] blockOfPart = new int[partCount];
      for (int vertex = 0; vertex < partOf.length; vertex++) {
        blockOfPart[partOf[vertex]] = blockOf[vertex];
      }
      vertexOf = Partitions.compose(vertexOf, partOf);
      graph = graph.contractGroups(partOf);
      blockOf = blockOfPart;
    }
  }

  /**
   * Local moving phase: moves each vertex to its best block, or to an empty one, until none moves.
   */
  private void moveVertices(CsrMultigraph graph, int[] blockOf) {
    int vertexCount = graph.getVertexCount();
    int[] degrees = Partitions.sumByLabel(graph.degrees(), blockOf, vertexCount);
    int[] sizes = Partitions.sumByLabel(graph.sizes(), blockOf, vertexCount);
    int[] emptyBlocks = new int[vertexCount];
    int emptyBlockCount = 0;
    for (int block = 0; block < vertexCount; block++) {
      if (sizes[block] == 0) {
        emptyBlocks[emptyBlockCount++] = block;
      }
    }
    boolean[] pending = new boolean[vertexCount];
    Arrays.fill(pending, true);
    SparseAccumulator tiesByGroup = new SparseAccumulator(vertexCount);
    int[] visitOrder = drawVisitOrder(vertexCount);
    for (boolean moved = true; moved; ) {
      moved = false;
      checkCancelled.run();
      for (int vertex : visitOrder) {
        if (!pending[vertex]) {
          continue;
        }
        pending[vertex] = false;
        int currentBlock = blockOf[vertex];
        degrees[currentBlock] -= graph.degrees()[vertex];
        sizes[currentBlock] -= graph.sizes()[vertex];
        tiesByGroup.clear();
        graph.accumulateTies(vertex, blockOf, tiesByGroup);
        int bestBlock = findBestGroup(graph, vertex, currentBlock, tiesByGroup, degrees, sizes);
        if (tiesByGroup.getSum(bestBlock)
            < scaledResolution * graph.degrees()[vertex] * degrees[bestBlock]) {
          bestBlock = emptyBlocks[--emptyBlockCount];
        }
        blockOf[vertex] = bestBlock;
        degrees[bestBlock] += graph.degrees()[vertex];
        sizes[bestBlock] += graph.sizes()[vertex];
        if (bestBlock != currentBlock) {
          moved = true;
          if (sizes[currentBlock] == 0) {
            emptyBlocks[emptyBlockCount++] = currentBlock;
          }
          for (int e = graph.rowOffsets()[vertex]; e < graph.rowOffsets()[vertex + 1]; e++) {
            pending[graph.targets()[e]] |= blockOf[graph.targets()[e]] != bestBlock;
          }
        }
      }
    }
  }

  /**
   * Refinement phase: splits each block into connected parts, which are the vertices of the next
   * level.
   */
  private int[] refinePartition(CsrMultigraph graph, int[] blockOf) {
    int[] partOf = Partitions.createSingletons(graph.getVertexCount());
    int[] degrees = graph.degrees().clone();
    int[] sizes = graph.sizes().clone();
    SparseAccumulator tiesByGroup = new SparseAccumulator(partOf.length);
    for (int vertex : drawVisitOrder(partOf.length)) {
      if (sizes[vertex] == graph.sizes()[vertex]) {
        tiesByGroup.clear();
        for (int e = graph.rowOffsets()[vertex]; e < graph.rowOffsets()[vertex + 1]; e++) {
          if (blockOf[graph.targets()[e]] == blockOf[vertex]) {
            tiesByGroup.add(partOf[graph.targets()[e]], graph.weights()[e]);
          }
        }
        degrees[vertex] = 0;
        sizes[vertex] = 0;
        int bestPart = findBestGroup(graph, vertex, vertex, tiesByGroup, degrees, sizes);
        partOf[vertex] = bestPart;
        degrees[bestPart] += graph.degrees()[vertex];
        sizes[bestPart] += graph.sizes()[vertex];
      }
    }
    return partOf;
  }

  /**
   * The group in {@code tiesByGroup} that {@code vertex} can join within {@link #maxBlockSize} with
   * the largest increment of modularity, or {@code currentGroup} if its increment is as large.
   */
  private int findBestGroup(
      CsrMultigraph graph,
      int vertex,
      int currentGroup,
      SparseAccumulator tiesByGroup,
      int[] degrees,
      int[] sizes) {
    double degreePenalty = scaledResolution * graph.degrees()[vertex];
    int bestGroup = currentGroup;
    double maxIncrement =
        tiesByGroup.getSum(currentGroup)
            - degreePenalty * degrees[currentGroup]
            + MODULARITY_TOLERANCE;
    for (int k = 0; k < tiesByGroup.getKeyCount(); k++) {
      int group = tiesByGroup.getKey(k);
      if (tiesByGroup.getSum(group) > maxIncrement) {
        double increment = tiesByGroup.getSum(group) - degreePenalty * degrees[group];
        if (increment > maxIncrement && sizes[group] + graph.sizes()[vertex] <= maxBlockSize) {
          bestGroup = group;
          maxIncrement = increment;
        }
      }
    }
    return bestGroup;
  }

  private int[] drawVisitOrder(int vertexCount) {
    int chunkSize = vertexCount < CHUNK_SIZE * CHUNK_SIZE ? 1 : CHUNK_SIZE;
    int[] visitOrder = new int[vertexCount];
    int length = 0;
    for (int chunkIndex :
        random.shuffle(Partitions.createSingletons((vertexCount + chunkSize - 1) / chunkSize))) {
      for (int vertex = chunkIndex * chunkSize;
          vertex < Math.min(vertexCount, (chunkIndex + 1) * chunkSize);
          vertex++) {
        visitOrder[length++] = vertex;
      }
    }
    return visitOrder;
  }
}
