package org.jhergm.term.diagnostic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jhergm.term.DyadStatistic;
import org.jhergm.term.Statistic;
import org.jhergm.term.dyadic.EdgeCovariate;

/**
 * Selects the dyads on which a predicate on covariates is tested. In a small network these are all
 * dyads. In a large one their number is linear in the node count, and they are chosen to cover what
 * a random sample would miss: a rare level, a rare pair of levels, an extreme value or a sparse
 * edge covariate.
 */
final class ProbeDyads {
  private static final int MAX_EXHAUSTIVE_NODES = 1500;
  private static final int NODES_PER_KEY = 5;
  private static final int KEYS_PER_TAIL = 50;

  /** A predicate on an ordered pair of distinct nodes. */
  @FunctionalInterface
  interface DyadPredicate {
    boolean test(int from, int to);
  }

  private ProbeDyads() {}

  /** Returns whether {@code predicate} holds for every probe dyad. Stops at the first failure. */
  static boolean allMatch(
      List<? extends Statistic> statistics, int nodeCount, DyadPredicate predicate) {
    DyadPredicate symmetricPredicate =
        (a, b) -> a == b || (predicate.test(a, b) && predicate.test(b, a));
    if (nodeCount <= MAX_EXHAUSTIVE_NODES) {
      return allPairsMatch(IntStream.range(0, nodeCount).toArray(), symmetricPredicate);
    }
    // A fixed seed makes the check deterministic and leaves the fit's random stream untouched.
    SplittableRandom random = new SplittableRandom(1);
    for (int draw = 0; draw < 2 * nodeCount; draw++) {
      if (!symmetricPredicate.test(draw % nodeCount, random.nextInt(nodeCount))) {
        return false;
      }
    }
    for (Statistic statistic : statistics) {
      if (statistic instanceof EdgeCovariate covariate) {
        if (!allEntriesMatch(covariate, symmetricPredicate)) {
          return false;
        }
      } else if (statistic instanceof DyadStatistic covariate
          && !allMatchByKey(covariate, nodeCount, symmetricPredicate)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Tests pairs of nodes that are close in key order, then all pairs among a few nodes of each of
   * the lowest and highest keys.
   */
  private static boolean allMatchByKey(
      DyadStatistic covariate, int nodeCount, DyadPredicate predicate) {
    int[] nodesByKey =
        IntStream.range(0, nodeCount)
            .boxed()
            .sorted(Comparator.comparingDouble(covariate::getNodeKey))
            .mapToInt(Integer::intValue)
            .toArray();
    List<int[]> samples = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= nodeCount; end++) {
      if (end == nodeCount
          || covariate.getNodeKey(nodesByKey[end]) != covariate.getNodeKey(nodesByKey[start])) {
        int[] sample =
            IntStream.range(start, Math.min(end, start + NODES_PER_KEY))
                .map(p -> nodesByKey[p])
                .toArray();
        samples.add(sample);
        if (!allPairsMatch(sample, predicate)) {
          return false;
        }
        start = end;
      }
      if (end < nodeCount && !predicate.test(nodesByKey[end - 1], nodesByKey[end])) {
        return false;
      }
    }
    return allPairsMatch(
        IntStream.range(0, samples.size())
            .filter(keyRank -> keyRank < KEYS_PER_TAIL || keyRank >= samples.size() - KEYS_PER_TAIL)
            .flatMap(keyRank -> IntStream.of(samples.get(keyRank)))
            .toArray(),
        predicate);
  }

  private static boolean allEntriesMatch(EdgeCovariate covariate, DyadPredicate predicate) {
    int[] rowStarts = covariate.rowStarts();
    for (int from = 0; from + 1 < rowStarts.length; from++) {
      for (int entry = rowStarts[from]; entry < rowStarts[from + 1]; entry++) {
        if (!predicate.test(from, covariate.receivers()[entry])) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean allPairsMatch(int[] nodes, DyadPredicate predicate) {
    for (int b = 1; b < nodes.length; b++) {
      for (int a = 0; a < b; a++) {
        if (!predicate.test(nodes[a], nodes[b])) {
          return false;
        }
      }
    }
    return true;
  }
}
