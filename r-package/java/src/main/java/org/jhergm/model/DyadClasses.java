package org.jhergm.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jhergm.graph.Graph;
import org.jhergm.run.UserError;
import org.jhergm.run.Workers;
import org.jhergm.term.ChangeEvaluator;
import org.jhergm.term.DyadStatistic;
import org.jhergm.term.Statistic;
import org.jhergm.term.Terms;

/**
 * The tabulated dyadic statistics of one network. Nodes with equal {@link Statistic#getNodeKey
 * keys} for all statistics have the same node type, and are exchangeable. Ordered pairs of nodes
 * with equal dyadic change statistics in both directions have the same dyad class. With categorical
 * covariates the number of classes is small for any number of nodes.
 */
public final class DyadClasses implements ChangeEvaluator {
  /** Limits the size of {@link #classByTypePair}, which has one entry per pair of node types. */
  private static final int MAX_NODE_TYPES = 10_000;

  /**
   * Beyond this many classes a covariate is assumed to be continuous, so duplicates are too rare to
   * be worth a lookup.
   */
  private static final int MAX_DEDUPLICATED_CLASSES = 50_000;

  private final Terms terms;
  private final int[] nodeTypes;
  private final int typeCount;
  private final int[] classByTypePair;
  private int classCount;
  private int[] reverseClasses = new int[16];
  private double[] dyadCounts = new double[16];

  // Compressed sparse rows: class c's nonzero covariates are the entries of columns and values from
  // rowStarts[c], inclusive, to rowStarts[c + 1], exclusive.
  private int[] rowStarts = new int[17];
  private int[] columns = new int[16];
  private double[] values = new double[16];

  /** By column, whether any class has a nonzero entry in {@link #values}. */
  private final boolean[] hasTieValues;

  /**
   * Each class's values for the {@link Terms#getReciprocationColumns}, row after row. If {@link
   * #uniformReciprocation}, all classes share the first row.
   */
  private double[] reciprocationValues;

  private final boolean uniformReciprocation;
  private final boolean uniformDependence;

  public DyadClasses(Terms terms, int nodeCount) {
    this.terms = terms;
    nodeTypes = new int[nodeCount];
    hasTieValues = new boolean[terms.getColumnCount()];
    reciprocationValues = new double[terms.getReciprocationColumns().length];
    uniformReciprocation = terms.areNodesExchangeable(terms.getReciprocationColumns(), nodeCount);
    uniformDependence = terms.areNodesExchangeable(terms.getDependenceColumns(), nodeCount);
    List<int[]> typeSummaries = assignTypes();
    typeCount = typeSummaries.size();
    if (typeCount > MAX_NODE_TYPES) {
      throw new UserError(
          "limit",
          "The covariates have "
              + typeCount
              + " distinct combinations of node attribute values; the maximum is "
              + MAX_NODE_TYPES
              + ". Round or group the continuous attributes.");
    }
    Workers.requireHeap(40.0 * typeCount * typeCount, "the covariate table");
    classByTypePair = new int[typeCount * typeCount];
    assignClasses(typeSummaries);
  }

  public Terms getTerms() {
    return terms;
  }

  public int getNodeCount() {
    return nodeTypes.length;
  }

  public int getNodeType(int node) {
    return nodeTypes[node];
  }

  public int getClassCount() {
    return classCount;
  }

  /** Returns the class of an ordered pair of distinct nodes. */
  public int getDyadClass(int from, int to) {
    return classByTypePair[nodeTypes[from] * typeCount + nodeTypes[to]];
  }

  /** Returns the class of (j, i), given the class of (i, j). */
  public int getReverseClass(int dyadClass) {
    return reverseClasses[dyadClass];
  }

  /**
   * Returns the number of the network's dyads in a class. Each dyad counts 1/2 towards its class
   * and 1/2 towards the reverse class.
   */
  double getDyadCount(int dyadClass) {
    return dyadCounts[dyadClass];
  }

  /** Returns the covariates' contribution to the log-odds of a tie in {@code dyadClass}. */
  double computeLogOdds(int dyadClass, double[] coefficients) {
    double sum = 0;
    for (int entry = rowStarts[dyadClass]; entry < rowStarts[dyadClass + 1]; entry++) {
      sum += values[entry] * coefficients[columns[entry]];
    }
    return sum;
  }

  /** Returns the log of the additional weight of a dyad in {@code dyadClass} that has both ties. */
  double computeReciprocationLogOdds(int dyadClass, double[] coefficients) {
    int[] reciprocationColumns = terms.getReciprocationColumns();
    double sum = 0;
    for (int r = 0; r < reciprocationColumns.length; r++) {
      sum +=
          reciprocationValues[getReciprocationOffset(dyadClass) + r]
              * coefficients[reciprocationColumns[r]];
    }
    return sum;
  }

  /** Returns whether {@link #computeReciprocationLogOdds} is the same for all classes. */
  public boolean hasUniformReciprocation() {
    return uniformReciprocation;
  }

  /** Returns whether the dependence statistics treat all nodes alike. */
  public boolean hasUniformDependence() {
    return uniformDependence;
  }

  /** Returns whether the coefficient of {@code column} can affect {@link #computeLogOdds}. */
  boolean hasTieValues(int column) {
    return hasTieValues[column];
  }

  @Override
  public void addDyadicChanges(
      int senderId, int receiverId, boolean reciprocated, double sign, double[] sums) {
    addClassChanges(getDyadClass(senderId, receiverId), reciprocated, sign, sums);
  }

  @Override
  public void addDependenceChanges(
      Graph graph, int[] nodeIds, int from, int to, double sign, double[] sums) {
    terms.addDependenceChanges(graph, nodeIds, from, to, sign, sums);
  }

  void addClassChanges(int dyadClass, boolean reciprocated, double sign, double[] sums) {
    for (int entry = rowStarts[dyadClass]; entry < rowStarts[dyadClass + 1]; entry++) {
      sums[columns[entry]] += sign * values[entry];
    }
    if (reciprocated) {
      int[] reciprocationColumns = terms.getReciprocationColumns();
      for (int r = 0; r < reciprocationColumns.length; r++) {
        sums[reciprocationColumns[r]] +=
            sign * reciprocationValues[getReciprocationOffset(dyadClass) + r];
      }
    }
  }

  /** Computes the dyad-independent statistics of the whole network. */
  public double[] computeDyadicStatistics(Graph graph) {
    double[] sums = new double[terms.getColumnCount()];
    graph.forEachTie((i, j) -> addDyadicChanges(i, j, j < i && graph.hasTie(j, i), 1, sums));
    return sums;
  }

  /** Fills {@link #nodeTypes}, and returns {first node, last node, node count} for each type. */
  private List<int[]> assignTypes() {
    Map<List<Double>, Integer> typeByKey = new HashMap<>();
    List<int[]> typeSummaries = new ArrayList<>();
    for (int i = 0; i < nodeTypes.length; i++) {
      int node = i;
      List<Double> key =
          terms.getStatistics().stream().map(statistic -> statistic.getNodeKey(node)).toList();
      nodeTypes[node] = typeByKey.computeIfAbsent(key, _ -> typeSummaries.size());
      if (nodeTypes[node] == typeSummaries.size()) {
        typeSummaries.add(new int[] {node, node, 0});
      }
      typeSummaries.get(nodeTypes[node])[1] = node;
      typeSummaries.get(nodeTypes[node])[2]++;
    }
    return typeSummaries;
  }

  private void assignClasses(List<int[]> typeSummaries) {
    Map<List<Double>, Integer> classByKey = new HashMap<>();
    for (int a = 0; a < typeCount; a++) {
      for (int b = a; b < typeCount; b++) {
        int from = typeSummaries.get(a)[0];
        int to = typeSummaries.get(b)[1];
        if (from != to) {
          int dyadClass =
              classCount < MAX_DEDUPLICATED_CLASSES
                  ? findOrAddClass(classByKey, from, to)
                  : addClassAndReverse(from, to);
          classByTypePair[a * typeCount + b] = dyadClass;
          classByTypePair[b * typeCount + a] = reverseClasses[dyadClass];
          double typeSize = typeSummaries.get(a)[2];
          double pairCount =
              a == b ? typeSize * (typeSize - 1) / 2 : typeSize * typeSummaries.get(b)[2];
          dyadCounts[dyadClass] += pairCount / 2;
          dyadCounts[reverseClasses[dyadClass]] += pairCount / 2;
        }
      }
    }
  }

  private int findOrAddClass(Map<List<Double>, Integer> classByKey, int from, int to) {
    return classByKey.computeIfAbsent(createClassKey(from, to), _ -> addClassAndReverse(from, to));
  }

  private List<Double> createClassKey(int from, int to) {
    List<Double> key = new ArrayList<>();
    for (int column : terms.getDyadicColumns()) {
      key.add(getDyadStatistic(column).getValue(from, to));
      if (terms.isDirected()) {
        key.add(getDyadStatistic(column).getValue(to, from));
      }
    }
    if (!uniformReciprocation) {
      for (int column : terms.getReciprocationColumns()) {
        key.add(getDyadStatistic(column).getReciprocationValue(from, to));
      }
    }
    return key;
  }

  private int addClassAndReverse(int from, int to) {
    int forwardClass = appendClass(from, to);
    int backwardClass = terms.isDirected() ? appendClass(to, from) : forwardClass;
    reverseClasses[forwardClass] = backwardClass;
    reverseClasses[backwardClass] = forwardClass;
    return forwardClass;
  }

  private int appendClass(int from, int to) {
    if (classCount == reverseClasses.length) {
      reverseClasses = Arrays.copyOf(reverseClasses, 2 * classCount);
      dyadCounts = Arrays.copyOf(dyadCounts, 2 * classCount);
      rowStarts = Arrays.copyOf(rowStarts, 2 * classCount + 1);
    }
    int rowEnd = rowStarts[classCount];
    for (int column : terms.getDyadicColumns()) {
      double value = getDyadStatistic(column).getValue(from, to);
      if (value != 0) {
        if (rowEnd == values.length) {
          values = Arrays.copyOf(values, 2 * rowEnd);
          columns = Arrays.copyOf(columns, 2 * rowEnd);
        }
        columns[rowEnd] = column;
        values[rowEnd++] = value;
        hasTieValues[column] = true;
      }
    }
    rowStarts[classCount + 1] = rowEnd;
    if (classCount == 0 || !uniformReciprocation) {
      appendReciprocationValues(from, to);
    }
    return classCount++;
  }

  private void appendReciprocationValues(int from, int to) {
    int[] reciprocationColumns = terms.getReciprocationColumns();
    int offset = getReciprocationOffset(classCount);
    if (offset + reciprocationColumns.length > reciprocationValues.length) {
      reciprocationValues = Arrays.copyOf(reciprocationValues, 2 * offset);
    }
    for (int r = 0; r < reciprocationColumns.length; r++) {
      reciprocationValues[offset + r] =
          getDyadStatistic(reciprocationColumns[r]).getReciprocationValue(from, to);
    }
  }

  private int getReciprocationOffset(int dyadClass) {
    return uniformReciprocation ? 0 : dyadClass * terms.getReciprocationColumns().length;
  }

  private DyadStatistic getDyadStatistic(int column) {
    return (DyadStatistic) terms.getStatistics().get(column);
  }
}
