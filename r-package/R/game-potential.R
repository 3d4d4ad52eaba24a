#' The network as a game
#'
#' In Mele's model the nodes are players, and the ERGM's exponent is the potential \eqn{Q} of their
#' game. These functions describe the network in the formula, at given coefficients and blocks.
#'
#' A tie's surplus is \eqn{Q} with the tie minus \eqn{Q} without it. That is the log-odds of the tie
#' given the rest of the network, and the sum of its two players' marginal utilities.
#'
#' A player's utility is half the decrease in \eqn{Q} when the player's ties are removed. With
#' `edges` and `triangles` this is Mele's utility, whose terms [payoffs()] returns. In a directed
#' network the sender alone decides on a tie, so utility is the whole decrease in \eqn{Q} when the
#' player's outgoing ties are removed. Utilities exclude the matching shocks.
#'
#' A network is pairwise stable with transfers if no absent tie has a positive surplus and no
#' present tie a negative one. If it is directed, no sender gains by toggling one tie.
#'
#' The potential of a network with missing dyads is undefined, so such a network raises an error.
#' See [predict.hergm_fit()].
#'
#' @inheritParams simulate_hergm
#' @param formula A formula, as in [network_stats()]. Or a fit, which supplies its networks,
#'   its posterior mean coefficients and each node's most probable block.
#' @param dyads `"all"`, `"ties"` or `"missing"`; or a data frame or matrix of two columns of node
#'   ids, which must be named `from` and `to` if there are other columns. For a list of networks, a
#'   column `network` identifies the network; without it, a dyad is looked up in every wave of a
#'   panel.
#' @param x The result of one of these functions.
#' @return `potential()` returns one number, which for a list of networks is the sum over networks.
#'   The other functions return data frames, with a column `network` for a list of networks, and
#'   `plot()` returns a ggplot.
#'   * `link_surplus()`: `from`, `to`, whether they have a `tie`, and its `surplus`.
#'   * `player_utilities()`: `node`, `block` and `utility`. That is the sum of `direct`, from ties,
#'     covariates and reciprocity, and `indirect`, from the dependence terms. Its plot has at most
#'     the 40 largest blocks.
#'   * `pairwise_stable()`: the rows of `link_surplus()` for the pairs that would deviate, in
#'     descending order of gain, and their `action`: `"form"` or `"cut"`. For a stable network it
#'     has no rows.
#' @inherit hergm_prior references
#' @seealso [simulate_formation()] simulates the game.
#' @examples
#' model <- school ~ edges + triangles + nodematch("race")
#' theta <- c(edges = -1.1, triangle = 0.2, "edges[between]" = -6, nodematch.race = 0.8)
#' potential(model, theta, blocks = "community")
#' link_surplus(model, theta, blocks = "community", dyads = cbind(1, 2:5))
#' plot(player_utilities(model, theta, blocks = "community"))
#' pairwise_stable(model, theta, blocks = "community")
#' @export
potential <- function(formula, coef, blocks = NULL, networks = NULL, offset_coef = NULL, ...) {
  check_dots_empty(...)
  sum(unlist(run_game_step(read_game(formula, coef, blocks, networks, offset_coef), "potential")))
}

#' @rdname potential
#' @export
link_surplus <- function(formula, coef, blocks = NULL, dyads = "all", networks = NULL,
                         offset_coef = NULL, ...) {
  check_dots_empty(...)
  game <- read_game(formula, coef, blocks, networks, offset_coef)
  dyad_indices <- read_dyads(dyads, game$model)
  results <- run_game_step(game, "surplus", dyad_indices)
  table <- build_surplus_table(game$model, dyad_indices, results)
  new_result_table(table, "hergm_surplus", "Surplus of each tie, given the rest of the network")
}

#' @rdname potential
#' @export
player_utilities <- function(formula, coef, blocks = NULL, networks = NULL, offset_coef = NULL,
                             ...) {
  check_dots_empty(...)
  game <- read_game(formula, coef, blocks, networks, offset_coef)
  tables <- Map(
    function(network, set_index, components) {
      block <- get_block_labels(game)[game$memberships[get_node_set_indices(game) == set_index]]
      data.frame(
        node = network$ids, block = block, components,
        utility = components$direct + components$indirect
      )
    },
    game$model$networks, get_network_set_indices(game$model), run_game_step(game, "utilities")
  )
  new_result_table(
    bind_network_tables(game$model, tables), "hergm_utilities", "Utility of each player"
  )
}

#' @rdname potential
#' @export
pairwise_stable <- function(formula, coef, blocks = NULL, networks = NULL, offset_coef = NULL,
                            ...) {
  check_dots_empty(...)
  game <- read_game(formula, coef, blocks, networks, offset_coef)
  deviations <- run_game_step(game, "deviations")
  dyad_indices <- lapply(deviations, function(dyads) cbind(dyads$from, dyads$to) + 1L)
  table <- build_surplus_table(game$model, dyad_indices, deviations)
  table$action <- c("form", "cut")[table$tie + 1]
  title <- if (nrow(table) == 0) {
    "The network is pairwise stable: no pair gains by forming or cutting a tie."
  } else {
    sprintf(
      "The network is not pairwise stable. Ties that would form: %s. Ties that would be cut: %s.",
      format_large_number(sum(!table$tie)), format_large_number(sum(table$tie))
    )
  }
  new_result_table(table[order(-abs(table$surplus)), ], "hergm_stability", title)
}

# Returns a game: a list of the `model` and its model parameters, in the fields of a one-draw fit.
read_game <- function(formula, coef, blocks, networks, offset_coef) {
  if (inherits(formula, "hergm_fit")) {
    if (!missing(coef) || !is.null(blocks) || !is.null(networks) || !is.null(offset_coef)) {
      abort_jhergm(
        "{.arg coef}, {.arg blocks}, {.arg networks} and {.arg offset_coef} must be omitted when
         {.arg formula} is a fit. To set them, pass a formula.",
        "argument"
      )
    }
    return(get_point_parameters(read_fit(formula)))
  }
  model <- read_model_terms(formula, networks)
  c(
    list(model = model),
    read_model_parameters(model, check_coef_supplied(coef), blocks, offset_coef)
  )
}

check_coef_supplied <- function(coef) {
  if (missing(coef)) {
    abort_jhergm("{.arg coef} is required unless {.arg formula} is a fit.", "argument")
  }
  coef
}

get_point_parameters <- function(fit) {
  c(
    fit[c("model", "blocks", "parameters")],
    list(
      memberships = t(compute_modal_blocks(fit)$block), coefficients = t(colMeans(fit$coefficients))
    )
  )
}

build_game_requests <- function(game, seed = 0, monitored = NULL) {
  build_simulation_requests(game$model, game, 1, seed, monitored, FALSE, hergm_control(), identity)
}

# Runs the step `step_name` of Java's GameSession on each network.
run_game_step <- function(game, step_name, dyad_indices = list(NULL)) {
  check_fully_observed(
    game$model$networks, "Impute them, or use {.fn predict} on a fit, which marginalises them."
  )
  Map(
    run_dyad_step, "GameSession", step_name, build_game_requests(game), dyad_indices,
    USE.NAMES = FALSE
  )
}

build_surplus_table <- function(model, dyad_indices, results) {
  bind_network_tables(model, Map(
    function(network, indices, result) {
      cbind(build_dyad_table(network, indices), surplus = result$surplus)
    },
    model$networks, dyad_indices, results
  ))
}
