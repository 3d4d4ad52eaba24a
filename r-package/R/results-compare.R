#' Compare a fit with ergm's
#'
#' Tabulates the coefficients and predictive checks of a fit with those of an ordinary ERGM that
#' ergm has fitted to the same network.
#'
#' Coefficients are matched by name. Each of ergm's is paired with every counterpart that is not
#' block-specific: `edges` with `edges[between]`, `edges[within]` or `mean(edges)`. If a likelihood
#' fit has only block-specific coefficients for a term, all of them are shown.
#'
#' Networks are simulated from both models; ergm's model uses ergm's sampler. The checks are the tie
#' count, the triangle count and the statistics of both formulas, except those of terms that jhergm
#' does not support. Two likelihood fits are also compared by `logLik`, `AIC` and `BIC`; with latent
#' blocks these are conditional on the estimated blocks, and so are biased in favour of `fit`.
#'
#' @inheritParams gof_hergm
#' @param ergm_fit The result of [ergm::ergm()].
#' @param nsim The number of networks to simulate from each model. With 0, there are no checks.
#' @param level The probability level of the intervals.
#' @param x The result of `compare_ergm()`, or some of its rows.
#' @param ... Must be empty.
#' @return A data frame of class `hergm_comparison`, with the columns
#'   * `section`: `"coefficient"`, `"statistic"` or `"criterion"`;
#'   * `term`, in jhergm's form if it has one, and `ergm_term`;
#'   * `observed`, for a statistic;
#'   * `jhergm`, `jhergm_se`, `jhergm_low` and `jhergm_high`, and the same for `ergm`. For a
#'     statistic they are the mean, standard deviation and interval of its simulated values.
#'
#'   `plot()` returns a ggplot.
#' @examplesIf requireNamespace("ergm", quietly = TRUE)
#' ergm_fit <- suppressMessages(ergm::ergm(school ~ edges + nodematch("race")))
#' fit <- fit_hergm(school ~ pooled(edges) + nodematch("race"), method = "mle", seed = 1)
#' comparison <- compare_ergm(fit, ergm_fit, nsim = 20, seed = 1, threads = 2)
#' comparison
#' plot(comparison)
#' @order 1
#' @export
compare_ergm <- function(fit, ergm_fit, nsim = 100, level = 0.95, seed = NULL, threads = NULL,
                         ...) {
  fit <- read_fit(fit)
  check_dots_empty(...)
  check_whole_number(nsim, "nsim", max = 1e7)
  check_probability(level, "level")
  check_same_network(fit, ergm_fit)
  comparison <- rbind(
    compare_coefficients(fit, ergm_fit, level),
    if (nsim > 0) compare_statistics(fit, ergm_fit, nsim, level, read_seed(seed), threads),
    compare_criteria(fit, ergm_fit, threads)
  )
  title <- paste0("Comparison of jhergm and ergm, with ", 100 * level, "% intervals")
  new_result_table(comparison, "hergm_comparison", title)
}

check_same_network <- function(fit, ergm_fit) {
  if (!inherits(ergm_fit, "ergm")) {
    abort_argument(ergm_fit, "ergm_fit", "the result of ergm()")
  }
  if (!requireNamespace("ergm", quietly = TRUE)) {
    abort_jhergm("{.fn compare_ergm} requires the package ergm. Install it.", "package")
  }
  # The node order may differ, so compare the sorted degree sequences.
  compute_invariants <- function(network) {
    list(network$directed, sort(tabulate(network$ties, network$size)))
  }
  ergm_network <- suppressMessages(hergm_network(ergm_fit$network))
  if (fit$model$listed ||
        !identical(compute_invariants(fit$model$networks[[1]]), compute_invariants(ergm_network))) {
    abort_jhergm(
      c(
        "{.arg fit} and {.arg ergm_fit} must be fits to the same single network.",
        x = "{.arg fit}: {format_networks(fit$model)}.",
        x = "{.arg ergm_fit}: {format_network(ergm_network)}."
      ),
      "networks"
    )
  }
}

# `jhergm_summary` and `ergm_summary` each have four columns: an estimate, its standard error or
# standard deviation, and the lower and upper bounds of an interval.
build_comparison_rows <- function(section, term, ergm_term, jhergm_summary, ergm_summary,
                                  observed = NA_real_) {
  suffixes <- c("", "_se", "_low", "_high")
  data.frame(
    section, term, ergm_term, observed, stats::setNames(jhergm_summary, paste0("jhergm", suffixes)),
    stats::setNames(ergm_summary, paste0("ergm", suffixes)), row.names = NULL
  )
}

compare_coefficients <- function(fit, ergm_fit, level) {
  quantity_names <- get_quantity_names(fit)
  parameters <- fit$parameters
  mean_indices <- match(get_mean_names(fit$model$columns), quantity_names)
  columns_with_mean <- which(!is.na(mean_indices))
  parameter_rows <- which(parameters$scope != "block" | !parameters$column %in% columns_with_mean)
  column_indices <- c(columns_with_mean, parameters$column[parameter_rows])
  quantity_indices <- c(mean_indices[columns_with_mean], parameter_rows)[order(column_indices)]
  counterpart_names <- get_column_names(fit$model$columns)[sort(column_indices)]

  ergm_estimates <- stats::coef(ergm_fit)
  standard_errors <- sqrt(diag(stats::vcov(ergm_fit)))
  half_widths <- stats::qnorm((1 + level) / 2) * standard_errors
  ergm_summary <- data.frame(
    ergm_estimates, standard_errors, ergm_estimates - half_widths, ergm_estimates + half_widths
  )
  jhergm_summary <- compute_estimates(fit, quantity_indices, level)
  ergm_only_names <- setdiff(names(ergm_estimates), counterpart_names)
  ergm_rows <- match(c(counterpart_names, ergm_only_names), names(ergm_estimates))
  term_names <- c(quantity_names[quantity_indices], ergm_only_names)
  build_comparison_rows(
    "coefficient", term_names, names(ergm_estimates)[ergm_rows],
    jhergm_summary[seq_along(term_names), ], ergm_summary[ergm_rows, ]
  )
}

compare_statistics <- function(fit, ergm_fit, nsim, level, seed, threads) {
  check_simulable(fit)
  monitored_model <- add_supported_terms(add_terms(fit$model, ~ edges + triangle), ergm_fit$formula)
  simulations <- simulate_from_draws(
    fit$model, fit, nsim, seed, monitored_model, FALSE, threads, fit$control
  )
  jhergm_statistics <- simulations[[1]]$statistics
  # jhergm's terms compute the statistics of ergm's networks, so the nodes must be in `fit`'s order.
  node_ids <- fit$model$networks[[1]]$ids
  compute_statistics <- function(network) {
    monitored_model$networks <- list(
      align_wave(suppressMessages(hergm_network(network)), 1, node_ids)
    )
    unname(count_statistics(monitored_model)[1, ])
  }
  ergm_networks <- with_r_seed(seed, stats::simulate(ergm_fit, nsim = nsim, simplify = FALSE))
  ergm_statistics <- do.call(rbind, lapply(flatten_networks(ergm_networks), compute_statistics))
  observed <- unname(count_statistics(monitored_model)[1, ])
  summarise_statistics <- function(simulated) {
    summarise_simulations(observed, simulated, level)[c("mean", "sd", "lower", "upper")]
  }
  statistic_names <- monitored_model$columns$name
  build_comparison_rows(
    "statistic", statistic_names, statistic_names, summarise_statistics(unname(jhergm_statistics)),
    summarise_statistics(ergm_statistics), observed
  )
}

# Adds the terms of `formula` to `model` one at a time, omitting those that jhergm does not support.
add_supported_terms <- function(model, formula) {
  add_term <- function(model, term_call) {
    monitor <- stats::as.formula(call("~", term_call), environment(formula))
    tryCatch(suppressMessages(add_terms(model, monitor)), jhergm_error = function(error) model)
  }
  Reduce(add_term, split_sum(formula[[3]]), model)
}

# The operands of a sum, as a list. Unlike split_terms(), it accepts any of ergm's operators.
split_sum <- function(expression) {
  is_sum <- is.call(expression) && deparse1(expression[[1]]) %in% c("+", "(")
  if (is_sum) do.call(c, lapply(as.list(expression)[-1], split_sum)) else list(expression)
}

flatten_networks <- function(networks) {
  if (inherits(networks, "network")) {
    list(networks)
  } else {
    do.call(c, lapply(networks, flatten_networks))
  }
}

# Evaluates `code` after set.seed(seed), and then restores the state of R's generator.
with_r_seed <- function(seed, code) {
  previous_state <- globalenv()$.Random.seed
  on.exit(if (is.null(previous_state)) {
    rm(".Random.seed", envir = globalenv())
  } else {
    list2env(list(.Random.seed = previous_state), globalenv())
  })
  set.seed(seed)
  code
}

# An MPLE's pseudo-likelihood is not comparable. glance() has the criteria only for a fit that
# maximises the likelihood.
compare_criteria <- function(fit, ergm_fit, threads) {
  has_ergm_likelihood <- !is.null(ergm_fit$mle.lik) &&
    (ergm_fit$estimate == "MLE" || ergm::is.dyad.independent(ergm_fit))
  if (!has_ergm_likelihood) {
    return(NULL)
  }
  criterion_names <- c("logLik", "AIC", "BIC")
  jhergm_criteria <- unlist(Filter(is.numeric, glance(fit, threads = threads)))[criterion_names]
  if (anyNA(jhergm_criteria)) {
    return(NULL)
  }
  log_likelihood <- logLik(ergm_fit)
  ergm_criteria <- c(log_likelihood, stats::AIC(log_likelihood), stats::BIC(log_likelihood))
  build_summary <- function(criteria) data.frame(unname(criteria), NA_real_, NA_real_, NA_real_)
  build_comparison_rows(
    "criterion", criterion_names, criterion_names, build_summary(jhergm_criteria),
    build_summary(ergm_criteria)
  )
}
