package org.jhergm.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Compares sums over dyad classes with direct sums over dyads. */
class DyadSumsTest {
  @Property(tries = 60, seed = "1")
  void statisticsEqualTheirDefinitions(
      @ForAll @IntRange(min = 2, max = 14) int nodeCount,
      @ForAll boolean directed,
      @ForAll long seed) {
    Random random = new Random(seed);
    RandomModel model = RandomModel.of(nodeCount, directed, random);
    int[][] y = ModelFixtures.drawMatrix(nodeCount, directed, random.nextDouble(), random);
    double[] expected = model.computeStatistics(y, ModelFixtures.createRange(nodeCount));
    Ergm ergm =
        ModelFixtures.createErgm(
            model.dyadClasses(), ModelFixtures.createRange(nodeCount), model.coefficients());
    assertArrayEquals(expected, ergm.computeStatistics(ModelFixtures.toGraph(y, directed)), 1e-9);
    int[][] completeMatrix = ModelFixtures.drawMatrix(nodeCount, directed, 1, random);
    assertArrayEquals(
        model.computeStatistics(completeMatrix, ModelFixtures.createRange(nodeCount)),
        ergm.computeCompleteStatistics(),
        1e-9);
    Arrays.setAll(expected, c -> model.terms().get(c).dyadIndependent() ? expected[c] : 0);
    assertArrayEquals(
        expected,
        model.dyadClasses().computeDyadicStatistics(ModelFixtures.toGraph(y, directed)),
        1e-9);
  }

  @Property(tries = 60, seed = "1")
  void betweenBlockNormaliserEqualsDirectSum(
      @ForAll @IntRange(min = 2, max = 14) int nodeCount,
      @ForAll boolean directed,
      @ForAll long seed) {
    Random random = new Random(seed);
    RandomModel model = RandomModel.of(nodeCount, directed, random);
    int[] blockByNode = random.ints(nodeCount, 0, 3).toArray();
    double expected = model.computeDyadicLogNormaliser(ModelFixtures.createRange(nodeCount));
    List<DyadCensus> withinBlockCensuses = new ArrayList<>();
    for (int block : IntStream.of(blockByNode).distinct().toArray()) {
      int[] members = IntStream.range(0, nodeCount).filter(i -> blockByNode[i] == block).toArray();
      withinBlockCensuses.add(new BlockMembers(model.dyadClasses(), members).getCensus());
      expected -= model.computeDyadicLogNormaliser(members);
    }
    DyadCensus betweenBlockCensus =
        BlockMembers.ofAllNodes(model.dyadClasses())
            .getCensus()
            .withoutSubsets(model.dyadClasses(), withinBlockCensuses);
    assertEquals(
        expected,
        betweenBlockCensus.computeLogNormaliser(
            new DyadDistribution(model.dyadClasses(), model.coefficients())),
        1e-9);
  }

  @Property(tries = 60, seed = "1")
  void derivedDistributionUsesNewCoefficients(
      @ForAll @IntRange(min = 2, max = 14) int nodeCount,
      @ForAll boolean directed,
      @ForAll long seed) {
    RandomModel model = RandomModel.of(nodeCount, directed, new Random(seed));
    DyadCensus census = BlockMembers.ofAllNodes(model.dyadClasses()).getCensus();
    double expected = model.computeDyadicLogNormaliser(ModelFixtures.createRange(nodeCount));
    for (int column = 0; column < model.terms().size(); column++) {
      double[] shiftedCoefficients = model.coefficients().clone();
      shiftedCoefficients[column] += 1;
      DyadDistribution distribution =
          new DyadDistribution(model.dyadClasses(), shiftedCoefficients);
      assertEquals(
          expected,
          census.computeLogNormaliser(distribution.deriveForBlock(model.coefficients())),
          1e-9);
      assertEquals(
          expected,
          census.computeLogNormaliser(distribution.deriveForNetwork(model.coefficients())),
          1e-9);
    }
  }

  @Property(tries = 40, seed = "1")
  void incrementalSumsEqualDirectSumsAfterAddingAndRemovingNodes(
      @ForAll boolean directed, @ForAll long seed) {
    Random random = new Random(seed);
    RandomModel model = RandomModel.of(10, directed, random);
    int[][] completeMatrix = ModelFixtures.drawMatrix(10, directed, 1, random);
    Ergm ergm =
        ModelFixtures.createErgm(model.dyadClasses(), new int[] {3, 1, 7}, model.coefficients());
    for (int step = 0; step < 20; step++) {
      int node = random.nextInt(10);
      int index = IntStream.of(ergm.getMembers().getNodes()).boxed().toList().indexOf(node);
      ergm = index < 0 ? ergm.withNode(node) : ergm.withoutMember(index);
      int[] members = ergm.getMembers().getNodes();
      assertEquals(index < 0, IntStream.of(members).anyMatch(member -> member == node));
      assertEquals(model.computeDyadicLogNormaliser(members), ergm.getDyadicLogNormaliser(), 1e-9);
      assertEquals(
          model.computeDyadicPotential(completeMatrix, members), ergm.getLogCompleteWeight(), 1e-9);
    }
  }
}
