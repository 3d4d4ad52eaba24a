package org.jhergm.bayes.state;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jhergm.bayes.Problems;
import org.jhergm.bayes.SamplerFixture;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.exchange.Exchange;
import org.jhergm.bayes.init.InitialState;
import org.jhergm.bayes.move.Move;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.bayes.schedule.MoveSchedule;
import org.jhergm.numeric.RandomStream;
import org.jhergm.simulate.SamplingContext;

class StateTest {
  @Property(tries = 30, seed = "1")
  void restoringASavepointUndoesAnyMoves(@ForAll int seed) {
    Posterior posterior = new SamplerFixture(Problems.createWithGwesp(), 1).createPosterior();
    RandomStream random = new RandomStream(seed, 0);
    State state = InitialState.of(posterior, 2, random);
    Exchange exchange =
        new Exchange(new SamplingContext(random, true, () -> {}), posterior.getTerms(), 1);
    Move moves = MoveSchedule.createReversibleMove(state, exchange);
    Draw before = Draw.of(0, state);
    List<Block> blocks = state.collectBlocks();
    double logDensity = state.computeLogDensityOutsideBlocks();

    State.Savepoint savepoint = state.createSavepoint();
    for (int repeat = 0; repeat < 5; repeat++) {
      moves.apply(false);
    }
    assertNotEquals(logDensity, state.computeLogDensityOutsideBlocks());
    state.restoreSavepoint(savepoint);

    Draw after = Draw.of(0, state);
    assertArrayEquals(before.parameters().within(), after.parameters().within());
    assertArrayEquals(before.parameters().between(), after.parameters().between());
    assertArrayEquals(
        before.parameters().standardDeviation(), after.parameters().standardDeviation());
    assertEquals(before.concentration(), after.concentration());
    assertEquals(before.countWithinDyads(), after.countWithinDyads());
    assertEquals(before.countBlocks(), after.countBlocks());
    assertArrayEquals(before.blocks().get(0).slotByNode(), after.blocks().get(0).slotByNode());
    assertEquals(blocks, state.collectBlocks());
    assertEquals(logDensity, state.computeLogDensityOutsideBlocks());
  }
}
