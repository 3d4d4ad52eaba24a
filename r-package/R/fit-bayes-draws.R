# Reads the sampler's draws into named matrices, with a row for each draw, ordered by chain.

# `step_result` is a result of Java's FitSession that has draws. Returns a list of matrices:
#
#   centred          the common and fixed coefficients for centred covariates, by parameter key
#   hyperparameters  those that the model and the prior do not fix
#   monitored        the quantities on which convergence is assessed
build_label_free_draws <- function(step_result, model, plan, prior, column_priors) {
  columns <- model$columns
  parameters <- column_priors$parameters
  centred <- read_parameter_draws(step_result$coefficients)
  coefficients <- shift_intercepts(
    select_parameter_draws(centred, parameters), parameters, columns, column_priors$centres
  )
  is_mean <- parameters$scope == "block"
  means <- parameters[is_mean, ]
  hyperparameters <- cbind(
    coefficients[, is_mean, drop = FALSE],
    select_parameter_draws(read_parameter_draws(step_result$standardDeviations), means),
    step_result$concentration, step_result$withinDyadCount, step_result$blockCount
  )
  colnames(hyperparameters) <- c(
    get_mean_names(columns)[means$column], get_sd_names(columns)[means$column],
    "concentration", "within_dyads", "blocks"
  )
  mean_priors <- column_priors$within[means$column, ]
  is_sampled <- c(
    mean_priors$meanSd > 0, mean_priors$shape > 0,
    plan$latent & c(build_partition_prior_request(plan, prior)$concentrationShape > 0, TRUE, TRUE)
  )
  hyperparameters <- hyperparameters[, is_sampled, drop = FALSE]
  is_common <- !is_mean & parameters$scope != "fixed"
  list(
    centred = centred[, get_parameter_keys(parameters[!is_mean, ]), drop = FALSE],
    hyperparameters = hyperparameters,
    monitored = cbind(coefficients[, is_common, drop = FALSE], hyperparameters)
  )
}

# Converts each intercept for covariates centred at `centres` to the intercept for the original
# covariates: edges - sum(coefficient * centre). `values` has a column for each row of `parameters`.
shift_intercepts <- function(values, parameters, columns, centres) {
  if (all(centres == 0)) {
    return(values)
  }
  # A column's coefficient is its parameter with the intercept's scope and block if it has one, and
  # otherwise the parameter that applies within blocks.
  within_columns <- replace(parameters$column, parameters$scope == "between", NA)
  within_rows <- match(seq_len(nrow(columns)), within_columns)
  is_intercept <- columns$kind[parameters$column] == "edges" & parameters$scope != "fixed"
  for (rows in split(seq_len(nrow(parameters)), paste(parameters$scope, parameters$block))) {
    coefficient_rows <- replace(within_rows, parameters$column[rows], rows)
    for (row in rows[is_intercept[rows]]) {
      values[, row] <- values[, row] - values[, coefficient_rows, drop = FALSE] %*% centres
    }
  }
  values
}

# The fields of a fit that hold draws:
#
#   blocks           see build_block_table()
#   parameters       see build_parameter_table()
#   coefficients     a column for each row of `parameters`
#   hyperparameters  the other label-free quantities
#   memberships      a column for each node, ordered by node set, of row indices of `blocks`
build_labelled_draws <- function(session, draws, model, plan, column_priors, threads) {
  relabeled_sets <- lapply(seq_along(plan$sets) - 1, function(set_index) {
    run_java_step(session, "relabel_blocks", set_index, progress = "Relabeling", threads = threads)
  })
  label_counts <- vapply(relabeled_sets, `[[`, 0L, "labelCount")
  blocks <- build_block_table(lapply(plan$sets, `[[`, "labels"), label_counts, model)
  first_rows <- match(seq_along(relabeled_sets), blocks$set)
  parameters <- build_parameter_table(model, if (!plan$one_block) blocks$name)

  block_draws <- Map(read_parameter_draws, lapply(relabeled_sets, `[[`, "coefficients"), first_rows)
  coefficients <- shift_intercepts(
    select_parameter_draws(do.call(cbind, c(list(draws$centred), block_draws)), parameters),
    parameters, model$columns, column_priors$centres
  )
  draw_count <- nrow(coefficients)
  is_fixed <- parameters$scope == "fixed"
  coefficients[, is_fixed] <- rep(
    model$columns$offset[parameters$column[is_fixed]], each = draw_count
  )

  memberships <- unlist(Map(`+`, lapply(relabeled_sets, `[[`, "memberships"), first_rows))
  list(
    blocks = blocks, parameters = parameters, coefficients = coefficients,
    hyperparameters = draws$hyperparameters, memberships = matrix(memberships, draw_count)
  )
}
