# Runs the chains in rounds, and assesses convergence by R-hat and effective sample size (ESS).

first_round_draw_count <- 200

# The work per chain when `max_iter` is NULL, in the units of Java's Sampler.computeMeanWork():
# about one minute on one core.
chain_work_budget <- 1.5e10

# The state that run_chains() keeps between rounds. A checkpoint stores it with the chains.
#
#   end_iteration         the iteration, counted from the end of warm-up, at which this round ends
#   abandoned_iterations  the number of iterations before the latest warm-up
#   previous_iterations   their sum in the fit being extended, which does not count towards the cap
#   title                 the title of the progress bar
#   default_cap           the cap on iterations if `max_iter` is NULL; set after warm-up
new_sampling_progress <- function(end_iteration = 0, abandoned_iterations = 0) {
  list(
    end_iteration = end_iteration, abandoned_iterations = abandoned_iterations,
    previous_iterations = end_iteration + abandoned_iterations, title = "Sampling"
  )
}

# `run_step` is as in open_chains(). `read_draws` applies build_label_free_draws() to its result.
# `progress` is an environment with the fields above. It must be current at each "run_until" step,
# which may write it to a checkpoint.
run_chains <- function(run_step, read_draws, settings,
                       progress = list2env(new_sampling_progress())) {
  control <- settings$control
  is_adaptive <- is.null(settings$iter)
  if (is.null(progress$default_cap)) {
    plan_first_round(run_step("run_until", 0, "Warming up")$meanWork, settings, progress)
  }
  repeat {
    end_iteration <- progress$end_iteration
    step_result <- run_step("run_until", end_iteration, progress$title)
    # A slowly mixing chain also needs a longer warm-up, so discard the first fifth of the run:
    # the warm-up and discarded iterations then sum to (warmup_iterations + end_iteration) / 5.
    warmup_iterations <- control$warmup + progress$abandoned_iterations
    discarded_iterations <- if (is_adaptive) {
      max(0, (end_iteration - 4 * warmup_iterations) %/% 5)
    } else {
      0
    }
    if (discarded_iterations > 0) {
      step_result <- run_step("discard_draws_until", discarded_iterations)
    }
    run <- assess_convergence(
      read_draws(step_result), warmup_iterations + discarded_iterations,
      end_iteration - discarded_iterations, step_result, settings
    )
    if (run$converged || !is_adaptive ||
          !plan_next_round(run$diagnostics, run_step, control, progress)) {
      return(run)
    }
  }
}

plan_first_round <- function(warmup_work, settings, progress) {
  control <- settings$control
  budget_iterations <- round(
    min(max(chain_work_budget / warmup_work * control$warmup, 2 * first_round_draw_count), 1e5), -2
  )
  progress$default_cap <- max(budget_iterations, control$thin)
  progress$end_iteration <- if (is.null(settings$iter)) {
    progress$end_iteration +
      min(first_round_draw_count * control$thin, control$max_iter %||% progress$default_cap)
  } else {
    settings$iter * control$thin
  }
}

# Updates `progress` for another round and returns TRUE, or returns FALSE if the cap is reached.
plan_next_round <- function(diagnostics, run_step, control, progress) {
  end_iteration <- progress$end_iteration
  used_iterations <- progress$abandoned_iterations + end_iteration - progress$previous_iterations
  max_rhat <- max(diagnostics$rhat, 1, na.rm = TRUE)
  # Chains with an R-hat near 1 are likely to converge, so their default cap is raised.
  cap_multiplier <- if (max_rhat <= 1.05) 6 else if (max_rhat <= 1.1) 3 else 1
  iteration_cap <- control$max_iter %||% (cap_multiplier * progress$default_cap)
  if (used_iterations >= iteration_cap) {
    return(FALSE)
  }
  ess_ratio <- control$ess / min(diagnostics$ess_bulk, Inf, na.rm = TRUE)
  growth_factor <- min(max(1.1 * ess_ratio, 1.25), 2)
  # An R-hat above 1.2 after 1,000 draws indicates chains in different modes. Another search and
  # warm-up can move some of them to a more probable mode.
  if (max_rhat > 1.2 && end_iteration >= 1000 * control$thin &&
        used_iterations + control$warmup + end_iteration <= iteration_cap) {
    run_step("restart_warmup")
    progress$abandoned_iterations <- progress$abandoned_iterations + end_iteration + control$warmup
    growth_factor <- 1.25
  }
  progress$end_iteration <- min(
    ceiling(end_iteration * growth_factor),
    iteration_cap + progress$previous_iterations - progress$abandoned_iterations
  )
  progress$title <- sprintf("Sampling (R-hat %.2f)", max_rhat)
  TRUE
}

assess_convergence <- function(draws, warmup_iterations, sampling_iterations, step_result,
                               settings) {
  diagnostics <- compute_diagnostics(draws$monitored, settings$chains, tail_ess = FALSE)
  list(
    draws = draws, warmup = warmup_iterations, iterations = sampling_iterations,
    thin = step_result$thinningInterval, slow_simulation = step_result$isPilotTooShort,
    converged = has_converged(diagnostics, settings$control), diagnostics = diagnostics
  )
}

# The rows of `diagnostics` that fail `control$rhat` or `control$ess`, by increasing ESS.
get_unconverged_quantities <- function(diagnostics, control) {
  is_unconverged <- diagnostics$rhat > control$rhat | diagnostics$ess_bulk < control$ess
  unconverged <- diagnostics[which(is_unconverged), ]
  unconverged[order(unconverged$ess_bulk), ]
}

has_converged <- function(diagnostics, control) {
  !all(is.na(diagnostics$ess_bulk)) && nrow(get_unconverged_quantities(diagnostics, control)) == 0
}

# The convergence status, for the warning and for print().
format_convergence <- function(fit) {
  diagnostics <- fit$run$diagnostics
  if (all(is.na(diagnostics$ess_bulk))) {
    return("Not converged: there are too few draws to estimate R-hat and ESS.")
  }
  diagnostics_text <- sprintf(
    "maximum R-hat %.3f, minimum ESS %.0f", max(diagnostics$rhat, na.rm = TRUE),
    min(diagnostics$ess_bulk, na.rm = TRUE)
  )
  if (fit$run$converged) {
    return(sprintf("Converged: %s.", diagnostics_text))
  }
  sprintf(
    "Not converged: %s. R-hat is above %s or ESS below %s for %s.", diagnostics_text,
    fit$control$rhat, fit$control$ess,
    format_examples(get_unconverged_quantities(diagnostics, fit$control)$term)
  )
}

# Returns the median size of each chain's largest block if two chains have disjoint ranges of
# `within_dyads`, over at least `first_round_draw_count` draws each. Otherwise returns NULL.
detect_disjoint_chains <- function(fit) {
  draws_per_chain <- count_draws_per_chain(fit)
  if (draws_per_chain < first_round_draw_count ||
        !"within_dyads" %in% colnames(fit$hyperparameters)) {
    return(NULL)
  }
  chain_ranges <- apply(matrix(fit$hyperparameters[, "within_dyads"], draws_per_chain), 2, range)
  if (max(chain_ranges[1, ]) > min(chain_ranges[2, ])) {
    max_block_sizes <- apply(fit$memberships, 1, function(memberships) max(tabulate(memberships)))
    round(apply(matrix(max_block_sizes, draws_per_chain), 2, stats::median))
  }
}

warn_if_not_converged <- function(fit) {
  if (!fit$run$converged) {
    max_block_sizes <- detect_disjoint_chains(fit)
    hint <- if (length(max_block_sizes) > 0) {
      "Some chains have disjoint ranges of {.code within_dyads}; the chains' largest blocks have
       median sizes of {max_block_sizes} nodes. The posterior may have several modes, which the
       draws then weight arbitrarily. If the chains do not mix after {.fn extend_fit}, constrain the
       partition with another covariate, {.arg blocks} or {.arg max_blocks}."
    } else if (is.null(fit$iter)) {
      "Add draws with {.fn extend_fit}, or raise the iteration cap with
       {.code hergm_control(max_iter = )}."
    } else {
      "Add draws with {.fn extend_fit}, or use {.code iter = NULL} to sample until the chains
       converge."
    }
    warn_jhergm(c("{format_convergence(fit)}", i = hint), "convergence")
  }
  fit
}
