# The chains of a Bayesian fit, in this process or on the user's future plan.

# Initialises the chains, or restores them from `snapshots`, a raw vector for each. Returns a list
# of four functions:
#
#   run_step       runs a step of Java's FitSession on every chain
#   get_snapshots  returns a snapshot of each chain
#   get_session    returns a FitSession that holds the draws of all chains
#   close          closes that session
open_chains <- function(request, threads, snapshots = list()) {
  if (has_remote_chains(request$settings$chainCount)) {
    open_remote_chains(request, threads, snapshots)
  } else {
    open_local_chains(request, threads, snapshots)
  }
}

has_remote_chains <- function(chain_count) {
  chain_count > 1 && has_future_plan()
}

open_local_chains <- function(request, threads, snapshots) {
  session <- open_java_session(
    "FitSession", c(request, list(snapshots = lapply(snapshots, as_java_bytes)))
  )
  list(
    run_step = function(step_name, argument = 0L, title = NULL) {
      run_java_step(session, step_name, argument, title, threads)
    },
    get_snapshots = function() unname(run_java_step(session, "save_chains")),
    get_session = function() session, close = function() close_java_session(session)
  )
}

# Workers are stateless: each step sends a chain's snapshot to a worker, which returns the next one.
open_remote_chains <- function(request, threads, snapshots) {
  state <- new.env()
  state$snapshots <- search_initial_states(request, threads, snapshots)
  request$previousDraws <- NULL
  list(
    run_step = function(step_name, argument = 0L, title = NULL) {
      chain_results <- map_on_future_plan(
        state$snapshots, advance_chain, request, step_name, argument, get_build_id()
      )
      state$snapshots <- lapply(chain_results, `[[`, "snapshot")
      if (step_name == "restart_warmup") {
        state$snapshots <- search_initial_states(request, threads, state$snapshots)
        return(list())
      }
      combine_chain_results(chain_results)
    },
    get_snapshots = function() state$snapshots,
    get_session = function() {
      state$local_chains <- state$local_chains %||% open_local_chains(request, 1, state$snapshots)
      state$local_chains$get_session()
    },
    close = function() if (!is.null(state$local_chains)) state$local_chains$close()
  )
}

# Combines the results of a step that returns draws, as if one session had run all chains. A chain
# that has paused returns no draws.
combine_chain_results <- function(chain_results) {
  collect_column <- function(column_name) unlist(lapply(chain_results, `[[`, column_name))
  if (any(collect_column("isPaused"))) {
    return(list(isPaused = TRUE))
  }
  result <- chain_results[[1]]
  for (name in c("coefficients", "standardDeviations")) {
    result[[name]]$values <- do.call(rbind, lapply(chain_results, `[[`, c(name, "values")))
  }
  vector_names <- c("concentration", "withinDyadCount", "blockCount")
  result[vector_names] <- lapply(vector_names, collect_column)
  result$isPilotTooShort <- any(collect_column("isPilotTooShort"))
  result$meanWork <- sum(collect_column("meanWork")) / length(chain_results)
  result[names(result) != "snapshot"]
}

# The search for initial states compares all chains, so it runs in the calling process. Returns a
# snapshot of each chain.
search_initial_states <- function(request, threads, snapshots) {
  chains <- open_local_chains(request, threads, snapshots)
  on.exit(chains$close())
  chains$run_step("search_initial_states", title = "Warming up")
  chains$get_snapshots()
}

# Runs one step of one chain on a worker. Only the build that wrote `snapshot` can read it.
advance_chain <- function(snapshot, request, step_name, argument, build_id) {
  if (!identical(build_id, get_build_id())) {
    abort_jhergm(
      "A worker has jhergm build {.val {get_build_id()}}, but the calling process has
       {.val {build_id}}. Install the same build on every worker.",
      "version"
    )
  }
  chain <- open_local_chains(request, 1, list(snapshot))
  on.exit(chain$close())
  c(chain$run_step(step_name, argument), list(snapshot = chain$get_snapshots()[[1]]))
}
