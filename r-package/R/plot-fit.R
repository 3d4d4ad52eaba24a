#' Plot a fit
#'
#' | `type` | Shows |
#' |---|---|
#' | `"coefficients"` | Posterior means, with 50% and `level` intervals |
#' | `"trace"` | Each chain's draws in order. The chains should overlap, and show no trend. |
#' | `"rank"` | A histogram of each chain's ranks among all draws. Each should be uniform. |
#' | `"network"` | Nodes coloured by their most probable block, with its probability as opacity |
#' | `"coclustering"` | The probability that two nodes are in the same block, sorted by block |
#'
#' The network layout attracts the members of a block to each other, so it is not evidence for the
#' blocks. With more than 500 nodes, a cell of the co-clustering plot is the mean of adjacent matrix
#' entries. With more than 2,000, it is estimated from an evenly spaced subsample of the nodes.
#'
#' @param x A fit from [fit_hergm()].
#' @param type One of the types in the table.
#' @param variables The names of the coefficients or hyperparameters to show. By default, trace and
#'   rank plots show the label-free quantities: at most 12, those with the lowest bulk ESS.
#' @param blocks The number of blocks to show, or in the network plot to label, by decreasing size.
#'   `Inf` means all.
#' @param level The probability mass of the outer interval.
#' @param network The name or index of the network to draw, if the model has a list of them.
#' @param ... Must be empty.
#' @return A ggplot.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' plot(fit)
#' plot(fit, type = "trace", variables = c("nodematch.race", "mean(edges)"))
#' plot(fit, type = "network")
#' @export
plot.hergm_fit <- function(x, type = c("coefficients", "trace", "rank", "network", "coclustering"),
                           variables = NULL, blocks = 20, level = 0.95, network = 1, ...) {
  x <- read_fit(x)
  check_dots_empty(...)
  type <- read_choice(type, "type", eval(formals(plot.hergm_fit)$type))
  check_whole_number(blocks, "blocks", min = 1, allow_inf = TRUE)
  check_probability(level, "level")
  network <- read_network_index(x$model, network)
  switch(type,
    coefficients = plot_coefficients(x, variables, blocks, level),
    trace = plot_traces(x, variables),
    rank = plot_ranks(x, variables),
    network = plot_network(x, network, blocks),
    coclustering = plot_coclustering(x, network, blocks)
  )
}

plot_coefficients <- function(fit, variables, max_block_count, level) {
  estimate_type <- describe_estimator(fit)$estimate_type
  block_sizes <- compute_block_sizes(fit)
  shown_blocks <- select_largest_blocks(block_sizes, max_block_count)
  intervals <- if (is.null(variables)) {
    build_coefficient_layout(fit, shown_blocks)
  } else {
    data.frame(term = variables, label = variables, panel = estimate_type)
  }
  indices <- match_quantities(fit, intervals$term, "variables")
  bound_columns <- c("conf.low", "conf.high")
  intervals[c("estimate", "lower", "upper")] <-
    compute_estimates(fit, indices, level)[c("estimate", bound_columns)]
  intervals[c("inner_lower", "inner_upper")] <- compute_estimates(fit, indices, 0.5)[bound_columns]
  intervals <- intervals[is.finite(intervals$lower), ]
  has_omitted_blocks <- is.null(variables) && "block" %in% fit$parameters$scope &&
    max_block_count < sum(block_sizes > 0)
  plot_intervals(intervals, "Log-odds", paste0(
    estimate_type, ", with 50% and ", 100 * level, "% intervals.",
    if (has_omitted_blocks) paste(" Only the", length(shown_blocks), "largest blocks are shown.")
  ))
}
