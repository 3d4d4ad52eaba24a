package org.jhergm.term;

/**
 * The mean-field approximation of one dependence term in a block of identically distributed dyads,
 * as a function of density and reciprocity. It affects only proposals, and is called very often.
 * Reciprocity is the fraction of ties that are reciprocated, and is meaningless in an undirected
 * block.
 */
public interface FieldCurve {
  /** Returns the field: the term's contribution to the log-odds of a typical tie. */
  double computeField(double density, double reciprocity);

  /**
   * Returns the offset that is added to the log normaliser of independent dyads under {@link
   * #computeField} to approximate the log normaliser of the model.
   */
  double computeOffset(double density, double reciprocity);

  /**
   * The naive mean field, which applies to any term: ties are independent, and the field is the
   * coefficient times the expected change statistic.
   */
  record Naive(Dependence term, double coefficient, int nodeCount, boolean directed)
      implements FieldCurve {
    @Override
    public double computeField(double density, double reciprocity) {
      return coefficient * term.computeExpectedChange(density, nodeCount, directed);
    }

    @Override
    public double computeOffset(double density, double reciprocity) {
      return coefficient * term.computeExpectedValue(density, nodeCount, directed)
          - computeField(density, reciprocity)
              * density
              * Dependence.countPossibleTies(nodeCount, directed);
    }
  }

  /**
   * The Bethe approximation for a term that multiplies the graph's weight by {@code closureFactor}
   * each time a {@link Triad} closes a tie.
   */
  record LinearBethe(Triad triad, double closureFactor, int nodeCount) implements FieldCurve {
    @Override
    public double computeField(double density, double reciprocity) {
      return (nodeCount - 2) * triad.computeLogOddsIncrement(closureFactor, density, reciprocity);
    }

    @Override
    public double computeOffset(double density, double reciprocity) {
      return triad.computeOffset(closureFactor, density, reciprocity, nodeCount);
    }
  }
}
