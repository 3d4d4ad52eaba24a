#' Payoffs of the players
#'
#' A fit's coefficients on the scale of one player's utility. Coefficients are on ergm's scale,
#' which is that of the joint surplus of a pair.
#'
#' | Term | Payoff | Per |
#' |---|---|---|
#' | `edges` and covariates | coefficient / 2 | friend, times the covariate |
#' | `triangle` | coefficient / 4 | common friend of the player and one friend |
#' | Other dependence terms | coefficient / 2 | unit that the player's ties add to the statistic |
#'
#' In a directed network the sender alone decides on a tie, so payoffs equal the coefficients.
#'
#' @inheritParams block_membership
#' @param level The probability mass of each interval.
#' @param x The result of `payoffs()`, or a subset of its rows.
#' @param ... Must be empty.
#' @return A data frame with the columns of [tidy()][hergm_estimates], without diagnostics, and
#'   `per`, the unit of each payoff. Its rows are the coefficients, and then their means over
#'   blocks. `plot()` returns a ggplot of the estimated payoffs, for at most the 20 largest blocks.
#' @seealso [player_utilities()] sums the payoffs of each player.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' payoffs(fit)
#' plot(payoffs(fit))
#' @export
payoffs <- function(fit, level = 0.95, ...) {
  fit <- read_fit(fit)
  check_dots_empty(...)
  check_probability(level, "level")
  columns <- fit$model$columns
  mean_indices <- match(get_mean_names(columns), get_quantity_names(fit))
  mean_columns <- which(!is.na(mean_indices))
  quantity_indices <- c(select_quantities(fit, "coefficients"), mean_indices[mean_columns])
  units <- get_payoff_units(columns, fit$model$directed)[c(fit$parameters$column, mean_columns), ]
  table <- build_estimate_table(fit, quantity_indices, level, diagnostics = FALSE)
  scaled_columns <- c("estimate", "std.error", "conf.low", "conf.high")
  table[scaled_columns] <- table[scaled_columns] * units$multiplier
  new_result_table(
    cbind(table, per = units$per), "hergm_payoffs", "Payoffs to one player",
    level = level, centre = describe_estimator(fit)$estimate_type,
    layout = build_coefficient_layout(fit, select_largest_blocks(compute_block_sizes(fit), 20))
  )
}

# For each column, payoff = `multiplier` * coefficient, in the unit `per`. The two players of an
# undirected tie split its surplus, which gives 1/2 unless the term has its own unit.
get_payoff_units <- function(columns, directed) {
  if (directed) {
    per <- c(edges = "tie sent", covariate = "tie sent", mutual = "mutual tie", dependence = "unit")
    return(data.frame(multiplier = 1, per = unname(per[columns$kind])))
  }
  units <- Map(
    function(unit, kind) {
      unit %||% list(multiplier = 1 / 2, per = if (kind == "dependence") "unit" else "friend")
    },
    get_term_property(columns$term, "undirected_payoff"), columns$kind
  )
  do.call(rbind, lapply(units, as.data.frame))
}
