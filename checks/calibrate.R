# Simulation-based calibration (Talts et al. 2018) of `edges + triangles + nodematch()` with the
# default settings.
#
# Each replicate draws every parameter from the default prior and a network from the model, and fits
# it. The rank of each true value among the posterior draws is then uniform. That still holds when
# replicates are filtered on the network alone: here, by a density from 2% to 30%, as in social
# networks. The arguments are the number of replicates and, to bound the time, a `max_iter`.

source("bench/common.R")

replicate_count <- as.integer(c(commandArgs(trailingOnly = TRUE), 300)[1])
max_iter <- utils::type.convert(commandArgs(trailingOnly = TRUE)[-1], as.is = TRUE)
control <- hergm_control(max_iter = if (length(max_iter) > 0) max_iter)
retained_draw_count <- 99

# The Chinese restaurant process.
sample_partition <- function(node_count, concentration) {
  blocks <- 1L
  for (node in seq_len(node_count - 1)) {
    blocks[node + 1] <- sample.int(max(blocks) + 1, 1, prob = c(tabulate(blocks), concentration))
  }
  blocks
}

simulate_replicate <- function(node_count) {
  sample_sd <- function(scale, shape) stats::rgamma(1, shape, shape * scale^2)^-0.5
  truth <- c(
    "edges[between]" = stats::rnorm(1, 0, 5), nodematch.x = stats::rnorm(1, 0, 2.5),
    "mean(edges)" = stats::rnorm(1, 0, 2), "mean(triangle)" = stats::rnorm(1),
    "sd(edges)" = sample_sd(0.7, 2), "sd(triangle)" = sample_sd(0.15, 1),
    concentration = stats::rexp(1, 10 / node_count)
  )
  blocks <- sample_partition(node_count, truth[["concentration"]])
  sample_block_coefficients <- function(term) {
    moments <- truth[sprintf(c("mean(%s)", "sd(%s)"), term)]
    values <- stats::rnorm(max(blocks), moments[1], moments[2])
    stats::setNames(values, sprintf("%s[%d]", term, seq_along(values)))
  }
  coef <- c(truth[1:2], sample_block_coefficients("edges"), sample_block_coefficients("triangle"))
  nodes <- data.frame(id = seq_len(node_count), x = sample(3, node_count, replace = TRUE))
  empty_network <- hergm_network(matrix(0, node_count, node_count), nodes)
  network <- simulate_hergm(empty_network ~ edges + triangles + nodematch("x"), coef, blocks)[[1]]
  if (abs(network::network.density(network) - 0.16) > 0.14) {
    return(simulate_replicate(node_count))
  }
  list(network = network, truth = c(
    truth, within_dyads = sum(choose(tabulate(blocks), 2)), blocks = max(blocks),
    first_edges = coef[["edges[1]"]], first_triangle = coef[["triangle[1]"]]
  ))
}

compute_ranks <- function(seed) {
  set.seed(seed)
  replicate <- simulate_replicate(sample(30:60, 1))
  fit <- fit_quietly(replicate$network ~ edges + triangles + nodematch("x"), control = control)
  all_draws <- as.matrix(as.data.frame(fit, parameters = "all"))
  get_first_block_draws <- function(term) {
    column_indices <- match(sprintf("%s[%d]", term, block_draws(fit)[, 1]), colnames(all_draws))
    all_draws[cbind(seq_along(column_indices), column_indices)]
  }
  all_draws <- cbind(all_draws, first_edges = get_first_block_draws("edges"))
  all_draws <- cbind(all_draws, first_triangle = get_first_block_draws("triangle"))
  draws <- t(
    all_draws[
      round(seq(1, nrow(all_draws), length.out = retained_draw_count)),
      names(replicate$truth)
    ]
  )
  tie_breaks <- floor(stats::runif(nrow(draws)) * (rowSums(draws == replicate$truth) + 1))
  ranks <- c(rowSums(draws < replicate$truth) + tie_breaks, converged = fit$run$converged)
  message(sprintf("replicate %d, %.1f s: %s", seed, fit$run$seconds, paste(ranks, collapse = " ")))
  ranks
}

results <- do.call(rbind, lapply(seq_len(replicate_count), compute_ranks))
rank_counts <- apply(results[, colnames(results) != "converged"] %/% 10 + 1, 2, tabulate, 10)
p_values <- apply(rank_counts, 2, function(bin_counts) stats::chisq.test(bin_counts)$p.value)
cat(
  sum(results[, "converged"]), "of", replicate_count, "fits converged. Counts by rank decile:\n"
)
print(data.frame(t(rank_counts), p = round(p_values, 3)))
quit(status = as.integer(min(p_values) * length(p_values) < 0.01))
