# Operations on a list of networks, and the alignment of a panel's waves.

get_network_sizes <- function(networks) {
  vapply(networks, function(network) as.integer(network$size), 0L, USE.NAMES = FALSE)
}

count_missing_dyads <- function(networks) {
  sum(vapply(networks, function(network) nrow(network$missing), 0))
}

check_fully_observed <- function(networks, hint) {
  missing_count <- count_missing_dyads(networks)
  if (missing_count > 0) {
    abort_jhergm(
      c("All dyads must be observed, but {missing_count} dyad{?s} {?is/are} missing.", i = hint),
      "missing"
    )
  }
}

# Splits `node_values`, which is concatenated over the nodes of all `networks`, by network.
split_by_network <- function(node_values, networks) {
  unname(split(node_values, rep(seq_along(networks), get_network_sizes(networks))))
}

# Permutes the nodes of `network` into the order of `ids`.
align_wave <- function(network, wave_index, ids) {
  new_indices <-
    match_all_nodes(network$ids, ids, paste("The node ids of wave", wave_index), "networks")
  if (!is.unsorted(new_indices)) {
    return(network)
  }
  reindex_dyads <- function(dyads) {
    dyads[] <- new_indices[dyads]
    if (!network$directed) {
      dyads[] <- c(pmin(dyads[, 1], dyads[, 2]), pmax(dyads[, 1], dyads[, 2]))
    }
    dyads[order(dyads[, 1], dyads[, 2]), , drop = FALSE]
  }
  network$covariates <- lapply(network$covariates, set_covariate_names, network$ids)
  network$attributes <- network$attributes[order(new_indices), , drop = FALSE]
  rownames(network$attributes) <- NULL
  network$ties <- reindex_dyads(network$ties)
  network$missing <- reindex_dyads(network$missing)
  network$ids <- ids
  network
}

# If `covariate` is matched to nodes by index, names it by `ids`, so that it remains valid after the
# nodes are permuted.
set_covariate_names <- function(covariate, ids) {
  if (inherits(covariate, "network")) {
    vertex_names <- network::network.vertex.names(covariate)
    if (length(vertex_names) == length(ids) && has_positional_names(vertex_names, ids)) {
      covariate <- network::set.vertex.attribute(covariate, "vertex.names", ids)
    }
  } else if (identical(dim(covariate), rep(length(ids), 2)) &&
               has_positional_dimnames(covariate, ids)) {
    dimnames(covariate) <- list(ids, ids)
  }
  covariate
}

has_positional_dimnames <- function(covariate, ids) {
  if (is.null(rownames(covariate))) {
    has_default_dimnames(NULL, colnames(covariate))
  } else {
    has_positional_names(rownames(covariate), ids)
  }
}
