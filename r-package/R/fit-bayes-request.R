# Builds the request that starts or extends the chains.

max_retained_draw_count <- 1000

# The request for Java's FitSession.
build_sampler_request <- function(model, plan, prior, column_priors, settings) {
  centred_columns <- which(column_priors$centres != 0)
  model$statistics <- lapply(model$statistics, function(statistics) {
    replace(statistics, centred_columns, lapply(centred_columns, function(column) {
      list(
        type = "centred", covariate = statistics[[column]], centre = column_priors$centres[column]
      )
    }))
  })
  control <- settings$control
  list(
    nodeSets = unname(Map(
      function(networks, node_set) {
        slots <- replace(node_set$slots, is.na(node_set$slots), 0)
        list(networks = networks, knownSlotByNode = as_java_ints(slots - 1))
      },
      split(build_network_requests(model), get_network_set_indices(model)), plan$sets
    )),
    parameterMap = build_parameter_map_request(model$columns, 1, plan$one_block),
    columnPriors = lapply(seq_len(nrow(model$columns)), function(column) {
      lapply(column_priors[c("within", "between")], function(priors) as.list(priors[column, ]))
    }),
    partitionPrior = build_partition_prior_request(plan, prior),
    settings = list(
      chainCount = settings$chains, seed = settings$seed,
      warmupIterations = as.integer(control$warmup), thinningInterval = as.integer(control$thin),
      maxDrawCount = as.integer(settings$iter %||% max_retained_draw_count),
      largeSteps = control$large_steps, auxiliaryScale = as.double(control$aux_scale)
    )
  )
}

# The request for Java's PreviousDraws: the inverse of build_label_free_draws() and
# build_labelled_draws().
build_previous_draws_request <- function(fit, column_priors) {
  columns <- fit$model$columns
  draw_count <- nrow(fit$coefficients)
  # A hyperparameter that the prior fixes has no draws, and takes its entry of `fixed_values`.
  get_hyperparameters <- function(hyperparameter_names, fixed_values) {
    values <- matrix(fixed_values, draw_count, length(hyperparameter_names), byrow = TRUE)
    is_sampled <- hyperparameter_names %in% colnames(fit$hyperparameters)
    values[, is_sampled] <- fit$hyperparameters[, hyperparameter_names[is_sampled]]
    values
  }
  centre_draws <- function(values, parameters) {
    is_fixed <- parameters$scope == "fixed"
    values[, is_fixed] <- as_finite_coefficients(values[, is_fixed])
    shift_intercepts(values, parameters, columns, -column_priors$centres)
  }

  parameters <- column_priors$parameters
  is_mean <- parameters$scope == "block"
  means <- parameters[is_mean, ]
  mean_priors <- column_priors$within[means$column, ]
  fit_rows <- match(get_parameter_keys(parameters), get_parameter_keys(fit$parameters))
  label_free_draws <- fit$coefficients[, fit_rows, drop = FALSE]
  label_free_draws[, is_mean] <-
    get_hyperparameters(get_mean_names(columns)[means$column], mean_priors$mean)
  label_free <- list(
    coefficients = build_parameter_draws_request(
      centre_draws(label_free_draws, parameters), parameters
    ),
    standardDeviations = build_parameter_draws_request(
      get_hyperparameters(get_sd_names(columns)[means$column], mean_priors$sd), means
    ),
    concentration = as_java_doubles(get_hyperparameters(
      "concentration", build_partition_prior_request(fit$plan, fit$prior)$concentration
    ))
  )
  centred <- centre_draws(fit$coefficients, fit$parameters)
  list(labelFree = label_free, blocks = build_labelled_block_requests(fit, centred))
}

# The request for Java's LabelledBlocks of each node set. `coefficients` has the shape of the fit's.
build_labelled_block_requests <- function(fit, coefficients) {
  node_set_indices <- get_node_set_indices(fit)
  lapply(seq_along(fit$plan$sets), function(set_index) {
    block_rows <- which(fit$blocks$set == set_index)
    is_in_set <- fit$parameters$block %in% block_rows
    list(
      labelCount = length(block_rows),
      memberships = as_java_ints(fit$memberships[, node_set_indices == set_index] - block_rows[1]),
      coefficients = build_parameter_draws_request(
        coefficients[, is_in_set, drop = FALSE], fit$parameters[is_in_set, ], block_rows[1]
      )
    )
  })
}
