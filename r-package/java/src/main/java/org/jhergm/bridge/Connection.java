package org.jhergm.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jhergm.run.Heap;
import org.jhergm.run.UserError;
import org.jhergm.run.Workers;
import org.jspecify.annotations.Nullable;

/**
 * R's handle on one {@link Session}. R calls it from one thread: {@link #openSession} or {@link
 * #startStep}, then {@link #awaitCompletion} until it returns true, then {@link #getFailure}. The
 * computation runs on a background thread, so that R can respond to a user interrupt. Any exception
 * that it throws is passed to R as text.
 */
public final class Connection {
  /** Has at most one thread, which terminates when it is idle. */
  private final ExecutorService executor =
      new ThreadPoolExecutor(
          0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Connection::createDaemonThread);

  private final List<Object> pendingArrays = new ArrayList<>();
  private final AtomicReference<@Nullable Session<?>> session = new AtomicReference<>();
  private Workers workers = new Workers(1);
  private Future<Columns> result = createEmptyResult();

  /** Adds a primitive array to the next request, and returns its index in that request. */
  public int addArray(Object array) {
    pendingArrays.add(array);
    return pendingArrays.size() - 1;
  }

  /**
   * Starts to deserialise, from {@code json}, the session whose class has the simple name {@code
   * className}.
   */
  public void openSession(String className, String json) {
    List<Object> requestArrays = List.copyOf(pendingArrays);
    pendingArrays.clear();
    submitComputation(
        new Workers(1),
        () -> {
          Class<?> sessionClass = Class.forName(Session.class.getPackageName() + "." + className);
          session.set(
              RequestReader.read(sessionClass.asSubclass(Session.class), json, requestArrays));
          return new Columns();
        });
  }

  /**
   * Cancels any running step, and schedules the step {@code stepName} to start after it has
   * terminated.
   */
  public void startStep(String stepName, int argument, int threadCount) {
    Workers stepWorkers = new Workers(threadCount);
    submitComputation(
        stepWorkers,
        () ->
            runStep(
                Objects.requireNonNull(session.get(), "The session is closed or was never opened."),
                stepName,
                argument,
                stepWorkers));
  }

  /**
   * Waits at most {@code timeoutMillis} for the computation to terminate, and returns whether it
   * has.
   */
  public boolean awaitCompletion(int timeoutMillis) throws InterruptedException {
    try {
      result.get(timeoutMillis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException exception) {
      return true;
    } catch (TimeoutException timeout) {
      return false;
    }
  }

  public double getProgress() {
    return workers.getProgress();
  }

  /**
   * Returns the kind and the message of the error that terminated the computation, or an empty
   * array if it succeeded.
   */
  public String[] getFailure() throws InterruptedException {
    try {
      result.get();
      return new String[0];
    } catch (ExecutionException exception) {
      UserError error = toUserError(exception);
      return new String[] {error.getKind(), error.getMessage()};
    }
  }

  public Columns getResult() throws ExecutionException, InterruptedException {
    return result.get();
  }

  /**
   * Requests cancellation of the running computation, if any, without waiting for it to terminate.
   */
  public void cancel() {
    workers.cancel();
  }

  /**
   * Releases the session immediately. R's garbage collector would release it eventually, but is not
   * triggered by Java's heap usage.
   */
  public void close() {
    cancel();
    pendingArrays.clear();
    session.set(null);
    result = createEmptyResult();
  }

  private static <S extends Enum<S>> Columns runStep(
      Session<S> target, String stepName, int argument, Workers stepWorkers) {
    S step = Enum.valueOf(target.getStepType(), stepName.toUpperCase(Locale.ROOT));
    return target.runStep(step, argument, stepWorkers);
  }

  private void submitComputation(Workers stepWorkers, Callable<Columns> computation) {
    cancel();
    workers = stepWorkers;
    result = executor.submit(computation);
  }

  /**
   * Searches the chain of causes, because Jackson wraps the exceptions that a constructor throws.
   */
  private static UserError toUserError(Throwable failure) {
    if (failure instanceof UserError error) {
      return error;
    }
    if (failure instanceof OutOfMemoryError) {
      return new UserError("memory", Heap.formatOutOfMemoryMessage());
    }
    if (failure.getCause() != null) {
      return toUserError(failure.getCause());
    }
    String sourceLocation =
        Arrays.stream(failure.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("org.jhergm."))
            .findFirst()
            .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse("");
    return new UserError(
        "internal", "This is a bug in jhergm; please report it: " + failure + sourceLocation);
  }

  private static Future<Columns> createEmptyResult() {
    return CompletableFuture.completedFuture(new Columns());
  }

  private static Thread createDaemonThread(Runnable runnable) {
    Thread thread = new Thread(runnable, "jhergm-task");
    thread.setDaemon(true);
    return thread;
  }
}
