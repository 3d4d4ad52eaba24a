# The left side of a formula: one network, the waves of a panel, or separate networks.

read_networks <- function(formula, networks) {
  if (!is.null(networks)) {
    networks <- read_choice(networks, "networks", c("panel", "separate"))
  }
  env <- get_formula_environment(formula)
  left_side <- tryCatch(eval(formula[[2]], env), error = function(error) {
    if (inherits(error, "jhergm_error")) {
      stop(error)
    }
    abort_jhergm(
      c("The left side of {.arg formula} could not be evaluated.", x = "{conditionMessage(error)}"),
      "formula"
    )
  })
  is_list <- is_plain_list(left_side)
  if (is_list) {
    check_network_list(left_side, networks)
  }
  nets <- lapply(if (is_list) left_side else list(left_side), hergm_network)
  directed <- vapply(nets, `[[`, NA, "directed", USE.NAMES = FALSE)
  if (any(directed != directed[1])) {
    abort_jhergm(
      c(
        "Network {which(directed)[1]} is directed, but network {which(!directed)[1]} is
         undirected.",
        i = "Convert each with {.fn hergm_network}, using the same value of {.arg directed}."
      ),
      "networks"
    )
  }
  is_panel <- is_list && networks == "panel"
  if (is_panel) {
    nets[] <- Map(align_wave, nets, seq_along(nets), list(nets[[1]]$ids))
  }
  list(networks = nets, listed = is_list, panel = is_panel, directed = directed[1])
}

check_network_list <- function(left_side, networks) {
  if (length(left_side) == 0) {
    abort_jhergm("The left side of {.arg formula} is an empty list.", "networks")
  }
  if (is.null(networks)) {
    abort_jhergm(
      c(
        "The left side of {.arg formula} is a list, so {.arg networks} must specify its type.",
        "*" = "{.code networks = \"panel\"}: waves on the same nodes, with one partition.",
        "*" = "{.code networks = \"separate\"}: networks on different nodes, such as several
               schools, each with a separate partition."
      ),
      "networks"
    )
  }
}

get_network_names <- function(model) {
  list_names <- names(model$networks)
  has_unique_names <- !is.null(list_names) && all(nzchar(list_names)) && !anyDuplicated(list_names)
  if (has_unique_names) list_names else as.character(seq_along(model$networks))
}

# The index of each network's node set.
get_network_set_indices <- function(model) {
  if (model$panel) rep(1L, length(model$networks)) else seq_along(model$networks)
}

read_network_index <- function(model, network) {
  if (is.character(network)) {
    return(
      match(read_choice(network, "network", get_network_names(model)), get_network_names(model))
    )
  }
  check_whole_number(network, "network", min = 1, max = length(model$networks))
}

get_networks_argument <- function(model) {
  if (model$listed) (if (model$panel) "panel" else "separate")
}

# A formula with the networks of `model` on its left side, and the right side of `formula`.
build_model_formula <- function(model, formula) {
  left_side <- if (model$listed) model$networks else model$networks[[1]]
  structure(
    call("~", left_side, formula[[length(formula)]]),
    class = "formula", .Environment = environment(formula)
  )
}

# Row-binds one data frame per network. A column `network` is added if the left side was a list.
bind_network_tables <- function(model, tables) {
  if (model$listed) {
    add_network_column <- function(name, table) cbind(network = rep(name, nrow(table)), table)
    tables <- Map(add_network_column, get_network_names(model), tables)
  }
  do.call(rbind, unname(tables))
}
