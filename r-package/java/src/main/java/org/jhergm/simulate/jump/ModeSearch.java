package org.jhergm.simulate.jump;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.model.MeanField.Mode;
import org.jhergm.term.Dependence;

/**
 * Finds the bimodal regions of a block, and creates their jumps. One candidate is the whole block.
 * With homophily, a set of similar nodes can also be near-complete while the rest stays sparse.
 * Such cliques are found by greedy peeling, which repeatedly removes the node type whose ties are
 * least probable.
 */
public final class ModeSearch {
  /** Single-dyad updates form smaller cliques often enough without a jump. */
  private static final int MIN_CLIQUE_SIZE = 5;

  /**
   * A clique gets no jump if its approximate log mass is at least this far below the larger of
   * those of the sparsest and the densest mode.
   */
  private static final double MAX_LOG_MASS_GAP = 7;

  /**
   * Cliques are searched for only if the largest weight of a complete dyad exceeds this multiple of
   * the smallest. A chain can miss a mode that gets no jump, so this can affect accuracy.
   */
  private static final double MIN_WEIGHT_RATIO = 1.5;

  /**
   * A clique is stable, and can get a jump, if the approximate log-odds of its ties exceeds this.
   * It can affect accuracy in the same way.
   */
  private static final double MIN_CLIQUE_LOG_ODDS = 1;

  private final Ergm model;
  private final BlockMembers members;
  private final Mode sparsestMode;
  private final Mode densestMode;
  private final double blockLogMassRatio;
  private final List<Jump> jumps = new ArrayList<>();

  private ModeSearch(Ergm model) {
    this.model = model;
    members = model.getMembers();
    List<Mode> modes = model.getMeanField().getModes();
    sparsestMode = modes.getFirst();
    densestMode = modes.getLast();
    blockLogMassRatio = densestMode.logMassRatio() - sparsestMode.logMassRatio();
  }

  /**
   * Returns the jumps for a block with dyadic dependence. They depend only on {@code model}, and
   * not on any graph.
   */
  public static List<Jump> findJumps(Ergm model) {
    ModeSearch search = new ModeSearch(model);
    if (search.mayContainCliques()) {
      search.addCliqueJumps();
    }
    Mode dominantMode = model.getMeanField().findDominantMode();
    for (Mode mode : model.getMeanField().getModes()) {
      if (mode.density() < dominantMode.density()) {
        search.addModeJump(mode, dominantMode, Region.ofWholeBlock(), model.countPossibleTies(), 0);
      } else if (mode.density() > dominantMode.density()) {
        search.addModeJump(dominantMode, mode, Region.ofWholeBlock(), model.countPossibleTies(), 0);
      }
    }
    if (search.densestMode.density() > search.sparsestMode.density()) {
      for (TieDirection side : model.getTerms().getStarDirections()) {
        search.jumps.add(new StarJump(model, side, search.sparsestMode, search.densestMode));
      }
    }
    return search.jumps;
  }

  /**
   * The potential of a clique is convex in its size, so the potential of the whole block gives a
   * bound for every clique.
   */
  private boolean mayContainCliques() {
    int nodeCount = model.getNodeCount();
    if (nodeCount <= MIN_CLIQUE_SIZE) {
      return false;
    }
    double[] weightRange =
        members.getCensus().computeCompleteWeightRange(model.getDyadDistribution());
    double maxLogProbability =
        Math.log(weightRange[1] / (1 + weightRange[1])) * nodeCount * (nodeCount - 1) / 2;
    return weightRange[1] > MIN_WEIGHT_RATIO * weightRange[0]
        && maxLogProbability + computeCliquePotential(nodeCount) > -MAX_LOG_MASS_GAP;
  }

  private void addCliqueJumps() {
    double[][] logProbabilities = computeFullDyadLogProbabilities();
    int[] cliqueOfGroup = new int[logProbabilities.length];
    List<Region.NodeSubset> cliqueRegions = new ArrayList<>();
    double cliquePossibleTies = 0;
    double cliqueLogMassRatio = 0;
    for (int cliqueId = 1; ; cliqueId++) {
      Clique clique = findMaxMassClique(logProbabilities, cliqueOfGroup);
      if (!(clique.logMass() > Math.max(0, blockLogMassRatio) - MAX_LOG_MASS_GAP)) {
        break;
      }
      long[] memberBits = new long[(model.getNodeCount() + 63) / 64];
      for (int group : clique.groups()) {
        cliqueOfGroup[group] = cliqueId;
        for (int position : members.getTypeGroups()[group]) {
          memberBits[position >>> 6] |= 1L << position;
        }
      }
      double possibleTies =
          Dependence.countPossibleTies(clique.nodeCount(), model.getTerms().isDirected());
      Region.NodeSubset cliqueRegion = new Region.NodeSubset(memberBits);
      cliqueRegions.add(cliqueRegion);
      List<Mode> cliqueModes = findCliqueModes(clique);
      Mode sparseMode = cliqueModes.getFirst();
      Mode denseMode = cliqueModes.getLast();
      if (cliqueModes.size() > 1) {
        addModeJump(sparseMode, denseMode, cliqueRegion, possibleTies, 0);
      }
      cliquePossibleTies += possibleTies;
      cliqueLogMassRatio += Math.max(0, denseMode.logMassRatio() - sparseMode.logMassRatio());
    }
    if (cliquePossibleTies > 0 && densestMode.density() > sparsestMode.density()) {
      Region complement = new Region.Complement(cliqueRegions);
      addModeJump(
          sparsestMode,
          densestMode,
          complement,
          model.countPossibleTies() - cliquePossibleTies,
          cliqueLogMassRatio);
    }
  }

  /**
   * Returns the modes of the model restricted to the members of {@code clique}. If there is only
   * one, sweeps reach it without a jump.
   */
  private List<Mode> findCliqueModes(Clique clique) {
    int[] nodes =
        clique.groups().stream()
            .flatMapToInt(group -> IntStream.of(members.getTypeGroups()[group]))
            .map(position -> members.getNodes()[position])
            .toArray();
    return new Ergm(new BlockMembers(members.getDyadClasses(), nodes), model.getDyadDistribution())
        .getMeanField()
        .getModes();
  }

  /**
   * Adds a jump between two modes on {@code region}.
   *
   * @param possibleTies the number of possible ties in the region
   * @param cliqueLogMassRatio the part of the modes' log mass ratio that is due to cliques outside
   *     the region, which are assumed to be dense already
   */
  private void addModeJump(
      Mode sparseMode,
      Mode denseMode,
      Region region,
      double possibleTies,
      double cliqueLogMassRatio) {
    double tieCountThreshold = possibleTies * (sparseMode.density() + denseMode.density()) / 2;
    double logMassRatio = denseMode.logMassRatio() - sparseMode.logMassRatio() - cliqueLogMassRatio;
    jumps.add(
        new ModeJump(
            model, region, sparseMode.field(), denseMode.field(), tieCountThreshold, logMassRatio));
  }

  private record Clique(List<Integer> groups, int nodeCount, double logMass) {}

  /**
   * Returns the stable clique of maximum mass, smaller than the whole block, that peeling finds
   * among the groups not yet in a clique.
   */
  private Clique findMaxMassClique(double[][] logProbabilities, int[] cliqueOfGroup) {
    List<Integer> remainingGroups = new ArrayList<>();
    for (int group = 0; group < cliqueOfGroup.length; group++) {
      if (cliqueOfGroup[group] == 0) {
        remainingGroups.add(group);
      }
    }
    // For each group, the log probability that one member has all its ties to the remaining nodes.
    double[] rowSums = new double[cliqueOfGroup.length];
    remainingGroups.forEach(group -> updateRowSums(logProbabilities, group, 1, rowSums));
    Clique bestClique = new Clique(List.of(), 0, Double.NEGATIVE_INFINITY);
    while (!remainingGroups.isEmpty()) {
      int nodeCount = 0;
      double logProbability = 0;
      int leastProbableGroup = remainingGroups.getFirst();
      for (int group : remainingGroups) {
        nodeCount += members.getTypeGroups()[group].length;
        logProbability += members.getTypeGroups()[group].length * rowSums[group] / 2;
        leastProbableGroup =
            rowSums[group] < rowSums[leastProbableGroup] ? group : leastProbableGroup;
      }
      if (nodeCount < MIN_CLIQUE_SIZE) {
        break;
      }
      double possibleTies = Dependence.countPossibleTies(nodeCount, model.getTerms().isDirected());
      double logOdds = logProbability / possibleTies + computeCliqueField(nodeCount);
      // The mass includes the complete graph and the graphs that lack some of its ties.
      double logMass =
          logProbability
              + computeCliquePotential(nodeCount)
              + possibleTies
                  * Math.log1p(
                      Math.exp(-computeCliqueField(nodeCount))
                          * Math.expm1(-logProbability / possibleTies));
      if (nodeCount < model.getNodeCount()
          && logMass > bestClique.logMass()
          && logOdds > MIN_CLIQUE_LOG_ODDS) {
        bestClique = new Clique(List.copyOf(remainingGroups), nodeCount, logMass);
      }
      remainingGroups.remove(Integer.valueOf(leastProbableGroup));
      updateRowSums(logProbabilities, leastProbableGroup, -1, rowSums);
    }
    return bestClique;
  }

  /** Adds {@code sign} times the contribution of the members of {@code group} to each row sum. */
  private void updateRowSums(double[][] logProbabilities, int group, int sign, double[] rowSums) {
    int groupSize = members.getTypeGroups()[group].length;
    for (int otherGroup = 0; otherGroup < rowSums.length; otherGroup++) {
      rowSums[otherGroup] +=
          sign
              * (otherGroup == group ? groupSize - 1 : groupSize)
              * logProbabilities[group][otherGroup];
    }
  }

  /**
   * Returns, for each pair of groups, the log probability without dependence that a dyad has all
   * its ties.
   */
  private double[][] computeFullDyadLogProbabilities() {
    int[][] groups = members.getTypeGroups();
    DyadDistribution distribution = model.getDyadDistribution();
    double[][] logProbabilities = new double[groups.length][groups.length];
    for (int a = 0; a < groups.length; a++) {
      for (int b = a; b < groups.length; b++) {
        int dyadClass = members.getDyadClass(groups[a], groups[b]);
        logProbabilities[a][b] =
            Math.log(
                distribution.computeCompleteWeight(dyadClass)
                    / (1 + distribution.computeNonEmptyWeight(dyadClass, 1)));
        logProbabilities[b][a] = logProbabilities[a][b];
      }
    }
    return logProbabilities;
  }

  private double computeCliquePotential(int nodeCount) {
    return model.getTerms().computeCompleteGraphPotential(model.getCoefficients(), nodeCount);
  }

  private double computeCliqueField(int nodeCount) {
    return model.getTerms().computeCompleteGraphChange(model.getCoefficients(), nodeCount);
  }
}
