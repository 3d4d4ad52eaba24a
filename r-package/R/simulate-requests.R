# Converts draws of coefficients and blocks to requests for the Java tasks that simulate.

# For each network, the request for Java's SimulationTask to simulate `nsim` times from `draws`,
# which has the fields that build_labelled_draws() describes. The task computes the statistics of
# `monitored_model`. `transform_coefficients` is applied to the coefficients before they are sent.
build_simulation_requests <- function(model, draws, nsim, seed, monitored_model, keep_ties, control,
                                      transform_coefficients = as_finite_coefficients) {
  check_whole_number(nsim, "nsim", min = 1, max = 1e7)
  seed <- read_seed(seed)
  draw_count <- nrow(draws$coefficients)
  # Systematic sampling: evenly spaced draws, with a start that the seed determines.
  draw_offsets <- if (draw_count == 1) 0 else floor(seq_len(nsim) * as.double(draw_count) / nsim)
  draw_indices <- (seed %% draw_count + draw_offsets) %% draw_count + 1
  set_indices <- get_network_set_indices(model)
  network_requests <- build_network_requests(model)
  one_block <- all(is_for_all_dyads(draws$parameters))
  lapply(seq_along(network_requests), function(i) {
    block_indices <- which(draws$blocks$set == set_indices[i])
    is_in_set <- get_node_set_indices(draws) == set_indices[i]
    memberships <- draws$memberships[draw_indices, is_in_set, drop = FALSE]
    parameter_rows <- which(draws$parameters$block %in% c(NA, block_indices))
    list(
      network = network_requests[[i]],
      monitoredStatistics = monitored_model$statistics[[i]] %||% list(),
      partitions = as_java_ints(t(memberships) - block_indices[1]),
      parameterMap = build_parameter_map_request(model$columns, length(block_indices), one_block),
      coefficients = build_parameter_draws_request(
        transform_coefficients(draws$coefficients[draw_indices, parameter_rows, drop = FALSE]),
        lapply(draws$parameters, `[`, parameter_rows), block_indices[1]
      ),
      replicateCount = as.integer(nsim / length(draw_indices)),
      seed = as.integer((seed + (i - 1) * 1000003) %% .Machine$integer.max),
      largeSteps = control$large_steps, auxiliaryScale = as.double(control$aux_scale),
      keepTies = keep_ties
    )
  })
}

# Like build_simulation_requests(), for `repeat_count` networks from each of at most
# `max_draw_count` distinct draws.
build_replicated_requests <- function(model, draws, max_draw_count, repeat_count, seed, ...) {
  draw_count <- min(max_draw_count, nrow(draws$coefficients))
  requests <- build_simulation_requests(
    model, draws, draw_count, seed, NULL, FALSE, draws$control, ...
  )
  lapply(requests, replace, "replicateCount", as.integer(repeat_count))
}

# Opens a Java session on a simulation request and a two-column matrix of node indices, runs one
# step, and closes the session.
run_dyad_step <- function(session_class, step, request, dyads = NULL, ...) {
  session <- open_java_session(
    session_class, list(simulation = request, dyads = build_dyad_request(dyads))
  )
  on.exit(close_java_session(session))
  run_java_step(session, step, ...)
}
