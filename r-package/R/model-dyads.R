# Reads the `dyads` argument, and builds tables that have a row for each dyad.

max_listed_dyad_count <- 2e7

# Returns for each network a two-column matrix of node indices.
read_dyads <- function(dyads, model) {
  if (is.character(dyads) && is.null(dim(dyads))) {
    dyad_set <- read_choice(dyads, "dyads", c("all", "ties", "missing"))
    return(lapply(model$networks, function(net) {
      if (dyad_set == "all") enumerate_dyads(net) else net[[dyad_set]]
    }))
  }
  if (!(is.data.frame(dyads) || is.matrix(dyads)) || ncol(dyads) < 2) {
    abort_argument(dyads, "dyads", c("a table of node id pairs", '"all"', '"ties"', '"missing"'))
  }
  dyad_table <- as.data.frame(dyads)
  endpoint_ids <- if (all(c("from", "to") %in% names(dyad_table))) {
    dyad_table[c("from", "to")]
  } else {
    dyad_table[names(dyad_table) != "network"]
  }
  if (ncol(endpoint_ids) != 2) {
    abort_jhergm(
      "{.arg dyads} must have two columns of node ids, or columns named {.field from} and
       {.field to}. Its columns are {.field {names(dyad_table)}}.",
      "dyads"
    )
  }
  Map(
    function(net, row_indices) match_dyad_nodes(endpoint_ids[row_indices, , drop = FALSE], net),
    model$networks, split_rows_by_network(dyad_table, model)
  )
}

enumerate_dyads <- function(net) {
  if (count_dyads(net) > max_listed_dyad_count) {
    abort_jhergm(
      "The network has {format_large_number(count_dyads(net))} dyads; the maximum that can be
       enumerated is {format_large_number(max_listed_dyad_count)}. Select a subset with
       {.arg dyads}.",
      "limit"
    )
  }
  nodes <- seq_len(net$size)
  if (!net$directed) {
    return(cbind(rep(nodes, net$size - nodes), sequence(net$size - nodes, nodes + 1L)))
  }
  from <- rep(nodes, each = net$size - 1)
  to <- rep(seq_len(net$size - 1), net$size)
  cbind(from, to + (to >= from), deparse.level = 0)
}

# The row indices of `dyad_table` for each network. Without a column `network`, every row applies
# to every wave of a panel.
split_rows_by_network <- function(dyad_table, model) {
  network_names <- get_network_names(model)
  has_network_column <- "network" %in% names(dyad_table)
  if (!model$listed || (!has_network_column && (model$panel || length(network_names) == 1))) {
    return(rep(list(seq_len(nrow(dyad_table))), length(network_names)))
  }
  network_column <- as.character(dyad_table[["network"]])
  if (length(network_column) != nrow(dyad_table) || !all(network_column %in% network_names)) {
    abort_jhergm(
      "{.arg dyads} must have a column {.field network} with values in
       {format_examples(network_names)}.",
      "dyads"
    )
  }
  split(seq_along(network_column), factor(network_column, network_names))
}

match_dyad_nodes <- function(endpoint_ids, net) {
  endpoints <- lapply(endpoint_ids, function(ids) {
    node_indices <- match_nodes(ids, net$ids)
    if (anyNA(node_indices)) {
      unknown_ids <- unique(normalise_ids(ids[is.na(node_indices)]))
      abort_ids(
        "{.arg dyads} has ids that are not in the network", unknown_ids,
        "Identify each node by its id."
      )
    }
    node_indices
  })
  loop_nodes <- endpoints[[1]][endpoints[[1]] == endpoints[[2]]]
  if (length(loop_nodes) > 0) {
    abort_jhergm(
      "{.arg dyads} pairs a node with itself: {format_examples(net$ids[loop_nodes])}.", "dyads"
    )
  }
  cbind(endpoints[[1]], endpoints[[2]])
}

# For each row of node indices in `dyads`: the two ids, and `tie`, which is NA for a missing dyad.
build_dyad_table <- function(net, dyads) {
  compute_keys <- function(endpoints) {
    if (!net$directed) {
      endpoints <- cbind(pmin(endpoints[, 1], endpoints[, 2]), pmax(endpoints[, 1], endpoints[, 2]))
    }
    as.double(net$size) * endpoints[, 1] + endpoints[, 2]
  }
  keys <- compute_keys(dyads)
  data.frame(
    from = net$ids[dyads[, 1]], to = net$ids[dyads[, 2]],
    tie = replace(keys %in% compute_keys(net$ties), keys %in% compute_keys(net$missing), NA)
  )
}
