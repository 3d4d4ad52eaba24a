# Summaries of a matrix of draws: convergence diagnostics, intervals and predictive p-values.

# Returns a row for each column of `draws`, whose rows are ordered by chain. The diagnostics are NA
# for a constant column, and for chains of fewer than 4 draws, which the posterior package would
# read transposed.
compute_diagnostics <- function(draws, chain_count, tail_ess = TRUE) {
  apply_diagnostic <- function(diagnostic) {
    vapply(seq_len(ncol(draws)), function(column) {
      draws_by_chain <- matrix(draws[, column], ncol = chain_count)
      # The only possible warning is that an ESS was capped at its upper bound.
      if (nrow(draws_by_chain) < 4) NA else suppressWarnings(diagnostic(draws_by_chain))
    }, 0)
  }
  diagnostics <- data.frame(
    term = as.character(colnames(draws)), rhat = apply_diagnostic(posterior::rhat),
    ess_bulk = apply_diagnostic(posterior::ess_bulk)
  )
  if (tail_ess) {
    cbind(diagnostics, ess_tail = apply_diagnostic(posterior::ess_tail))
  } else {
    diagnostics
  }
}

# Returns a row for each column of `draws`: its (1 - level) / 2 and (1 + level) / 2 quantiles.
compute_central_intervals <- function(draws, level) {
  t(vapply(seq_len(ncol(draws)), function(column) {
    stats::quantile(draws[, column], c(1 - level, 1 + level) / 2, names = FALSE)
  }, c(0, 0)))
}

# `simulated` has a column for each element of `observed`. The p-value is two-sided:
# min(1, 2 P(simulated <= observed), 2 P(simulated >= observed)).
summarise_simulations <- function(observed, simulated, level) {
  # Equal weighted statistics can differ by rounding error, because the summation order differs.
  tolerance <- pmin(1e-10 * abs(observed), 0.1)
  differences <- t(simulated) - observed
  tail_probability <- pmin(rowMeans(differences <= tolerance), rowMeans(differences >= -tolerance))
  intervals <- compute_central_intervals(simulated, level)
  data.frame(
    observed = observed, mean = colMeans(simulated), sd = apply(simulated, 2, stats::sd),
    median = apply(simulated, 2, stats::median), lower = intervals[, 1], upper = intervals[, 2],
    p_value = pmin(1, 2 * tail_probability)
  )
}
