#' Results of a fit of node labels
#'
#' `as.data.frame()` gives each node's probability, mode and call. `coef()`, `vcov()`, `confint()`
#' and `tidy()` describe `h`, `tau0` and `tau1`. `print()` counts the calls, and `summary()` adds
#' the most probable nodes.
#'
#' A sampled coefficient has its posterior mean, standard deviation and central interval. A logistic
#' regression estimate has a sandwich standard error, which accounts for the dependence between
#' neighbours, and a normal interval; on a small network these can be `NA`. A fixed coefficient has
#' a standard error of 0.
#'
#' The mode is the jointly most probable assignment of labels, at `coef()`. It is exact if
#' `tau0 + tau1` is at least 0, and otherwise the best result of a local search. It controls no
#' error rate.
#'
#' @param x,object A fit from [fit_mrf()], or for `print()` also its summary.
#' @param fdr The posterior false discovery rate of the calls. By default, that of the fit.
#' @param nodes The number of nodes to show, by decreasing probability. `Inf` shows all.
#' @param row.names,optional Ignored.
#' @inheritParams hergm_estimates
#' @return `as.data.frame()` has a row for each node, in node order: `node`, its `probability` of
#'   being associated, its `mode` (+1 or -1), and whether it is `called`.
#'
#'   `tidy()` has a row for each coefficient: `term`, `estimate`, `std.error`, `conf.low`,
#'   `conf.high`, whether it was `estimated`, and `rhat` and `ess_bulk` if it was sampled.
#'
#'   `summary()` gives a list with those tables as `coefficients` and `nodes`.
#' @examples
#' simulated <- simulate_mrf(school, h = -1, tau0 = 0.06, tau1 = 0.06, seed = 1)
#' fit <- fit_mrf(school, z_score = simulated$z_score, seed = 1, threads = 2)
#' summary(fit, nodes = 5)
#' tidy(fit)
#' sum(as.data.frame(fit, fdr = 0.1)$called)
#' @name mrf_results
NULL

read_mrf_fit <- function(fit) {
  read_fit(fit, "mrf_fit", "fit_mrf")
}

# nolint start: object_name_linter.

#' @rdname mrf_results
#' @export
as.data.frame.mrf_fit <- function(x, row.names = NULL, optional = FALSE, ..., fdr = x$fdr) {
  x <- read_mrf_fit(x)
  check_probability(fdr, "fdr")
  is_observed <- is.infinite(x$evidence$log_bayes_factor)
  is_called <- is_observed & x$probability == 1
  is_called[!is_observed] <- select_discoveries(x$probability[!is_observed], fdr)
  data.frame(node = x$network$ids, probability = x$probability, mode = x$mode, called = is_called)
}

#' @rdname mrf_results
#' @export
tidy.mrf_fit <- function(x, conf.int = TRUE, conf.level = 0.95, ...) {
  x <- read_mrf_fit(x)
  check_flag(conf.int, "conf.int")
  check_probability(conf.level, "conf.level")
  intervals <- unname(confint(x, level = conf.level))
  estimates <- data.frame(
    term = mrf_coefficient_names, estimate = unname(coef(x)),
    std.error = unname(compute_mrf_standard_errors(x)),
    conf.low = intervals[, 1], conf.high = intervals[, 2], estimated = unname(x$estimated),
    rhat = NA_real_, ess_bulk = NA_real_
  )
  if (!is.null(x$draws)) {
    diagnostics <-
      compute_diagnostics(x$draws[, mrf_coefficient_names], x$run$chains, tail_ess = FALSE)
    estimates[c("rhat", "ess_bulk")] <- diagnostics[-1]
  }
  estimates[conf.int | !startsWith(names(estimates), "conf.")]
}

# nolint end

# Selects the largest set of most probable nodes whose mean of 1 - probability is at most `fdr`.
# Nodes of equal probability are selected together, so the result does not depend on node order.
select_discoveries <- function(probabilities, fdr) {
  descending <- sort(probabilities, decreasing = TRUE)
  cumulative_fdr <- cumsum(1 - descending) / seq_along(descending)
  probabilities >=
    min(descending[cumulative_fdr <= fdr & !duplicated(descending, fromLast = TRUE)], Inf)
}

#' @rdname mrf_results
#' @export
coef.mrf_fit <- function(object, ...) {
  read_mrf_fit(object)$coefficients
}

#' @rdname mrf_results
#' @export
vcov.mrf_fit <- function(object, ...) {
  object <- read_mrf_fit(object)
  covariance <- matrix(0, 3, 3, dimnames = list(mrf_coefficient_names, mrf_coefficient_names))
  covariance[object$estimated, object$estimated] <- object$covariance
  covariance
}

# The sandwich covariance sums over pairs of neighbours, so it need not be positive semidefinite.
# A negative variance gives NA.
compute_mrf_standard_errors <- function(fit) {
  variances <- diag(vcov(fit))
  sqrt(replace(variances, variances < 0, NA))
}

#' @rdname mrf_results
#' @export
confint.mrf_fit <- function(object, parm, level = 0.95, ...) {
  object <- read_mrf_fit(object)
  check_probability(level, "level")
  intervals <- coef(object) +
    outer(compute_mrf_standard_errors(object), stats::qnorm((1 + c(-level, level)) / 2))
  if (!is.null(object$draws)) {
    intervals[] <- compute_central_intervals(object$draws[, mrf_coefficient_names], level)
  }
  colnames(intervals) <- format_interval_names(level)
  if (missing(parm)) {
    return(intervals)
  }
  if (is.character(parm)) {
    parm <- match(
      vapply(parm, read_choice, "", "parm", mrf_coefficient_names), mrf_coefficient_names
    )
  }
  intervals[select_indices(parm, mrf_coefficient_names, "parm"), , drop = FALSE]
}

#' @rdname mrf_results
#' @export
summary.mrf_fit <- function(object, nodes = 10, fdr = object$fdr, ...) {
  object <- read_mrf_fit(object)
  check_dots_empty(...)
  check_whole_number(nodes, "nodes", allow_inf = TRUE)
  node_table <- as.data.frame(object, fdr = fdr)
  node_table$log_bayes_factor <- object$evidence$log_bayes_factor
  structure(
    list(
      heading = format_mrf_heading(object, node_table, fdr), coefficients = tidy(object),
      nodes = utils::head(
        node_table[order(-node_table$probability, -node_table$log_bayes_factor), ], nodes
      )
    ),
    class = "summary.mrf_fit"
  )
}

format_mrf_heading <- function(fit, node_table, fdr) {
  evidence_name <- c(
    p_value = "p-values", z_score = "z-scores", log_bayes_factor = "log Bayes factors",
    labels = "observed labels"
  )[[fit$evidence$kind]]
  run <- fit$run
  is_mode_exact <- is.null(run) || sum(fit$coefficients[-1]) >= 0
  c(
    Network = format_network(fit$network),
    Evidence = sprintf(
      "%s for %d of the nodes", evidence_name, sum(!is.na(node_table$log_bayes_factor))
    ),
    Called = if (!is.null(run)) {
      sprintf("%d, at a posterior false discovery rate of %s", sum(node_table$called), format(fdr))
    },
    Mode = paste(
      sum(node_table$mode == 1), "associated",
      if (!is_mode_exact) "(by local search; may not be the global mode)"
    ),
    Draws = if (!is.null(run)) {
      sprintf(
        "%s; seed %d; maximum Monte Carlo error %.3f",
        cli::pluralize("{run$chains} chain{?s} of {as.integer(run$iterations)} iteration{?s}"),
        fit$seed, max(run$errors)
      )
    }
  )
}

#' @rdname mrf_results
#' @export
print.mrf_fit <- function(x, ...) {
  print(summary(x, nodes = 0))
  writeLines("summary() shows the most probable nodes, and as.data.frame() every node.")
  invisible(x)
}

#' @rdname mrf_results
#' @export
print.summary.mrf_fit <- function(x, ...) {
  writeLines(c("Node labels in a Markov random field", format_heading(x$heading), ""))
  estimates <- x$coefficients
  fixed <- estimates[!estimates$estimated, ]
  if (nrow(fixed) > 0) {
    writeLines(paste("Fixed:", toString(paste(fixed$term, "=", signif(fixed$estimate, 4)))))
  }
  if (any(estimates$estimated)) {
    free <- estimates[estimates$estimated, names(estimates) != "estimated"]
    print(Filter(function(column) !all(is.na(column)), free), digits = 3, row.names = FALSE)
  }
  if (nrow(x$nodes) > 0) {
    writeLines(c("", "Nodes by decreasing probability of association"))
    x$nodes$node <- format_ids(x$nodes$node)
    print(x$nodes, digits = 3, row.names = FALSE)
  }
  invisible(x)
}
