package org.jhergm.model;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.jhergm.term.CustomStatistics;
import org.jhergm.term.DyadStatistic;
import org.jhergm.term.NaiveWeight;
import org.jhergm.term.Statistic;
import org.jhergm.term.TermCatalogue;
import org.jhergm.term.Variant;
import org.jhergm.term.dyadic.AbsDiff;
import org.jhergm.term.dyadic.Edges;
import org.jhergm.term.dyadic.Mutual;
import org.jhergm.term.dyadic.NodeMatch;
import org.jhergm.term.dyadic.NodeSum;
import org.jhergm.term.structural.DegreeSum;
import org.jhergm.term.structural.DegreeSum.DegreeType;
import org.jhergm.term.structural.DyadwisePartners;
import org.jhergm.term.structural.EdgewisePartners;
import org.jhergm.term.structural.PartnerType;
import org.jhergm.term.structural.Triangle;
import org.jhergm.term.structural.Triples;
import org.jhergm.term.structural.WeightFunction;
import org.jhergm.term.structural.WeightFunction.Shape;

/**
 * A named statistic with given parameters, paired with its definition in {@link TermCatalogue}.
 *
 * @param dyadIndependent whether dyads remain independent, so that the statistic also applies
 *     between blocks
 * @param statisticFactory creates the statistic under test for the network of the given nodes
 * @param definition computes the value on the submatrix of the given nodes
 */
public record NaiveTerm(
    String name,
    boolean dyadIndependent,
    Function<int[], Statistic> statisticFactory,
    ToDoubleBiFunction<int[][], int[]> definition) {

  public double computeValue(int[][] y, int[] nodes) {
    return definition.applyAsDouble(y, nodes);
  }

  /** Creates the term of {@code variant}, for use on the whole network only. */
  public static NaiveTerm of(Variant variant) {
    return of(variant.toString(), variant.isDirected(), variant.getStatistic());
  }

  /** Creates a term whose statistic is the same for any nodes. */
  private static NaiveTerm of(String name, boolean directed, Statistic statistic) {
    return of(name, directed, 0, _ -> statistic);
  }

  /** Creates a term whose attributes have values for {@code nodeCount} nodes. */
  private static NaiveTerm of(
      String name, boolean directed, int nodeCount, Function<int[], Statistic> statisticFactory) {
    Statistic statistic = statisticFactory.apply(ModelFixtures.createRange(nodeCount));
    return new NaiveTerm(
        name,
        statistic instanceof DyadStatistic,
        statisticFactory,
        TermCatalogue.createVariant(statistic, directed)::computeValue);
  }

  public static NaiveTerm createEdges(boolean directed) {
    return of("edges", directed, new Edges());
  }

  public static NaiveTerm createMutual() {
    return of("mutual", true, new Mutual());
  }

  public static NaiveTerm createNodeMatch(boolean directed, int... attribute) {
    return of(
        "nodematch",
        directed,
        attribute.length,
        nodes -> new NodeMatch(selectLevels(attribute, nodes)));
  }

  public static NaiveTerm createAbsDiff(boolean directed, double... attribute) {
    return of(
        "absdiff",
        directed,
        attribute.length,
        nodes -> new AbsDiff(selectValues(attribute, nodes), 1));
  }

  /** The sum over ties of the attribute values of both endpoints. */
  public static NaiveTerm createNodeCov(boolean directed, double... attribute) {
    return of(
        "nodecov",
        directed,
        attribute.length,
        nodes -> new NodeSum(selectValues(attribute, nodes), true, true));
  }

  /** The sum over directed ties of the sender's attribute. */
  public static NaiveTerm createNodeOutCov(double... attribute) {
    return of(
        "nodeocov",
        true,
        attribute.length,
        nodes -> new NodeSum(selectValues(attribute, nodes), true, false));
  }

  public static NaiveTerm createTriangle() {
    return of("triangle", false, new Triangle());
  }

  public static NaiveTerm createTransitiveTriple() {
    return of("ttriple", true, new Triples(true, false));
  }

  public static NaiveTerm createCyclicTriple() {
    return of("ctriple", true, new Triples(false, true));
  }

  /** Undirected two-stars. */
  public static NaiveTerm createTwoStar() {
    return of(
        "kstar2",
        false,
        new DegreeSum(DegreeType.UNDIRECTED, NaiveWeight.createFunction(Shape.CHOOSE, 2)));
  }

  public static NaiveTerm createInTwoStar() {
    return of(
        "istar2", true, new DegreeSum(DegreeType.IN, NaiveWeight.createFunction(Shape.CHOOSE, 2)));
  }

  /**
   * The number of nodes with the given {@code degree} in an undirected graph. For degree 0 it is
   * nonzero on the empty graph.
   */
  public static NaiveTerm createDegree(int degree) {
    WeightFunction weight = NaiveWeight.createFunction(Shape.EXACTLY, degree);
    return of("degree" + degree, false, new DegreeSum(DegreeType.UNDIRECTED, weight));
  }

  /** Uses outgoing two-paths (OTP) if {@code directed}. */
  public static NaiveTerm createGwesp(boolean directed, double decay) {
    PartnerType partnerType = directed ? PartnerType.OTP : PartnerType.UNDIRECTED;
    WeightFunction weight = NaiveWeight.createFunction(Shape.GEOMETRIC, decay);
    return of("gwesp", directed, new EdgewisePartners(partnerType, weight));
  }

  public static NaiveTerm createReciprocatedGwdsp(double decay) {
    WeightFunction weight = NaiveWeight.createFunction(Shape.GEOMETRIC, decay);
    return of("gwdsp.RTP", true, new DyadwisePartners(PartnerType.RTP, weight));
  }

  public static NaiveTerm createFourCycles(boolean directed) {
    return of("4-cycles", directed, new CustomStatistics.FourCycles());
  }

  public static NaiveTerm createConnectedPairs(boolean directed) {
    return of("connected pairs", directed, new CustomStatistics.ConnectedPairs());
  }

  public static NaiveTerm createLevelTriangles(boolean directed, int... levels) {
    return of(
        "triangles within a level",
        directed,
        levels.length,
        nodes -> new CustomStatistics.LevelTriangles(selectLevels(levels, nodes)));
  }

  public static NaiveTerm createLevelIsolates(boolean directed, int... levels) {
    return of(
        "isolates within a level",
        directed,
        levels.length,
        nodes -> new CustomStatistics.LevelIsolates(selectLevels(levels, nodes)));
  }

  public static NaiveTerm createSignedFourCycles(boolean directed, double... values) {
    return of(
        "signed 4-cycles",
        directed,
        values.length,
        nodes -> new CustomStatistics.SignedFourCycles(selectValues(values, nodes)));
  }

  public static NaiveTerm createNegatedTriples() {
    return of("negated triples", true, new CustomStatistics.NegatedTriples());
  }

  public static NaiveTerm createAsymmetric() {
    return of("asymmetric", true, new CustomStatistics.Asymmetric());
  }

  public static NaiveTerm createLevelMutual(int... levels) {
    return of(
        "mutual within a level",
        true,
        levels.length,
        nodes -> new CustomStatistics.LevelMutual(selectLevels(levels, nodes)));
  }

  /**
   * A tie i → j has the value x_i, or x_i + x_j if undirected, and reciprocation has the value |x_i
   * − x_j|, where x is {@code attribute}.
   */
  public static NaiveTerm createDyadCovariate(boolean directed, double... attribute) {
    return of(
        "dyad covariate",
        directed,
        attribute.length,
        nodes -> {
          double[] x = selectValues(attribute, nodes);
          double[][] tieValues = new double[x.length][x.length];
          double[][] mutualValues = new double[x.length][x.length];
          for (int i = 0; i < x.length; i++) {
            for (int j = 0; j < x.length; j++) {
              tieValues[i][j] = directed ? x[i] : x[i] + x[j];
              mutualValues[i][j] = Math.abs(x[i] - x[j]);
            }
          }
          return new CustomStatistics.DyadCovariate(tieValues, mutualValues);
        });
  }

  private static int[] selectLevels(int[] attribute, int[] nodes) {
    return Arrays.stream(nodes).map(i -> attribute[i]).toArray();
  }

  private static double[] selectValues(double[] attribute, int[] nodes) {
    return Arrays.stream(nodes).mapToDouble(i -> attribute[i]).toArray();
  }
}
