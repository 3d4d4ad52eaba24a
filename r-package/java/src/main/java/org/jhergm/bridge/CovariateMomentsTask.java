package org.jhergm.bridge;

import java.util.List;
import org.jhergm.run.Workers;
import org.jhergm.term.TieCovariate;
import org.jhergm.term.diagnostic.CovariateMoments;

/**
 * Returns the {@code mean} and {@code sd} of each statistic's covariate over all possible ties of
 * {@code networks}. The default priors use them to be invariant to a covariate's location and
 * scale.
 */
public record CovariateMomentsTask(List<NetworkData> networks) implements Task {
  @Override
  public Columns run(Workers workers) {
    double[] means = new double[networks.get(0).statistics().size()];
    double[] sds = new double[means.length];
    for (int column = 0; column < means.length; column++) {
      CovariateMoments moments = new CovariateMoments();
      for (NetworkData network : networks) {
        TieCovariate covariate = (TieCovariate) network.statistics().get(column);
        moments.addNetwork(
            covariate, network.nodeCount(), network.directed(), workers::checkCancelled);
      }
      means[column] = moments.getMean();
      sds[column] = moments.getStandardDeviation();
    }
    return new Columns().put("mean", means).put("sd", sds);
  }
}
