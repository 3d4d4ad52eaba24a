# The intermediate representation between the reader of each input format and hergm_network().

# Every reader returns a network source: the listed dyads, not yet validated.
# - `format` is "graph", "adjacency" or "edge list". `directed` is NULL except for a graph.
# - `from` and `to` are indices into `ids`. In an edge list they are ids, and `ids` is NULL, until
#   join_node_table() has run.
# - `weights` is NA for a missing dyad.
new_network_source <- function(format, ids, from, to, weights = NULL, directed = NULL,
                               attributes = list(), covariates = list()) {
  list(
    format = format, ids = ids, from = from, to = to, directed = directed,
    weights = if (is.null(weights)) rep(1, length(from)) else as.double(weights),
    attributes = if (length(attributes) > 0) as.list(attributes) else list(),
    covariates = if (length(covariates) > 0) covariates else list()
  )
}
