package org.jhergm.term;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.jhergm.term.dyadic.AbsDiff;
import org.jhergm.term.dyadic.Centred;
import org.jhergm.term.dyadic.Diff;
import org.jhergm.term.dyadic.EdgeCovariate;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.dyadic.Mutual;
import org.jhergm.term.dyadic.NodeMatch;
import org.jhergm.term.dyadic.NodeMix;
import org.jhergm.term.dyadic.NodeSum;
import org.jhergm.term.structural.Cycle;
import org.jhergm.term.structural.DegreeSum;
import org.jhergm.term.structural.DegreeSum.DegreeType;
import org.jhergm.term.structural.DyadwisePartners;
import org.jhergm.term.structural.EdgewisePartners;
import org.jhergm.term.structural.PartnerType;
import org.jhergm.term.structural.Triangle;
import org.jhergm.term.structural.Triples;
import org.jhergm.term.structural.TwoPath;

/**
 * The definition of every statistic, in loops over an adjacency matrix. A new statistic needs one
 * {@link Entry} here. The tests of its change statistics, declared properties, pseudo-likelihood,
 * sweeps and game then run on each of the entry's variants.
 */
public final class TermCatalogue {
  /**
   * One class of statistics.
   *
   * @param variantFactory creates the instances to test on a network; none if the statistic does
   *     not apply to that network's direction
   * @param definition computes an instance's value from its parameters, without its other methods
   */
  record Entry<S extends Statistic>(
      Class<S> type,
      Function<RandomAttributes, List<S>> variantFactory,
      ToDoubleBiFunction<S, Subgraph> definition) {

    Variant createVariant(Statistic statistic, boolean directed) {
      S instance = type.cast(statistic);
      return new Variant(statistic, directed, y -> definition.applyAsDouble(instance, y));
    }
  }

  private static final List<Entry<?>> SHIPPED_ENTRIES =
      List.of(
          // Dyadic statistics.
          new Entry<>(Edges.class, _ -> List.of(new Edges()), (_, y) -> y.sumOverTies((_, _) -> 1)),
          new Entry<>(
              Mutual.class,
              network -> network.keepIfDirected(List.of(new Mutual())),
              (_, y) -> y.sumOverDyads((i, j) -> y.get(i, j) * y.get(j, i))),
          new Entry<>(
              NodeMatch.class,
              network ->
                  List.of(
                      new NodeMatch(
                          Arrays.stream(network.drawLevels()).map(level -> level - 1).toArray())),
              (term, y) ->
                  y.sumOverTies((i, j) ->
                      term.levelCodes()[i] == -1 ? 0 : countMatch(term.levelCodes(), i, j))),
          new Entry<>(
              NodeMix.class,
              network ->
                  List.of(
                      new NodeMix(
                          network.drawLevels(),
                          3,
                          new int[] {1, network.directed() ? 0 : 1, 0, 1, 0, 1, 0, 1, 0})),
              (term, y) ->
                  y.sumOverTies((i, j) ->
                      term.cellIndicators()[
                          term.levelCodes()[i] + term.levelCount() * term.levelCodes()[j]])),
          new Entry<>(
              NodeSum.class,
              network ->
                  Stream.of(
                          new NodeSum(network.drawValues(), true, true),
                          new NodeSum(network.drawValues(), true, false),
                          new NodeSum(network.drawValues(), false, true))
                      .limit(network.directed() ? 3 : 1)
                      .toList(),
              (term, y) ->
                  y.sumOverTies((i, j) ->
                      (term.includesSender() ? term.values()[i] : 0)
                          + (term.includesReceiver() ? term.values()[j] : 0))),
          new Entry<>(
              AbsDiff.class,
              network ->
                  Stream.of(0.5, 1.0, 2.0)
                      .map(power -> new AbsDiff(network.drawValues(), power))
                      .toList(),
              (term, y) ->
                  y.sumOverTies((i, j) ->
                      Math.pow(Math.abs(term.values()[i] - term.values()[j]), term.power()))),
          new Entry<>(
              Diff.class,
              network ->
                  combine(
                      List.of(0.0, 1.0, 3.0),
                      List.of(Diff.SignAction.values()),
                      (power, action) ->
                          new Diff(network.drawValues(), power, action, network.directed())),
              (term, y) ->
                  y.sumOverTies((i, j) -> {
                    double difference =
                        y.directed()
                            ? term.values()[i] - term.values()[j]
                            : term.values()[Math.min(i, j)] - term.values()[Math.max(i, j)];
                    double factor =
                        switch (term.signAction()) {
                          case IDENTITY -> 1;
                          case ABSOLUTE -> Math.signum(difference);
                          case POSITIVE_PART -> difference > 0 ? 1 : 0;
                          case NEGATIVE_PART -> difference < 0 ? 1 : 0;
                        };
                    return term.power() == 0
                        ? Math.signum(factor * difference)
                        : Math.pow(factor * difference, term.power());
                  })),
          new Entry<>(
              EdgeCovariate.class,
              network ->
                  List.of(
                      RandomAttributes.createEdgeCovariate(
                          network.drawDyadValues(!network.directed()))),
              (term, y) -> y.sumOverTies((i, j) -> findStoredValue(term, i, j))),
          new Entry<>(
              Centred.class,
              network -> List.of(new Centred(new AbsDiff(network.drawValues(), 1), 0.8)),
              (term, y) ->
                  computeValue(term.covariate(), y) - y.sumOverTies((_, _) -> term.centre())),

          // Structural statistics.
          new Entry<>(
              Triangle.class,
              network -> network.keepIfUndirected(List.of(new Triangle())),
              (_, y) -> y.sumOverTies(y::countTwoPaths) / 3),
          new Entry<>(
              Triples.class,
              network ->
                  network.keepIfDirected(
                      List.of(
                          new Triples(true, false),
                          new Triples(false, true),
                          new Triples(true, true))),
              (term, y) ->
                  (term.transitive() ? y.sumOverTies(y::countTwoPaths) : 0)
                      + (term.cyclic() ? y.sumOverCycles(3, _ -> 1) : 0)),
          new Entry<>(
              TwoPath.class,
              network -> network.keepIfDirected(List.of(new TwoPath())),
              (_, y) -> y.sumOverPairs(y::countTwoPaths)),
          new Entry<>(
              Cycle.class,
              network ->
                  combine(
                      List.of(3, 4, 5, 6),
                      network.directed() ? List.of(false, true) : List.of(false),
                      Cycle::new),
              (term, y) ->
                  (term.semi() ? y.toUndirected() : y).sumOverCycles(term.length(), _ -> 1)),
          new Entry<>(
              DegreeSum.class,
              network ->
                  combine(
                      selectTypes(DegreeType.UNDIRECTED, network),
                      NaiveWeight.FUNCTIONS,
                      DegreeSum::new),
              (term, y) -> {
                double[] weights = NaiveWeight.of(term.weight()).values();
                return y.sumOverNodes(i -> weights[countDegree(y, term.degreeType(), i)]);
              }),
          new Entry<>(
              EdgewisePartners.class,
              network ->
                  combine(
                      selectTypes(PartnerType.UNDIRECTED, network),
                      NaiveWeight.FUNCTIONS,
                      EdgewisePartners::new),
              (term, y) -> {
                double[] weights = NaiveWeight.of(term.weight()).values();
                return y.sumOverTies((i, j) -> weights[countPartners(y, term.partnerType(), i, j)]);
              }),
          new Entry<>(
              DyadwisePartners.class,
              network ->
                  combine(
                      selectTypes(PartnerType.UNDIRECTED, network),
                      NaiveWeight.FUNCTIONS,
                      DyadwisePartners::new),
              (term, y) -> {
                double[] weights = NaiveWeight.of(term.weight()).values();
                return y.sumOverPairs(
                    (i, j) -> weights[countPartners(y, term.partnerType(), i, j)]);
              }));

  static final List<Entry<?>> ENTRIES =
      Stream.concat(SHIPPED_ENTRIES.stream(), CustomStatistics.ENTRIES.stream()).toList();

  private TermCatalogue() {}

  /** Creates the variants of every entry, with random attributes for {@code nodeCount} nodes. */
  public static List<Variant> drawVariants(int nodeCount, boolean directed, Random random) {
    RandomAttributes network = new RandomAttributes(nodeCount, directed, random);
    List<Variant> variants = new ArrayList<>();
    for (Entry<?> entry : ENTRIES) {
      for (Statistic statistic : entry.variantFactory().apply(network)) {
        variants.add(entry.createVariant(statistic, directed));
      }
    }
    return variants;
  }

  /**
   * Like {@link #drawVariants(int, boolean, Random)}, but only the statistics of one {@code kind}.
   */
  public static List<Variant> drawVariants(
      Class<? extends Statistic> kind, int nodeCount, boolean directed, Random random) {
    return drawVariants(nodeCount, directed, random).stream()
        .filter(variant -> kind.isInstance(variant.getStatistic()))
        .toList();
  }

  /** Pairs {@code statistic} with the definition of its class. */
  public static Variant createVariant(Statistic statistic, boolean directed) {
    return ENTRIES.stream()
        .filter(entry -> entry.type().isInstance(statistic))
        .findFirst()
        .orElseThrow()
        .createVariant(statistic, directed);
  }

  static double computeValue(Statistic statistic, Subgraph y) {
    return createVariant(statistic, y.directed()).computeValue(y.matrix(), y.nodes());
  }

  /** Creates one variant for each combination of two parameters. */
  private static <A, B, S> List<S> combine(
      List<A> first, List<B> second, BiFunction<A, B, S> factory) {
    return first.stream().flatMap(a -> second.stream().map(b -> factory.apply(a, b))).toList();
  }

  /**
   * Returns {@code undirectedType}, or all other constants of its enum if the network is directed.
   */
  private static <E extends Enum<E>> List<E> selectTypes(
      E undirectedType, RandomAttributes network) {
    return Stream.of(undirectedType.getDeclaringClass().getEnumConstants())
        .filter(type -> network.directed() != (type == undirectedType))
        .toList();
  }

  static int countMatch(int[] levels, int i, int j) {
    return levels[i] == levels[j] ? 1 : 0;
  }

  private static double findStoredValue(EdgeCovariate covariate, int i, int j) {
    for (int index = covariate.rowStarts()[i]; index < covariate.rowStarts()[i + 1]; index++) {
      if (covariate.receivers()[index] == j) {
        return covariate.values()[index];
      }
    }
    return 0;
  }

  private static int countDegree(Subgraph y, DegreeType degreeType, int i) {
    int count = 0;
    for (int j : y.nodes()) {
      count +=
          switch (degreeType) {
            case UNDIRECTED, OUT -> y.get(i, j);
            case IN -> y.get(j, i);
            case TOTAL -> y.get(i, j) + y.get(j, i);
          };
    }
    return count;
  }

  private static int countPartners(Subgraph y, PartnerType partnerType, int i, int j) {
    int count = 0;
    for (int k : y.nodes()) {
      count +=
          switch (partnerType) {
            case UNDIRECTED, OTP -> y.get(i, k) * y.get(k, j);
            case ITP -> y.get(j, k) * y.get(k, i);
            case OSP -> y.get(i, k) * y.get(j, k);
            case ISP -> y.get(k, i) * y.get(k, j);
            case RTP -> y.get(i, k) * y.get(k, i) * y.get(j, k) * y.get(k, j);
          };
    }
    return count;
  }
}
