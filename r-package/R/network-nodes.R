# Joins a node table to a network source (see new_network_source()).

id_column_names <- c("id", "name", "node", "node_id", "node.id", "vertex", "vertex.names")

join_node_table <- function(source, nodes, id) {
  if (is.null(nodes) && !is.null(id)) {
    abort_jhergm("{.arg id} names a column of {.arg nodes}, but {.arg nodes} is NULL.", "argument")
  }
  source <- if (source$format == "edge list") {
    join_edge_list(source, nodes, id)
  } else if (!is.null(nodes)) {
    join_graph(source, nodes, id)
  } else {
    source
  }
  if (length(source$ids) == 0) {
    abort_jhergm("The network has no nodes.", "empty")
  }
  source
}

join_edge_list <- function(source, nodes, id) {
  from_ids <- unique(source$from)
  to_ids <- unique(source$to)
  # Text ids go first, so that the union has their spelling ("007", not "7").
  endpoint_ids <- if (is.character(to_ids) && !is.character(from_ids)) {
    merge_ids(to_ids, from_ids)
  } else {
    merge_ids(from_ids, to_ids)
  }
  if (is.null(nodes)) {
    check_id_spellings(endpoint_ids)
    inform_jhergm(
      "An edge list omits isolates. If the network has any, list all nodes in {.arg nodes}.",
      "isolates"
    )
    source$ids <- endpoint_ids[order(simplify_ids(endpoint_ids), method = "radix")]
  } else {
    node_table <- split_node_table(read_node_table(nodes), id, endpoint_ids)
    source$ids <- node_table$ids
    source$attributes <- node_table$attributes
    match_node_table_rows(from_ids, node_table)
    match_node_table_rows(to_ids, node_table)
  }
  source$from <- match_ids(source$from, source$ids)
  source$to <- match_ids(source$to, source$ids)
  source
}

join_graph <- function(source, nodes, id) {
  columns <- read_node_table(nodes)
  node_count <- length(source$ids)
  has_default_ids <- is.null(id) && identical(simplify_ids(source$ids), seq_len(node_count))
  joins_by_index <- has_default_ids && NROW(columns[[1]]) == node_count &&
    length(detect_id_columns(columns, source$ids)) == 0
  if (joins_by_index) {
    inform_jhergm(
      "The network has no ids to match, so the rows of {.arg nodes} are matched by index.",
      "order"
    )
    attributes <- columns[names(columns) != row_names_column]
  } else {
    node_table <- split_node_table(columns, id, source$ids)
    rows <- match_node_table_rows(source$ids, node_table)
    rows <- c(rows, setdiff(seq_along(node_table$ids), rows))
    source$ids <- node_table$ids[rows]
    source$attributes <-
      lapply(source$attributes, subset_rows, seq_len(node_count)[seq_along(rows)])
    attributes <- lapply(node_table$attributes, subset_rows, rows)
  }
  replaced_names <- intersect(names(attributes), names(source$attributes))
  if (length(replaced_names) > 0) {
    inform_jhergm(
      "{.arg nodes} replaces the network's node attribute{?s} {.field {replaced_names}}.",
      "replaced"
    )
  }
  source$attributes[names(attributes)] <- attributes
  source
}

# The column name under which read_node_table() returns a data frame's row names.
row_names_column <- "(row names)"

# Returns the columns of `nodes` as a list, without the blank rows.
read_node_table <- function(nodes) {
  if (is.atomic(nodes) && is.null(dim(nodes))) {
    nodes <- data.frame(id = unname(nodes))
  }
  if (!is.data.frame(nodes) || ncol(nodes) == 0) {
    abort_argument(nodes, "nodes", c("a data frame with at least one column", "a vector of ids"))
  }
  columns <- as.list(nodes)
  duplicate_names <- unique(names(columns)[duplicated(names(columns))])
  if (length(duplicate_names) > 0) {
    abort_jhergm(
      "{.arg nodes} has more than one column named {.val {duplicate_names}}.", "argument"
    )
  }
  names(columns)[names(columns) == ""] <- "...1"
  # Integer row names usually result from sorting or filtering, but read.csv(row.names = 1) also
  # creates them from ids. So detect_id_columns() gives row names the lowest priority.
  if (.row_names_info(nodes) > 0) {
    columns[[row_names_column]] <- attr(nodes, "row.names")
  }
  has_text_row_names <- is.character(columns[[row_names_column]])
  is_nonblank <- !is_blank_row(columns[has_text_row_names | names(columns) != row_names_column])
  lapply(columns, subset_rows, which(is_nonblank))
}

# Splits `columns` into `ids` and `attributes`. If `id` is NULL, the id column is detected from
# `expected_ids`, the ids that occur in the network.
split_node_table <- function(columns, id, expected_ids) {
  if (is.null(id)) {
    detected_names <- detect_id_columns(columns, expected_ids)
    if (length(detected_names) > 1) {
      abort_jhergm(
        c(
          "The id column of {.arg nodes} is ambiguous: it could be
           {.or {.field {detected_names}}}.",
          i = "Set {.arg id} to the name of the id column."
        ),
        "ids"
      )
    }
    id <- c(detected_names, names(columns))[1]
  }
  ids <- normalise_ids(columns[[read_column_index(id, names(columns), "id")]])
  is_excluded <- names(columns) %in% c(id, row_names_column)
  list(ids = check_ids(ids, "{.arg nodes}"), attributes = columns[!is_excluded], id_column = id)
}

# Returns the names of the possible id columns: those that are leading columns or are named in
# `id_column_names`, and contain more than half of `expected_ids`. Identical columns count once.
detect_id_columns <- function(columns, expected_ids) {
  column_names <- names(columns)
  leading_columns <- seq_len(min(length(column_names), 1 + is_row_name_column(column_names[1])))
  candidate_names <- unique(c(
    rev(column_names[leading_columns]), column_names[tolower(column_names) %in% id_column_names]
  ))
  find_matching_columns <- function(candidates) {
    candidates <- Filter(function(column) is.atomic(column) && is.null(dim(column)), candidates)
    candidate_ids <- lapply(candidates, function(column) {
      tryCatch(normalise_ids(column), jhergm_error = function(error) NULL)
    })
    candidate_ids <- candidate_ids[!duplicated(candidate_ids) & lengths(candidate_ids) > 0]
    names(Filter(function(ids) mean(!is.na(match_ids(expected_ids, ids))) > 0.5, candidate_ids))
  }
  matches <- find_matching_columns(columns[setdiff(candidate_names, row_names_column)])
  if (length(matches) == 0) {
    find_matching_columns(columns[column_names == row_names_column])
  } else if (matches[1] == candidate_names[1] && tolower(matches[1]) %in% id_column_names) {
    matches[1]
  } else {
    matches
  }
}

match_node_table_rows <- function(ids, node_table) {
  rows <- match_ids(ids, node_table$ids)
  if (anyNA(rows)) {
    abort_ids(
      "The network has ids that are not in column {.field {node_table$id_column}} of {.arg nodes}",
      ids[is.na(rows)],
      "Add these nodes, or remove their ties. If the ids are in another column, set {.arg id} to
       its name."
    )
  }
  rows
}

# Without a node table to validate `ids` against, a capitalisation error would create an extra node.
check_id_spellings <- function(ids) {
  lowercase_ids <- if (is.character(ids)) tolower(ids)
  if (anyDuplicated(lowercase_ids)) {
    conflicts <- which(lowercase_ids %in% lowercase_ids[duplicated(lowercase_ids)])
    abort_ids(
      "These ids differ only by case", ids[conflicts[order(lowercase_ids[conflicts])]],
      "Use one spelling for each node. If they are distinct nodes, list all nodes in {.arg nodes}."
    )
  }
}
