fit_ml <- function(formula, ..., method = "mle", seed = 1, threads = 1) {
  suppressMessages(
    fit_hergm(formula, ..., method = method, seed = seed, threads = threads),
    classes = "jhergm_message"
  )
}

get_standard_errors <- function(fit) {
  sqrt(diag(vcov(fit)))
}

fit_ergm_quietly <- function(formula, ...) {
  skip_if_not_installed("ergm")
  suppressWarnings(suppressMessages(ergm::ergm(formula, ...)))
}

# Each estimate must be within four Monte Carlo standard errors of its expected value.
expect_within_error <- function(estimate, expected, standard_error) {
  expect_lt(max(abs(estimate - expected) / standard_error), 4)
}

# The `statistics` edges, triangle and nodematch(attribute) of every undirected graph on
# length(attribute) nodes. Row i + 1 is the graph whose ties are the set bits of i, in the order of
# upper.tri(). `dyad_masks` has the bit mask of each dyad.
enumerate_graphs <- function(attribute) {
  node_count <- length(attribute)
  dyads <- which(upper.tri(diag(node_count)), arr.ind = TRUE)
  graph_codes <- seq_len(2^nrow(dyads)) - 1L
  dyad_masks <- matrix(0L, node_count, node_count)
  dyad_masks[dyads] <- as.integer(2^(seq_len(nrow(dyads)) - 1))
  count_subgraphs <- function(masks) {
    Reduce(function(total, mask) total + (bitwAnd(graph_codes, mask) == mask), masks, 0L)
  }
  triangle_masks <- utils::combn(node_count, 3, function(triple) sum(dyad_masks[triple, triple]))
  is_match <- attribute[dyads[, 1]] == attribute[dyads[, 2]]
  statistics <- cbind(
    count_subgraphs(dyad_masks[dyads]), count_subgraphs(triangle_masks),
    count_subgraphs(dyad_masks[dyads][is_match])
  )
  list(dyad_masks = dyad_masks, statistics = statistics)
}

# log sum exp(theta . s) over the rows s of `statistics`, as a function of theta.
build_log_normaliser <- function(statistics) {
  row_keys <- statistics[, 1] + 64L * statistics[, 2] + 4096L * statistics[, 3]
  first_rows <- which(!duplicated(row_keys))
  multiplicities <- tabulate(match(row_keys, row_keys[first_rows]))
  distinct_statistics <- statistics[first_rows, , drop = FALSE]
  function(theta) log(sum(multiplicities * exp(distinct_statistics %*% theta)))
}

# The exact log-likelihood of the symmetric matrix `adjacency`, in which NA is a missing dyad.
build_exact_log_likelihood <- function(graphs, adjacency) {
  tie_mask <- sum(graphs$dyad_masks[which(adjacency == 1)])
  missing_mask <- sum(graphs$dyad_masks[is.na(adjacency)])
  is_consistent <-
    bitwOr(seq_len(nrow(graphs$statistics)) - 1L, missing_mask) == tie_mask + missing_mask
  compute_log_numerator <- build_log_normaliser(graphs$statistics[is_consistent, , drop = FALSE])
  compute_log_normaliser <- build_log_normaliser(graphs$statistics)
  function(theta) compute_log_numerator(theta) - compute_log_normaliser(theta)
}

expect_maximum_likelihood <- function(fit, compute_log_likelihood) {
  optimum <- stats::optim(
    0 * coef(fit), function(theta) -compute_log_likelihood(theta),
    method = "BFGS", hessian = TRUE, control = list(reltol = 1e-14)
  )
  expect_within_error(coef(fit), optimum$par, tidy(fit)$mc.error)
  # A variance from 20,000 draws has a relative error of about 1.5%, and its square root half that.
  expect_lt(max(abs(get_standard_errors(fit) / sqrt(diag(solve(optimum$hessian))) - 1)), 0.03)
  log_likelihood <- logLik(fit, threads = 1)
  expect_within_error(
    c(log_likelihood), compute_log_likelihood(coef(fit)), attr(log_likelihood, "mc.error")
  )
}

# The edge list of a planted partition with blocks of equal size. A tie ends in the block of its
# first node with probability `within_probability`, and otherwise in a uniformly drawn block.
simulate_planted_ties <- function(block_count, block_size, mean_degree, within_probability, seed) {
  withr::local_seed(seed)
  tie_count <- block_count * block_size * mean_degree / 2
  from <- sample.int(block_count * block_size, tie_count, replace = TRUE) - 1
  to_block <- ifelse(
    stats::runif(tie_count) < within_probability, from %/% block_size,
    sample.int(block_count, tie_count, TRUE) - 1
  )
  data.frame(
    from = from + 1, to = to_block * block_size + sample.int(block_size, tie_count, replace = TRUE)
  )
}
