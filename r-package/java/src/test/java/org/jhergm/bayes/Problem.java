package org.jhergm.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.model.NaiveTerm;

/**
 * A small model with its priors and data: the input of both {@link Oracle} and {@link
 * SamplerFixture}.
 */
public final class Problem {
  static final int LATENT = -1;

  /**
   * N(μ, σ²) with μ ~ N(mean, meanSd²) and 1/σ² ~ Gamma(shape, shape · sd²). A meanSd of 0 fixes μ,
   * and a shape of 0 fixes σ.
   */
  public record Prior(double mean, double meanSd, double sd, double shape) {
    public static Prior ofNormal(double mean, double sd) {
      return new Prior(mean, 0, sd, 0);
    }
  }

  record TermSpec(NaiveTerm term, TermScope scope, Prior prior, Prior betweenPrior) {}

  public enum WeightKind {
    FIXED,
    STICK_BREAKING,
    UNBOUNDED
  }

  final int nodeCount;
  final boolean directed;
  final List<TermSpec> termSpecs = new ArrayList<>();
  final List<int[][]> waves = new ArrayList<>();

  /** Each entry is {wave, sender, receiver}. */
  final List<int[]> missingTies = new ArrayList<>();

  int[] networkByNode;
  int[] knownSlotByNode;
  WeightKind weightKind = WeightKind.UNBOUNDED;
  double[] fixedWeights = {};
  public int slotCount;
  int maxBlockSize = Integer.MAX_VALUE;
  double concentration = 1;
  double concentrationShape;

  public Problem(boolean directed, int[][] ties) {
    this.directed = directed;
    nodeCount = ties.length;
    waves.add(ties);
    networkByNode = new int[nodeCount];
    knownSlotByNode = new int[nodeCount];
    Arrays.fill(knownSlotByNode, LATENT);
    slotCount = nodeCount;
  }

  public Problem addTerm(NaiveTerm term, TermScope scope, Prior prior) {
    return addTerm(term, scope, prior, Prior.ofNormal(-0.5, 0.8));
  }

  Problem addTerm(NaiveTerm term, TermScope scope, Prior prior, Prior betweenPrior) {
    termSpecs.add(new TermSpec(term, scope, prior, betweenPrior));
    return this;
  }

  public Problem setFixedWeights(double... weights) {
    weightKind = WeightKind.FIXED;
    fixedWeights = weights;
    slotCount = weights.length;
    return this;
  }

  public Problem setStickBreaking(int blockCount) {
    weightKind = WeightKind.STICK_BREAKING;
    slotCount = blockCount;
    return this;
  }

  /** Sets a gamma prior on φ, or fixes φ at {@code mean} if {@code shape} is 0. */
  public Problem setConcentration(double mean, double shape) {
    concentration = mean;
    concentrationShape = shape;
    return this;
  }

  Problem setMaxBlockSize(int size) {
    maxBlockSize = size;
    return this;
  }

  Problem setKnownSlots(int... slotByNode) {
    knownSlotByNode = slotByNode;
    return this;
  }

  Problem addWave(int[][] ties) {
    waves.add(ties);
    return this;
  }

  Problem addMissingTie(int wave, int from, int to) {
    missingTies.add(new int[] {wave, from, to});
    return this;
  }

  /** Assigns each node to one of several separate networks. */
  Problem setNetworks(int... networkIndices) {
    networkByNode = networkIndices;
    return this;
  }

  int countNetworks() {
    return Arrays.stream(networkByNode).max().orElseThrow() + 1;
  }

  int[] findNodesInNetwork(int network) {
    return IntStream.range(0, nodeCount).filter(i -> networkByNode[i] == network).toArray();
  }

  List<NaiveTerm> getTerms() {
    return termSpecs.stream().map(TermSpec::term).toList();
  }
}
