# The methods of a Bayesian fit for estimates and their diagnostics.

#' @rdname hergm_estimates
#' @importFrom stats coef
#' @export
coef.hergm_bayes <- function(object, parameters = "coefficients", ...) {
  colMeans(as.matrix(object, parameters))
}

#' @rdname hergm_estimates
#' @importFrom stats vcov
#' @export
vcov.hergm_bayes <- function(object, parameters = "coefficients", ...) {
  stats::cov(replace_infinite_draws(as.matrix(object, parameters)))
}

# Only an offset can be infinite. It is constant, so replacing it with 0 gives its variance of 0.
replace_infinite_draws <- function(draws) {
  replace(draws, is.infinite(draws), 0)
}

#' @export
compute_estimates.hergm_bayes <- function(fit, quantity_indices, level) {
  draws <- get_quantity_draws(fit, quantity_indices)
  intervals <- compute_central_intervals(draws, level)
  finite_draws <- replace_infinite_draws(draws)
  data.frame(
    estimate = unname(colMeans(draws)),
    std.error = vapply(seq_len(ncol(draws)), function(column) stats::sd(finite_draws[, column]), 0),
    conf.low = intervals[, 1], conf.high = intervals[, 2]
  )
}

#' @export
compute_estimate_diagnostics.hergm_bayes <- function(fit, quantity_indices) {
  draws <- replace_infinite_draws(get_quantity_draws(fit, quantity_indices))
  compute_diagnostics(draws, fit$chains)[-1]
}

#' @rdname hergm_estimates
#' @export
glance.hergm_bayes <- function(x, ...) {
  x <- read_fit(x)
  diagnostics <- x$run$diagnostics
  compute_extreme <- function(values, extreme_function) {
    if (all(is.na(values))) NA_real_ else extreme_function(values, na.rm = TRUE)
  }
  has_block_count_draws <- "blocks" %in% colnames(x$hyperparameters)
  data.frame(
    summarise_data_sizes(x),
    blocks = if (has_block_count_draws) {
      mean(x$hyperparameters[, "blocks"])
    } else {
      sum(x$blocks$known)
    },
    chains = x$chains, draws = nrow(x$coefficients), rhat = compute_extreme(diagnostics$rhat, max),
    ess_bulk = compute_extreme(diagnostics$ess_bulk, min),
    converged = x$run$converged, seconds = x$run$seconds
  )
}

#' @rdname summary.hergm_fit
#' @exportS3Method ergm::mcmc.diagnostics
mcmc.diagnostics.hergm_bayes <- function(object, ...) { # nolint: object_name_linter.
  object <- read_fit(object)
  diagnostics <- compute_diagnostics(as.matrix(object, "label_free"), object$chains)
  print(diagnostics, digits = 4, row.names = FALSE)
  writeLines(strwrap(format_convergence(object), getOption("width")))
  print(plot(object, type = "trace"))
  invisible(diagnostics)
}

#' @export
describe_estimator.hergm_bayes <- function(fit) {
  list(
    heading = c(Draws = format_draws(fit)), latent_blocks = "latent",
    estimate_headers = c("Mean", "SD"), notes = format_convergence(fit),
    estimate_type = "Posterior means", no_intervals = NULL,
    texreg_columns = c(ci.low = "conf.low", ci.up = "conf.high")
  )
}

format_draws <- function(fit) {
  paste0(
    cli::pluralize("{fit$chains} chain{?s} of {count_draws_per_chain(fit)} draw{?s}"),
    sprintf(", after %.0f warm-up iterations; seed %d", fit$run$warmup, fit$seed)
  )
}
