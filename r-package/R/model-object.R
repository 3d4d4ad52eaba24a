# A model is a formula evaluated on its networks, as plain data that a fit can store:
#
#   networks    the hergm_networks; a panel's waves all have the first wave's node order
#   listed      whether the left side was a list
#   panel       whether the networks are waves on one node set
#   directed    whether the networks are directed
#   columns     a row for each statistic:
#     name, term   ergm's name of the statistic, and the name of its term
#     scope        "block", "pooled", "shared" or "fixed": which coefficients it has
#     kind         "edges", "mutual", "covariate" or "dependence"
#     continuous   whether its covariate has a unit, so that the default prior is scaled by its sd
#     centre       whether its covariate's origin is arbitrary, so that it may be centred
#     offset       its fixed coefficient, or NA
#     reference    the levels that its term omits, or NA
#     categorical_attribute   the attribute whose levels it uses, or NA
#   statistics  for each network, each statistic's spec: its Java class's `type` id and fields

read_model <- function(formula, networks = NULL, offset_coef = NULL) {
  model <- read_model_terms(formula, networks)
  is_fixed <- model$columns$scope == "fixed"
  model$columns$offset[is_fixed] <- read_offsets(offset_coef, model$columns$name[is_fixed])
  model
}

# A model whose offsets have no coefficients yet.
read_model_terms <- function(formula, networks = NULL) {
  check_formula(formula)
  terms <- split_terms(formula[[3]])
  model <- read_networks(formula, networks)
  evaluated_terms <- lapply(terms, read_term, model$networks, build_argument_environment(formula))
  model$columns <- do.call(rbind, lapply(evaluated_terms, `[[`, "columns"))
  if (is.null(model$columns)) {
    abort_jhergm("{.arg formula} has no statistic.", "formula")
  }
  model$statistics <- lapply(seq_along(model$networks), function(i) {
    do.call(c, lapply(evaluated_terms, function(term) term$statistics[[i]]))
  })
  model
}

read_offsets <- function(offset_coef, offset_names) {
  if (length(offset_names) == 0 && length(offset_coef) > 0) {
    abort_jhergm(
      "{.arg offset_coef} is supplied, but {.arg formula} has no {.fn offset} term.", "argument"
    )
  }
  if (length(offset_names) == 0) {
    return(numeric())
  }
  if (!is.numeric(offset_coef) || length(offset_coef) != length(offset_names) ||
        anyNA(offset_coef)) {
    abort_jhergm(
      "{.arg offset_coef} must be {length(offset_names)} non-missing number{?s}, for
       {.code {offset_names}}.",
      "argument"
    )
  }
  if (is.null(names(offset_coef))) {
    return(as.double(offset_coef))
  }
  supplied_names <- names(offset_coef)
  full_names <- ifelse(
    supplied_names %in% offset_names, supplied_names, paste0("offset(", supplied_names, ")")
  )
  indices <- match(offset_names, full_names)
  if (anyNA(indices) || anyDuplicated(indices)) {
    abort_jhergm(
      "{.arg offset_coef} must be unnamed or be named {.code {offset_names}}, not
       {.code {supplied_names}}.",
      "argument"
    )
  }
  as.double(offset_coef[indices])
}

# The requests for Java's NetworkData, one for each network.
build_network_requests <- function(model) {
  unname(Map(
    function(net, statistics) {
      c(
        list(nodeCount = as.integer(net$size), directed = net$directed, statistics = statistics),
        build_dyad_request(net$ties),
        stats::setNames(build_dyad_request(net$missing), c("missingFrom", "missingTo"))
      )
    },
    model$networks, model$statistics
  ))
}

# Appends the statistics of the one-sided formula `monitor`, except names that `model` already has.
add_terms <- function(model, monitor) {
  if (is.null(monitor)) {
    return(model)
  }
  if (!inherits(monitor, "formula") || length(monitor) != 2) {
    abort_argument(monitor, "monitor", "a one-sided formula")
  }
  added_model <- read_model_terms(build_model_formula(model, monitor), get_networks_argument(model))
  is_new <- !added_model$columns$name %in% model$columns$name
  model$columns <- rbind(model$columns, added_model$columns[is_new, ])
  model$statistics <- Map(
    function(specs, added_specs) c(specs, added_specs[is_new]),
    model$statistics, added_model$statistics
  )
  model
}
