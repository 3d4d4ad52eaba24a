#' Settings of the samplers
#'
#' The default settings adapt to any model. Change them to check a fit, or to bound its run time.
#'
#' @param warmup The number of iterations in which each chain adapts its proposals. They are
#'   discarded.
#' @param thin The thinning interval: one iteration in `thin` is kept. With `iter = NULL`, the
#'   interval also doubles whenever a chain holds 1,000 draws.
#' @param max_iter With `iter = NULL`, the maximum number of iterations per chain after warm-up.
#'   `NULL` sets it between 400 and 100,000, from the computational cost of warm-up, and raises it
#'   up to sixfold while R-hat is near 1.
#' @param rhat,ess With `iter = NULL`, sampling ends when every label-free quantity has an R-hat of
#'   at most `rhat` and a bulk effective sample size of at least `ess`. A fit that fails either
#'   criterion is reported as not converged.
#' @param aux_scale A multiplier for the length of the auxiliary chains, which simulate networks.
#'   Their length is set from their measured mixing time, so a larger `aux_scale` should not change
#'   the results.
#' @param large_steps Whether simulated networks may jump between their sparse and near-complete
#'   modes. `FALSE` uses only single-dyad toggles, as in hergm, Bergm and ergm. It is meant for
#'   comparison: it accepts coefficients under which the observed network has negligible
#'   probability.
#' @param mle_ess For `method = "mle"`, the effective sample size of the simulated networks from
#'   which the estimate is computed. Monte Carlo errors are about `1 / sqrt(mle_ess)` times the
#'   standard errors. `NULL` uses 2,000, or as few as 100 if blocks have many thousands of ties.
#' @param save_every The interval, in seconds, between writes of a `checkpoint`; see [long_runs].
#' @param ... Must be empty.
#' @return An object of class `hergm_control`, for [fit_hergm()] and [simulate_hergm()].
#' @examples
#' hergm_control(aux_scale = 4)
#' @export
hergm_control <- function(warmup = 300, thin = 1, max_iter = NULL, rhat = 1.01, ess = 400,
                          aux_scale = 1, large_steps = TRUE, mle_ess = NULL, save_every = 60, ...) {
  check_dots_empty(...)
  check_whole_number(warmup, "warmup", min = 1, max = max_iteration_count)
  check_whole_number(thin, "thin", min = 1, max = max_iteration_count)
  check_whole_number(max_iter, "max_iter", min = thin, max = max_iteration_count, allow_null = TRUE)
  check_number(rhat, "rhat", min = 1)
  check_number(ess, "ess", min = 0)
  check_number(aux_scale, "aux_scale", min = 0.01, max = 1000)
  check_flag(large_steps, "large_steps")
  check_number(mle_ess, "mle_ess", min = 50, max = 1e6, allow_null = TRUE)
  check_number(save_every, "save_every", min = 0)
  structure(mget(setdiff(names(formals()), "...")), class = "hergm_control")
}

max_iteration_count <- 1e8

# A saved fit's control lacks the settings of later releases, which take their defaults.
read_control <- function(control) {
  check_s3_class(control, "control", "hergm_control")
  do.call(hergm_control, unclass(control))
}
