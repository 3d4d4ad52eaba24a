# Expands a hergm_prior into the prior of each column of a model.

# Returns list(within, between, centres, parameters). The first two have a row for each column, with
# the fields of Java's CoefficientPrior. The sampler subtracts `centres` from the columns'
# covariates. `parameters` is the parameter table for a single block, which stands for the mean.
build_column_priors <- function(prior, model, one_block) {
  columns <- model$columns
  moments <- compute_covariate_moments(model)
  preset_priors <- if (prior$preset == "mele") {
    build_mele_priors(columns)
  } else {
    build_default_priors(columns, moments$sd, one_block)
  }
  parameters <- build_parameter_table(model, if (!one_block) "mean")
  has_within <- columns$scope %in% c("block", "pooled")
  has_between <- seq_len(nrow(columns)) %in% parameters$column[parameters$scope == "between"]
  within <- override_priors(preset_priors$within, prior, "block", columns, has_within)
  within <- override_priors(within, prior, "shared", columns, columns$scope == "shared")
  between <- override_priors(preset_priors$between, prior, "between", columns, has_between)

  is_intercept <- columns$kind == "edges" & columns$scope != "fixed"
  has_default_intercept_prior <- prior$preset == "default" && any(is_intercept) &&
    identical(within[is_intercept, ], preset_priors$within[is_intercept, ]) &&
    identical(between[is_intercept, ], preset_priors$between[is_intercept, ])
  # Centring a covariate shifts the intercept by a multiple of its coefficient. So a covariate with
  # a coefficient per block can be centred only if the intercept is per block too.
  can_centre <- one_block | columns$scope != "block" | any(columns$scope[is_intercept] == "block")
  centres <- moments$mean * (has_default_intercept_prior & can_centre & columns$centre)
  list(within = within, between = between, centres = centres, parameters = parameters)
}

build_normal_prior <- function(sd) {
  data.frame(mean = 0, meanSd = 0, sd = sd, shape = 0)
}

# The "default" preset, as tabulated in ?hergm_prior. Each sd is divided by the covariate's sd.
build_default_priors <- function(columns, covariate_sds, one_block) {
  kind <- columns$kind
  is_edges_or_mutual <- kind %in% c("edges", "mutual")
  one_block_sds <- c(edges = 10, mutual = 5, dependence = 5, covariate = 2.5)
  within <- build_normal_prior(
    (if (one_block) unname(one_block_sds[kind]) else 2.5) / covariate_sds
  )
  is_by_block <- columns$scope == "block" & !one_block
  block_sds <- c(0.7, 0.7, 0.15, 0.3)[match(kind, names(one_block_sds))]
  within$meanSd[is_by_block] <- (ifelse(kind == "dependence", 1, 2) / covariate_sds)[is_by_block]
  within$sd[is_by_block] <- (block_sds / covariate_sds)[is_by_block]
  within$shape[is_by_block] <- ifelse(is_edges_or_mutual, 2, 1)[is_by_block]
  between <- build_normal_prior(ifelse(is_edges_or_mutual, 5, 2.5) / covariate_sds)
  list(within = within, between = between)
}

build_mele_priors <- function(columns) {
  between <- data.frame(mean = numeric(nrow(columns)), meanSd = 1, sd = 1, shape = 10)
  within <- between
  within[columns$scope == "shared", ] <- build_normal_prior(1)
  list(within = within, between = between)
}

# Overrides the rows of `column_priors` where `is_applicable` with the arguments <prefix>_mean and
# <prefix>_sd of `prior`. An overridden value has no hyperprior, so its meanSd or shape is 0.
override_priors <- function(column_priors, prior, prefix, columns, is_applicable) {
  means <- read_prior_argument(prior, paste0(prefix, "_mean"), columns, is_applicable)
  sds <- read_prior_argument(prior, paste0(prefix, "_sd"), columns, is_applicable)
  column_priors$mean <- ifelse(is.na(means), column_priors$mean, means)
  column_priors$meanSd[!is.na(means)] <- 0
  column_priors$sd <- ifelse(is.na(sds), column_priors$sd, sds)
  column_priors$shape[!is.na(sds)] <- 0
  column_priors
}

# Expands one argument of `prior` to a value for each column, with NA where it specifies none.
read_prior_argument <- function(prior, argument_name, columns, is_applicable) {
  values <- prior[[argument_name]]
  column_values <- rep(NA_real_, nrow(columns))
  applicable_names <- columns$name[is_applicable]
  if (is.null(names(values))) {
    if (length(values) > 1 && length(values) != sum(is_applicable)) {
      abort_jhergm(
        "{.arg {argument_name}} has {length(values)} values for {length(applicable_names)}
         statistic{?s}: {.code {applicable_names}}. Supply one value, one value for each statistic,
         or a named vector.",
        "prior"
      )
    }
    return(if (is.null(values)) column_values else replace(column_values, is_applicable, values))
  }
  supplied_names <- resolve_term_aliases(names(values))
  term_names <- columns$term
  unknown_names <- setdiff(supplied_names, c(applicable_names, term_names[is_applicable]))
  if (length(unknown_names) > 0) {
    abort_jhergm(
      c(
        "{.arg {argument_name}} has a value for {.val {unknown_names}}, to which it does not apply
         in this model.",
        i = if (any(is_applicable)) "It applies to {.code {applicable_names}}."
      ),
      "prior"
    )
  }
  value_indices <- ifelse(
    columns$name %in% supplied_names,
    match(columns$name, supplied_names), match(term_names, supplied_names)
  )
  replace(column_values, is_applicable, values[value_indices][is_applicable])
}

# The mean and sd over the dyads of each continuous column that is not an offset, and 0 and 1 for
# the other columns. A constant covariate gets an sd of 1.
compute_covariate_moments <- function(model) {
  moments <- data.frame(mean = numeric(nrow(model$columns)), sd = 1)
  is_scaled <- model$columns$continuous & model$columns$scope != "fixed"
  if (any(is_scaled)) {
    model$statistics <- lapply(model$statistics, `[`, is_scaled)
    request <- list(networks = build_network_requests(model))
    task_result <- run_java_task("CovariateMomentsTask", request)
    moments$mean[is_scaled] <- task_result$mean
    moments$sd[is_scaled] <- ifelse(task_result$sd > 0, task_result$sd, 1)
  }
  moments
}
