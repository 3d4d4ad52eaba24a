# Splits the right side of a formula into its terms. Nothing is deparsed and parsed again: a term
# remains a call, and its arguments are evaluated later, in the formula's environment.

# Returns a list of list(call, scope, offset). `scope` is "block" or "pooled" inside by_block() or
# pooled(), and otherwise NA. `offset` is NULL, or an expression that selects the fixed statistics.
split_terms <- function(expression, scope = NA_character_, offset = NULL) {
  if (is.name(expression)) {
    expression <- as.call(list(expression))
  }
  if (!is.call(expression) || !is.name(expression[[1]])) {
    abort_not_term(expression)
  }
  function_name <- as.character(expression[[1]])
  arguments <- unname(as.list(expression)[-1])
  if (function_name %in% c("+", "(") || (function_name == "~" && length(arguments) == 1)) {
    do.call(c, lapply(arguments, split_terms, scope, offset))
  } else if (function_name %in% names(operator_scopes)) {
    check_operator(expression, scope, max_argument_count = 1)
    split_terms(arguments[[1]], operator_scopes[[function_name]], offset)
  } else if (function_name == "offset") {
    check_operator(expression, NA, max_argument_count = 2)
    split_terms(arguments[[1]], scope, if (length(arguments) == 2) arguments[[2]] else TRUE)
  } else if (function_name %in% c("-", "*", ":", "/", "^", "|", "~")) {
    abort_not_term(expression)
  } else {
    list(list(call = expression, scope = scope, offset = offset))
  }
}

check_formula <- function(formula) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    abort_jhergm(
      "{.arg formula} must have a network on its left side and terms on its right, as in
       {.code net ~ edges + triangles}.",
      "formula"
    )
  }
}

check_operator <- function(call, outer_scope, max_argument_count) {
  operator <- as.character(call[[1]])
  if (!(length(call) - 1) %in% seq_len(max_argument_count)) {
    abort_jhergm(
      "{.fn {operator}} takes terms joined by {.code +}, as in
       {.code {operator}(edges + triangles)}.",
      "formula"
    )
  }
  if (!is.na(outer_scope) && outer_scope != operator_scopes[[operator]]) {
    abort_jhergm("A term cannot be inside both {.fn by_block} and {.fn pooled}.", "formula")
  }
}

abort_not_term <- function(expression) {
  abort_jhergm(
    c(
      "{.code {deparse1(expression)}} is not a term.",
      i = "Terms are joined by {.code +} only. {.code help(\"jhergm-terms\")} lists them."
    ),
    "formula"
  )
}

# A child of the formula's environment that defines ergm's selectors, so they work without ergm.
build_argument_environment <- function(formula) {
  selectors <- list(
    LARGEST = new_frequency_selector(largest = TRUE),
    SMALLEST = new_frequency_selector(largest = FALSE),
    COLLAPSE_SMALLEST = new_collapsed_attribute,
    `-.jhergm_selector` = negate_selector
  )
  list2env(selectors, parent = get_formula_environment(formula))
}
