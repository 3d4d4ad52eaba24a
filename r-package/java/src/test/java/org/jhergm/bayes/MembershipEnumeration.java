package org.jhergm.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.special.Beta;
import org.jhergm.bayes.Problem.WeightKind;
import org.jhergm.model.GraphSpace;

/** Every valid assignment of a problem's nodes to slots, with its joint prior mass with φ. */
public final class MembershipEnumeration {
  // The midpoint rule on log φ, from -9 to 4.
  private static final int CELL_COUNT = 260;
  private static final double MIN_LOG_CONCENTRATION = -9;
  private static final double CELL_WIDTH = 0.05;

  private final Problem problem;
  private final List<int[]> assignments = new ArrayList<>();
  private final double[][] cellMasses;
  private final double[] masses;

  public MembershipEnumeration(Problem problem) {
    this.problem = problem;
    enumerateAssignments(new int[problem.nodeCount], 0);
    cellMasses = assignments.stream().map(this::computeCellMasses).toArray(double[][]::new);
    masses = Arrays.stream(cellMasses).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
  }

  public List<int[]> getAssignments() {
    return assignments;
  }

  /** The prior mass of each assignment, up to a common factor, with φ integrated out. */
  double[] getMasses() {
    return masses;
  }

  /** Draws φ given the assignment at {@code index}. */
  double drawConcentration(int index, RandomGenerator random) {
    if (problem.concentrationShape == 0) {
      return problem.concentration;
    }
    int cell = GraphSpace.drawIndex(cellMasses[index], random);
    return Math.exp(MIN_LOG_CONCENTRATION + CELL_WIDTH * (cell + random.nextDouble()));
  }

  /** The probability of one network's memberships, computed from the definition of the weights. */
  public static double computeProbability(Problem problem, int[] slotByNode, double concentration) {
    int[] sizes = new int[problem.slotCount];
    double probability = 1;
    for (int i = 0; i < slotByNode.length; i++) {
      int slot = slotByNode[i];
      if (problem.weightKind == WeightKind.FIXED) {
        probability *= problem.fixedWeights[slot];
      } else if (problem.weightKind == WeightKind.UNBOUNDED) {
        // The Chinese restaurant process.
        probability *= (sizes[slot] == 0 ? concentration : sizes[slot]) / (concentration + i);
      }
      sizes[slot]++;
    }
    int tailCount = slotByNode.length;
    for (int k = 0; problem.weightKind == WeightKind.STICK_BREAKING && k < sizes.length - 1; k++) {
      // E[V^n (1 − V)^tailCount] for a stick V ~ Beta(1, φ) and a block of size n.
      tailCount -= sizes[k];
      probability *=
          concentration * Math.exp(Beta.logBeta(1 + sizes[k], concentration + tailCount));
    }
    return probability;
  }

  private double[] computeCellMasses(int[] slotByNode) {
    double shape = problem.concentrationShape;
    double[] concentrations = new double[shape == 0 ? 1 : CELL_COUNT];
    Arrays.setAll(
        concentrations, cell -> shape == 0 ? problem.concentration : computeCellMidpoint(cell));
    double[] mass = new double[concentrations.length];
    Arrays.setAll(
        mass,
        cell ->
            Math.pow(concentrations[cell], shape)
                * Math.exp(-shape * concentrations[cell] / problem.concentration));
    for (int network = 0; network < problem.countNetworks(); network++) {
      int[] networkSlots =
          Arrays.stream(problem.findNodesInNetwork(network)).map(i -> slotByNode[i]).toArray();
      Arrays.setAll(
          mass,
          cell -> mass[cell] * computeProbability(problem, networkSlots, concentrations[cell]));
    }
    return mass;
  }

  private static double computeCellMidpoint(int cell) {
    return Math.exp(MIN_LOG_CONCENTRATION + CELL_WIDTH * (cell + 0.5));
  }

  /**
   * Under an unlabelled prior, slots are numbered by first appearance, so nodes with known slots
   * must come first.
   */
  private void enumerateAssignments(int[] slotByNode, int node) {
    if (node == problem.nodeCount) {
      assignments.add(slotByNode.clone());
      return;
    }
    int[] sizes = new int[problem.slotCount];
    for (int i = 0; i < node; i++) {
      sizes[slotByNode[i]] += problem.networkByNode[i] == problem.networkByNode[node] ? 1 : 0;
    }
    for (int slot = 0; slot < problem.slotCount; slot++) {
      boolean matchesKnownSlot =
          problem.knownSlotByNode[node] == Problem.LATENT || problem.knownSlotByNode[node] == slot;
      boolean isCanonical =
          problem.weightKind != WeightKind.UNBOUNDED || slot == 0 || sizes[slot - 1] > 0;
      if (matchesKnownSlot && isCanonical && sizes[slot] < problem.maxBlockSize) {
        slotByNode[node] = slot;
        enumerateAssignments(slotByNode, node + 1);
      }
    }
  }
}
