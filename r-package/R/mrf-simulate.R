#' Simulate node labels and their evidence
#'
#' Draws labels from the model of [fit_mrf()], and a z-score for each node. Each draw is the final
#' state of a separate Markov chain that starts at the mode, so the draws are independent.
#'
#' With the default weights, a small change in `tau0` or `tau1` can take a network with hubs from
#' almost no associated nodes to almost all. Check the fraction of +1 labels in the result.
#'
#' @inheritParams fit_mrf
#' @param nsim The number of draws.
#' @param effect The mean z-score of an associated node. An unassociated node has mean 0, and both
#'   have standard deviation 1.
#' @param iter The number of iterations per chain. Each is two Gibbs sweeps and one cluster move.
#' @param object A fit from [fit_mrf()], whose network, weights and [coef()] are used.
#' @param ... For `simulate()`, passed to `simulate_mrf()`, where it must be empty.
#' @return A data frame with a row for each node of each draw, in node order: `sim`, `node`, `label`
#'   (+1 or -1), `z_score` and its two-sided `p_value`.
#' @examples
#' draws <- simulate_mrf(school, h = -1, tau0 = 0.06, tau1 = 0.06, nsim = 5, seed = 1, threads = 2)
#' head(draws)
#' tapply(draws$label == 1, draws$sim, mean)
#' @export
simulate_mrf <- function(g, h, tau0, tau1, weights = NULL, nsim = 1, effect = 3, seed = NULL, ...,
                         iter = 200, threads = NULL, nodes = NULL, directed = NULL) {
  check_dots_empty(...)
  if (missing(h) || missing(tau0) || missing(tau1)) {
    abort_jhergm("Specify all of {.arg {mrf_coefficient_names}}.", "argument")
  }
  field <- read_random_field(
    g, nodes, directed, weights, list(h = h, tau0 = tau0, tau1 = tau1), allow_null = FALSE
  )
  network <- field$network
  check_whole_number(nsim, "nsim", min = 1, max = 1e9 %/% network$size)
  check_number(effect, "effect")
  check_whole_number(iter, "iter", min = 1, max = max_iteration_count)
  request <- list(
    field = build_field_request(field), drawCount = as.integer(nsim), stepCount = as.integer(iter),
    seed = read_seed(seed)
  )
  result <- run_java_task("LabelSimulationTask", request, "Simulating", threads)
  z_score <- result$noise + effect * (result$labels == 1)
  data.frame(
    sim = rep(seq_len(nsim), each = network$size), node = rep(network$ids, nsim),
    label = result$labels, z_score = z_score, p_value = 2 * stats::pnorm(-abs(z_score))
  )
}

#' @rdname simulate_mrf
#' @export
simulate.mrf_fit <- function(object, nsim = 1, seed = NULL, ...) {
  object <- read_mrf_fit(object)
  coefficients <- coef(object)
  simulate_mrf(
    object$network, coefficients[["h"]], coefficients[["tau0"]], coefficients[["tau1"]],
    weights = object$weights, nsim = nsim, seed = seed, ...
  )
}
