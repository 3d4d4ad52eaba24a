# Runs a Bayesian fit from its request to its draws, and stores the draws if the user interrupts.

#' @export
run_estimator.hergm_bayes <- function(fit, settings, threads, checkpoint, start_time) {
  report_boundary_statistics(fit$model)
  sample_posterior(fit, settings, threads, checkpoint, start_time)
}

# `fit` has the model, the plan and the prior. If it also has draws, the chains append to them.
# `checkpoint` is the result of read_checkpoint_argument().
sample_posterior <- function(fit, settings, threads, checkpoint, start_time) {
  interrupt_state$fit <- NULL
  column_priors <- build_column_priors(fit$prior, fit$model, fit$plan$one_block)
  request <- build_sampler_request(fit$model, fit$plan, fit$prior, column_priors, settings)
  initial_progress <- new_sampling_progress()
  if (!is.null(fit$run)) {
    request$previousDraws <- build_previous_draws_request(fit, column_priors)
    request$settings$maxDrawCount <- max(request$settings$maxDrawCount, count_draws_per_chain(fit))
    initial_progress <- new_sampling_progress(
      count_draws_per_chain(fit) * fit$run$thin, fit$run$warmup
    )
  }
  checkpoint <- attach_checkpoint_key(checkpoint, request, settings)
  needs_snapshots <- !is.null(checkpoint) || has_remote_chains(settings$chains)
  request$pauseSeconds <- if (needs_snapshots) as.double(settings$control$save_every) else Inf
  progress <- list2env(checkpoint$progress %||% initial_progress)
  chains <- open_chains(request, threads, checkpoint$snapshots)
  on.exit(chains$close())

  read_draws <- function(step_result) {
    build_label_free_draws(step_result, fit$model, fit$plan, fit$prior, column_priors)
  }
  build_fit <- function(run) {
    # `run` is a promise, and the session holds the draws only after it is evaluated.
    force(run)
    draws <- build_labelled_draws(
      chains$get_session(), run$draws, fit$model, fit$plan, column_priors, threads
    )
    finalise_fit(fit, c(draws, list(run = run[names(run) != "draws"])), start_time)
  }
  run_step <- build_checkpointing_step(chains, checkpoint, progress)
  # The calling handler returns, so the interrupt propagates to the caller of the fit.
  completed_fit <- withCallingHandlers(
    build_fit(run_chains(run_step, read_draws, settings, progress)),
    interrupt = function(condition) {
      store_interrupted_fit(chains$get_session(), read_draws, build_fit, settings, progress)
    }
  )
  warn_if_not_converged(warn_if_slow_simulation(completed_fit))
}

report_boundary_statistics <- function(model) {
  statistic_names <- get_boundary_statistics(model)
  if (length(statistic_names) > 0) {
    inform_jhergm(
      "The observed {.code {statistic_names}} {?is/are} at {?its/their} minimum or maximum possible
       value, so only the prior bounds {?its/their} coefficient{?s}.",
      "bound"
    )
  }
}

warn_if_slow_simulation <- function(fit) {
  if (fit$run$slow_simulation) {
    warn_jhergm(
      c(
        "The mixing time of the auxiliary networks of a large block may exceed the maximum that
         warm-up can measure, so the posterior variance may be overestimated. The model is
         near-degenerate in that block.",
        i = "Compare with a fit that has {.code hergm_control(aux_scale = 4)}, or use a term with
             weaker dependence, such as {.fn gwesp} with a smaller {.arg decay}."
      ),
      "simulation"
    )
  }
  fit
}

interrupt_state <- new.env(parent = emptyenv())

# Signals only messages: a caller's tryCatch(warning = ) would unwind the stack and so discard the
# interrupt.
store_interrupted_fit <- function(session, read_draws, build_fit, settings, progress) {
  step_result <- run_java_step(session, "truncate_draws")
  if (nrow(step_result$coefficients$values) == 0) {
    return(inform_jhergm("Interrupted in warm-up, so there are no draws to keep.", "interrupt"))
  }
  draws <- read_draws(step_result)
  draws_per_chain <- nrow(draws$centred) / settings$chains
  thin <- step_result$thinningInterval
  sampling_iterations <- draws_per_chain * thin
  warmup_iterations <- settings$control$warmup + progress$abandoned_iterations +
    max(0, step_result$lastIteration %/% thin * thin - sampling_iterations)
  interrupt_state$fit <- build_fit(
    assess_convergence(draws, warmup_iterations, sampling_iterations, step_result, settings)
  )
  inform_jhergm(
    c(
      "Interrupted with {draws_per_chain} draw{?s} per chain.",
      i = "{.code fit <- interrupted_fit()} returns them, and {.code extend_fit(fit)} adds more."
    ),
    "interrupt"
  )
}

#' @rdname long_runs
#' @export
interrupted_fit <- function() {
  fit <- interrupt_state$fit
  if (is.null(fit)) {
    abort_jhergm(
      "The last Bayesian fit was not interrupted, or was interrupted before its first draw.",
      "interrupt"
    )
  }
  warn_jhergm(
    c(
      "This fit was interrupted with {count_draws_per_chain(fit)} draw{?s} per chain.",
      i = "{format_convergence(fit)}"
    ),
    "interrupt"
  )
  fit
}
