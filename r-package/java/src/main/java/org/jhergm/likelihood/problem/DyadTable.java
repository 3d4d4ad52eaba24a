package org.jhergm.likelihood.problem;

import static org.jhergm.numeric.Arithmetic.addOuterProduct;
import static org.jhergm.numeric.Arithmetic.addScaled;
import static org.jhergm.numeric.Arithmetic.computeDotProduct;
import static org.jhergm.numeric.Arithmetic.logistic;

import java.util.Arrays;
import org.jhergm.graph.Graph;
import org.jhergm.likelihood.optimize.LogLikelihoodTerm;
import org.jhergm.model.BlockMembers;
import org.jhergm.model.DyadClasses;
import org.jhergm.numeric.Matrices;
import org.jhergm.numeric.SecondOrderExpansion;
import org.jhergm.numeric.WeightedRowTable;
import org.jhergm.term.Terms;

/**
 * A log-likelihood in closed form: θ·s minus a weighted sum of log normalisers. A row of {@code
 * tieRows} holds the change statistics x of a possible tie, whose normaliser is 1 + exp(θ·x). A row
 * of {@code dyadRows} holds those of both ties of a directed dyad, followed by its reciprocation
 * values, and its normaliser is a sum over four states. Rows with equal statistics are merged.
 */
public final class DyadTable implements LogLikelihoodTerm {
  private final double[] observedStatistics;
  private final WeightedRowTable tieRows;
  private final WeightedRowTable dyadRows;
  private final int[] reciprocationColumns;

  public DyadTable(Terms terms) {
    observedStatistics = new double[terms.getColumnCount()];
    tieRows = new WeightedRowTable(terms.getColumnCount());
    reciprocationColumns = terms.getReciprocationColumns();
    dyadRows = new WeightedRowTable(2 * terms.getColumnCount() + reciprocationColumns.length);
  }

  /**
   * The observed statistics s. The array is not a copy: the code that fills the table adds to it.
   */
  public double[] getObservedStatistics() {
    return observedStatistics;
  }

  public WeightedRowTable getTieRows() {
    return tieRows;
  }

  /**
   * Adds all dyads among {@code members}, without the dependence terms.
   *
   * @param sign 1 to add the dyads, or -1 to remove them
   */
  void addDyads(BlockMembers members, int sign) {
    int[][] groups = members.getTypeGroups();
    for (int a = 0; a < groups.length; a++) {
      for (int b = a; b < groups.length; b++) {
        if (members.countDyads(a, b) > 0) {
          int i = members.getNodes()[groups[a][0]];
          int j = members.getNodes()[groups[b][groups[b].length - 1]];
          addDyad(members.getDyadClasses(), i, j, sign * members.countDyads(a, b));
        }
      }
    }
  }

  /**
   * Marginalises over a missing tie, by cancelling the normaliser of the states that the data do
   * not distinguish.
   */
  void addMissingTie(DyadClasses classes, int from, int to, Graph ties, Graph missingTies) {
    if (reciprocationColumns.length == 0 || !missingTies.hasTie(to, from)) {
      tieRows.add(computeChangeStatistics(classes, from, to, ties.hasTie(to, from)), -1);
    } else if (from < to) {
      addDyad(classes, from, to, -1);
    }
  }

  /**
   * Raises each entry of {@code columnScales} to the maximum absolute tie value or reciprocation
   * value of its column.
   */
  void updateColumnScales(double[] columnScales) {
    double[] x = new double[columnScales.length];
    for (int part = 0; part < 3; part++) {
      WeightedRowTable rows = part == 0 ? tieRows : dyadRows;
      for (int row = 0; row < rows.getRowCount(); row++) {
        rows.copyRow(row, part == 2 ? x.length : 0, x);
        Arrays.setAll(columnScales, c -> Math.max(columnScales[c], Math.abs(x[c])));
      }
    }
    double[] reciprocationValues = new double[reciprocationColumns.length];
    for (int row = 0; row < dyadRows.getRowCount(); row++) {
      dyadRows.copyRow(row, 2 * x.length, reciprocationValues);
      for (int r = 0; r < reciprocationColumns.length; r++) {
        int column = reciprocationColumns[r];
        columnScales[column] = Math.max(columnScales[column], Math.abs(reciprocationValues[r]));
      }
    }
  }

  @Override
  public SecondOrderExpansion evaluate(double[] coefficients) {
    SecondOrderExpansion sum = new SecondOrderExpansion(observedStatistics.length);
    sum.value = computeDotProduct(coefficients, observedStatistics);
    addScaled(sum.gradient, 1, observedStatistics);
    double[] x = new double[observedStatistics.length];
    for (int row = 0; row < tieRows.getRowCount(); row++) {
      double weight = tieRows.getWeight(row);
      if (weight != 0) {
        tieRows.copyRow(row, 0, x);
        double logOdds = computeDotProduct(coefficients, x);
        // log1p avoids the loss of precision when, for example, the weight is 1e11 and the odds are
        // 1e-6.
        double minOdds = Math.exp(-Math.abs(logOdds));
        sum.value -= weight * (Math.max(logOdds, 0) + Math.log1p(minOdds));
        addScaled(sum.gradient, -weight * logistic(logOdds), x);
        addOuterProduct(sum.information, weight * minOdds / ((1 + minOdds) * (1 + minOdds)), x);
      }
    }
    double[] reciprocationValues = new double[reciprocationColumns.length];
    double[][] stateStatistics = new double[4][observedStatistics.length];
    for (int row = 0; row < dyadRows.getRowCount(); row++) {
      if (dyadRows.getWeight(row) != 0) {
        dyadRows.copyRow(row, 0, stateStatistics[1]);
        dyadRows.copyRow(row, observedStatistics.length, stateStatistics[2]);
        Arrays.setAll(stateStatistics[3], c -> stateStatistics[1][c] + stateStatistics[2][c]);
        dyadRows.copyRow(row, 2 * observedStatistics.length, reciprocationValues);
        for (int r = 0; r < reciprocationColumns.length; r++) {
          stateStatistics[3][reciprocationColumns[r]] += reciprocationValues[r];
        }
        sum.addScaled(-dyadRows.getWeight(row), expandLogSumExp(stateStatistics, coefficients));
      }
    }
    return sum;
  }

  /**
   * The expansion in θ of log Σ exp(θ·x), summed over the rows x of {@code vectors}. Its gradient
   * is their mean and its Hessian their covariance, both with weights proportional to exp(θ·x).
   */
  public static SecondOrderExpansion expandLogSumExp(double[][] vectors, double[] coefficients) {
    double[] weights = Matrices.multiply(vectors, coefficients);
    int maxIndex = 0;
    for (int k = 1; k < weights.length; k++) {
      maxIndex = weights[k] > weights[maxIndex] ? k : maxIndex;
    }
    double maxLogWeight = weights[maxIndex];
    double otherWeightSum = 0;
    for (int k = 0; k < weights.length; k++) {
      weights[k] = Math.exp(weights[k] - maxLogWeight);
      otherWeightSum += k == maxIndex ? 0 : weights[k];
    }
    SecondOrderExpansion sum = new SecondOrderExpansion(coefficients.length);
    sum.value = maxLogWeight + Math.log1p(otherWeightSum);
    for (int k = 0; k < weights.length; k++) {
      addScaled(sum.gradient, weights[k] / (1 + otherWeightSum), vectors[k]);
    }
    double[] deviation = new double[coefficients.length];
    for (int k = 0; k < weights.length; k++) {
      System.arraycopy(vectors[k], 0, deviation, 0, deviation.length);
      addScaled(deviation, -1, sum.gradient);
      addOuterProduct(sum.information, -weights[k] / (1 + otherWeightSum), deviation);
    }
    return sum;
  }

  private void addDyad(DyadClasses classes, int i, int j, double weight) {
    double[] forwardChanges = computeChangeStatistics(classes, i, j, false);
    if (!classes.getTerms().isDirected()) {
      tieRows.add(forwardChanges, weight);
      return;
    }
    double[] backwardChanges = computeChangeStatistics(classes, j, i, false);
    if (reciprocationColumns.length == 0) {
      tieRows.add(forwardChanges, weight);
      tieRows.add(backwardChanges, weight);
      return;
    }
    // Order the two ties canonically, so that removing a dyad cancels its row exactly.
    boolean swap = Arrays.compare(forwardChanges, backwardChanges) > 0;
    double[] dyadRow =
        Arrays.copyOf(
            swap ? backwardChanges : forwardChanges,
            2 * forwardChanges.length + reciprocationColumns.length);
    System.arraycopy(
        swap ? forwardChanges : backwardChanges,
        0,
        dyadRow,
        forwardChanges.length,
        forwardChanges.length);
    double[] reciprocatedChanges =
        computeChangeStatistics(classes, swap ? j : i, swap ? i : j, true);
    for (int r = 0; r < reciprocationColumns.length; r++) {
      dyadRow[2 * forwardChanges.length + r] =
          reciprocatedChanges[reciprocationColumns[r]] - dyadRow[reciprocationColumns[r]];
    }
    dyadRows.add(dyadRow, weight);
  }

  private double[] computeChangeStatistics(
      DyadClasses classes, int from, int to, boolean reciprocated) {
    double[] x = new double[observedStatistics.length];
    classes.addDyadicChanges(from, to, reciprocated, 1, x);
    return x;
  }
}
