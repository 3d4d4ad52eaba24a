# Reads adjacency tables: matrices, sparse matrices and data frames.

read_adjacency <- function(adjacency) {
  if (is.data.frame(adjacency)) {
    adjacency <- as_adjacency_matrix(split_adjacency_frame(adjacency))
  }
  if (nrow(adjacency) != ncol(adjacency)) {
    abort_jhergm(
      c(
        "An adjacency table must be square, but has {nrow(adjacency)} row{?s} and
         {ncol(adjacency)} column{?s}.",
        i = "jhergm does not support bipartite networks.",
        i = "If this is an edge list, convert it to a data frame and set {.arg from} and {.arg to}."
      ),
      "network"
    )
  }
  alignment <- align_dimnames(rownames(adjacency), colnames(adjacency), nrow(adjacency))
  cells <- if (is.matrix(adjacency)) get_dense_cells(adjacency) else get_sparse_cells(adjacency)
  new_network_source("adjacency", alignment$ids, cells$i, alignment$columns[cells$j], cells$x)
}

# Returns the non-zero and NA cells, in the triplet format of Matrix::mat2triplet().
get_dense_cells <- function(adjacency) {
  # The diagonal of a character matrix may hold any placeholder, such as a dash.
  values <- if (is.character(adjacency)) {
    read_weights(replace(adjacency, row(adjacency) == col(adjacency), NA))
  } else {
    adjacency
  }
  cell_indices <- which(is.na(values) | values != 0)
  endpoints <- arrayInd(cell_indices, dim(adjacency))
  list(i = endpoints[, 1], j = endpoints[, 2], x = values[cell_indices])
}

# The coercions are needed because symmetric and triangular classes store only some of their cells,
# and the triplet format may store a cell more than once.
get_sparse_cells <- function(sparse_matrix) {
  Matrix::mat2triplet(methods::as(methods::as(sparse_matrix, "CsparseMatrix"), "generalMatrix"))
}

# Returns the `ids` in row order, and in `columns` the node index of each column.
align_dimnames <- function(row_names, column_names, node_count) {
  node_indices <- seq_len(node_count)
  if (is.null(row_names) && is_default_header(column_names)) {
    return(list(ids = normalise_ids(node_indices), columns = node_indices))
  }
  if (is.null(row_names)) {
    # read.csv() prefixes a numeric column name with X.
    row_names <-
      if (all(grepl("^X[0-9]+$", column_names))) substring(column_names, 2) else column_names
  }
  ids <- check_ids(normalise_ids(row_names), "the adjacency table")
  row_indices <- match_column_names(column_names, row_names, ids)
  if (is.null(row_indices) && !is_default_header(column_names)) {
    column_ids <- normalise_ids(column_names)
    is_unmatched <- !column_ids %in% c(format_ids(ids), make.names(row_names))
    abort_ids(
      "The rows and columns of an adjacency table must have the same ids, but these column names are
       duplicated or match no row",
      column_ids[duplicated(column_ids) | is_unmatched],
      "Use the same names for rows and columns. jhergm does not support bipartite networks."
    )
  }
  list(ids = ids, columns = if (is.null(row_indices)) node_indices else row_indices)
}

# Returns the row index of each column, or NULL unless each column matches a distinct row.
# `column_names` may be unmodified, or modified by read.csv() with make.names().
match_column_names <- function(column_names, row_names, ids) {
  if (is.null(column_names)) {
    return(NULL)
  }
  column_ids <- normalise_ids(column_names)
  Find(
    function(row_indices) !anyNA(row_indices) && !anyDuplicated(row_indices),
    list(
      match(column_ids, format_ids(ids)),
      match(column_ids, make.names(format_ids(ids))),
      match(column_ids, make.names(row_names)),
      match(as_numeric_ids(sub("^X", "", column_ids)), as_numeric_ids(ids), incomparables = NA)
    )
  )
}

# Whether `column_names` are those that R or readr generates for unnamed columns, such as
# V1, V2, ... or X2, X3, ...
is_default_header <- function(column_names) {
  suffixes <- as_numeric_ids(sub("^(V|X|[.]{3})", "", column_names))
  is_consecutive <- grepl("^(V|X|[.]{3})[0-9]+$", column_names) &
    suffixes == seq_along(column_names) - 1 + suffixes[1]
  all(is_consecutive) && all(utils::head(suffixes, 1) <= 2)
}

has_default_dimnames <- function(row_names, column_names) {
  is.null(row_names) && is_default_header(column_names)
}

# Splits the data frame `frame` into its tie `columns` and its `row_names`, which may be NULL.
split_adjacency_frame <- function(frame) {
  columns <- as.list(frame)
  row_names <- if (.row_names_info(frame) > 0) row.names(frame)
  last_nonblank_row <- max(0, which(!is_blank_row(columns)))
  # Trailing blank rows are padding, unless they make the table square: then they are missing dyads.
  is_square <- length(columns) == nrow(frame) && !has_label_column(columns, last_nonblank_row)
  row_count <- if (is_square) nrow(frame) else last_nonblank_row
  while (length(columns) > row_count && all(is_blank(columns[[length(columns)]]))) {
    if (length(columns) == row_count + 1 && has_label_column(columns, row_count)) break
    columns <- columns[-length(columns)]
  }
  has_row_numbers <- length(columns) == row_count + 2 && is_row_name_column(names(columns)[1]) &&
    !is_binary(columns[[2]])
  if (has_row_numbers) {
    columns <- columns[-1]
  }
  columns <- lapply(columns, `[`, seq_len(row_count))
  starts_with_ties <- is_binary(columns[[1]]) && anyDuplicated(columns[[1]])
  has_extra_column <- length(columns) == row_count + 1
  if ((has_extra_column && !starts_with_ties) || has_label_column(columns, row_count)) {
    list(columns = columns[-1], row_names = format_ids(normalise_ids(columns[[1]])))
  } else {
    list(columns = columns, row_names = row_names[seq_len(row_count)])
  }
}

# Whether the first `row_count` values of the first column are valid as ids, and invalid as ties.
has_label_column <- function(columns, row_count) {
  first_column <- columns[[1]][seq_len(row_count)]
  numbers <- as_numeric_cells(first_column)
  !anyDuplicated(first_column) && !any(is_blank(first_column)) && !is_binary(first_column) &&
    (all(is.nan(numbers)) || length(columns) > row_count)
}

as_adjacency_matrix <- function(split_frame) {
  columns <- split_frame$columns
  # A column with a dash on the diagonal is text. Then all columns become text, to be parsed later.
  has_text <- !all(vapply(columns, function(column) is.numeric(column) || is.logical(column), NA))
  values <- unlist(lapply(columns, if (has_text) as.character else as.double), use.names = FALSE)
  matrix(values, ncol = length(columns), dimnames = list(split_frame$row_names, names(columns)))
}

# A data frame is an adjacency table if its cells are binary, or if it is square and either its row
# and column names match or it is numeric with only 0 and NA on the diagonal.
is_adjacency_frame <- function(frame) {
  if (ncol(frame) < 2 || nrow(frame) < 2 || (ncol(frame) == 2 && nrow(frame) > 2)) {
    return(FALSE)
  }
  split_frame <- split_adjacency_frame(frame)
  columns <- split_frame$columns
  if (length(columns) < 2) {
    return(FALSE)
  }
  if (is.null(Find(Negate(is_binary), columns))) {
    return(TRUE)
  }
  if (length(columns) != length(columns[[1]])) {
    return(FALSE)
  }
  has_matching_names(split_frame) || has_empty_diagonal(as_adjacency_matrix(split_frame))
}

has_matching_names <- function(split_frame) {
  row_names <- split_frame$row_names
  !is.null(row_names) &&
    !is.null(match_column_names(names(split_frame$columns), row_names, normalise_ids(row_names)))
}

has_empty_diagonal <- function(adjacency) {
  is.numeric(adjacency) && nrow(adjacency) > 2 && all(diag(adjacency) %in% c(0, NA))
}
