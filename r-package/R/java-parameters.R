# Parameters cross the bridge with their `column`, `scope` and `block`, so that neither side depends
# on the other's order. Java numbers the blocks of each node set from 0, and has -1 for no block.
# `first_block` is R's index of Java's block 0.

read_java_parameters <- function(java_parameters, first_block = 1L) {
  block <- java_parameters$block
  list(
    column = java_parameters$column + 1L, scope = java_parameters$scope,
    block = replace(block + first_block, block < 0, NA)
  )
}

# A string that identifies each parameter.
get_parameter_keys <- function(parameters) {
  paste(parameters$column, parameters$scope, parameters$block)
}

# Converts Java's ParameterDraws to a matrix whose column names are parameter keys.
read_parameter_draws <- function(java_draws, first_block = 1L) {
  keys <- get_parameter_keys(read_java_parameters(java_draws$parameters, first_block))
  structure(java_draws$values, dimnames = list(NULL, keys))
}

# The columns of `draws`, a result of read_parameter_draws(), for the rows of `parameters`.
select_parameter_draws <- function(draws, parameters) {
  selected <- draws[, get_parameter_keys(parameters), drop = FALSE]
  structure(selected, dimnames = list(NULL, parameters$name))
}

# The request for Java's ParameterDraws. `values` has a column for each row of `parameters`.
build_parameter_draws_request <- function(values, parameters, first_block = 1L) {
  scope_levels <- unique(parameters$scope)
  list(
    column = as_java_ints(parameters$column - 1L), scopeLevels = as.list(scope_levels),
    scopeCodes = as_java_ints(match(parameters$scope, scope_levels) - 1L),
    block = as_java_ints(replace(parameters$block - first_block, is.na(parameters$block), -1L)),
    drawCount = nrow(values), values = as_java_doubles(values)
  )
}
