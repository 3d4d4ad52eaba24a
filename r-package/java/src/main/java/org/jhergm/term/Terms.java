package org.jhergm.term;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jhergm.graph.Graph;
import org.jhergm.graph.TieDirection;

/**
 * A model's statistics on one network, indexed by kind, and the properties that they have jointly.
 * Every vector of coefficients or statistics has one column per statistic, in formula order.
 */
public final class Terms implements ChangeEvaluator {
  /** The column index of a statistic that is not in the model. */
  public static final int ABSENT = -1;

  private final List<Statistic> statistics;
  private final boolean directed;
  private final int edgesColumn;
  private final int[] dyadicColumns;
  private final DyadStatistic[] dyadicTerms;
  private final int[] reciprocationColumns;
  private final int[] dependenceColumns;
  private final Dependence[] dependenceTerms;
  private final int minDependentBlockSize;
  private final boolean dependsOnReverseTie;
  private final boolean hasTwoPathWeights;
  private final boolean boundsEveryEmptyDyad;
  private final List<TieDirection> starDirections;

  public Terms(List<Statistic> statistics, boolean directed) {
    this.statistics = List.copyOf(statistics);
    this.directed = directed;
    edgesColumn =
        findColumns(
                statistic -> statistic instanceof TieCovariate covariate && covariate.isIntercept())
            .findFirst()
            .orElse(ABSENT);
    dyadicColumns = findColumns(DyadStatistic.class::isInstance).toArray();
    dyadicTerms =
        IntStream.of(dyadicColumns).mapToObj(statistics::get).toArray(DyadStatistic[]::new);
    reciprocationColumns =
        IntStream.of(dyadicColumns)
            .filter(c -> directed && !(statistics.get(c) instanceof TieCovariate))
            .toArray();
    dependenceColumns = findColumns(Dependence.class::isInstance).toArray();
    dependenceTerms =
        IntStream.of(dependenceColumns).mapToObj(statistics::get).toArray(Dependence[]::new);
    hasTwoPathWeights =
        Stream.of(dependenceTerms).noneMatch(term -> Double.isNaN(term.getTwoPathWeight(0)));
    starDirections =
        Stream.of(TieDirection.values())
            .filter(direction ->
                Stream.of(dependenceTerms).anyMatch(term -> term.dependsOnlyOnDegrees(direction)))
            .toList();
    boundsEveryEmptyDyad = Stream.of(dependenceTerms).allMatch(Dependence::boundsEveryEmptyDyad);
    dependsOnReverseTie = Stream.of(dependenceTerms).anyMatch(Dependence::dependsOnReverseTie);
    minDependentBlockSize =
        Stream.of(dependenceTerms)
            .mapToInt(Dependence::getMinNodeCount)
            .min()
            .orElse(Integer.MAX_VALUE);
  }

  public List<Statistic> getStatistics() {
    return statistics;
  }

  public int getColumnCount() {
    return statistics.size();
  }

  public boolean isDirected() {
    return directed;
  }

  public int getEdgesColumn() {
    return edgesColumn;
  }

  /** Returns the columns of the {@link DyadStatistic}s, including {@code edges}. */
  public int[] getDyadicColumns() {
    return dyadicColumns;
  }

  /**
   * Returns those dyadic columns, such as {@code mutual}, that couple the two ties of a dyad. An
   * undirected network has none.
   */
  public int[] getReciprocationColumns() {
    return reciprocationColumns;
  }

  public boolean hasReciprocationTerms() {
    return reciprocationColumns.length > 0;
  }

  public boolean hasDependenceTerms() {
    return dependenceTerms.length > 0;
  }

  /** Returns the widest range of the statistics. */
  public InteractionRange getInteractionRange() {
    return Stream.of(dependenceTerms)
        .map(Dependence::getInteractionRange)
        .max(Comparator.naturalOrder())
        .orElse(InteractionRange.DYAD);
  }

  /** Returns whether all {@code nodeCount} nodes are exchangeable for the given columns. */
  public boolean areNodesExchangeable(int[] columns, int nodeCount) {
    return IntStream.of(columns)
        .mapToObj(statistics::get)
        .allMatch(statistic ->
            IntStream.range(1, nodeCount)
                .allMatch(node -> statistic.getNodeKey(node) == statistic.getNodeKey(0)));
  }

  public int[] getDependenceColumns() {
    return dependenceColumns;
  }

  public boolean appliesBetweenBlocks(int column) {
    return appliesBetweenBlocks(statistics.get(column));
  }

  /** Dyads between blocks are independent, so a dependence statistic does not count there. */
  public static boolean appliesBetweenBlocks(Statistic statistic) {
    return !(statistic instanceof Dependence);
  }

  /** Returns whether any term {@link Dependence#dependsOnReverseTie}. */
  public boolean dependsOnReverseTie() {
    return dependsOnReverseTie;
  }

  /** Returns whether the dependence statistics can vary in a block of {@code blockSize} nodes. */
  public boolean hasDependenceAtSize(int blockSize) {
    return blockSize >= minDependentBlockSize;
  }

  /**
   * Returns the dependence terms' contribution to the log-odds of a tie that is absent from {@code
   * blockGraph}.
   */
  public double computeDependenceChange(
      double[] coefficients, Graph blockGraph, int[] nodeIds, int from, int to) {
    double sum = 0;
    for (int d = 0; d < dependenceTerms.length; d++) {
      sum +=
          coefficients[dependenceColumns[d]]
              * dependenceTerms[d].computeChange(blockGraph, nodeIds, from, to);
    }
    return sum;
  }

  @Override
  public void addDyadicChanges(
      int senderId, int receiverId, boolean reciprocated, double sign, double[] sums) {
    for (int d = 0; d < dyadicTerms.length; d++) {
      double change = dyadicTerms[d].getValue(senderId, receiverId);
      if (reciprocated) {
        change += dyadicTerms[d].getReciprocationValue(senderId, receiverId);
      }
      sums[dyadicColumns[d]] += sign * change;
    }
  }

  @Override
  public void addDependenceChanges(
      Graph graph, int[] nodeIds, int from, int to, double sign, double[] sums) {
    for (int d = 0; d < dependenceTerms.length; d++) {
      sums[dependenceColumns[d]] +=
          sign * dependenceTerms[d].computeChange(graph, nodeIds, from, to);
    }
  }

  /** Returns {@link Dependence#createFieldCurve} of each dependence term. */
  public FieldCurve[] createFieldCurves(double[] coefficients, int blockSize) {
    FieldCurve[] curves = new FieldCurve[dependenceTerms.length];
    for (int d = 0; d < dependenceTerms.length; d++) {
      curves[d] =
          dependenceTerms[d].createFieldCurve(
              coefficients[dependenceColumns[d]], blockSize, directed);
    }
    return curves;
  }

  /** Returns the dependence terms' contribution to the log-odds of a tie in the complete graph. */
  public double computeCompleteGraphChange(double[] coefficients, int blockSize) {
    double sum = 0;
    for (int d = 0; d < dependenceTerms.length; d++) {
      sum +=
          coefficients[dependenceColumns[d]]
              * dependenceTerms[d].computeExpectedChange(1, blockSize, directed);
    }
    return sum;
  }

  /**
   * Returns a tie's expected change statistics in a Bernoulli graph of the given {@code density}.
   * Covariates other than {@code edges} get 0.
   */
  public double[] computeExpectedChanges(double density, int blockSize) {
    double[] expectedChanges = new double[getColumnCount()];
    for (int d = 0; d < dyadicTerms.length; d++) {
      expectedChanges[dyadicColumns[d]] = dyadicTerms[d].computeExpectedChange(density);
    }
    for (int d = 0; d < dependenceTerms.length && hasDependenceAtSize(blockSize); d++) {
      expectedChanges[dependenceColumns[d]] =
          dependenceTerms[d].computeExpectedChange(density, blockSize, directed);
    }
    return expectedChanges;
  }

  /** Returns {@link Dependence#hasPositiveFeedback} of a dependence column. */
  public boolean hasPositiveFeedback(int column, int blockSize) {
    return ((Dependence) statistics.get(column)).hasPositiveFeedback(blockSize, directed);
  }

  /** Returns whether there are dependence terms and each {@link Dependence#isSaturating}. */
  public boolean hasSaturatingDependence() {
    return dependenceTerms.length > 0
        && Stream.of(dependenceTerms).allMatch(term -> term.isSaturating(directed));
  }

  /** Returns the dependence terms' contribution to the potential of the complete graph. */
  public double computeCompleteGraphPotential(double[] coefficients, int blockSize) {
    double sum = 0;
    for (int d = 0; d < dependenceTerms.length; d++) {
      sum +=
          coefficients[dependenceColumns[d]]
              * computeExpectedValue(dependenceColumns[d], 1, blockSize);
    }
    return sum;
  }

  /** Returns {@link Dependence#computeExpectedValue} of a dependence column. */
  public double computeExpectedValue(int column, double density, int blockSize) {
    return ((Dependence) statistics.get(column)).computeExpectedValue(density, blockSize, directed);
  }

  /** Returns the tie directions for which some term {@link Dependence#dependsOnlyOnDegrees}. */
  public List<TieDirection> getStarDirections() {
    return starDirections;
  }

  /** Returns whether every dependence term defines {@link Dependence#getTwoPathWeight}. */
  public boolean hasTwoPathWeights() {
    return hasTwoPathWeights;
  }

  /**
   * Adds to {@code sums} the dependence statistics' summands for {@code tieCount} ties with {@code
   * twoPathCount} two-paths each. Requires {@link #hasTwoPathWeights}.
   */
  public void addTwoPathWeights(int twoPathCount, double tieCount, double[] sums) {
    for (int d = 0; d < dependenceTerms.length; d++) {
      sums[dependenceColumns[d]] += tieCount * dependenceTerms[d].getTwoPathWeight(twoPathCount);
    }
  }

  /**
   * Returns the dependence terms' summand of the potential for a tie whose endpoints are joined by
   * {@code twoPathCount} two-paths. Requires {@link #hasTwoPathWeights}.
   */
  public double computeTwoPathPotential(double[] coefficients, int twoPathCount) {
    double sum = 0;
    for (int d = 0; d < dependenceTerms.length; d++) {
      sum += coefficients[dependenceColumns[d]] * dependenceTerms[d].getTwoPathWeight(twoPathCount);
    }
    return sum;
  }

  /** Returns whether every dependence term {@link Dependence#boundsEveryEmptyDyad}. */
  public boolean boundsEveryEmptyDyad() {
    return boundsEveryEmptyDyad;
  }

  /** Sums {@link Dependence#computeDistantBound} over the dependence terms. */
  public double computeDistantBound(double[] coefficients, int maxDegree) {
    double sum = 0;
    for (int d = 0; d < dependenceTerms.length; d++) {
      sum += dependenceTerms[d].computeDistantBound(coefficients[dependenceColumns[d]], maxDegree);
    }
    return sum;
  }

  /** Sums {@link Dependence#computeBoundPerTwoPath} over the dependence terms. */
  public double computeBoundPerTwoPath(double[] coefficients, int blockSize) {
    double sum = 0;
    for (int d = 0; d < dependenceTerms.length; d++) {
      sum +=
          dependenceTerms[d].computeBoundPerTwoPath(coefficients[dependenceColumns[d]], blockSize);
    }
    return sum;
  }

  private IntStream findColumns(Predicate<Statistic> predicate) {
    return IntStream.range(0, statistics.size()).filter(c -> predicate.test(statistics.get(c)));
  }
}
