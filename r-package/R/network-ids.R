# Node ids. Normalised ids are either integer-valued doubles or trimmed UTF-8 strings, with NA for
# blanks.

normalise_ids <- function(ids) {
  if (is.numeric(ids) && !is.object(ids) && all(ids == trunc(ids), na.rm = TRUE)) {
    # From 2^53, distinct ids may have been rounded to the same double.
    if (any(abs(ids) >= 2^53, na.rm = TRUE)) {
      abort_jhergm(
        c(
          "Numeric ids must be less than 2^53 in absolute value, the precision limit of a double.",
          i = "Read the ids as text, for example with {.code colClasses = \"character\"}."
        ),
        "ids"
      )
    }
    return(as.double(ids))
  }
  ids <- as.character(ids)
  distinct_ids <- unique(ids)
  normalised_ids <- trim_text(distinct_ids)
  normalised_ids[!nzchar(normalised_ids)] <- NA
  # R formats 100000 as "1e+05" when it converts numbers to names.
  is_scientific <- grepl("^[1-9]([.][0-9]+)?e[+](0[5-9]|1[0-5])$", normalised_ids, perl = TRUE)
  normalised_ids[is_scientific] <- format_ids(as.double(normalised_ids[is_scientific]))
  normalised_ids[match(ids, distinct_ids)]
}

as_numeric_ids <- function(ids) {
  suppressWarnings(as.double(ids))
}

# Like match(), but if only one argument is text, it is parsed as numbers, so "007" matches 7.
match_ids <- function(ids, reference_ids) {
  if (is.character(ids) == is.character(reference_ids)) {
    return(match(ids, reference_ids))
  }
  text_ids <- unique(if (is.character(ids)) ids else reference_ids)
  parsed_values <- as_numeric_ids(text_ids)
  ambiguous_values <- intersect(
    parsed_values[duplicated(parsed_values)], if (is.character(ids)) reference_ids else ids
  )
  ambiguous_ids <- text_ids[parsed_values %in% ambiguous_values[!is.na(ambiguous_values)]]
  if (length(ambiguous_ids) > 0) {
    abort_ids(
      "Numeric ids cannot be matched to text ids, because these parse to the same value",
      ambiguous_ids, "Read all ids as text."
    )
  }
  match(as_numeric_ids(ids), as_numeric_ids(reference_ids), incomparables = NA)
}

match_nodes <- function(node_names, ids) {
  match_ids(normalise_ids(node_names), ids)
}

# Returns the index in `ids` of each of `node_names`, which must be a permutation of `ids`.
# `description` is the subject of the error message.
match_all_nodes <- function(node_names, ids, description, error_class) {
  node_indices <- match_nodes(node_names, ids)
  extra_names <- node_names[is.na(node_indices) | duplicated(node_indices)]
  absent_ids <- ids[setdiff(seq_along(ids), node_indices)]
  if (length(extra_names) + length(absent_ids) > 0) {
    abort_jhergm(
      c(
        "{description} must be a permutation of the network's node ids.",
        x = if (length(extra_names) > 0) "Unknown or duplicated: {format_examples(extra_names)}.",
        x = if (length(absent_ids) > 0) "Absent: {format_examples(absent_ids)}."
      ),
      error_class
    )
  }
  node_indices
}

# Whether to match by index: `node_names` is NULL, or is R's default, 1 to n, and has an element
# that is not in `ids`.
has_positional_names <- function(node_names, ids) {
  is.null(node_names) ||
    (identical(as.character(node_names), as.character(seq_along(ids))) &&
       anyNA(match_nodes(node_names, ids)))
}

# Returns the union, starting with `first_ids`. It is text if either argument is.
merge_ids <- function(first_ids, second_ids) {
  added_ids <- unique(second_ids[is.na(match_ids(second_ids, first_ids))])
  if (is.character(first_ids) || is.character(second_ids)) {
    c(format_ids(first_ids), format_ids(added_ids))
  } else {
    c(first_ids, added_ids)
  }
}

# Converts `ids` to a canonical type that is independent of the input's type: the first of integer,
# double and character that represents them all.
simplify_ids <- function(ids) {
  if (is.character(ids) && !all(grepl("^(0|-?[1-9][0-9]{0,14})$", ids, perl = TRUE))) {
    return(ids)
  }
  ids <- as.double(ids)
  if (all(abs(ids) <= .Machine$integer.max)) as.integer(ids) else ids
}

# `location` is a template that completes "Ids are blank in ...".
check_ids <- function(ids, location) {
  if (anyNA(ids)) {
    abort_ids(
      paste0("Ids are blank in ", location, ", at these indices"), which(is.na(ids)),
      "Give every node an id."
    )
  }
  if (anyDuplicated(ids)) {
    abort_ids(
      paste("Ids occur more than once in", location), unique(ids[duplicated(ids)]),
      "Give each node a unique id, and list it once."
    )
  }
  ids
}

# `problem` and `hint` are cli templates, interpolated in the caller's frame.
abort_ids <- function(problem, ids, hint) {
  env <- list2env(list(examples = format_examples(ids)), parent = parent.frame())
  abort_jhergm(c(paste0(problem, ": {examples}."), i = hint), "ids", env)
}
