package org.jhergm.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads, progress counters and cancellation state of one computation. Cancellation is
 * permanent, and a failure of any action also cancels the computation.
 */
public final class Workers {
  private final int threadCount;
  private final LongAdder expectedSteps = new LongAdder();
  private final LongAdder completedSteps = new LongAdder();

  /**
   * The first failure or cancellation, or null if there is none. Later failures are usually caused
   * by the first.
   */
  private final AtomicReference<@Nullable Throwable> cancellationCause = new AtomicReference<>();

  public Workers(int threadCount) {
    if (threadCount < 1) {
      throw new IllegalArgumentException("threadCount must be positive, but is " + threadCount);
    }
    this.threadCount = threadCount;
  }

  public int getThreadCount() {
    return threadCount;
  }

  /**
   * Runs {@code action} once for each index from 0 to {@code indexCount - 1}, in any order, on the
   * calling thread and up to {@code threadCount - 1} worker threads, all of which have terminated
   * on return. The first failure cancels the remaining work and is rethrown.
   */
  public void forEach(int indexCount, IntConsumer action) {
    AtomicLong nextIndex = new AtomicLong();
    Runnable workerLoop =
        () -> {
          for (long index; (index = nextIndex.getAndIncrement()) < indexCount; ) {
            checkCancelled();
            action.accept((int) index);
          }
        };
    List<Thread> workerThreads = new ArrayList<>();
    runAndRecordFailure(() -> {
      while (workerThreads.size() + 1 < Math.min(threadCount, indexCount)) {
        Thread thread = new Thread(() -> runAndRecordFailure(workerLoop), "jhergm-worker");
        thread.setDaemon(true);
        workerThreads.add(thread);
        thread.start();
      }
      workerLoop.run();
    });
    workerThreads.forEach(this::joinUninterruptibly);

    Throwable cause = cancellationCause.get();
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause instanceof RuntimeException exception) {
      throw exception;
    }
  }

  public void cancel() {
    cancellationCause.compareAndSet(null, new CancellationException());
  }

  /**
   * Throws a {@link CancellationException} if the computation is cancelled. This costs one volatile
   * read; call it several times a second.
   */
  public void checkCancelled() {
    if (cancellationCause.get() != null) {
      throw new CancellationException();
    }
  }

  /** Adds {@code stepCount} to the total against which progress is measured. */
  public void addExpectedSteps(long stepCount) {
    expectedSteps.add(stepCount);
  }

  public void addCompletedSteps(long stepCount) {
    completedSteps.add(stepCount);
  }

  /** Returns the fraction of the expected steps that are completed, in [0, 1]. */
  public double getProgress() {
    long expectedStepCount = expectedSteps.sum();
    return expectedStepCount == 0
        ? 0
        : Math.min(1, completedSteps.doubleValue() / expectedStepCount);
  }

  /**
   * Throws a {@link UserError} if {@code requiredBytes} exceeds the heap limit.
   *
   * @param description a noun phrase that follows "Not enough memory for"
   */
  public static void requireHeap(double requiredBytes, String description) {
    if (requiredBytes > Heap.getMaxBytes()) {
      throw new UserError("memory", Heap.formatInsufficientHeapMessage(requiredBytes, description));
    }
  }

  private void runAndRecordFailure(Runnable runnable) {
    try {
      runnable.run();
    } catch (RuntimeException | Error failure) {
      cancellationCause.compareAndSet(null, failure);
    }
  }

  /**
   * An interrupt cancels the computation, but this method still waits for {@code thread} and then
   * restores the interrupt status.
   */
  private void joinUninterruptibly(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException exception) {
      cancel();
      joinUninterruptibly(thread);
      Thread.currentThread().interrupt();
    }
  }
}
