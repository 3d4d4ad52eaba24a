# What the dependence terms without attributes share.

triangle_hint <- "Replace the triangle terms with {.code gwesp(0.25, fixed = TRUE)}."
star_hint <- "Replace the star and two-path terms with {.fn gwdegree} or {.fn gwdsp}."
decay_hint <- "Decrease {.arg decay}."

# These terms have ergm's parameters for attributes only to refuse them, and ignore `cutoff`.
new_structural_entry <- function(...) {
  new_term_entry(
    ..., reads_attributes = FALSE,
    undocumented_parameters = c("attr", "by", "cutoff", "diff", "homophily", "levels")
  )
}

# One statistic for each of `parameters`: `spec` with a Java WeightFunction of the given `shape`.
build_weighted_term <- function(statistic_names, spec, shape, parameters) {
  new_term(statistic_names, "dependence", function(statistic_index, network_index) {
    weight <- list(shape = shape, parameter = as.double(parameters[[statistic_index]]))
    c(spec, list(weight = weight))
  })
}

build_geometric_term <- function(prefix, spec, decay, fixed) {
  if (!check_flag(fixed, "fixed")) {
    abort_jhergm(
      c(
        "This term requires {.code fixed = TRUE}: jhergm does not estimate {.arg decay}.",
        i = "Specify {.arg decay} and {.code fixed = TRUE}, as in {.code gwesp(0.5, fixed = TRUE)}."
      ),
      "term"
    )
  }
  # Above a decay of 100 the weight equals the count in double precision; above 700 it overflows.
  check_number(decay, "decay", min = 0, max = 100)
  build_weighted_term(paste0(prefix, ".fixed.", decay), spec, "geometric", decay)
}

build_degree_sum_spec <- function(degree_type) {
  list(type = "degree_sum", degree = degree_type)
}
