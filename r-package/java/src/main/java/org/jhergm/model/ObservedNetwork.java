package org.jhergm.model;

import org.jhergm.graph.Graph;
import org.jhergm.graph.Graphs;
import org.jhergm.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * One observed network with a model's statistics, which hold its attribute values. Nobody modifies
 * its graphs, so threads share it.
 */
public final class ObservedNetwork {
  private final Terms terms;
  private final Graph ties;
  private final Graph missingTies;
  private @Nullable DyadClasses dyadClasses;
  private @Nullable DyadCensus census;

  /** {@code missingTies} has a tie wherever the network's value was not observed. */
  public ObservedNetwork(Terms terms, Graph ties, Graph missingTies) {
    this.terms = terms;
    this.ties = ties;
    this.missingTies = missingTies;
  }

  public Terms getTerms() {
    return terms;
  }

  public Graph getTies() {
    return ties;
  }

  public Graph getMissingTies() {
    return missingTies;
  }

  /** Returns a mutable copy of the ties, in which to impute the missing ones. */
  public Graph copyTies() {
    Graph copy = Graphs.createEmpty(ties.getNodeCount(), ties.isDirected());
    ties.forEachTie(copy::addTie);
    return copy;
  }

  /** Builds the table on first use, as its cost is quadratic in the number of node types. */
  public synchronized DyadClasses getDyadClasses() {
    if (dyadClasses == null) {
      dyadClasses = new DyadClasses(terms, ties.getNodeCount());
    }
    return dyadClasses;
  }

  /** Returns the census of all dyads, which is computed on first use. */
  public synchronized DyadCensus getCensus() {
    if (census == null) {
      census = BlockMembers.ofAllNodes(getDyadClasses()).getCensus();
    }
    return census;
  }
}
