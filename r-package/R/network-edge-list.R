# Detects and reads edge lists.

endpoint_column_names <- list(
  c("from", "to"), c("source", "target"), c("ego", "alter"), c("sender", "receiver"),
  c("tail", "head"), c(".tail", ".head")
)

weight_column_names <- c("weight", "weights", "value", "freq", "tie")

# `has_from_or_to` is whether the user set the argument `from` or `to`.
is_edge_list <- function(input, has_from_or_to) {
  if (is.data.frame(input)) {
    has_from_or_to || !is.null(match_endpoint_columns(names(input))) || !is_adjacency_frame(input)
  } else {
    is.matrix(input) && !is.table(input) &&
      (has_from_or_to || inherits(input, "edgelist") ||
         (ncol(input) == 2 && (nrow(input) != 2 || !is_binary(input))))
  }
}

read_edge_list <- function(edge_list, from, to, weight) {
  columns <- as.list(as.data.frame(if (is.matrix(edge_list)) unclass(edge_list) else edge_list))
  if (is.null(from) && length(columns) > 2 && is_row_name_column(names(columns)[1])) {
    columns <- columns[-1]
  }
  endpoint_columns <- read_endpoint_columns(names(columns), from, to)
  weight_column <- if (is.null(weight)) {
    candidate_columns <- stats::na.omit(match(weight_column_names, tolower(names(columns))))
    utils::head(setdiff(candidate_columns, endpoint_columns), 1)
  } else {
    read_column_index(weight, names(columns), "weight")
  }
  unused_names <- names(columns)[-c(endpoint_columns, weight_column)]
  if (length(unused_names) > 0) {
    inform_jhergm(
      "Reading ties from column {.field {names(columns)[endpoint_columns[1]]}} to column
       {.field {names(columns)[endpoint_columns[2]]}}. Ignored: {.field {unused_names}}.",
      "columns"
    )
  }

  from_ids <- normalise_ids(columns[[endpoint_columns[1]]])
  to_ids <- normalise_ids(columns[[endpoint_columns[2]]])
  incomplete_rows <- which(is.na(from_ids) | is.na(to_ids))
  invalid_rows <- incomplete_rows[!is_blank_row(lapply(columns, `[`, incomplete_rows))]
  if (length(invalid_rows) > 0) {
    abort_ids(
      "An endpoint is blank in these rows of the edge list", invalid_rows,
      "Remove these rows. List isolates in {.arg nodes}."
    )
  }
  is_complete <- !is.na(from_ids)
  new_network_source(
    "edge list",
    ids = NULL, from = from_ids[is_complete], to = to_ids[is_complete],
    weights = if (length(weight_column) > 0) read_weights(columns[[weight_column]][is_complete])
  )
}

# Returns the indices of the two endpoint columns.
read_endpoint_columns <- function(column_names, from, to) {
  if (!is.null(from) || !is.null(to)) {
    return(c(
      read_column_index(from, column_names, "from"), read_column_index(to, column_names, "to")
    ))
  }
  if (length(column_names) < 2) {
    abort_jhergm(
      c(
        "An edge list must have at least 2 columns, but has {length(column_names)}.",
        i = "Check that the file was read with the correct field separator."
      ),
      "network"
    )
  }
  matched_columns <- match_endpoint_columns(column_names)
  if (is.null(matched_columns)) 1:2 else matched_columns
}

match_endpoint_columns <- function(column_names) {
  Find(Negate(anyNA), lapply(endpoint_column_names, match, tolower(column_names)))
}
