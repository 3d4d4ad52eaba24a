#' Counterfactual networks
#'
#' Estimates the effect on the network of changing preferences, attributes or blocks. For each
#' posterior draw, networks are simulated with the change and without it. The difference of their
#' means is one draw from the posterior distribution of the expected change. A likelihood fit has
#' only point estimates, so its result has no interval.
#'
#' | Outcome | Meaning |
#' |---|---|
#' | `ties`, `triangles` | ergm's `edges` and `triangle` |
#' | `clustering` | The fraction of two-paths that are closed by a tie |
#' | `welfare` | The sum of the [players' utilities][player_utilities], without matching shocks |
#' | `freeman` | 1 - (between-group fraction of ties) / (between-group fraction of dyads) |
#' | `coleman` | \eqn{(w - e) / (1 - e)} if \eqn{w \ge e}, and otherwise \eqn{(w - e) / e} |
#'
#' In Coleman's index of a group, \eqn{w} is the fraction of its members' ties that go to members,
#' and \eqn{e} the fraction of a member's possible partners who are members. Both indices are 0
#' under random mixing and 1 if there is no between-group tie; Freeman's is not truncated at 0. If
#' an attribute changes, its groups change too. An outcome is averaged over the networks on which it
#' is defined, and is `NA` if there are none.
#'
#' In a sparse network most ties have a negative surplus, and exist because of their shocks. Welfare
#' excludes the shocks, so it is then negative, and a change that removes ties can increase it.
#'
#' A change that takes a block past its phase transition makes it near-complete. That is the model's
#' long-run prediction, and it can dominate the mean, so compare the mean with the `median`.
#'
#' @inheritParams gof_hergm
#' @param coef The coefficients to change, by name: a vector of new values, or a list of values and
#'   of functions that take a coefficient's draws and return new ones. A name without brackets, such
#'   as `triangle`, applies to every block that has no separate entry.
#' @param attributes The node attributes to change, as a list or data frame: one value for all
#'   nodes, a vector like `blocks`, or a function of a network's old values. The formula's terms are
#'   re-evaluated, so the objects that they refer to must still exist.
#' @param blocks New memberships, as in [fit_hergm()], with the labels of [block_membership()]. A
#'   node with `NA` keeps its block in each draw.
#' @param segregation Names of the attributes to measure segregation by. By default, those in the
#'   formula's `nodematch()`, `nodemix()`, `nodefactor()`, `nodeifactor()` and `nodeofactor()`.
#' @param draws The maximum number of posterior draws to use.
#' @param nsim The number of networks for each draw, with the change and without it.
#' @param level The probability mass of each interval.
#' @param x The result of `counterfactual()`, or a subset of its rows.
#' @param ... For `print()`, the arguments of [print.hergm_table()]. Otherwise, must be empty.
#' @return A data frame, with a row for each outcome:
#'   * `network`, if the model has a list of networks;
#'   * `outcome`, with the `attribute` and the `group` of an index;
#'   * `baseline` and `counterfactual`, the posterior means without the change and with it;
#'   * `change`, `median`, `sd`, `lower` and `upper`, of the posterior of their difference.
#'     With one draw, `sd`, `lower` and `upper` are `NA`;
#'   * `noise`, the Monte Carlo component of `sd`. It widens the interval, and a larger `nsim`
#'     reduces it.
#'
#'   Its attribute `draws` has the changes, with a row for each draw and a column for each outcome.
#'   `plot()` returns a ggplot.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' # No preference for friends of the same race.
#' effect <- counterfactual(fit, coef = c(nodematch.race = 0), draws = 20, seed = 1, threads = 2)
#' effect
#' plot(effect)
#' # Grades 7 and 8 are merged into one block, and every within-block tie costs less.
#' grade <- network::get.vertex.attribute(school, "grade")
#' counterfactual(
#'   fit, coef = list(edges = function(alpha) alpha + 0.5), blocks = pmax(grade, 8),
#'   draws = 20, seed = 1, threads = 2
#' )
#' @export
counterfactual <- function(fit, coef = NULL, attributes = NULL, blocks = NULL, segregation = NULL,
                           draws = 100, nsim = 25, level = 0.95, seed = NULL, threads = NULL, ...) {
  fit <- read_fit(fit)
  check_dots_empty(...)
  check_whole_number(draws, "draws", min = 1, max = 1e4)
  check_whole_number(nsim, "nsim", min = 2, max = 1e5)
  check_probability(level, "level")
  if (length(coef) + length(attributes) + length(blocks) == 0) {
    abort_jhergm(
      "At least one of {.arg coef}, {.arg attributes} and {.arg blocks} must specify a change.",
      "argument"
    )
  }
  check_simulable(fit)
  changed_fit <- fit
  changed_fit$coefficients <- apply_coefficient_changes(fit, coef)
  changed_fit$memberships <- apply_membership_changes(fit, blocks)
  check_destination_blocks(fit, changed_fit, coef)
  changed_fit$model <- apply_attribute_changes(fit, attributes, parent.frame())
  compared_fits <- list(fit, changed_fit)
  groupings <- read_segregation_groups(fit$model, changed_fit$model, segregation)
  # A common seed selects the same posterior draws for the baseline and the counterfactual.
  seed <- read_seed(seed)
  requests <- lapply(compared_fits, function(compared_fit) {
    build_replicated_requests(compared_fit$model, compared_fit, draws, nsim, seed)
  })

  outcome_rows <- build_outcome_rows(groupings)
  network_count <- length(fit$model$networks)
  comparisons <- lapply(seq_len(network_count), function(network_index) {
    outcomes <- lapply(1:2, function(fit_index) {
      combined_index <- (fit_index - 1) * network_count + network_index
      simulate_outcomes(requests[[fit_index]][[network_index]], groupings, combined_index, threads)
    })
    compare_outcomes(outcomes[[1]], outcomes[[2]], nrow(outcome_rows), nsim, level)
  })
  table <- bind_network_tables(
    fit$model, lapply(comparisons, function(comparison) cbind(outcome_rows, comparison$summary))
  )
  if (any(changed_fit$coefficients == Inf, fit$coefficients == Inf)) {
    table[table$outcome == "welfare", names(comparisons[[1]]$summary)] <- NA
  }
  changes <- do.call(cbind, lapply(comparisons, `[[`, "changes"))
  colnames(changes) <- prefix_network_names(table, format_outcome_labels(table, table$outcome))
  estimator <- describe_estimator(fit)
  title <- format_counterfactual_title(table, nrow(changes), level, estimator$no_intervals)
  new_result_table(
    table, "hergm_counterfactual", title,
    draws = changes, level = level, centre = estimator$estimate_type
  )
}

# For each segregation attribute, the result of read_categorical_attribute() on the baseline
# networks followed by the counterfactual networks.
read_segregation_groups <- function(model, changed_model, segregation) {
  networks <- c(model$networks, changed_model$networks)
  lapply(
    read_homophily_attributes(model, segregation, "segregation"), read_categorical_attribute,
    networks, get_level_selector(segregation)
  )
}

# The outcomes of a whole network, and the columns of Java's OutcomesTask that hold them.
network_outcome_columns <- c(
  ties = "tieCount", triangles = "triangleCount", clustering = "transitivity", welfare = "welfare"
)

# Describes the rows of simulate_outcomes().
build_outcome_rows <- function(groupings) {
  segregation_rows <- lapply(groupings, function(attribute) {
    data.frame(
      outcome = rep(c("freeman", "coleman"), c(1, length(attribute$levels))),
      attribute = attribute$name, group = c(NA, as.character(attribute$levels))
    )
  })
  network_outcomes <- names(network_outcome_columns)
  rbind(
    data.frame(outcome = network_outcomes, attribute = NA_character_, group = NA_character_),
    do.call(rbind, segregation_rows)
  )
}

# A matrix with a row for each outcome and a column for each simulated network. `combined_index`
# indexes the baseline networks followed by the counterfactual networks.
simulate_outcomes <- function(request, groupings, combined_index, threads) {
  grouping_requests <- lapply(groupings, function(attribute) {
    list(
      groupByNode = as_java_ints(attribute$codes[[combined_index]] - 1L),
      groupCount = length(attribute$levels)
    )
  })
  request <- list(simulation = request, groupings = grouping_requests)
  result <- run_java_task("OutcomesTask", request, "Simulating", threads)
  segregation <- lapply(result$segregation, function(index) cbind(index$freeman, index$coleman))
  t(do.call(cbind, unname(c(result[network_outcome_columns], segregation))))
}

# `baseline` and `changed` are flattened column-major arrays whose dimensions are outcome,
# simulated network and posterior draw.
compare_outcomes <- function(baseline, changed, outcome_count, nsim, level) {
  summarise_by_draw <- function(values, summarise_values) {
    values <- array(values, c(outcome_count, nsim, length(values) / outcome_count / nsim))
    apply(values, c(3, 1), function(replicates) summarise_values(replicates[!is.na(replicates)]))
  }
  replace_nan <- function(values) replace(values, is.nan(values), NA)
  means <- lapply(list(baseline, changed), summarise_by_draw, mean)
  changes <- replace_nan(means[[2]] - means[[1]])
  monte_carlo_variances <- summarise_by_draw(changed - baseline, function(differences) {
    stats::var(differences) / length(differences)
  })
  average_draws <- function(values) replace_nan(colMeans(values, na.rm = TRUE))
  quantiles <- apply(changes, 2, stats::quantile, c(1, 1 - level, 1 + level) / 2, na.rm = TRUE)
  if (nrow(changes) == 1) {
    quantiles[2:3, ] <- NA
  }
  summary <- data.frame(
    baseline = average_draws(means[[1]]), counterfactual = average_draws(means[[2]]),
    change = average_draws(changes), median = quantiles[1, ],
    sd = apply(changes, 2, stats::sd, na.rm = TRUE), lower = quantiles[2, ],
    upper = quantiles[3, ], noise = sqrt(average_draws(monte_carlo_variances))
  )
  list(summary = summary, changes = changes)
}

format_outcome_labels <- function(table, prefix) {
  label_parts <- cbind(prefix, table$attribute, table$group)
  apply(label_parts, 1, function(parts) paste(parts[!is.na(parts)], collapse = " "))
}

format_counterfactual_title <- function(table, draw_count, level, no_intervals) {
  if (!is.null(no_intervals)) {
    return(paste("Expected change at the estimates.", no_intervals))
  }
  # At noise = 0.6 sd, Monte Carlo error inflates the sd by 1 / sqrt(1 - 0.6^2) = 1.25.
  noisy_rows <- which(table$noise > 0.6 * table$sd)
  paste0(
    "Expected change and its ", 100 * level, "% interval, from ", draw_count, " posterior draw",
    if (draw_count > 1) "s", ".",
    if (length(noisy_rows) > 0) {
      sprintf(
        " Monte Carlo error widens %d of the intervals by more than 25%%: increase `nsim`.",
        length(noisy_rows)
      )
    }
  )
}

#' @rdname counterfactual
#' @export
print.hergm_counterfactual <- function(x, ...) {
  value_columns <- c("baseline", "counterfactual", "change", "lower", "upper", "noise")
  if (nrow(x) == 0 || !all(c("outcome", "attribute", "group", value_columns) %in% names(x))) {
    return(NextMethod())
  }
  formatted <- data.frame(lapply(as.data.frame(x)[value_columns], function(values) {
    format_count(round(values, 3))
  }))
  formatted <- new_result_table(formatted, NULL, attr(x, "title"))
  rownames(formatted) <- make.unique(prefix_network_names(x, format_outcome_labels(x, x$outcome)))
  print(formatted, ...)
  invisible(x)
}
