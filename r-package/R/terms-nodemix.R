# nodemix: a statistic for each cell, or group of cells, of an attribute's mixing matrix.

build_nodemix_term <- function(nets, attr, base = NULL, b1levels = NULL, b2levels = NULL,
                               levels = NULL,
                               levels2 = if (missing(base)) -1 else as_level_selection(base)) {
  if (!is.null(b1levels) || !is.null(b2levels)) {
    abort_jhergm(
      "{.arg b1levels} and {.arg b2levels} apply only to bipartite networks. Use {.arg levels}.",
      "argument"
    )
  }
  attribute <- read_categorical_attribute(attr, nets, levels)
  cells <- build_mixing_cells(attribute$levels, is_directed(nets))
  cell_groups <- select_mixing_cells(levels2, cells, attribute, nets)
  new_term(
    paste("mix", attribute$name, names(cell_groups), sep = ".", recycle0 = TRUE), "covariate",
    function(statistic_index, network_index) {
      build_nodemix_spec(
        cells[cell_groups[[statistic_index]], ], attribute$codes[[network_index]], is_directed(nets)
      )
    },
    categorical_attribute = attribute$first_name,
    reference = format_omitted_levels(
      cells$label[setdiff(seq_len(nrow(cells)), unlist(cell_groups))]
    )
  )
}

max_mixing_level_count <- 2000

# The cells in ergm's order, which is column-major. An undirected network has only the upper
# triangle, including the diagonal.
build_mixing_cells <- function(levels, directed) {
  if (length(levels) > max_mixing_level_count) {
    abort_jhergm(
      "{.arg attr} has {length(levels)} levels; the maximum is {max_mixing_level_count}. Merge
       levels, or select a subset with {.arg levels}.",
      "limit"
    )
  }
  cells <- expand.grid(row = seq_along(levels), col = seq_along(levels))
  cells$label <- paste(levels[cells$row], levels[cells$col], sep = ".")
  cells[directed | cells$row <= cells$col, ]
}

# Returns for each statistic its row indices in `cells`, as a list named by the statistics' labels.
select_mixing_cells <- function(levels2, cells, attribute, nets) {
  levels <- attribute$levels
  # Lazy evaluation builds the list of pairs only if `levels2` is a function or formula.
  build_level_pair <- function(row, col) list(row = levels[row], col = levels[col])
  levels2 <- evaluate_levels(
    levels2, Map(build_level_pair, cells$row, cells$col), attribute$values, nets
  )
  if (is.list(levels2)) {
    get_level_indices <- function(field) match(unlist(lapply(levels2, `[[`, field)), levels)
    levels2 <- cbind(get_level_indices("row"), get_level_indices("col"))
  }
  if (is.matrix(levels2) && !is.numeric(levels2) && any(dim(levels2) != length(levels))) {
    abort_jhergm(
      "A non-numeric matrix for {.arg levels2} must have {length(levels)} row{?s} and
       {length(levels)} column{?s}, but is {nrow(levels2)} by {ncol(levels2)}.",
      "levels"
    )
  }
  if (is.matrix(levels2) && (is.character(levels2) || is.factor(levels2))) {
    return(group_mixing_cells(levels2, cells, is_directed(nets)))
  }
  cell_indices <- if (is.matrix(levels2)) {
    match_mixing_cells(levels2, cells, is_directed(nets))
  } else {
    select_levels(levels2, cells$label, "levels2")
  }
  stats::setNames(as.list(cell_indices), cells$label[cell_indices])
}

match_mixing_cells <- function(selection, cells, directed) {
  index_pairs <- if (is.logical(selection)) which(selection, arr.ind = TRUE) else selection
  if (ncol(index_pairs) == 2 && !directed) {
    index_pairs <- cbind(
      pmin(index_pairs[, 1], index_pairs[, 2]), pmax(index_pairs[, 1], index_pairs[, 2])
    )
  }
  cell_indices <- if (ncol(index_pairs) == 2) {
    match(paste(index_pairs[, 1], index_pairs[, 2]), paste(cells$row, cells$col))
  } else {
    NA
  }
  if (anyNA(cell_indices)) {
    abort_jhergm(
      "{.arg levels2} must contain valid row and column indices of the mixing matrix.", "levels"
    )
  }
  unique(if (is.logical(selection)) sort(cell_indices) else cell_indices)
}

# `selection` is a matrix of group labels. Cells with the same label form one statistic, each cell
# labelled "" is a separate statistic, and cells labelled NA are omitted.
group_mixing_cells <- function(selection, cells, directed) {
  get_label <- function(row, col) as.character(selection)[row + nrow(selection) * (col - 1)]
  labels <- get_label(cells$row, cells$col)
  transposed_labels <- get_label(cells$col, cells$row)
  if (!directed &&
        any(!transposed_labels %in% c(NA, "") & (is.na(labels) | labels != transposed_labels))) {
    abort_jhergm(
      "For an undirected network, {.arg levels2} must be symmetric or have labels only in its upper
       triangle.",
      "levels"
    )
  }
  group_labels <- setdiff(get_sorted_levels(labels), "")
  ungrouped_indices <- which(labels == "")
  c(
    split(seq_along(labels), factor(labels, group_labels)),
    stats::setNames(ungrouped_indices, cells$label[ungrouped_indices])
  )
}

# Levels that occur in none of `cells` all get the code 0, which keeps the indicator matrix small.
build_nodemix_spec <- function(cells, codes, directed) {
  used_codes <- unique(c(cells$row, cells$col))
  indicators <- matrix(FALSE, length(used_codes) + 1, length(used_codes) + 1)
  indicators[cbind(match(cells$row, used_codes), match(cells$col, used_codes)) + 1] <- TRUE
  list(
    type = "node_mix", codes = as_java_ints(match(codes, used_codes, 0)), levels = nrow(indicators),
    cells = as_java_ints(if (directed) indicators else indicators | t(indicators))
  )
}
