# Reads graph objects, and converts a hergm_network to a `network` object.

# The network attributes in which a `network` object stores its metadata.
statnet_reserved_attributes <- c(
  "n", "mnext", "directed", "hyper", "loops", "multiple", "bipartite"
)

read_statnet <- function(graph, weight) {
  if (network::is.hyper(graph)) {
    abort_jhergm("jhergm does not support hypergraphs: a tie must have 2 endpoints.", "network")
  }
  if (network::is.bipartite(graph)) {
    abort_bipartite()
  }
  edges <- Filter(Negate(is.null), graph$mel)
  weight_name <- read_weight_attribute(weight, network::list.edge.attributes(graph))
  edge_attributes <- lapply(edges, `[[`, "atl")
  weights <- if (is.null(weight_name)) {
    rep(1, length(edges))
  } else {
    get_statnet_attribute(weight_name, edge_attributes)
  }
  weights <- read_weights(weights)
  weights[get_statnet_attribute("na", edge_attributes) %in% TRUE] <- NA

  attribute_names <- setdiff(unlist(lapply(graph$val, names)), c("na", "vertex.names"))
  new_network_source(
    "graph",
    ids = check_ids(normalise_ids(network::network.vertex.names(graph)), "the vertex names"),
    from = vapply(edges, `[[`, 0, "outl"), to = vapply(edges, `[[`, 0, "inl"), weights = weights,
    directed = network::is.directed(graph),
    attributes = lapply(stats::setNames(nm = attribute_names), get_statnet_attribute, graph$val),
    covariates = graph$gal[setdiff(names(graph$gal), statnet_reserved_attributes)]
  )
}

# A `network` object stores an attribute list for each node and edge. Extracts one attribute from
# `attribute_lists` and preserves its class. The result is a list if any value has a length above 1.
get_statnet_attribute <- function(attribute_name, attribute_lists) {
  values <- lapply(attribute_lists, `[[`, attribute_name)
  is_set <- lengths(values) > 0
  if (any(lengths(values) > 1) || !any(is_set)) {
    return(if (any(is_set)) values else rep(NA, length(values)))
  }
  values <- unname(values[is_set])
  needs_dispatch <- is.object(values[[1]]) && !is.factor(values[[1]])
  combined_values <- if (needs_dispatch) do.call(c, values) else unlist(values, use.names = FALSE)
  if (is.ordered(values[[1]])) {
    combined_values <- as.ordered(combined_values)
  }
  combined_values[match(seq_along(is_set), which(is_set))]
}

read_igraph <- function(graph, weight) {
  endpoints <- igraph::as_edgelist(graph, names = FALSE)
  attributes <- igraph::vertex_attr(graph)
  # igraph stores the modes of a bipartite graph in a logical `type`, but an ordinary attribute can
  # also have that name.
  modes <- attributes[["type"]]
  is_bipartite <- is.logical(modes) && nrow(endpoints) > 0 &&
    isTRUE(all(modes[endpoints[, 1]] != modes[endpoints[, 2]]))
  if (is_bipartite) {
    abort_bipartite()
  }
  ids <- if (is.null(attributes[["name"]])) seq_len(igraph::vcount(graph)) else attributes[["name"]]
  weight_name <- read_weight_attribute(weight, igraph::edge_attr_names(graph))
  new_network_source(
    "graph",
    ids = check_ids(normalise_ids(ids), "the vertex names"),
    from = endpoints[, 1], to = endpoints[, 2],
    weights = if (!is.null(weight_name)) read_weights(igraph::edge_attr(graph, weight_name)),
    directed = igraph::is_directed(graph),
    attributes = attributes[names(attributes) != "name"],
    covariates = igraph::graph_attr(graph)
  )
}

read_hergm_network <- function(network) {
  endpoints <- rbind(network$ties, network$missing)
  new_network_source(
    "graph",
    ids = normalise_ids(network$ids), from = endpoints[, 1], to = endpoints[, 2],
    weights = rep(c(1, NA), c(nrow(network$ties), nrow(network$missing))),
    directed = network$directed, attributes = network$attributes, covariates = network$covariates
  )
}

# Returns the name of the edge attribute that holds the weights, or NULL if there is none.
read_weight_attribute <- function(weight, attribute_names) {
  if (!is.null(weight)) {
    attribute_names[read_column_index(weight, attribute_names, "weight")]
  } else if ("weight" %in% attribute_names) {
    "weight"
  }
}

abort_bipartite <- function() {
  abort_jhergm(
    c(
      "jhergm does not support bipartite networks.",
      i = "The model allows a tie in every dyad. Project the network onto one of its modes."
    ),
    "network"
  )
}

#' @rdname hergm_network
#' @exportS3Method network::as.network
as.network.hergm_network <- function(x, ...) { # nolint: object_name_linter.
  as_statnet(x, x$ties, x$missing)
}

# Returns a `network` object with the nodes and attributes of `network`, and with `ties` and
# `missing_dyads` as its edges.
as_statnet <- function(network, ties, missing_dyads = NULL) {
  graph <- network::network.initialize(network$size, directed = network$directed)
  graph$gal <- c(
    graph$gal, network$covariates[!names(network$covariates) %in% statnet_reserved_attributes]
  )
  columns <- c(list(na = logical(network$size), vertex.names = network$ids), network$attributes)
  names(columns) <- make.unique(names(columns))
  graph$val <- .mapply(list, lapply(columns, as.list), NULL)

  endpoints <- rbind(ties, missing_dyads)
  is_missing <- seq_len(nrow(endpoints)) > nrow(ties)
  network::add.edges(
    graph, endpoints[, 1], endpoints[, 2],
    names.eval = rep(list("na"), nrow(endpoints)), vals.eval = as.list(is_missing)
  )
  graph
}

# Returns a child of `parent_env` that binds each of `variable_names` to `network`, which is
# converted lazily to a `network` object.
build_network_environment <- function(parent_env, network, variable_names) {
  child_env <- new.env(parent = parent_env)
  for (variable_name in variable_names) {
    delayedAssign(variable_name, network::as.network(network), assign.env = child_env)
  }
  child_env
}
