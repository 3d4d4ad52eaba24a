package org.jhergm.term;

/**
 * A sum over dyads of a function of each dyad's state. It leaves dyads independent, so it also
 * applies between blocks. Arguments are node ids: indices in the whole network.
 */
public non-sealed interface DyadStatistic extends Statistic {
  /**
   * Returns what the tie {@code from} → {@code to} adds if its reverse is absent. It is symmetric
   * in an undirected network.
   */
  double getValue(int from, int to);

  /**
   * Returns what a directed dyad with both ties adds beyond the {@link #getValue} of each. It is
   * symmetric.
   */
  double getReciprocationValue(int from, int to);

  /**
   * Returns a typical tie's expected change statistic in a Bernoulli graph, or 0 if that depends on
   * attributes. It affects only proposals.
   */
  default double computeExpectedChange(double density) {
    return 0;
  }
}
