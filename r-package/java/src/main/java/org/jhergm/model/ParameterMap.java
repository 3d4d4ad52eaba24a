package org.jhergm.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.model.Parameter.Role;
import org.jhergm.numeric.SparseJacobian;
import org.jhergm.term.Statistic;
import org.jhergm.term.Terms;

/**
 * Maps a parameter vector θ to the natural coefficients η of each group of dyads, one per column.
 * The groups are the blocks and, last, the dyads between blocks. Parameters are listed by column,
 * then by block, with the between-block parameter last. No method that takes a group has a cost
 * that depends on the number of blocks.
 */
public final class ParameterMap {
  /** The index of a parameter that does not exist. */
  public static final int ABSENT = -1;

  private final List<Scope> scopes;
  private final int blockCount;
  private final boolean[] appliesBetweenBlocks;
  private final List<Parameter> parameters = new ArrayList<>();
  private final int[] firstParameterByColumn;
  private final int[] commonParameters;

  /** {@code scopes} and {@code statistics} have an entry for each column. */
  public ParameterMap(List<Scope> scopes, List<Statistic> statistics, int blockCount) {
    this.scopes = scopes;
    this.blockCount = blockCount;
    appliesBetweenBlocks = new boolean[scopes.size()];
    firstParameterByColumn = new int[scopes.size()];
    for (int column = 0; column < scopes.size(); column++) {
      appliesBetweenBlocks[column] = Terms.appliesBetweenBlocks(statistics.get(column));
      firstParameterByColumn[column] = parameters.size();
      parameters.addAll(listParameters(column));
    }
    commonParameters =
        IntStream.range(0, parameters.size()).filter(p -> parameters.get(p).isCommon()).toArray();
  }

  public List<Parameter> getParameters() {
    return parameters;
  }

  public Parameter getParameter(int index) {
    return parameters.get(index);
  }

  public int getParameterCount() {
    return parameters.size();
  }

  public int getColumnCount() {
    return scopes.size();
  }

  public int getGroupCount() {
    return blockCount + 1;
  }

  public int getBetweenGroup() {
    return blockCount;
  }

  /** The indices of the parameters that are {@link Parameter#isCommon common}. */
  public int[] getCommonParameters() {
    return commonParameters;
  }

  /** The indices of the parameters that are specific to {@code group}, if it is a block. */
  public int[] findBlockParameters(int group) {
    return streamParameters(group)
        .filter(index -> parameters.get(index).block() == group)
        .toArray();
  }

  /**
   * The index of the parameter that is the coefficient of {@code column} in {@code group}, or
   * {@link #ABSENT} if the statistic does not apply there.
   */
  public int findParameter(int group, int column) {
    boolean isBetween = group == blockCount;
    if (isBetween && !appliesBetweenBlocks[column]) {
      return ABSENT;
    }
    return firstParameterByColumn[column]
        + switch (scopes.get(column)) {
          case Scope.ByBlock _ -> group;
          case Scope.Pooled _ -> isBetween ? 1 : 0;
          case Scope.Shared _, Scope.Fixed _ -> 0;
        };
  }

  /** The inverse of {@link #getParameter}. */
  public int findIndex(Parameter parameter) {
    int group =
        switch (parameter.role()) {
          case BLOCK -> parameter.block();
          case BETWEEN -> blockCount;
          case WITHIN, SHARED, FIXED -> 0;
        };
    int index = group > blockCount ? ABSENT : findParameter(group, parameter.column());
    if (index < 0 || index >= parameters.size() || !parameters.get(index).equals(parameter)) {
      throw new IllegalArgumentException("The model has no " + parameter);
    }
    return index;
  }

  /** A new parameter vector that is 0 except for the offsets. */
  public double[] createOrigin() {
    return parameters.stream()
        .mapToDouble(parameter ->
            switch (scopes.get(parameter.column())) {
              case Scope.Fixed(double value) -> value;
              case Scope.ByBlock _, Scope.Pooled _, Scope.Shared _ -> 0;
            })
        .toArray();
  }

  /** η of {@code group} at θ = {@code values}, with 0 where a statistic does not apply. */
  public double[] computeCoefficients(int group, double[] values) {
    double[] coefficients = new double[getColumnCount()];
    for (int column = 0; column < coefficients.length; column++) {
      int index = findParameter(group, column);
      coefficients[column] = index == ABSENT ? 0 : values[index];
    }
    return coefficients;
  }

  /** η of every group at θ = {@code values}, with the partition {@code blockByNode}. */
  public ModelParameters computeModelParameters(int[] blockByNode, double[] values) {
    double[][] withinCoefficients = new double[blockCount][];
    Arrays.setAll(withinCoefficients, block -> computeCoefficients(block, values));
    return new ModelParameters(
        blockByNode, withinCoefficients, computeCoefficients(getBetweenGroup(), values));
  }

  /**
   * ∂η/∂θ of {@code group}, with respect to the parameters at {@code indices}. Every scope is
   * linear, so it does not depend on θ.
   */
  public SparseJacobian computeJacobian(int group, int[] indices) {
    List<SparseJacobian.Entry> entries = new ArrayList<>();
    for (int k = 0; k < indices.length; k++) {
      int column = parameters.get(indices[k]).column();
      double derivative =
          switch (scopes.get(column)) {
            case Scope.ByBlock _, Scope.Pooled _, Scope.Shared _, Scope.Fixed _ ->
                findParameter(group, column) == indices[k] ? 1 : 0;
          };
      if (derivative != 0) {
        entries.add(new SparseJacobian.Entry(column, k, derivative));
      }
    }
    return new SparseJacobian(getColumnCount(), indices.length, entries);
  }

  /**
   * The sufficient statistic of each parameter, Σ Jᵀ s over the groups.
   *
   * @param statisticsByGroup s, by group and column
   */
  public double[] computeSufficientStatistics(double[][] statisticsByGroup) {
    double[] sums = new double[parameters.size()];
    for (int group = 0; group < getGroupCount(); group++) {
      int[] indices = streamParameters(group).toArray();
      double[] summands =
          computeJacobian(group, indices).pullBackGradient(statisticsByGroup[group]);
      for (int k = 0; k < indices.length; k++) {
        sums[indices[k]] += summands[k];
      }
    }
    return sums;
  }

  /** The indices of the parameters on which the coefficients of {@code group} depend. */
  private IntStream streamParameters(int group) {
    return IntStream.range(0, getColumnCount())
        .map(column -> findParameter(group, column))
        .filter(index -> index != ABSENT);
  }

  private List<Parameter> listParameters(int column) {
    return switch (scopes.get(column)) {
      case Scope.ByBlock _ ->
          appendBetweenParameter(
              IntStream.range(0, blockCount)
                  .mapToObj(block -> new Parameter(column, Role.BLOCK, block))
                  .toList(),
              column);
      case Scope.Pooled _ ->
          appendBetweenParameter(List.of(new Parameter(column, Role.WITHIN)), column);
      case Scope.Shared _ -> List.of(new Parameter(column, Role.SHARED));
      case Scope.Fixed _ -> List.of(new Parameter(column, Role.FIXED));
    };
  }

  private List<Parameter> appendBetweenParameter(List<Parameter> withinParameters, int column) {
    List<Parameter> columnParameters = new ArrayList<>(withinParameters);
    if (appliesBetweenBlocks[column]) {
      columnParameters.add(new Parameter(column, Role.BETWEEN));
    }
    return columnParameters;
  }
}
