#' Statistics of a network
#'
#' Computes the statistics of a formula's terms. Without `blocks`, the values and names are those of
#' ergm's `summary(formula)`. With `blocks`, they are the sufficient statistics of the hierarchical
#' model, named as its coefficients are.
#'
#' Only observed ties are counted: a missing dyad contributes to no statistic, as in ergm, and a
#' message reports the number of missing dyads.
#'
#' @param formula A formula with a network on its left side and [terms][jhergm-terms] on its right.
#'   The network is anything that [hergm_network()] accepts, or a list of such networks.
#' @param blocks Every node's block: the name of an attribute, or a vector, which is matched to the
#'   nodes by name if it has names. For separate networks, it can also be a list of vectors.
#' @param networks The type of a list of networks: `"panel"` for waves on the same nodes, or
#'   `"separate"` for networks on different nodes.
#' @return A named vector, or for a list of networks a matrix with a row for each.
#' @examples
#' # Two triangles joined by one tie.
#' ties <- data.frame(from = c(1, 1, 2, 3, 4, 4, 5), to = c(2, 3, 3, 4, 5, 6, 6))
#' nodes <- data.frame(id = 1:6, class = rep(c("a", "b"), each = 3))
#' net <- hergm_network(ties, nodes, directed = FALSE)
#' network_stats(net ~ edges + triangles + nodematch("class"))
#' network_stats(net ~ edges + triangles, blocks = "class")
#' @export
network_stats <- function(formula, blocks = NULL, networks = NULL) {
  model <- read_model_terms(formula, networks)
  known_blocks <- if (!is.null(blocks)) read_blocks(blocks, model, allow_latent = FALSE)
  missing_count <- count_missing_dyads(model$networks)
  if (missing_count > 0) {
    inform_jhergm(
      "{missing_count} dyad{?s} {?is/are} missing. The statistics count only the observed ties.",
      "missing"
    )
  }
  statistics <- count_statistics(model, known_blocks)
  if (model$listed) statistics else stats::setNames(statistics[1, ], colnames(statistics))
}

# A matrix of sufficient statistics, with a row for each network and a column for each parameter.
# `known_blocks` is NULL, or a result of read_blocks() with no latent block.
count_statistics <- function(model, known_blocks = NULL) {
  codes_by_set <- known_blocks$codes %||% lapply(get_network_sizes(model$networks), rep, x = 1)
  parameter_map <- build_parameter_map_request(
    model$columns, max(1L, length(known_blocks$labels)), is.null(known_blocks)
  )
  results <- Map(
    function(network_request, codes) {
      run_java_task("StatisticsTask", list(
        network = network_request, blockByNode = as_java_ints(codes - 1),
        parameterMap = parameter_map
      ))
    },
    build_network_requests(model), codes_by_set
  )
  parameters <- name_parameters(results[[1]]$parameters, model$columns, known_blocks$labels)
  statistic_names <- if (is.null(known_blocks)) {
    model$columns$name[parameters$column]
  } else {
    parameters$name
  }
  structure(
    do.call(rbind, lapply(results, `[[`, "statistics")),
    dimnames = list(names(model$networks), statistic_names)
  )
}
