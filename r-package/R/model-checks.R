# Checks that a model's coefficients are identified, and finds statistics on the boundary of their
# range. Offsets are excluded.

check_estimable <- function(model) {
  free_model <- drop_offsets(model)
  if (nrow(free_model$columns) == 0) {
    abort_jhergm(
      "Every term in {.arg formula} is an offset, so there is no coefficient to estimate.",
      "formula"
    )
  }
  statistic_names <- free_model$columns$name
  duplicate_indices <- which(duplicated(
    do.call(Map, c(list(list), free_model$statistics, list(statistic_names)))
  ))
  if (length(duplicate_indices) > 0) {
    abort_jhergm(
      "The statistic {.code {statistic_names[duplicate_indices[1]]}} is duplicated in
       {.arg formula}. Remove the duplicate.",
      "collinear"
    )
  }
  request <- list(networks = build_network_requests(free_model))
  collinear_indices <- run_java_task("CollinearityTask", request)$columnIndices
  if (length(collinear_indices) > 0) {
    collinear_columns <- free_model$columns[collinear_indices + 1, ]
    abort_jhergm(
      c(
        "The statistics {.code {collinear_columns$name}} are collinear: a linear combination of them
         is constant, so their coefficients are not identified.",
        i = "Remove one, by dropping the term {.or {.code {unique(collinear_columns$term)}}} or, if
             it has {.arg levels}, one of its levels."
      ),
      "collinear"
    )
  }
  invisible(model)
}

# The names of the statistics that are at their minimum or maximum on the whole network. If the
# model has `edges`, this includes the minimum or maximum given the observed number of ties.
get_boundary_statistics <- function(model) {
  names(which(compute_range_positions(model) != "interior"))
}

# For each statistic that is not an offset: "minimum", "interior" or "maximum".
compute_range_positions <- function(model) {
  free_model <- drop_offsets(model)
  request <- list(networks = build_network_requests(free_model))
  stats::setNames(run_java_task("StatisticBoundsTask", request)$positions, free_model$columns$name)
}

drop_offsets <- function(model) {
  is_free <- model$columns$scope != "fixed"
  model$columns <- model$columns[is_free, ]
  model$statistics <- lapply(model$statistics, `[`, is_free)
  model
}
