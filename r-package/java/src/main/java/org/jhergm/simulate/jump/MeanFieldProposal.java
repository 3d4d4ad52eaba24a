package org.jhergm.simulate.jump;

import static org.jhergm.numeric.Arithmetic.computeClampedExp;

import org.jhergm.graph.BitGraph;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;
import org.jhergm.model.DyadDistribution;
import org.jhergm.model.Ergm;
import org.jhergm.model.MeanField;
import org.jhergm.numeric.LogProduct;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.sweep.PartnerFactor;
import org.jspecify.annotations.Nullable;

/**
 * A tractable approximation q of a block's model on a region: its dyads are independent, and a mean
 * field is added to the log-odds of each tie.
 *
 * <p>A configuration y of the region has the importance weight w(y) = exp(θ·s(y) − θ·s(region
 * empty)) / (q(y) c₀), where c₀ is the region's normaliser without dependence. So the mean of w
 * under q is the ratio of the region's normaliser with dependence to c₀, and the mean of 1/w under
 * the model is the inverse of that ratio.
 *
 * <p>Both identities also hold, with lower variance, for the geometric mean of w along a path of
 * Gibbs sweeps that anneals from q to the model, or from the model to q with the sweeps reversed
 * (annealed importance sampling; Neal 2001).
 */
public final class MeanFieldProposal {

  /** Bounds the magnitude of a proposal's field, against overflow. Affects only efficiency. */
  static final double MAX_FIELD = 50;

  /** Bounds the change of a tie's log-odds in a tempered sweep, against overflow. */
  private static final double MAX_LOG_ODDS_CHANGE = 200;

  // The annealing sweeps for each node beyond MAX_UNANNEALED_SIZE, in a field of magnitude 1 or
  // more. The total is at most that for MAX_EXCESS_NODES such nodes. The weights are valid for any
  // number of sweeps, so these affect only efficiency.
  private static final double WHOLE_BLOCK_SWEEPS_PER_NODE = 1.5;
  private static final double LAST_ROW_SWEEPS_PER_NODE = 0.5;
  private static final int MAX_UNANNEALED_SIZE = 8;
  private static final int MAX_EXCESS_NODES = 30;

  private final Ergm model;
  private final Region region;
  private final int sweepCount;
  private final double[] fieldByStratum = new double[2];
  private final double[] oddsFactorByStratum;
  private final @Nullable PartnerFactor partnerFactor;
  private double logNormaliserRatio = Double.NaN;

  public MeanFieldProposal(Ergm model, Region region, MeanField.Field field, int sweepCount) {
    this.model = model;
    this.region = region;
    this.sweepCount = sweepCount;
    partnerFactor =
        sweepCount > 0 && PartnerFactor.supportsModel(model) ? new PartnerFactor(model) : null;
    fieldByStratum[0] = Math.clamp(field.low(), -MAX_FIELD, MAX_FIELD);
    fieldByStratum[1] = Math.clamp(field.high(), -MAX_FIELD, MAX_FIELD);
    oddsFactorByStratum = new double[] {Math.exp(fieldByStratum[0]), Math.exp(fieldByStratum[1])};
  }

  /** Creates the proposal for all dyads of a block, at its dominant mode. */
  public static MeanFieldProposal ofWholeBlock(Ergm model) {
    MeanField.Mode mode = model.getMeanField().findDominantMode();
    return new MeanFieldProposal(
        model,
        Region.ofWholeBlock(),
        mode.field(),
        computeSweepCount(model, mode, WHOLE_BLOCK_SWEEPS_PER_NODE));
  }

  /**
   * Creates the proposal for the last node's dyads, at the mode that contains the other dyads of
   * {@code graph}.
   */
  public static MeanFieldProposal ofLastRow(Ergm model, BitGraph graph) {
    int lastNode = model.getNodeCount() - 1;
    Region lastRow = new Region.LastRow(lastNode);
    if (!model.hasDependence()) {
      return new MeanFieldProposal(model, lastRow, MeanField.Field.ofUniform(0), 0);
    }
    MeanField meanField = model.getMeanField();
    MeanField.Mode mode = meanField.findDominantMode();
    if (meanField.getModes().size() > 1 && lastNode > 1) {
      double otherPossibleTies = model.countPossibleTies() * (lastNode - 1) / (lastNode + 1);
      mode =
          meanField.findNearestMode(
              (graph.getTieCount() - lastRow.countTies(graph)) / otherPossibleTies);
    }
    return new MeanFieldProposal(
        model, lastRow, mode.field(), computeSweepCount(model, mode, LAST_ROW_SWEEPS_PER_NODE));
  }

  /**
   * Draws the ties of the region from q, anneals them towards the model, and returns the log
   * importance weight. The region must be empty in {@code graph}.
   */
  public double fillRegion(BitGraph graph, RandomStream random) {
    double logWeight = getLogNormaliserRatio();
    for (int j = region.firstColumn(); j < model.getNodeCount(); j++) {
      for (int i = 0; i < j; i++) {
        if (region.contains(i, j)) {
          int dyadClass = model.getMembers().getDyadClass(i, j);
          double oddsFactor = oddsFactorByStratum[getStratum(dyadClass)];
          int state =
              model
                  .getDyadDistribution()
                  .selectState(dyadClass, random.nextDouble(), oddsFactor, oddsFactor, oddsFactor);
          logWeight += (state & DyadDistribution.FORWARD) == 0 ? 0 : toggleTie(graph, i, j);
          logWeight += (state & DyadDistribution.BACKWARD) == 0 ? 0 : toggleTie(graph, j, i);
        }
      }
    }
    return logWeight + runAnnealingPath(graph, true, random) / (sweepCount + 1);
  }

  /**
   * Removes all ties from the region of {@code graph}, which must be a draw from the model. Returns
   * the log importance weight.
   */
  public double clearRegion(BitGraph graph, RandomStream random) {
    double logWeight =
        getLogNormaliserRatio() + runAnnealingPath(graph, false, random) / (sweepCount + 1);
    for (int j = region.firstColumn(); j < model.getNodeCount(); j++) {
      for (int i = -1;
          (i = graph.findNextNeighbour(j, TieDirection.OUT, i + 1)) != Graph.NONE && i < j; ) {
        logWeight += region.contains(i, j) ? toggleTie(graph, j, i) : 0;
      }
      for (int i = -1;
          (i = graph.findNextNeighbour(j, TieDirection.IN, i + 1)) != Graph.NONE && i < j; ) {
        logWeight += region.contains(i, j) ? toggleTie(graph, i, j) : 0;
      }
    }
    return logWeight;
  }

  /**
   * The variance of the weight increases with the block size and the field strength, so the number
   * of annealing sweeps does too.
   */
  private static int computeSweepCount(Ergm model, MeanField.Mode mode, double sweepsPerNode) {
    double fieldStrength = Math.max(Math.abs(mode.field().low()), Math.abs(mode.field().high()));
    return (int)
        Math.min(
            sweepsPerNode
                * Math.max(0, model.getNodeCount() - MAX_UNANNEALED_SIZE)
                * Math.min(fieldStrength, 1),
            MAX_EXCESS_NODES * sweepsPerNode);
  }

  /** Returns log(normaliser of q / c₀), which is cached. */
  private double getLogNormaliserRatio() {
    if (Double.isNaN(logNormaliserRatio)) {
      DyadDistribution distribution = model.getDyadDistribution();
      LogProduct normaliserWithField = new LogProduct();
      LogProduct normaliserWithoutField = new LogProduct();
      for (int j = region.firstColumn(); j < model.getNodeCount(); j++) {
        for (int i = 0; i < j; i++) {
          if (region.contains(i, j)) {
            int dyadClass = model.getMembers().getDyadClass(i, j);
            normaliserWithField.multiply(
                1
                    + distribution.computeNonEmptyWeight(
                        dyadClass, oddsFactorByStratum[getStratum(dyadClass)]));
            normaliserWithoutField.multiply(1 + distribution.computeNonEmptyWeight(dyadClass, 1));
          }
        }
      }
      logNormaliserRatio = normaliserWithField.computeLog() - normaliserWithoutField.computeLog();
    }
    return logNormaliserRatio;
  }

  private int getStratum(int dyadClass) {
    return model.getDyadDistribution().isInHighStratum(dyadClass) ? 1 : 0;
  }

  /**
   * Runs the annealing path from q to the model if {@code forward}, and otherwise its time
   * reversal. Returns the sum, over the path's graphs y, of log w(y) − log w(y₀), where y₀ is the
   * graph at the q end of the path.
   */
  private double runAnnealingPath(BitGraph graph, boolean forward, RandomStream random) {
    double sum = 0;
    for (int sweep = 1; sweep <= sweepCount; sweep++) {
      int stage = forward ? sweep : sweepCount + 1 - sweep;
      double logWeightDelta = runTemperedSweep(graph, stage / (sweepCount + 1.0), forward, random);
      // This stage's change in log w applies to every graph between it and the model end of the
      // path.
      sum += (forward ? logWeightDelta : -logWeightDelta) * (sweepCount + 1 - stage);
    }
    return sum;
  }

  /**
   * Updates each tie under q^(1 − β) · model^β, where β is {@code inverseTemperature}, and returns
   * the change in log w.
   */
  private double runTemperedSweep(
      BitGraph graph, double inverseTemperature, boolean forward, RandomStream random) {
    int firstColumn = region.firstColumn();
    int lastNode = model.getNodeCount() - 1;
    double logWeightDelta = 0;
    for (int column = firstColumn; column <= lastNode; column++) {
      int j = forward ? column : firstColumn + lastNode - column;
      for (int row = 0; row < j; row++) {
        int i = forward ? row : j - 1 - row;
        if (region.contains(i, j)) {
          logWeightDelta +=
              updateTie(graph, forward ? i : j, forward ? j : i, inverseTemperature, random);
          logWeightDelta +=
              graph.isDirected()
                  ? updateTie(graph, forward ? j : i, forward ? i : j, inverseTemperature, random)
                  : 0;
        }
      }
    }
    return logWeightDelta;
  }

  private double updateTie(
      BitGraph graph, int from, int to, double inverseTemperature, RandomStream random) {
    int dyadClass = model.getMembers().getDyadClass(from, to);
    boolean wasPresent = graph.hasTie(from, to);
    double odds = model.getDyadDistribution().getOdds(dyadClass, graph.hasTie(to, from));
    double quantile = random.nextDouble();
    if (!wasPresent && partnerFactor != null) {
      double maxOdds =
          odds
              * (oddsFactorByStratum[getStratum(dyadClass)]
                  + partnerFactor.computeUpperBound(graph, from, to));
      if (quantile >= maxOdds * (1 - quantile)) {
        return 0;
      }
    }
    graph.setTie(from, to, false);
    double field = fieldByStratum[getStratum(dyadClass)];
    double logWeightIncrement = model.computeDependenceChange(graph, from, to) - field;
    odds *= computeClampedExp(field + inverseTemperature * logWeightIncrement, MAX_LOG_ODDS_CHANGE);
    boolean isPresent = quantile * (1 + odds) < odds;
    graph.setTie(from, to, isPresent);
    return wasPresent == isPresent ? 0 : isPresent ? logWeightIncrement : -logWeightIncrement;
  }

  /**
   * Toggles the tie {@code from} → {@code to}, and returns its contribution to log w when it is
   * present.
   */
  private double toggleTie(BitGraph graph, int from, int to) {
    boolean wasPresent = graph.hasTie(from, to);
    graph.setTie(from, to, false);
    double dependenceChange = model.computeDependenceChange(graph, from, to);
    graph.setTie(from, to, !wasPresent);
    return dependenceChange - fieldByStratum[getStratum(model.getMembers().getDyadClass(from, to))];
  }
}
