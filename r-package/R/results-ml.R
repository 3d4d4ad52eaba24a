#' Results of a likelihood fit
#'
#' A fit with `method = "mle"` or `"mple"` has the class `hergm_ml`. It has point estimates and no
#' draws, so [coef()], [vcov()], [confint()] and [tidy()] return the estimates, their covariance and
#' Wald intervals. [simulate()], [gof_hergm()] and [predict()] use the point estimates.
#'
#' An estimate is infinite if a statistic is at its minimum or maximum, as with the triangles of a
#' block that has none. It is `NA` if the coefficient is not identified, as in a block of one node.
#' Neither has a standard error. With latent blocks, standard errors and the log-likelihood are
#' conditional on the estimated blocks.
#'
#' `logLik()`, and so `AIC()` and `BIC()`, is exact if dyads are independent. Otherwise each call
#' estimates it by path sampling, with the fit's seed. For an MPLE it is also the likelihood at the
#' estimate, because pseudo-likelihoods are not comparable between models.
#'
#' @inheritParams hergm_estimates
#' @inheritParams block_membership
#' @param x,object A fit from [fit_hergm()] with `method = "mle"` or `"mple"`.
#' @param parameters `"coefficients"`, or `"label_free"` for those that are not block-specific.
#' @param log_lik Whether to include `logLik`, `AIC` and `BIC`, which may take as long as the fit.
#'   By default they are included for an MLE, and whenever they are exact.
#' @return `logLik()` has the attribute `mc.error`, its Monte Carlo standard error. `tidy()` has the
#'   columns of a Bayesian fit, but with `statistic`, `p.value` and `mc.error` instead of the
#'   diagnostics. `std.error` includes the Monte Carlo error.
#' @examples
#' fit <- fit_hergm(
#'   school ~ pooled(edges + gwesp(0.25, fixed = TRUE)) + nodematch("race"),
#'   blocks = "community", method = "mle", seed = 1, threads = 2
#' )
#' tidy(fit)
#' logLik(fit, threads = 2)
#' @name hergm_ml
NULL

#' @rdname hergm_ml
#' @export
coef.hergm_ml <- function(object, parameters = "coefficients", ...) {
  object <- read_fit(object)
  parameter_rows <- select_quantities(object, parameters)
  stats::setNames(object$estimates$estimate, object$parameters$name)[parameter_rows]
}

max_covariance_size <- 10000

#' @rdname hergm_ml
#' @export
vcov.hergm_ml <- function(object, parameters = "coefficients", ...) {
  object <- read_fit(object)
  parameter_rows <- select_quantities(object, parameters)
  if (length(parameter_rows) > max_covariance_size) {
    abort_jhergm(
      c(
        "The fit has {length(parameter_rows)} coefficients; the maximum for {.fn vcov} is
         {max_covariance_size}.",
        i = "Use {.code parameters = \"label_free\"}, or {.fn tidy} for standard errors."
      ),
      "limit"
    )
  }
  # The covariance is W + L R' + R L', where W (`own`) is block diagonal.
  factors <- lapply(object$covariance, function(values) values[parameter_rows, , drop = FALSE])
  covariance <- tcrossprod(cbind(factors$left, factors$right), cbind(factors$right, factors$left))
  for (indices in split(seq_along(parameter_rows), object$parameters$block[parameter_rows])) {
    covariance[indices, indices] <- covariance[indices, indices] + factors$own[indices, ]
  }
  is_undefined <- is.na(object$estimates$std.error[parameter_rows])
  covariance[is_undefined, ] <- NA
  covariance[, is_undefined] <- NA
  dimnames(covariance) <- rep(list(object$parameters$name[parameter_rows]), 2)
  covariance
}

# Wald intervals.
#' @export
compute_estimates.hergm_ml <- function(fit, quantity_indices, level) {
  estimates <- fit$estimates[quantity_indices, c("estimate", "std.error")]
  half_widths <- stats::qnorm((1 + level) / 2) * estimates$std.error
  cbind(
    estimates,
    conf.low = estimates$estimate - half_widths, conf.high = estimates$estimate + half_widths
  )
}

# Wald tests.
#' @export
compute_estimate_diagnostics.hergm_ml <- function(fit, quantity_indices) {
  estimates <- fit$estimates[quantity_indices, ]
  statistic <- ifelse(estimates$std.error > 0, estimates$estimate / estimates$std.error, NA_real_)
  data.frame(statistic, p.value = 2 * stats::pnorm(-abs(statistic)), mc.error = estimates$mc.error)
}

#' @rdname hergm_ml
#' @export
logLik.hergm_ml <- function(object, threads = NULL, ...) {
  object <- read_fit(object)
  estimate_and_variance <- if (object$run$exact) {
    c(object$run$objective, 0)
  } else {
    result <- run_likelihood_step(
      object$model, object$plan, object, "log_likelihood", object, "Path sampling", threads
    )
    c(result$logLikelihood, result$monteCarloVariance)
  }
  structure(
    estimate_and_variance[1], mc.error = sqrt(estimate_and_variance[2]), nobs = nobs(object),
    class = "logLik",
    df = sum(object$parameters$scope != "fixed" & !is.na(object$estimates$estimate))
  )
}

#' @rdname hergm_ml
#' @export
glance.hergm_ml <- function(x, log_lik = NULL, threads = NULL, ...) {
  x <- read_fit(x)
  check_flag(log_lik, "log_lik", allow_null = TRUE)
  criteria <- data.frame(logLik = NA_real_, AIC = NA_real_, BIC = NA_real_)
  if (log_lik %||% (x$method == "mle" || x$run$exact)) {
    log_likelihood <- logLik(x, threads = threads)
    criteria[] <- list(c(log_likelihood), stats::AIC(log_likelihood), stats::BIC(log_likelihood))
  }
  data.frame(
    summarise_data_sizes(x), blocks = nrow(x$blocks), method = x$method, criteria,
    degenerate = length(x$run$degenerate) > 0, converged = x$run$converged, seconds = x$run$seconds
  )
}

#' @rdname jhergm-ecosystem
#' @exportS3Method ergm::mcmc.diagnostics
mcmc.diagnostics.hergm_ml <- function(object, ...) { # nolint: object_name_linter.
  object <- read_fit(object)
  error_table <- tidy(object)[c("term", "estimate", "std.error", "mc.error")]
  print(error_table, digits = 3, row.names = FALSE)
  notes <- c(paste("Method:", format_estimator(object)), format_likelihood_notes(object))
  writeLines(strwrap(notes, getOption("width")))
  invisible(error_table)
}

#' @export
describe_estimator.hergm_ml <- function(fit) {
  list(
    heading = c(Method = format_estimator(fit)),
    latent_blocks = paste(nrow(fit$blocks), "estimated in a first step"),
    estimate_headers = c("Estimate", "SE"), notes = format_likelihood_notes(fit),
    estimate_type = "Finite estimates", no_intervals = "Intervals require a Bayesian fit.",
    texreg_columns = c(se = "std.error", pvalues = "p.value")
  )
}

format_estimator <- function(fit) {
  estimator_name <- if (fit$run$exact) {
    "exact maximum likelihood"
  } else if (fit$method == "mle") {
    "Monte Carlo maximum likelihood"
  } else {
    "maximum pseudo-likelihood, with sandwich standard errors"
  }
  paste0(estimator_name, if (fit$plan$latent || fit$run$rounds > 0) paste0("; seed ", fit$seed))
}

# The notes that print() shows below the estimates.
format_likelihood_notes <- function(fit) {
  relative_errors <- fit$estimates$mc.error / fit$estimates$std.error
  log_likelihood <- if (fit$run$exact) logLik(fit)
  c(
    if (length(fit$run$degenerate) > 0) format_degenerate_fit(fit),
    if (fit$plan$latent) {
      "Standard errors and the likelihood are conditional on the estimated blocks."
    },
    if (any(relative_errors > 0, na.rm = TRUE)) {
      sprintf(
        "Converged: Monte Carlo errors are at most %.1f%% of the standard errors.",
        100 * max(relative_errors, na.rm = TRUE)
      )
    },
    if (fit$run$exact) {
      sprintf(
        "Log-likelihood %.2f, AIC %.2f, BIC %.2f.", log_likelihood, stats::AIC(log_likelihood),
        stats::BIC(log_likelihood)
      )
    }
  )
}
