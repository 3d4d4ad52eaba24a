package org.jhergm.graph;

/** Selects a node's outgoing or incoming ties. In an undirected graph the two are the same. */
public enum TieDirection {
  /** The ties that the node sends. */
  OUT,
  /** The ties that the node receives. */
  IN
}
