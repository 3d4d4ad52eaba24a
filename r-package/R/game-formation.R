#' Simulate the formation of a network
#'
#' Simulates Mele's sequential game. In each period one pair of players meets, receives one Gumbel
#' shock for the tie's presence and one for its absence, and chooses the state with the greater
#' joint [surplus][link_surplus]. In a directed network an ordered pair meets, and the sender
#' decides.
#'
#' A pair inside a block meets with probability proportional to `rho_within`, and a pair between
#' blocks to `rho_between * n^-delta`, for `n` nodes. These rates determine how fast ties form, but
#' not the stationary distribution, which is the model's. A block can remain sparse for very many
#' periods although nearly all the stationary probability is on dense networks, so use
#' [simulate_hergm()] to sample from that distribution.
#'
#' @inheritParams potential
#' @inheritParams simulate_hergm
#' @param blocks Every node's block, as in [network_stats()], or `NULL` for one block. Or the
#'   result of [hergm_prior()], from whose weights or concentration the blocks are then drawn. They
#'   are numbered from 1, and `coef` can give a value for all of them, as in `edges = -1`.
#' @param periods The number of meetings. By default, the number at which the pairs with the minimum
#'   meeting probability meet 10 times on average, up to 10 million.
#' @param rho_within,rho_between,delta The meeting rates.
#' @param start `"empty"`, or `"observed"` for the ties of the network in the formula.
#' @param points The number of evenly spaced periods at which to record the statistics, in addition
#'   to period 0.
#' @param events Whether to record every meeting.
#' @param max_blocks,max_block_size Bounds on blocks that are drawn from a prior.
#' @param monitor A one-sided formula of additional terms to record.
#' @param network The name or index of the network to simulate, if a fit has a list of networks.
#' @param x The result of `simulate_formation()`.
#' @param row.names,optional Ignored.
#' @return A list of class `hergm_formation`:
#'   * `path`, a data frame of the `period`, the `potential` and the whole network's statistics.
#'     `as.data.frame()` returns it, and `plot()` draws it;
#'   * `network`, the final network, as a `network` object;
#'   * `blocks`, a data frame of each `node` and its `block`;
#'   * `meetings`, the expected number of meetings per pair, `within` a block and `between` blocks;
#'   * `events`, if requested: a data frame of the `period`, `from`, `to`, the tie's `surplus`, the
#'     difference of the two shocks (`shock`), and the `action`: `"form"`, `"cut"`, `"keep"` or
#'     `"stay apart"`.
#' @inherit hergm_prior references
#' @examples
#' model <- school ~ edges + triangles + nodematch("race")
#' theta <- c(edges = -1.1, triangle = 0.2, "edges[between]" = -6, nodematch.race = 0.8)
#' game <- simulate_formation(model, theta, blocks = "community", seed = 1)
#' game
#' plot(game)
#'
#' prior <- hergm_prior(block_weights = rep(1, 15))
#' simulate_formation(model, theta, blocks = prior, periods = 5, events = TRUE, seed = 1)$events
#' @export
simulate_formation <- function(formula, coef, blocks = NULL, periods = NULL, rho_within = 1,
                               rho_between = 1, delta = 1, start = c("empty", "observed"),
                               points = 200, events = FALSE, seed = NULL, max_blocks = NULL,
                               max_block_size = Inf, monitor = NULL, network = 1,
                               offset_coef = NULL, ...) {
  check_dots_empty(...)
  check_whole_number(periods, "periods", max = 1e15, allow_null = TRUE)
  check_whole_number(points, "points", min = 1, max = 1e7)
  check_flag(events, "events")
  start <- read_choice(start, "start", c("empty", "observed"))
  seed <- read_seed(seed)
  game <- read_formation_game(formula, coef, blocks, offset_coef, max_blocks, max_block_size, seed)
  network_index <- read_network_index(game$model, network)
  observed <- game$model$networks[[network_index]]
  if (start == "observed") {
    check_fully_observed(list(observed), "Use {.code start = \"empty\"}.")
  } else {
    game$model$networks[[network_index]]$ties <- observed$ties[0, , drop = FALSE]
  }
  set_index <- get_network_set_indices(game$model)[network_index]
  memberships <- game$memberships[get_node_set_indices(game) == set_index]
  between_weight <- compute_between_weight(rho_within, rho_between, delta, observed$size)
  meeting_probabilities <- compute_meeting_probabilities(memberships, between_weight, observed)
  periods <- periods %||% min(1e7, round(10 / min(meeting_probabilities, na.rm = TRUE)))
  recorded_periods <- unique(round(seq(0, periods, length.out = min(points, periods) + 1)))

  monitored <- add_terms(game$model, monitor)
  request <- list(
    simulation = build_game_requests(game, seed, monitored)[[network_index]],
    betweenWeight = between_weight, recordedPeriods = as_java_doubles(recorded_periods),
    keepEvents = events
  )
  result <- run_java_task("FormationTask", request, "Simulating")
  column_names <- make.unique(c("potential", monitored$columns$name), sep = "_")
  path <- structure(cbind(result$potential, result$statistics), dimnames = list(NULL, column_names))
  structure(
    list(
      path = data.frame(period = recorded_periods, path, check.names = FALSE),
      network = as_statnet(observed, cbind(result$finalTies$from, result$finalTies$to) + 1L),
      blocks = data.frame(node = observed$ids, block = get_block_labels(game)[memberships]),
      meetings = periods * meeting_probabilities,
      events = if (events) build_event_table(result$events, observed$ids)
    ),
    class = "hergm_formation"
  )
}

read_formation_game <- function(formula, coef, blocks, offset_coef, max_blocks, max_block_size,
                                seed) {
  has_partition_prior <- inherits(blocks, "hergm_prior")
  if (!has_partition_prior && !(is.null(max_blocks) && identical(max_block_size, Inf))) {
    abort_jhergm(
      "{.arg max_blocks} and {.arg max_block_size} require {.code blocks = hergm_prior()}.",
      "argument"
    )
  }
  if (inherits(formula, "hergm_fit")) {
    return(read_game(formula, coef, blocks, NULL, offset_coef))
  }
  model <- tryCatch(read_model_terms(formula), jhergm_error_networks = function(error) {
    abort_jhergm("The left side of {.arg formula} must be one network, not a list.", "networks")
  })
  coef <- check_coef_supplied(coef)
  if (has_partition_prior) {
    blocks <- sample_prior_partition(model, blocks, max_blocks, max_block_size, seed)
    coef <- drop_empty_block_coefficients(coef, blocks)
  }
  c(list(model = model), read_model_parameters(model, coef, blocks, offset_coef))
}

sample_prior_partition <- function(model, prior, max_blocks, max_block_size, seed) {
  plan <- build_bayesian_block_plan(NULL, model, max_blocks, max_block_size, prior)
  prior_request <- build_partition_prior_request(plan, prior)
  prior_request$maxBlocks <- as.integer(plan$max_blocks %||% max_block_count)
  request <- list(
    partitionPrior = prior_request, nodeCount = get_network_sizes(model$networks), seed = seed
  )
  run_java_task("PriorPartitionTask", request)$blockByNode + 1L
}

# The set of non-empty blocks is random, so `coef` must be matched by name and not by index.
drop_empty_block_coefficients <- function(coef, blocks) {
  if (is.null(names(coef))) {
    abort_jhergm("{.arg coef} must have names when {.arg blocks} is a prior.", "coef")
  }
  has_block_number <- grepl("\\[[0-9]+\\]$", names(coef))
  coef[!has_block_number | sub(".*\\[([0-9]+)\\]$", "\\1", names(coef)) %in% blocks]
}

# The meeting rate of a between-block pair, relative to that of a within-block pair.
compute_between_weight <- function(rho_within, rho_between, delta, node_count) {
  check_number(rho_within, "rho_within", min = 0)
  check_number(rho_between, "rho_between", min = 0)
  check_number(delta, "delta", min = 0)
  between_weight <- rho_between * node_count^-delta / rho_within
  if (!isTRUE(between_weight > 1e-200 && between_weight < 1e200) || node_count < 2) {
    abort_jhergm(
      c(
        "The meeting rates {.arg rho_within} and {.code rho_between * n^-delta} must be positive,
         with a ratio between 1e-200 and 1e200, and the node count {.code n} must be at least 2.",
        i = "The values are rho_within = {rho_within}, rho_between = {rho_between},
             delta = {delta} and n = {node_count}."
      ),
      "argument"
    )
  }
  between_weight
}

# The probability that a given `within`-block or `between`-block pair meets in one period. It is NA
# if the partition has no pair of that type.
compute_meeting_probabilities <- function(memberships, between_weight, network) {
  block_sizes <- tabulate(memberships)
  within_dyad_count <- sum(block_sizes * (block_sizes - 1)) / if (network$directed) 1 else 2
  dyad_counts <- c(within_dyad_count, count_dyads(network) - within_dyad_count)
  weights <- c(within = 1, between = between_weight)
  replace(weights / sum(weights * dyad_counts), dyad_counts == 0, NA)
}

build_event_table <- function(events, node_ids) {
  actions <- c(stay_apart = "stay apart", form = "form", cut = "cut", keep = "keep")
  data.frame(
    period = seq_along(events$action), from = node_ids[events$from + 1L],
    to = node_ids[events$to + 1L], surplus = events$surplus, shock = events$shock,
    action = factor(events$action, names(actions), unname(actions))
  )
}

#' @rdname simulate_formation
#' @export
print.hergm_formation <- function(x, ...) {
  meetings <- x$meetings[!is.na(x$meetings)]
  cat(
    "Formation of a network of ", format_large_number(nrow(x$blocks)), " nodes\n",
    "Blocks: ", length(unique(x$blocks$block)), "\n",
    "Expected meetings per pair: ",
    toString(paste(format_count(meetings), names(meetings), "blocks")), "\n",
    if (min(meetings) < 5) {
      "Below 5 meetings per pair, the result may depend on `start`. Increase `periods`.\n"
    },
    sep = ""
  )
  printed_rows <- x$path[unique(round(seq(1, nrow(x$path), length.out = 6))), ]
  printed_rows$period <- format_large_number(printed_rows$period)
  print(printed_rows, digits = 4, row.names = FALSE)
  invisible(x)
}

#' @rdname simulate_formation
#' @export
as.data.frame.hergm_formation <- function(x, row.names = NULL, # nolint: object_name_linter.
                                          optional = FALSE, ...) {
  x$path
}
