# A fit whose coefficient draws are the rows of `draws`, so that its predictions have exact values.
build_fit_with_draws <- function(formula, draws, ...) {
  fit <- fit_short_chains(formula, ..., chains = 1, iter = nrow(draws))
  fit$coefficients[] <- draws
  fit
}

get_adjacency_matrix <- function(graph) {
  unname(network::as.matrix.network.adjacency(graph))
}

# Every undirected graph that equals `adjacency` outside its NA cells, with its probability, which
# is proportional to exp(compute_potential(graph)).
enumerate_completions <- function(adjacency, compute_potential) {
  missing_cells <- which(is.na(adjacency) & upper.tri(adjacency))
  assignments <- expand.grid(rep(list(0:1), length(missing_cells)))
  graphs <- apply(assignments, 1, simplify = FALSE, function(tie_values) {
    completed <- replace(adjacency, missing_cells, tie_values)
    upper_triangle <- replace(completed, lower.tri(adjacency, diag = TRUE), 0)
    upper_triangle + t(upper_triangle)
  })
  weights <- exp(vapply(graphs, compute_potential, 0))
  list(graphs = graphs, probabilities = weights / sum(weights))
}

# Q(y) = theta[1] * edges + theta[2] * triangles, for a symmetric adjacency matrix y.
build_triangle_potential <- function(theta) {
  function(y) theta[1] * sum(y) / 2 + theta[2] * sum(diag(y %*% y %*% y)) / 6
}

expect_print_and_plot <- function(result) {
  withr::local_pdf(NULL)
  expect_output(print(result))
  expect_no_warning(ggplot2::ggplotGrob(plot(result)))
}
