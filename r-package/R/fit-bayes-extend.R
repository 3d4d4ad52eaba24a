#' Interrupt, extend and resume a Bayesian fit
#'
#' An interrupted fit keeps its draws, a fit can be extended with more draws, and a run can resume
#' from a checkpoint file after the R process has ended.
#'
#' @section Interrupts:
#' Ctrl-C stops a fit and its caller, such as a loop or [select_blocks()]. First, the draws that
#' every chain has completed are relabeled; a second Ctrl-C skips this. `interrupted_fit()` then
#' returns them as an ordinary fit, with a warning, until the next Bayesian fit starts. An interrupt
#' in warm-up leaves no draws. In a script, write
#' `tryCatch(fit_hergm(...), interrupt = function(condition) interrupted_fit())`.
#'
#' @section More draws:
#' `extend_fit()` accepts a Bayesian fit of any release, including one from [readRDS()]. Each chain
#' restarts at its last draw, adapts its proposals in a new warm-up, and appends to its draws. All
#' draws are then relabeled together, so block labels may change. The fit's seed determines the
#' result, which differs from that of a single longer run.
#'
#' @section Checkpoints:
#' With `checkpoint`, the chains are saved at the start, after each round, and every `save_every`
#' seconds (see [hergm_control()]). The file is replaced atomically, so it is always complete. If
#' the process is terminated, run the same call again: it resumes, and returns exactly the draws of
#' an uninterrupted run. `threads`, `save_every` and the future plan may differ. With `seed = NULL`,
#' the seed is read from the file. The file is kept when the fit ends, so the same call then returns
#' the same fit immediately.
#'
#' A checkpoint is not a storage format for fits: use [saveRDS()]. A file from a different build of
#' jhergm, model, network, prior, seed or settings is rejected and not modified, and so is a damaged
#' or unrelated file. An unwritable path is an error before the run starts. If a later write fails,
#' the run warns and continues. [select_blocks()] needs a `seed` to resume, and writes a file for
#' each fit, with `max_blocks` appended to the name.
#'
#' @section Under a future plan:
#' The workers return the chains every `save_every` seconds. The calling process writes the
#' checkpoint, and an interrupt keeps the draws returned so far. The fits of [select_blocks()] run
#' entirely on the workers, which write their checkpoints, and an interrupt keeps none of them.
#'
#' @inheritParams fit_hergm
#' @param fit A Bayesian fit from [fit_hergm()].
#' @param iter The number of draws to add to each chain. `NULL` samples until the chains converge,
#'   or for another `max_iter` iterations; as in a new fit, early draws may then be thinned or
#'   discarded as warm-up.
#' @param control See [hergm_control()]. The thinning interval is always that of `fit`.
#' @return A `hergm_fit`.
#' @examples
#' checkpoint_path <- tempfile()
#' fit <- suppressWarnings(fit_hergm(
#'   school ~ edges + nodematch("race"), blocks = "grade", iter = 20, seed = 1, threads = 2,
#'   checkpoint = checkpoint_path
#' ))
#' # If this call is interrupted, it returns the draws so far.
#' tryCatch(extend_fit(fit, threads = 2), interrupt = function(condition) interrupted_fit())
#' unlink(checkpoint_path)
#' @name long_runs
#' @order 1
#' @export
extend_fit <- function(fit, iter = NULL, threads = NULL, control = fit$control, checkpoint = NULL,
                       ...) {
  start_time <- proc.time()[["elapsed"]]
  check_dots_empty(...)
  fit <- read_fit(fit)
  check_has_draws(fit)
  control <- read_control(control)
  draws_per_chain <- count_draws_per_chain(fit)
  max_added_draws <- max_iteration_count %/% fit$run$thin - draws_per_chain
  check_whole_number(iter, "iter", min = 1, max = max_added_draws, allow_null = TRUE)
  check_whole_number(threads, "threads", min = 1, allow_null = TRUE)
  checkpoint <- read_checkpoint_argument(checkpoint)

  fit[c("iter", "control")] <- list(if (!is.null(iter)) draws_per_chain + iter, control)
  settings <- fit[c("chains", "iter", "seed", "control")]
  settings$control$thin <- fit$run$thin
  # Each extension needs a distinct seed, or it could repeat the draws of the previous one.
  completed_iterations <- as.double(fit$run$warmup + fit$run$iterations)
  settings$seed <- as.integer((fit$seed + completed_iterations) %% .Machine$integer.max)
  sample_posterior(fit, settings, threads, checkpoint, start_time - fit$run$seconds)
}
