#' Read a network
#'
#' Validates a network in any supported format, and converts it to jhergm's representation. Every
#' function that takes a network calls it. Call it directly to add a node table, to read an edge
#' list, or to inspect how the input was parsed.
#'
#' @section Nodes:
#' Ids are labels, never indices. Leading and trailing whitespace is ignored, and numbers match by
#' value, even if one table stores them as text. Nodes keep their order in `x`, followed by any that
#' are only in `nodes`. For an edge list the order is that of `nodes`, or else of the sorted ids.
#'
#' @section Ties:
#' Self-loops are dropped and duplicate ties are merged, with a message. `NA` in a matrix or in a
#' column of weights, and a missing edge of a `network` object, is a missing dyad: it is never read
#' as the absence of a tie. Bipartite graphs and hypergraphs raise an error.
#'
#' @param x A `network` or `igraph` object; an adjacency table, as a matrix, a sparse `Matrix` or a
#'   data frame, whose first column may hold the ids; an edge list, as a data frame or a matrix of
#'   two columns; or a `hergm_network`.
#' @param nodes A data frame with a row for each node, holding its id and its attributes, or a
#'   vector of ids. A node that has no tie in `x` is an isolate.
#' @param directed Whether ties are directed. Required for an edge list. By default, a graph
#'   object keeps its directedness, and an adjacency table is undirected if it is symmetric.
#' @param ... Must be empty. For `as.network()` and `print()`, ignored.
#' @param id The name of the id column of `nodes`. By default it is whichever contains the ids of
#'   `x`, among the first column, the row names and columns with names such as `id` or `name`.
#' @param from,to The names of the two endpoint columns of an edge list. By default they
#'   are columns with names such as `from` and `to` or `source` and `target`, or else the first two.
#' @param weight The name of the column or edge attribute that holds weights. By default it is
#'   `weight`, or in an edge list also `weights`, `value`, `freq` or `tie`.
#' @param threshold A positive number, the minimum weight of a tie. Required for an adjacency table
#'   with values other than 0 and 1.
#' @param symmetrize How to make directed ties undirected. `"weak"` keeps a pair that is tied in
#'   either direction, and `"strong"` one that is tied in both. `"upper"` and `"lower"` read one
#'   triangle of the adjacency table.
#'
#' @return A `hergm_network`, which is a list of
#'   * `size`, the number of nodes, and `directed`;
#'   * `ids`, the nodes' labels, and `attributes`, a data frame with a row for each node;
#'   * `ties` and `missing`, two-column matrices of node indices, sorted by row. In an undirected
#'     network the smaller index comes first;
#'   * `covariates`, a list of the network-level attributes.
#'
#'   `network::as.network()` converts it to a `network` object.
#' @examples
#' friends <- data.frame(from = c("Ann", "Ann", "Bo"), to = c("Bo", "Cy", "Cy"))
#' pupils <- data.frame(id = c("Ann", "Bo", "Cy", "Di"), grade = c(9, 9, 10, 10))
#' hergm_network(friends, nodes = pupils, directed = FALSE)
#'
#' meetings <- rbind(c(0, 5, 1), c(4, 0, 0), c(3, NA, 0))
#' hergm_network(meetings, threshold = 2, symmetrize = "weak")
#' @export
hergm_network <- function(x, nodes = NULL, directed = NULL, ..., id = NULL, from = NULL, to = NULL,
                          weight = NULL, threshold = NULL, symmetrize = NULL) {
  check_dots_empty(...)
  check_tie_settings(directed, threshold, symmetrize)
  optional_arguments <- list(nodes, directed, id, from, to, weight, threshold, symmetrize)
  if (inherits(x, "hergm_network") && all(vapply(optional_arguments, is.null, NA))) {
    return(x)
  }

  source <- join_node_table(read_network_source(x, from, to, weight), nodes, id)
  dyads <- resolve_dyads(source, directed, threshold, symmetrize)
  structure(
    list(
      size = length(source$ids),
      directed = dyads$directed,
      ids = simplify_ids(source$ids),
      attributes = list2DF(source$attributes, nrow = length(source$ids)),
      ties = dyads$ties,
      missing = dyads$missing,
      covariates = source$covariates
    ),
    class = "hergm_network"
  )
}

read_network_source <- function(input, from, to, weight) {
  if (is_edge_list(input, has_from_or_to = !is.null(from) || !is.null(to))) {
    return(read_edge_list(input, from, to, weight))
  }
  if (!is.null(from) || !is.null(to)) {
    abort_jhergm("{.arg from} and {.arg to} apply only to an edge list.", "argument")
  }
  if (inherits(input, "network")) {
    return(read_statnet(input, weight))
  }
  if (inherits(input, "igraph")) {
    return(read_igraph(input, weight))
  }
  if (!is.null(weight)) {
    abort_jhergm("{.arg weight} applies only to an edge list or a graph object.", "argument")
  }
  if (inherits(input, "hergm_network")) {
    read_hergm_network(input)
  } else if (is.data.frame(input) || is.matrix(input) || inherits(input, "Matrix")) {
    read_adjacency(input)
  } else {
    abort_jhergm(
      c(
        "A network must be a {.cls network} or {.cls igraph} object, a matrix or a data frame,
         not {.obj_type_friendly {input}}.",
        i = if (is.character(input)) "Read a file first, for example with {.fn read.csv}."
      ),
      "network"
    )
  }
}

count_dyads <- function(network) {
  network$size * (network$size - 1) / if (network$directed) 1 else 2
}

# An empty or complete graph is valid for simulation and statistics, but not for estimation.
check_fittable <- function(network) {
  if (nrow(network$ties) == 0) {
    abort_jhergm("A model cannot be fitted to a network with no ties.", "empty")
  }
  if (nrow(network$ties) + nrow(network$missing) == count_dyads(network)) {
    abort_jhergm(
      c(
        "A model cannot be fitted to a complete network: every observed dyad has a tie.",
        i = if (nrow(network$missing) > 0) "If blank cells mean no tie, replace them with 0."
      ),
      "complete"
    )
  }
  invisible(network)
}

# For example, "undirected network of 205 nodes and 203 ties".
format_network <- function(network) {
  format_quantity <- function(count, noun) {
    paste0(format(count, big.mark = ","), " ", noun, if (count != 1) "s")
  }
  paste0(
    if (network$directed) "directed" else "undirected", " network of ",
    format_quantity(network$size, "node"), " and ", format_quantity(nrow(network$ties), "tie"),
    if (nrow(network$missing) > 0) {
      paste(", with", format_quantity(nrow(network$missing), "missing dyad"))
    }
  )
}

#' @rdname hergm_network
#' @export
print.hergm_network <- function(x, ...) {
  format_list <- function(title, items) {
    if (length(items) > 0) strwrap(paste0(title, ": ", toString(items)), exdent = 2)
  }
  writeLines(c(
    paste(if (x$directed) "A" else "An", format_network(x)),
    format_list("Node attributes", names(x$attributes)),
    format_list("Network attributes", names(x$covariates))
  ))
  invisible(x)
}
