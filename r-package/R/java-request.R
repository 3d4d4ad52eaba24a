# A request is a nested list. Its settings go to Java as JSON, and its data as primitive arrays.

# Wraps `values` for an int[] field. NA becomes Integer.MIN_VALUE.
as_java_ints <- function(values) {
  structure(list(values = as.integer(values)), class = "java_array")
}

# Wraps `values` for a double[] field. NA becomes NaN.
as_java_doubles <- function(values) {
  structure(list(values = as.double(values)), class = "java_array")
}

# Wraps the raw vector `bytes` for a byte[] field.
as_java_bytes <- function(bytes) {
  structure(list(values = bytes), class = "java_array")
}

# `register_array` is called with the values of each java_array, and returns the index by which the
# JSON refers to that array.
format_request_json <- function(request, register_array) {
  encode_value <- function(value) {
    if (inherits(value, "java_array")) {
      list(array = register_array(value$values))
    } else if (is.list(value) || length(value) > 1) {
      lapply(value, encode_value)
    } else if (is.double(value) && length(value) == 1) {
      format_json_double(value)
    } else {
      value
    }
  }
  if (length(request) == 0) {
    return("{}")
  }
  json <- jsonlite::toJSON(
    encode_value(request), auto_unbox = TRUE, null = "null", json_verbatim = TRUE
  )
  as.character(json)
}

# A double needs 17 significant digits to round-trip, and jsonlite writes at most 15. JSON has no
# literal for NaN or an infinity, so Jackson parses them from strings.
format_json_double <- function(value) {
  if (is.na(value)) {
    "NaN"
  } else if (is.infinite(value)) {
    if (value > 0) "Infinity" else "-Infinity"
  } else {
    structure(sprintf("%.17g", value), class = "json")
  }
}

# Converts `dyads`, a two-column matrix of 1-based node indices, to the 0-based request fields
# `from` and `to`.
build_dyad_request <- function(dyads) {
  list(from = as_java_ints(dyads[, 1] - 1L), to = as_java_ints(dyads[, 2] - 1L))
}
