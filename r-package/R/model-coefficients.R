# The parameters of a model. Java's ParameterMap lists them, and R names them.

# Different statistics can have the same name, as nodematch() terms with different `levels` do.
get_column_names <- function(columns) {
  make.unique(columns$name, sep = "_")
}

# The name of each column's mean over blocks.
get_mean_names <- function(columns) {
  paste0("mean(", get_column_names(columns), ")")
}

# The name of each column's standard deviation over blocks.
get_sd_names <- function(columns) {
  paste0("sd(", get_column_names(columns), ")")
}

# The request for Java's ParameterMapData. With `one_block`, the model is an ordinary ERGM.
build_parameter_map_request <- function(columns, block_count, one_block) {
  scopes <- Map(
    function(scope, offset) c(list(type = scope), if (scope == "fixed") list(value = offset)),
    columns$scope, as.double(as_finite_coefficients(columns$offset)), USE.NAMES = FALSE
  )
  list(scopes = scopes, oneBlock = one_block, blockCount = as.integer(block_count))
}

# A row for each parameter: its `name`, its row of the model's columns, its `scope` ("shared",
# "fixed", "block", "within" or "between") and its `block`. Without `block_names` the model is an
# ordinary ERGM.
build_parameter_table <- function(model, block_names) {
  parameter_map <- build_parameter_map_request(
    model$columns, max(1L, length(block_names)), is.null(block_names)
  )
  request <- list(statistics = model$statistics[[1]], parameterMap = parameter_map)
  name_parameters(
    run_java_task("ParameterTableTask", request)$parameters, model$columns, block_names
  )
}

# Converts a list of parameters from Java to the table that build_parameter_table() describes.
name_parameters <- function(java_parameters, columns, block_names) {
  parameters <- read_java_parameters(java_parameters)
  # Quotes distinguish a block labelled "between" or "within" from the scope of that name.
  labels <- sub("^(between|within)$", "\"\\1\"", block_names)
  suffixes <- ifelse(parameters$scope == "block", labels[parameters$block], parameters$scope)
  suffixes <- ifelse(is_for_all_dyads(parameters), "", paste0("[", suffixes, "]"))
  data.frame(name = paste0(get_column_names(columns)[parameters$column], suffixes), parameters)
}

is_for_all_dyads <- function(parameters) {
  parameters$scope %in% c("shared", "fixed")
}

# Replaces Inf and -Inf with 40 and -40. At those log-odds, a tie's probability differs from 1 or 0
# by less than the resolution of a uniform double.
as_finite_coefficients <- function(values) {
  ifelse(is.finite(values), values, 40 * sign(values))
}
