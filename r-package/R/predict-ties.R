#' Predict ties
#'
#' Posterior probabilities of ties, for the missing dyads or for specified dyads. For a likelihood
#' fit, the probabilities are evaluated at the estimates.
#'
#' A `"conditional"` probability is that of the tie given the rest of the observed network. Use it
#' to impute a missing dyad, or to find outlying dyads. Other missing dyads are marginalised by
#' Gibbs sampling. A `"marginal"` probability is that of the tie in a new network on the same nodes,
#' as from [simulate()][simulate_hergm]. Both average over the coefficients and the blocks.
#'
#' The posterior is conditional on every observed dyad, so the prediction for an observed dyad is
#' in-sample. To test predictions, set the held-out dyads to missing before fitting.
#'
#' @inheritParams potential
#' @inheritParams gof_hergm
#' @param type `"conditional"` or `"marginal"`.
#' @param nsim The number of posterior draws, or of simulated networks, to average over.
#' @param x The result of `predict()`, or a subset of its rows.
#' @param ... Must be empty.
#' @return A data frame with the columns `from`, `to`, `tie` (`NA` for a missing dyad) and
#'   `probability`. For a list of networks it has a column `network`, and is sorted by it. `plot()`
#'   returns a ggplot.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' predict(fit, dyads = cbind(1, 2:5), seed = 1, threads = 2)
#' plot(predict(fit, dyads = "all", type = "marginal", seed = 1, threads = 2))
#' @importFrom stats predict
#' @order 1
#' @export
predict.hergm_fit <- function(object, dyads = "missing", type = c("conditional", "marginal"),
                              nsim = 500, seed = NULL, threads = NULL, ...) {
  object <- read_fit(object)
  check_dots_empty(...)
  type <- read_choice(type, "type", c("conditional", "marginal"))
  model <- object$model
  dyad_indices <- read_dyads(dyads, model)
  if (missing(dyads) && all(lengths(dyad_indices) == 0)) {
    abort_jhergm(
      "The fit has no missing dyads to predict. Set {.arg dyads} to a table of node ids,
       {.val ties} or {.val all}.",
      "dyads"
    )
  }
  tables <- Map(
    function(network, request, indices) {
      probability <- if (nrow(indices) > 0) {
        run_dyad_step(
          "PredictionSession", type, request, indices, progress = "Predicting", threads = threads
        )$probability
      }
      cbind(build_dyad_table(network, indices), probability = as.double(probability))
    },
    model$networks, build_prediction_requests(object, type, nsim, seed), dyad_indices
  )
  title <- switch(type,
    conditional = "Probability of each tie, given the rest of the network",
    marginal = "Probability of each tie in a new network"
  )
  new_result_table(bind_network_tables(model, tables), "hergm_prediction", title)
}

build_prediction_requests <- function(fit, type, nsim, seed) {
  if (type == "marginal") {
    check_simulable(fit)
    return(build_simulation_requests(fit$model, fit, nsim, seed, NULL, FALSE, fit$control))
  }
  check_whole_number(nsim, "nsim", min = 1, max = 1e7)
  repeats_per_draw <- ceiling(nsim / nrow(fit$coefficients))
  build_replicated_requests(
    fit$model, fit, nsim, repeats_per_draw, seed, transform_coefficients = identity
  )
}
