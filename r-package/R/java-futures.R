# Runs independent jobs on the user's future plan, if one is set. Each job's arguments include its
# seed, so the results do not depend on the plan.

# A plan can only have been set if the future package is loaded.
has_future_plan <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential")
}

# Equivalent to lapply(). `job` must be a function of this package, so that no caller's environment
# is serialised with it.
map_on_future_plan <- function(elements, job, ...) {
  if (length(elements) < 2 || !has_future_plan()) {
    return(lapply(elements, job, ...))
  }
  shared_arguments <- list(...)
  futures <- lapply(elements, function(element) {
    future::future(
      quote(do.call(job, arguments, quote = TRUE)), substitute = FALSE, packages = "jhergm",
      globals = list(job = job, arguments = c(list(element), shared_arguments)), seed = NULL
    )
  })
  future::value(futures)
}

# Calls run_java_task() on each element of `requests`.
run_java_tasks <- function(class_name, requests, progress = NULL, threads = NULL) {
  map_on_future_plan(
    requests, run_java_task, class_name = class_name, progress = progress, threads = threads
  )
}
