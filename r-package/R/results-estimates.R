#' Estimates of a fit
#'
#' `coef()` returns posterior means, `vcov()` the posterior covariance and `confint()` central
#' credible intervals, all on ergm's scale. `tidy()` tabulates these, with diagnostics.
#' `glance()` describes the whole fit, and `nobs()` counts the observed dyads. For a fit by
#' maximum likelihood or pseudo-likelihood, see [hergm_ml].
#'
#' @inheritSection hergm_draws Hyperparameters
#' @inheritParams hergm_draws
#' @param x,object A fit from [fit_hergm()].
#' @param parm Names or indices of the quantities to include. By default, all.
#' @param level,conf.level The probability level of the intervals.
#' @param conf.int Whether to include intervals.
#' @param diagnostics Whether to include R-hat and effective sample sizes, which dominate the run
#'   time.
#' @param ... Ignored.
#' @return `tidy()` returns a data frame with a row for each quantity:
#'   * `term`, `estimate` and `std.error`: its name, posterior mean and standard deviation;
#'   * `conf.low` and `conf.high`;
#'   * `block`, as in [block_membership()], or `NA` if it is not block-specific; and `network`,
#'     for separate networks;
#'   * `rhat`, `ess_bulk` and `ess_tail`, as in the posterior package. They are `NA` for an offset.
#'
#'   `glance()` returns one row of `networks`, `nodes`, `ties`, `nobs`, the mean number of `blocks`,
#'   `chains`, `draws`, the maximum `rhat` and minimum `ess_bulk` of the label-free quantities,
#'   `converged` and `seconds`.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' tidy(fit)
#' tidy(fit, parameters = "hyperparameters")
#' confint(fit, "nodematch.race", level = 0.9)
#' glance(fit)
#' @name hergm_estimates
NULL

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @rdname hergm_estimates
#' @importFrom stats confint
#' @export
confint.hergm_fit <- function(object, parm, level = 0.95, parameters = "coefficients", ...) {
  object <- read_fit(object)
  check_probability(level, "level")
  quantity_names <- get_quantity_names(object)
  indices <- if (!missing(parm) && is.character(parm)) {
    match_quantities(object, parm, "parm")
  } else {
    select_quantities(object, parameters)
  }
  if (!missing(parm) && !is.character(parm)) {
    indices <- indices[select_indices(parm, quantity_names[indices], "parm")]
  }
  intervals <- as.matrix(compute_estimates(object, indices, level)[c("conf.low", "conf.high")])
  structure(intervals, dimnames = list(quantity_names[indices], format_interval_names(level)))
}

# nolint start: object_name_linter.

#' @rdname hergm_estimates
#' @export
tidy.hergm_fit <- function(x, parameters = "coefficients", conf.int = TRUE, conf.level = 0.95,
                           diagnostics = TRUE, ...) {
  x <- read_fit(x)
  check_flag(conf.int, "conf.int")
  check_probability(conf.level, "conf.level")
  check_flag(diagnostics, "diagnostics")
  estimates <- build_estimate_table(x, select_quantities(x, parameters), conf.level, diagnostics)
  estimates[conf.int | !startsWith(names(estimates), "conf.")]
}

# nolint end

# The table of tidy() for `quantity_indices`.
build_estimate_table <- function(fit, quantity_indices, level, diagnostics = TRUE) {
  estimates <- cbind(
    term = get_quantity_names(fit)[quantity_indices],
    compute_estimates(fit, quantity_indices, level),
    build_block_columns(fit, fit$parameters$block[quantity_indices]), row.names = NULL
  )
  if (!diagnostics) {
    return(estimates)
  }
  cbind(estimates, compute_estimate_diagnostics(fit, quantity_indices))
}

#' @rdname hergm_estimates
#' @importFrom stats nobs
#' @export
nobs.hergm_fit <- function(object, ...) {
  object <- read_fit(object)
  sum(vapply(
    object$model$networks, function(network) count_dyads(network) - nrow(network$missing), 0
  ))
}

# Only a likelihood fit overrides this method.
#' @importFrom stats logLik
#' @export
logLik.hergm_fit <- function(object, ...) {
  object <- read_fit(object)
  abort_jhergm(
    c(
      "A fit with {.code method = \"{object$method}\"} has no maximised likelihood, and so no AIC or
       BIC.",
      i = "Compare fits with {.fn gof_hergm}, or use {.code method = \"mle\"}."
    ),
    "method"
  )
}
