#' Simulate networks
#'
#' `simulate_hergm()` draws networks at given coefficients and blocks. `simulate()` draws from a
#' fit's posterior predictive distribution: each network has the coefficients and blocks of one
#' posterior draw. A likelihood fit simulates at its point estimates.
#'
#' Dyads between blocks are drawn exactly. Each block with dependence terms has a Markov chain,
#' which can jump between the sparse and the near-complete mode, so the result does not depend on
#' the ties of the network in the formula. Burn-in and thinning are set from the chains' measured
#' mixing time, so that the networks are nearly independent.
#'
#' @inheritParams fit_hergm
#' @param coef The coefficients, named as in a fit: `edges[1]`, `triangle[1]`, `edges[between]`,
#'   `nodematch.race`. A name without brackets, such as `triangle`, applies to every block without
#'   a block-specific value. Without `blocks`, the names are ergm's, and may be omitted.
#' @param blocks Every node's block, as in [network_stats()]. `NULL` gives an ordinary ERGM.
#' @param nsim The number of networks.
#' @param output `"network"` or `"stats"`.
#' @param monitor A one-sided formula of additional terms to compute, for `output = "stats"`.
#' @param object A fit from [fit_hergm()].
#' @return A list of `network` objects, or a data frame of whole-network statistics under ergm's
#'   names, with a row for each network. For a model of several networks, each element of the list
#'   is itself a list, and the data frame has the columns `sim` and `network`.
#' @examples
#' simulate_hergm(
#'   school ~ edges + triangles + nodematch("race"), blocks = "grade",
#'   coef = c(edges = -3, triangle = 0.2, "edges[between]" = -5, nodematch.race = 1),
#'   nsim = 5, output = "stats", seed = 1, threads = 2
#' )
#' @export
simulate_hergm <- function(formula, coef, blocks = NULL, nsim = 1, seed = NULL,
                           output = c("network", "stats"), monitor = NULL, networks = NULL,
                           offset_coef = NULL, threads = NULL, control = hergm_control(), ...) {
  check_dots_empty(...)
  check_s3_class(control, "control", "hergm_control")
  model <- read_model_terms(formula, networks)
  draws <- read_model_parameters(model, coef, blocks, offset_coef)
  build_simulation_output(model, draws, nsim, seed, output, monitor, threads, control)
}

#' @rdname simulate_hergm
#' @importFrom stats simulate
#' @export
simulate.hergm_fit <- function(object, nsim = 1, seed = NULL, output = c("network", "stats"),
                               monitor = NULL, threads = NULL, ...) {
  object <- read_fit(object)
  check_dots_empty(...)
  check_simulable(object)
  build_simulation_output(
    object$model, object, nsim, seed, output, monitor, threads, object$control
  )
}

build_simulation_output <- function(model, draws, nsim, seed, output, monitor, threads, control) {
  output <- read_choice(output, "output", c("network", "stats"))
  monitored_model <- if (output == "stats") add_terms(model, monitor)
  keep_ties <- output == "network"
  results <- simulate_from_draws(
    model, draws, nsim, seed, monitored_model, keep_ties, threads, control
  )
  if (keep_ties) {
    return(lapply(seq_len(nsim), function(i) {
      simulated_nets <- Map(
        function(net, result) as_statnet(net, result$ties[[i]]), model$networks, results
      )
      if (model$listed) simulated_nets else simulated_nets[[1]]
    }))
  }
  statistics <- as.data.frame(do.call(rbind, lapply(results, `[[`, "statistics")), optional = TRUE)
  if (!model$listed) {
    return(statistics)
  }
  cbind(sim = seq_len(nsim), network = rep(get_network_names(model), each = nsim), statistics)
}

# Returns list(statistics, ties) for each network. `statistics` has a row for each simulation and a
# column for each statistic of `monitored_model`. With `keep_ties`, `ties` has a two-column matrix
# of node indices for each simulation.
simulate_from_draws <- function(model, draws, nsim, seed, monitored_model, keep_ties, threads,
                                control) {
  requests <- build_simulation_requests(
    model, draws, nsim, seed, monitored_model, keep_ties, control
  )
  lapply(run_java_tasks("SimulationTask", requests, "Simulating", threads), function(result) {
    ties <- matrix(result$ties + 1L, ncol = 2, byrow = TRUE)
    simulation_indices <- factor(rep(seq_len(nsim), result$tieCounts), seq_len(nsim))
    dim_names <- list(NULL, monitored_model$columns$name)
    list(
      statistics = structure(result$statistics, dimnames = dim_names),
      ties = if (keep_ties) unname(split.data.frame(ties, simulation_indices))
    )
  })
}
