# Maximum likelihood and pseudo-likelihood. A likelihood fit has the fields of a Bayesian fit with a
# single draw (see build_labelled_draws()), whose coefficients are finite so that networks can be
# simulated from them. It also has:
#
#   estimates     for each parameter, the estimate (possibly infinite or NA), std.error and mc.error
#   covariance    the matrices W (`own`), L (`left`) and R (`right`) of Java's SandwichCovariance
#   alternatives  for latent blocks, each node's most probable `blocks` and their `probabilities`
#   run           exact, objective, rounds (the iteration count) and degenerate (rows of `blocks`)

#' @export
run_estimator.hergm_ml <- function(fit, settings, threads, checkpoint, start_time) {
  if (!(is.null(fit$iter) && identical(fit$prior, hergm_prior()))) {
    inform_jhergm(
      "{.arg prior} and {.arg iter} are ignored with {.code method = \"{fit$method}\"}.", "unused"
    )
  }
  fit_fields <- maximise_likelihood(fit$model, fit$plan, fit$method, settings, threads)
  report_likelihood_fit(finalise_fit(fit, fit_fields, start_time))
}

maximise_likelihood <- function(model, plan, method, settings, threads) {
  fit_fields <- if (plan$latent) {
    estimate_blocks(model, plan, settings$seed, threads)
  } else {
    build_known_partition(model, plan$sets)
  }
  optimiser_result <- run_likelihood_step(
    model, plan, fit_fields, method, settings, "Estimating coefficients", threads
  )
  check_optimiser_outcome(optimiser_result, model, fit_fields, plan)

  parameters <- name_parameters(optimiser_result$parameters, model$columns, fit_fields$blocks$name)
  offsets <- model$columns$offset[parameters$column]
  is_fixed <- parameters$scope == "fixed"
  statuses <- optimiser_result$statuses
  check_aliasing(parameters, statuses)
  is_finite <- statuses == "finite"
  non_finite_values <- c(negative_infinity = -Inf, positive_infinity = Inf)[statuses]
  compute_standard_errors <- function(variances) {
    sqrt(ifelse(is_fixed, 0, ifelse(is_finite & variances >= 0, variances, NA)))
  }
  c(fit_fields, list(
    parameters = parameters,
    coefficients = matrix(optimiser_result$values, 1, dimnames = list(NULL, parameters$name)),
    hyperparameters = matrix(0, 1, 0, dimnames = list(NULL, character())),
    estimates = data.frame(
      estimate = ifelse(
        is_fixed, offsets, ifelse(is_finite, optimiser_result$values, non_finite_values)
      ),
      std.error = compute_standard_errors(optimiser_result$variances),
      mc.error = compute_standard_errors(pmax(optimiser_result$monteCarloVariances, 0))
    ),
    covariance = list(
      own = optimiser_result$withinBlockCovariance, left = optimiser_result$leftFactor,
      right = optimiser_result$rightFactor
    ),
    run = list(
      exact = !any(model$columns$kind %in% c("dependence", if (method == "mple") "mutual")),
      objective = optimiser_result$objective, rounds = optimiser_result$iterationCount,
      degenerate = optimiser_result$degenerateBlocks + 1L, converged = TRUE
    )
  ))
}

# Runs a step of Java's LikelihoodSession. `fit_fields` has blocks and memberships and, for the step
# "log_likelihood", parameters and coefficients.
run_likelihood_step <- function(model, plan, fit_fields, step_name, settings, progress_title,
                                threads) {
  memberships_by_set <- split(fit_fields$memberships[1, ] - 1L, get_node_set_indices(fit_fields))
  control <- settings$control
  session <- open_java_session("LikelihoodSession", list(
    networks = build_network_requests(model),
    partitions = unname(lapply(memberships_by_set[get_network_set_indices(model)], as_java_ints)),
    parameterMap = build_parameter_map_request(
      model$columns, nrow(fit_fields$blocks), plan$one_block
    ),
    coefficients = if (step_name == "log_likelihood") {
      build_parameter_draws_request(fit_fields$coefficients, fit_fields$parameters)
    },
    settings = list(
      seed = settings$seed, largeSteps = control$large_steps,
      targetEss = as.double(control$mle_ess %||% 0),
      auxiliaryScale = as.double(control$aux_scale)
    )
  ))
  on.exit(close_java_session(session))
  run_java_step(session, step_name, progress = progress_title, threads = threads)
}
