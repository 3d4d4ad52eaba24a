# Argument validation. An invalid `value` raises a jhergm_error_argument whose message gives
# `argument_name`, the expected values and the actual value.

check_whole_number <- function(value, argument_name, min = 0, max = .Machine$integer.max,
                               allow_null = FALSE, allow_inf = FALSE) {
  is_whole <- is_number(value) && is.finite(value) && value == round(value)
  is_allowed_special <- (allow_null && is.null(value)) ||
    (allow_inf && is_number(value) && value == Inf)
  if (!is_allowed_special && !(is_whole && value >= min && value <= max)) {
    reported_max <- if (max < .Machine$integer.max || (is_whole && value > max)) max else Inf
    expected <- paste0("a whole number", format_range(min, reported_max))
    abort_argument(value, argument_name, c(expected, if (allow_inf) "Inf", if (allow_null) "NULL"))
  }
  invisible(value)
}

check_number <- function(value, argument_name, min = -Inf, max = Inf, allow_null = FALSE) {
  is_valid <- is_number(value) && is.finite(value) && value >= min && value <= max
  if (!is_valid && !(allow_null && is.null(value))) {
    expected <- paste0("a finite number", format_range(min, max))
    abort_argument(value, argument_name, c(expected, if (allow_null) "NULL"))
  }
  invisible(value)
}

check_probability <- function(value, argument_name) {
  check_number(value, argument_name, min = 0, max = 1)
}

check_flag <- function(value, argument_name, allow_null = FALSE) {
  if (!isTRUE(value) && !isFALSE(value) && !(allow_null && is.null(value))) {
    abort_argument(value, argument_name, c("TRUE", "FALSE", if (allow_null) "NULL"))
  }
  invisible(value)
}

# As in match.arg(), a `value` identical to `choices` is the default, and selects the first choice.
read_choice <- function(value, argument_name, choices) {
  if (identical(value, choices)) {
    return(invisible(choices[1]))
  }
  if (!is.character(value) || length(value) != 1 || !value %in% choices) {
    abort_argument(value, argument_name, encodeString(choices, quote = "\""))
  }
  invisible(value)
}

# The expected class has the same name as its constructor.
check_s3_class <- function(value, argument_name, constructor_name) {
  if (!inherits(value, constructor_name)) {
    abort_argument(value, argument_name, paste0("the result of ", constructor_name, "()"))
  }
}

# Returns the seed of Java's random streams. If `seed` is NULL, one is drawn from R's generator, so
# set.seed() makes the result reproducible.
read_seed <- function(seed) {
  check_whole_number(seed, "seed", min = -.Machine$integer.max, allow_null = TRUE)
  if (is.null(seed)) sample.int(.Machine$integer.max, 1) else as.integer(seed)
}

# Call as check_dots_empty(...), so that a misspelt argument is not silently ignored.
check_dots_empty <- function(...) {
  if (...length() == 0) {
    return(invisible())
  }
  unknown_names <- Filter(nzchar, ...names())
  if (length(unknown_names) == 0) {
    unnamed_count <- ...length()
    abort_jhergm(
      "{.arg ...} must be empty, but contains {unnamed_count} unnamed argument{?s}.", "argument"
    )
  }
  formal_names <- setdiff(names(formals(sys.function(sys.parent()))), "...")
  nearest_name <- get_nearest_name(unknown_names[1], formal_names)
  abort_jhergm(
    c(
      "Unknown argument {.arg {unknown_names[1]}}.",
      i = if (length(nearest_name) > 0) "Did you mean {.arg {nearest_name}}?"
    ),
    "argument"
  )
}

is_number <- function(value) {
  is.numeric(value) && length(value) == 1 && !is.na(value)
}

is_string <- function(value) {
  is.character(value) && length(value) == 1 && !is.na(value)
}

# Excludes networks and data frames, which are lists with a class attribute.
is_plain_list <- function(value) {
  is.list(value) && (!is.object(value) || inherits(value, c("network.list", "list")))
}

format_range <- function(min, max) {
  if (is.finite(min) && is.finite(max)) {
    paste(" from", min, "to", max)
  } else if (is.finite(min)) {
    paste(" of at least", min)
  } else if (is.finite(max)) {
    paste(" of at most", max)
  }
}

# `expected` has one description for each valid alternative.
abort_argument <- function(value, argument_name, expected) {
  actual_template <-
    if (is.atomic(value) && length(value) == 1) "{.val {value}}" else "{.obj_type_friendly {value}}"
  abort_jhergm(
    paste0("{.arg {argument_name}} must be {.or {expected}}, not ", actual_template, "."),
    "argument"
  )
}

# Base R defines this operator from version 4.4.
`%||%` <- function(value, default) {
  if (is.null(value)) default else value
}

get_formula_environment <- function(formula) {
  if (is.null(environment(formula))) globalenv() else environment(formula)
}
