package org.jhergm.bridge;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.List;
import java.util.Objects;
import org.jhergm.bayes.Sampler;
import org.jhergm.bayes.draw.Draw;
import org.jhergm.bayes.draw.LabelFreeDraws;
import org.jhergm.bayes.draw.LabelledBlocks;
import org.jhergm.bayes.draw.PreviousDraws;
import org.jhergm.bayes.draw.Settings;
import org.jhergm.bayes.prior.ColumnPrior;
import org.jhergm.bayes.prior.Posterior;
import org.jhergm.run.SnapshotSerializer;
import org.jhergm.run.Workers;
import org.jspecify.annotations.Nullable;

/** A Bayesian fit, which R runs in rounds. Each step calls a method of {@link Sampler}. */
public final class FitSession implements Session<FitSession.Step> {
  private final Posterior posterior;
  private final Sampler sampler;
  private final double pauseSeconds;
  private final @Nullable SnapshotSerializer serializer;

  public enum Step {
    SEARCH_INITIAL_STATES,
    /** Takes an iteration. Returns {@code isPaused} and, if that is false, the draws. */
    RUN_UNTIL,
    /** Takes an iteration. Returns the remaining draws. */
    DISCARD_DRAWS_UNTIL,
    RESTART_WARMUP,
    /** Returns the {@code lastIteration} that every chain has reached, and the draws up to it. */
    TRUNCATE_DRAWS,
    /** Returns a snapshot for each chain, named by its index. */
    SAVE_CHAINS,
    /** Takes the index of a node set. Returns the components of {@link LabelledBlocks}. */
    RELABEL_BLOCKS
  }

  /**
   * The networks on one node set.
   *
   * @param knownSlotByNode each node's slot, or {@link Posterior#LATENT}
   */
  public record NodeSetData(List<NetworkData> networks, int[] knownSlotByNode) {
    Posterior.Data toPosteriorData() {
      return new Posterior.Data(
          networks.stream().map(NetworkData::toObservedNetwork).toList(), knownSlotByNode);
    }
  }

  /**
   * The request that R's {@code open_chains()} sends.
   *
   * @param parameterMap see {@link Posterior#parameterMap}
   * @param previousDraws the draws of the fit that is being extended, or null for a new fit
   * @param snapshots the chains to resume in this session, or an empty list to initialise all
   *     chains
   * @param pauseSeconds the interval at which sampling pauses so that R can save the chains;
   *     infinite if they are never saved
   */
  public record Request(
      List<NodeSetData> nodeSets,
      ParameterMapData parameterMap,
      List<ColumnPrior> columnPriors,
      PartitionPriorData partitionPrior,
      Settings settings,
      @Nullable PreviousDraws previousDraws,
      List<byte[]> snapshots,
      double pauseSeconds) {
    Posterior toPosterior() {
      return new Posterior(
          nodeSets.stream().map(NodeSetData::toPosteriorData).toList(),
          parameterMap.toParameterMap(nodeSets.getFirst().networks().getFirst().statistics()),
          columnPriors,
          partitionPrior.toPartitionPrior());
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public FitSession(Request request) {
    posterior = request.toPosterior();
    pauseSeconds = request.pauseSeconds();
    serializer = Double.isFinite(pauseSeconds) ? new SnapshotSerializer(posterior) : null;
    sampler =
        request.snapshots().isEmpty()
            ? new Sampler(posterior, request.settings(), request.previousDraws())
            : new Sampler(posterior, request.settings(), requireSerializer(), request.snapshots());
  }

  @Override
  public Class<Step> getStepType() {
    return Step.class;
  }

  @Override
  public Columns runStep(Step step, int argument, Workers workers) {
    return switch (step) {
      case SEARCH_INITIAL_STATES -> {
        sampler.searchInitialStates(workers);
        yield new Columns();
      }
      case RUN_UNTIL -> {
        boolean isPaused = !sampler.runUntil(argument, pauseSeconds, workers);
        yield (isPaused ? new Columns() : collectDraws()).put("isPaused", isPaused);
      }
      case DISCARD_DRAWS_UNTIL -> {
        sampler.discardDrawsUntil(argument);
        yield collectDraws();
      }
      case RESTART_WARMUP -> {
        sampler.restartWarmup();
        yield new Columns();
      }
      case TRUNCATE_DRAWS -> {
        int lastIteration = sampler.truncateToCommonIteration();
        yield collectDraws().put("lastIteration", lastIteration);
      }
      case SAVE_CHAINS -> saveChains();
      case RELABEL_BLOCKS -> {
        LabelledBlocks blocks = sampler.relabelBlocks(argument, workers);
        yield new Columns()
            .put("labelCount", blocks.labelCount())
            .put("memberships", blocks.memberships())
            .put("coefficients", ParameterDrawsData.toColumns(blocks.coefficients()));
      }
    };
  }

  /** The label-free draws, ordered by chain, and the state of the run. */
  private Columns collectDraws() {
    List<Draw> draws = sampler.collectDraws();
    LabelFreeDraws labelFree = LabelFreeDraws.of(posterior, draws);
    return new Columns()
        .put("coefficients", ParameterDrawsData.toColumns(labelFree.coefficients()))
        .put("standardDeviations", ParameterDrawsData.toColumns(labelFree.standardDeviations()))
        .put("concentration", labelFree.concentration())
        .put("withinDyadCount", draws.stream().mapToDouble(Draw::countWithinDyads).toArray())
        .put("blockCount", draws.stream().mapToInt(Draw::countBlocks).toArray())
        .put("thinningInterval", sampler.getThinningInterval())
        .put("isPilotTooShort", sampler.isPilotTooShort())
        .put("meanWork", sampler.computeMeanWork());
  }

  private Columns saveChains() {
    Columns columns = new Columns();
    List<byte[]> snapshots = sampler.saveChains(requireSerializer());
    for (int chain = 0; chain < snapshots.size(); chain++) {
      columns.putBytes(Integer.toString(chain), snapshots.get(chain));
    }
    return columns;
  }

  private SnapshotSerializer requireSerializer() {
    return Objects.requireNonNull(serializer, "Snapshots require a finite pauseSeconds.");
  }
}
