# Three triangles, two of which share a tie. All graphs on seven nodes can be enumerated.
build_seven_node_network <- function() {
  hergm_network(
    data.frame(from = c(1, 1, 2, 2, 3, 4, 5, 5, 6), to = c(2, 3, 3, 4, 4, 5, 6, 7, 7)),
    data.frame(id = 1:7, x = c(0, 0, 1, 0, 1, 1, 0)),
    directed = FALSE
  )
}

# A network without ties, as the node set of a simulation. `...` are node attributes.
build_empty_network <- function(node_count, ..., directed = FALSE) {
  read_network_quietly(
    matrix(0, node_count, node_count), data.frame(id = seq_len(node_count), ...),
    directed = directed
  )
}

# Each column's mean must be within 4 Monte Carlo standard errors, plus `tolerance`, of `expected`.
# `tolerance` is the error of `expected` itself, such as its rounding error.
expect_means <- function(draws, expected, chain_count = 4, tolerance = 0) {
  draws <- as.matrix(draws)
  standard_errors <- apply(draws, 2, function(column_draws) {
    posterior::mcse_mean(matrix(column_draws, ncol = chain_count))
  })
  expect_lt(max((abs(colMeans(draws) - expected) - tolerance) / standard_errors), 4)
}

suppress_convergence_warning <- function(code) {
  suppressWarnings(code, classes = "jhergm_warning_convergence")
}

# The fields of a fit that its seed determines.
get_seeded_fields <- function(fit) {
  fit$run$seconds <- NULL
  unclass(fit)[c("seed", "blocks", "coefficients", "hyperparameters", "memberships", "run")]
}
