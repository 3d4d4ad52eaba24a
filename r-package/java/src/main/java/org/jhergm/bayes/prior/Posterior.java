package org.jhergm.bayes.prior;

import java.util.List;
import java.util.stream.IntStream;
import org.jhergm.model.ObservedNetwork;
import org.jhergm.model.Parameter;
import org.jhergm.model.ParameterMap;
import org.jhergm.partition.PartitionPrior;
import org.jhergm.term.Terms;

/**
 * The data and the priors, which together define the posterior. All chains share one instance.
 *
 * @param parameterMap the parameters that do not depend on block labels: a map with the single
 *     block {@link #MEAN_BLOCK}
 */
public record Posterior(
    List<Data> data,
    ParameterMap parameterMap,
    List<ColumnPrior> columnPriors,
    PartitionPrior partitionPrior) {
  /** The block of {@link #parameterMap}, whose parameters are the means μ over all blocks. */
  public static final int MEAN_BLOCK = 0;

  /** The slot of a node whose block is not known. */
  public static final int LATENT = -1;

  /**
   * The data of one node set, whose waves share one partition.
   *
   * @param knownSlotByNode each node's slot, or {@link #LATENT}
   */
  public record Data(List<ObservedNetwork> waves, int[] knownSlotByNode) {
    /** Builds the waves' tables now, so that snapshots refer to them and do not copy them. */
    public Data {
      waves.forEach(ObservedNetwork::getCensus);
    }

    /** The slots that have known members, in ascending order. */
    public int[] findKnownSlots() {
      return IntStream.of(knownSlotByNode)
          .filter(slot -> slot != LATENT)
          .distinct()
          .sorted()
          .toArray();
    }
  }

  /** The terms and their columns, which are the same in all waves. */
  public Terms getTerms() {
    return data.get(0).waves().get(0).getTerms();
  }

  /** The columns that have a coefficient for each block. */
  public int[] findBlockColumns() {
    return IntStream.of(parameterMap.findBlockParameters(MEAN_BLOCK))
        .map(index -> parameterMap.getParameter(index).column())
        .toArray();
  }

  public CoefficientPrior getPrior(Parameter parameter) {
    ColumnPrior priors = columnPriors.get(parameter.column());
    return parameter.role() == Parameter.Role.BETWEEN ? priors.between() : priors.within();
  }

  public boolean hasLatentNodes() {
    return data.stream()
        .flatMapToInt(nodeSetData -> IntStream.of(nodeSetData.knownSlotByNode()))
        .anyMatch(slot -> slot == LATENT);
  }
}
