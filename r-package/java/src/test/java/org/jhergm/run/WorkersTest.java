package org.jhergm.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WorkersTest {
  @Property(tries = 50, seed = "1")
  void runsEachIndexOnce(
      @ForAll @IntRange(min = 1, max = 5) int threadCount,
      @ForAll @IntRange(max = 200) int indexCount) {
    AtomicIntegerArray callCounts = new AtomicIntegerArray(indexCount);
    new Workers(threadCount).forEach(indexCount, callCounts::incrementAndGet);
    for (int index = 0; index < indexCount; index++) {
      assertEquals(1, callCounts.get(index));
    }
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void runsAllThreadsConcurrentlyAndJoinsThem() {
    Set<Thread> usedThreads = ConcurrentHashMap.newKeySet();
    Phaser barrier = new Phaser(3);
    new Workers(3)
        .forEach(
            9,
            index -> {
              usedThreads.add(Thread.currentThread());
              barrier.arriveAndAwaitAdvance();
            });
    assertEquals(3, usedThreads.size());
    usedThreads.remove(Thread.currentThread());
    assertFalse(usedThreads.stream().anyMatch(Thread::isAlive));
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @SuppressWarnings("LoopConditionChecker") // Cancellation ends the loop.
  void rethrowsNestedFailureInsteadOfResultingCancellations() {
    Workers workers = new Workers(2);
    UserError cause = new UserError("example", "failed");
    Runnable nestedLoops =
        () ->
            workers.forEach(
                2,
                outer ->
                    workers.forEach(
                        2,
                        inner -> {
                          while (outer + inner < 2) {
                            workers.checkCancelled();
                          }
                          throw cause;
                        }));
    assertSame(cause, assertThrows(UserError.class, nestedLoops::run));
  }

  @Test
  void startsNoIndexAfterCancellation() {
    Workers workers = new Workers(1);
    AtomicInteger callCount = new AtomicInteger();
    assertThrows(
        CancellationException.class,
        () ->
            workers.forEach(
                10,
                index -> {
                  callCount.incrementAndGet();
                  workers.cancel();
                }));
    assertEquals(1, callCount.get());
  }

  @Test
  void progressIsCompletedFractionOfExpectedSteps() {
    Workers workers = new Workers(1);
    assertEquals(0, workers.getProgress());
    workers.addExpectedSteps(3);
    workers.addExpectedSteps(5);
    workers.addCompletedSteps(2);
    assertEquals(0.25, workers.getProgress());
  }

  @Test
  void requireHeapReportsRequiredSizeAndSuggestedLimit() {
    Workers.requireHeap(1e6, "the draws");
    UserError error = assertThrows(UserError.class, () -> Workers.requireHeap(0x1p42, "the draws"));
    assertEquals("memory", error.getKind());
    assertTrue(error.getMessage().matches(".*the draws: about 4096.0 GB.*limit is.*-Xmx8192g.*"));
  }
}
