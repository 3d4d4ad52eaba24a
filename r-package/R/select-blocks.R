#' Select the number of blocks
#'
#' Fits the model with each of several values of `max_blocks`, measures how well each fit predicts
#' the network, and recommends one.
#'
#' Mele (2018) compares the root mean squared error (RMSE) of the predicted numbers of ties and
#' triangles. A few dense simulations can dominate an RMSE, so the table also has the continuous
#' ranked probability score (CRPS), a proper scoring rule in the same unit. Neither identifies the
#' number of blocks: a model with `edges` and `triangles` predicts both counts even with one block.
#'
#' The recommendation therefore uses `log_score`, the leave-one-dyad-out expected log predictive
#' density (ELPD): the sum over dyads of the log probability of the observed value, given the other
#' dyads, under the posterior that excludes that dyad. It is proper, is estimated by importance
#' sampling without refitting, and is higher for a better model. The recommended `max_blocks` is the
#' smallest whose ELPD is within one standard error, or within 4, of the maximum. Standard errors
#' treat dyads as independent. In a large network, the score uses all ties and a weighted sample of
#' the other dyads.
#'
#' @inheritParams fit_hergm
#' @param max_blocks The candidate values. A single number `n` means `1:n`.
#' @param ... For `select_blocks()`, other arguments of [fit_hergm()]. For `plot()`, must be empty.
#' @param nsim The number of networks to simulate from each fit, and of draws to score it on.
#' @param level The probability mass of each predictive interval.
#' @param x The result of `select_blocks()`.
#' @param row.names,optional Ignored.
#' @return A list of class `hergm_selection`: the `recommended` value, its `fit`, all the `fits`,
#'   and the `table` that `as.data.frame()` returns and `plot()` draws, with a row for each fit:
#'   * `max_blocks`, the mean number of non-empty `blocks`, and whether the fit `converged`;
#'   * `log_score`, its `difference` from the maximum, and that difference's standard error,
#'     `difference_se`;
#'   * `rmse_ties`, its Monte Carlo error `rmse_ties_se`, and `crps_ties`; the same for triangles;
#'   * `coverage`, the fraction of observed counts inside their predictive intervals. The counts are
#'     those of [gof_hergm()] for ties, triangles, degrees and shared partners, excluding bins whose
#'     observed count and upper limit are both 0;
#'   * `recommended`.
#' @inherit hergm_prior references
#' @examples
#' g <- simulate_hergm(
#'   hergm_network(matrix(0, 18, 18)) ~ edges, c(edges = 1.5, "edges[between]" = -3),
#'   blocks = rep(1:2, each = 9), seed = 1
#' )[[1]]
#' selection <- select_blocks(g ~ edges, max_blocks = 3, nsim = 100, seed = 1, threads = 2)
#' selection
#' plot(selection)
#' @order 1
#' @export
select_blocks <- function(formula, max_blocks = 6, ..., nsim = 400, level = 0.95, seed = NULL,
                          threads = NULL) {
  candidates <- read_candidates(max_blocks)
  check_whole_number(nsim, "nsim", min = 2, max = 1e7)
  check_probability(level, "level")
  if (sum(nzchar(...names())) != ...length()) {
    abort_jhergm("Every argument in {.arg ...} for {.fn fit_hergm} must be named.", "argument")
  }
  seed <- read_seed(seed)
  fit_call <- match.call()
  fit_call[[1]] <- quote(fit_hergm)
  fit_call[c("nsim", "level")] <- NULL
  fit_arguments <- list(formula = formula, ..., seed = seed, threads = threads)
  if (!identical(fit_arguments$method %||% "bayes", "bayes")) {
    abort_jhergm(
      c(
        "{.arg method} must be {.val bayes}: {.fn select_blocks} scores dyads under the posterior.",
        i = "With {.val mle} or {.val mple}, {.fn fit_hergm} selects the number of blocks."
      ),
      "method"
    )
  }
  if (has_future_plan()) {
    fit_arguments$formula <- as_portable_formula(formula)
  }
  fits <- map_on_future_plan(
    stats::setNames(nm = candidates), fit_candidate, candidates[1], fit_arguments
  )
  fits <- Map(fit = fits, candidate = candidates, function(fit, candidate) {
    fit_call$max_blocks <- as.double(candidate)
    replace(fit, "call", list(drop_formula_environment(fit_call)))
  })

  table <- data.frame(
    max_blocks = candidates, do.call(rbind, lapply(fits, glance))[c("blocks", "converged")],
    compare_scores(lapply(fits, compute_dyad_scores, nsim, seed, threads)),
    do.call(rbind, lapply(fits, compute_prediction_errors, nsim, level, seed, threads)),
    row.names = NULL
  )
  selected_index <- which(-table$difference <= pmax(4, table$difference_se))[1]
  table$recommended <- seq_along(candidates) == selected_index
  warn_if_candidates_unconverged(candidates[!table$converged])
  structure(
    list(
      recommended = candidates[selected_index], fit = fits[[selected_index]], fits = fits,
      table = table
    ),
    class = "hergm_selection"
  )
}

fit_candidate <- function(candidate, first_candidate, fit_arguments) {
  # Messages about the formula are identical for every candidate, so only the first emits them.
  suppressed_classes <- if (candidate != first_candidate) "jhergm_message" else character()
  if (is.character(fit_arguments$checkpoint)) {
    fit_arguments$checkpoint <- paste0(fit_arguments$checkpoint, "-", candidate)
  }
  suppressMessages(classes = suppressed_classes, suppressWarnings(
    do.call(fit_hergm, c(fit_arguments, max_blocks = candidate), quote = TRUE),
    classes = "jhergm_warning_convergence"
  ))
}

# A worker process has a separate global environment, so the objects that `formula` refers to are
# copied into a new environment that is serialised with it.
as_portable_formula <- function(formula) {
  check_formula(formula)
  formula_env <- get_formula_environment(formula)
  object_names <- Filter(function(name) exists(name, formula_env), unique(all.names(formula)))
  objects <- mget(object_names, envir = formula_env, inherits = TRUE)
  # User-defined functions in the formula may refer to further global objects.
  dependencies <- future::getGlobalsAndPackages(
    as.call(as.list(formula)), envir = formula_env, maxSize = Inf
  )
  objects[names(dependencies$globals)] <- unclass(dependencies$globals)
  environment(formula) <- list2env(objects, parent = globalenv())
  formula
}

read_candidates <- function(max_blocks) {
  if (!is.numeric(max_blocks) || length(max_blocks) == 0) {
    abort_argument(max_blocks, "max_blocks", "one or more whole numbers")
  }
  lapply(max_blocks, check_whole_number, "max_blocks", min = 1, max = max_block_count)
  if (length(max_blocks) == 1) seq_len(max_blocks) else sort(unique(as.integer(max_blocks)))
}

warn_if_candidates_unconverged <- function(unconverged) {
  if (length(unconverged) > 0) {
    warn_jhergm(
      c(
        "The chains did not converge for {.arg max_blocks} = {unconverged}, so the comparison may be
         unreliable.",
        i = "Increase {.arg iter}, or {.arg max_iter} in {.fn hergm_control}."
      ),
      "convergence"
    )
  }
}

# The leave-one-out log `score` and the sampling `weight` of each scored dyad. The same `seed`
# selects the same dyads for every fit.
compute_dyad_scores <- function(fit, nsim, seed, threads) {
  requests <- build_prediction_requests(fit, "conditional", nsim, seed)
  do.call(rbind, lapply(requests, function(request) {
    list2DF(run_dyad_step(
      "PredictionSession", "score", request, progress = "Scoring", threads = threads
    ))
  }))
}

# The ELPD of each fit and its difference from the maximum. The standard error uses the paired
# differences by dyad.
compare_scores <- function(scores_by_fit) {
  weights <- scores_by_fit[[1]]$weight
  elpd <- vapply(scores_by_fit, function(scores) sum(weights * scores$score), 0)
  standard_errors <- vapply(scores_by_fit, function(scores) {
    differences <- scores$score - scores_by_fit[[which.max(elpd)]]$score
    sqrt(sum((weights * (differences - stats::weighted.mean(differences, weights)))^2))
  }, 0)
  data.frame(log_score = elpd, difference = elpd - max(elpd), difference_se = standard_errors)
}

compute_prediction_errors <- function(fit, nsim, level, seed, threads) {
  checks <- c("ties", "triangles", "degree", "shared partners")
  gof_table <- gof_hergm(fit, nsim, checks, level = level, seed = seed, threads = threads)
  metrics_by_check <- lapply(checks[1:2], function(check) {
    in_check <- gof_table$check == check
    simulated_totals <- rowSums(attr(gof_table, "simulated")[, in_check, drop = FALSE])
    metrics <- compute_error_metrics(simulated_totals - sum(gof_table$observed[in_check]))
    stats::setNames(metrics, paste0(c("rmse_", "rmse_", "crps_"), check, c("", "_se", "")))
  })
  is_included <- !is_distribution_check(gof_table$check) | gof_table$observed > 0 |
    gof_table$upper > 0
  data.frame(metrics_by_check, coverage = mean(!is_outside_interval(gof_table)[is_included]))
}

# For `errors` = X - y, with X simulated and y observed: the RMSE, its standard error by the delta
# method, and CRPS = E|X - y| - E|X - X'| / 2.
compute_error_metrics <- function(errors) {
  sample_size <- length(errors)
  rmse <- sqrt(mean(errors^2))
  half_mean_difference <- sum((2 * seq_len(sample_size) - sample_size - 1) * sort(errors)) /
    (sample_size * (sample_size - 1))
  list(
    rmse, if (rmse > 0) stats::sd(errors^2) / sqrt(sample_size) / (2 * rmse) else 0,
    mean(abs(errors)) - half_mean_difference
  )
}
