# The columns and cells of tables, as read.csv(), readr or readxl return them.

# Returns the index in `column_names` of `column_name`, the value of the argument `argument_name`.
read_column_index <- function(column_name, column_names, argument_name) {
  if (!is.character(column_name) || length(column_name) != 1) {
    abort_argument(column_name, argument_name, "a single string")
  }
  if (!column_name %in% column_names) {
    abort_jhergm(
      c(
        "{.arg {argument_name}} is {.val {column_name}}, but no column or attribute has that name.",
        i = if (length(column_names) > 0) {
          "Did you mean {.val {get_nearest_name(column_name, column_names)}}?"
        }
      ),
      "argument"
    )
  }
  match(column_name, column_names)
}

# Whether `column_name` is what a CSV reader calls the unnamed first column that write.csv() and
# pandas write.
is_row_name_column <- function(column_name) {
  column_name %in% c("", "X", "...1", "Unnamed: 0", "Unnamed..0")
}

is_blank_row <- function(columns) {
  Reduce(`&`, lapply(columns, is_blank))
}

subset_rows <- function(column, rows) {
  if (length(dim(column)) == 2) column[rows, , drop = FALSE] else column[rows]
}

# Converts `values` to doubles, with NA for blanks and NaN for text that is neither a number nor a
# logical value.
as_numeric_cells <- function(values) {
  if (is.numeric(values) || is.logical(values)) {
    return(replace(as.double(values), is.na(values), NA))
  }
  text <- trim_text(as.character(values))
  numbers <- suppressWarnings(as.double(text))
  is_unparsed <- is.na(numbers)
  numbers[is_unparsed] <- as.logical(text[is_unparsed])
  replace(numbers, is.na(numbers) & !is_blank(text) & text != "NA", NaN)
}

is_binary <- function(values) {
  all(as_numeric_cells(values) %in% c(0, 1, NA))
}

read_weights <- function(values) {
  weights <- as_numeric_cells(values)
  if (any(is.nan(weights))) {
    invalid_value <- as.character(values[is.nan(weights)][1])
    abort_jhergm(
      c(
        "Tie values must be numeric, but one is {.val {invalid_value}}.",
        i = "Use 1 for a tie, 0 for no tie, and NA for a missing dyad."
      ),
      "weights"
    )
  }
  weights
}
