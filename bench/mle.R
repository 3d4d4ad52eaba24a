# The Monte Carlo MLE compared with ergm's, on one thread and without the log-likelihood: the median
# seconds, and the sd of the estimates over seeds, in standard errors. It takes about 5 minutes.
# Usage: tools/rscript bench/mle.R DATA_DIRECTORY

source("bench/common.R")

# ergm takes minutes on faux.dixon.high, so that fit has a timeout, and its ratio is a lower bound.
jobs <- list(
  faux.mesa.high = list(formula = mesa_model, seeds = 1:5, ergm_seeds = 1:5, timeout = Inf),
  faux.magnolia.high = list(formula = magnolia_model, seeds = 1:5, ergm_seeds = 1:3, timeout = Inf),
  faux.dixon.high = list(formula = dixon_model, seeds = 1:2, ergm_seeds = 1, timeout = 120)
)

with_timeout <- function(seconds, code) {
  setTimeLimit(elapsed = seconds)
  on.exit(setTimeLimit())
  start_time <- Sys.time()
  tryCatch(code, error = function(error) {
    if (difftime(Sys.time(), start_time, units = "secs") < seconds) stop(error)
  })
}

compute_median_seconds <- function(runs) stats::median(vapply(runs, `[[`, 0, "wall"))

compute_relative_sd <- function(runs, standard_errors) {
  if (length(runs) < 3) {
    return(NA)
  }
  estimates <- sapply(runs, function(run) stats::coef(run$value))
  sqrt(mean((apply(estimates, 1, stats::sd) / standard_errors)^2))
}

if (has_package("ergm")) {
  invisible(
    measure_time(fit_quietly(mesa_model, max_blocks = 1, method = "mle", seed = 0, threads = 1))
  )
  for (name in names(jobs)) {
    job <- jobs[[name]]
    jhergm_runs <- lapply(job$seeds, function(seed) {
      measure_time(
        fit_quietly(job$formula, max_blocks = 1, method = "mle", seed = seed, threads = 1)
      )
    })
    ergm_runs <- lapply(job$ergm_seeds, function(seed) {
      measure_time(with_timeout(job$timeout, fit_ergm_mle(job$formula, seed)))
    })
    timeout_note <- if (is.null(ergm_runs[[1]]$value)) " (ergm timed out)"
    report_comparison(
      paste0(name, ", seconds", timeout_note), compute_median_seconds(jhergm_runs),
      compute_median_seconds(ergm_runs),
      compute_median_seconds(ergm_runs) / compute_median_seconds(jhergm_runs)
    )
    jhergm_estimates <- tidy(jhergm_runs[[1]]$value)
    if (length(jhergm_runs) >= 3) {
      report_comparison(
        paste0(name, ", sd over seeds"),
        compute_relative_sd(jhergm_runs, jhergm_estimates$std.error),
        compute_relative_sd(ergm_runs, jhergm_estimates$std.error)
      )
    } else {
      report_comparison(
        paste0(name, ", Monte Carlo error"),
        sqrt(mean((jhergm_estimates$mc.error / jhergm_estimates$std.error)^2)), NA
      )
    }
  }
} else {
  cat("This benchmark uses networks from the ergm package, which is not installed.\n")
}
