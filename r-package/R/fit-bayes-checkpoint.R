# Matches a checkpoint to a run, and saves the chains during the run.

# Adds this run's key to `checkpoint`. It is an error if the checkpoint's file has a different key.
attach_checkpoint_key <- function(checkpoint, request, settings) {
  if (is.null(checkpoint)) {
    return(NULL)
  }
  key <- build_checkpoint_key(request, settings)
  if (!is.null(checkpoint$key)) {
    is_equal <- mapply(identical, key, checkpoint$key[names(key)])
    if (!all(is_equal)) {
      mismatch <- key_mismatch_messages[[names(key)[!is_equal][1]]]
      abort_checkpoint(checkpoint$path, paste("is the checkpoint of a run with", mismatch))
    }
    inform_jhergm("Resuming from {.file {checkpoint$path}}.", "checkpoint")
  }
  replace(checkpoint, "key", list(key))
}

# Every input that determines the draws. `save_every` does not affect them.
build_checkpoint_key <- function(request, settings) {
  control <- settings$control
  control$save_every <- NULL
  list(
    build = get_build_id(), model = request$nodeSets,
    prior = request[c("parameterMap", "columnPriors", "partitionPrior")],
    previous_draws = request$previousDraws$labelFree,
    settings = lapply(c(settings[c("chains", "iter")], control), as.double), seed = settings$seed
  )
}

key_mismatch_messages <- c(
  build = "a different build of jhergm", model = "different data, terms or known blocks",
  prior = "a different model or prior", previous_draws = "different previous draws",
  settings = "different values of `chains`, `iter` or `control`", seed = "a different `seed`"
)

# Wraps `chains$run_step` to repeat a step until it completes without pausing, and to write the
# checkpoint at each pause and after each round. It also writes the checkpoint immediately, so that
# an unwritable path is an error before sampling starts.
build_checkpointing_step <- function(chains, checkpoint, progress) {
  save_checkpoint <- function(signal_failure) {
    if (!is.null(checkpoint)) {
      contents <- list(
        key = checkpoint$key, progress = as.list(progress), snapshots = chains$get_snapshots()
      )
      error_message <- write_checkpoint(checkpoint$path, contents)
      if (!is.null(error_message)) {
        signal_failure(
          c("Cannot write the checkpoint {.file {checkpoint$path}}.", x = "{error_message}"),
          "checkpoint"
        )
      }
    }
  }
  save_checkpoint(abort_jhergm)
  function(step_name, ...) {
    repeat {
      step_result <- chains$run_step(step_name, ...)
      if (step_name == "run_until") {
        # A failed write, as on a full disk, is only a warning: the run can still finish.
        save_checkpoint(warn_jhergm)
      }
      if (!isTRUE(step_result$isPaused)) {
        return(step_result)
      }
    }
  }
}
