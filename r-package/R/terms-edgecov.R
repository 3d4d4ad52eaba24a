# edgecov: a value for each dyad. Only non-zero entries are stored, so a sparse matrix or a network
# is never expanded to n^2 cells.

build_edgecov_term <- function(nets, x, attrname = NULL) {
  if (!is.null(attrname) && !is_string(attrname)) {
    abort_argument(attrname, "attrname", c("a single string", "NULL"))
  }
  label <- deparse1(substitute(x))
  covariates <- if (is_string(x)) {
    resolved_names <- resolve_name(
      x, lapply(nets, function(net) names(net$covariates)), "network attribute"
    )
    label <- resolved_names[1]
    Map(function(net, name) net$covariates[[name]], nets, resolved_names)
  } else if (is_plain_list(x)) {
    x
  } else {
    rep(list(x), length(nets))
  }
  if (length(covariates) != length(nets)) {
    abort_jhergm(
      "{.arg x} is a list of {length(x)} covariate{?s}, but the model has {length(nets)}
       network{?s}.",
      "edgecov"
    )
  }
  specs <- Map(build_edgecov_spec, covariates, nets, MoreArgs = list(attrname = attrname))
  name <- paste0("edgecov.", if (is.null(attrname)) label else attrname)
  new_term(
    name, "covariate", function(statistic_index, network_index) specs[[network_index]],
    continuous = TRUE
  )
}

# The off-diagonal entries in compressed sparse row form, with a row for each sender.
build_edgecov_spec <- function(covariate, net, attrname) {
  entries <- if (inherits(covariate, "network")) {
    read_network_entries(covariate, attrname)
  } else {
    read_matrix_entries(covariate)
  }
  if (any(entries$dim != net$size)) {
    abort_jhergm(
      "The covariate {.arg x} is {entries$dim[1]} by {entries$dim[2]}, but the network has
       {net$size} nodes.",
      "edgecov"
    )
  }
  node_indices <- match_covariate_nodes(entries$dimnames[[1]], entries$dimnames[[2]], net)
  from <- node_indices$rows[entries$row]
  to <- node_indices$columns[entries$col]
  off_diagonal <- which(from != to)
  entry_order <- off_diagonal[order(from[off_diagonal], to[off_diagonal])]
  check_covariate_entries(from[entry_order], to[entry_order], entries$value[entry_order], net)
  list(
    type = "edge_covariate",
    starts = as_java_ints(c(0, cumsum(tabulate(from[entry_order], net$size)))),
    receivers = as_java_ints(to[entry_order] - 1),
    values = as_java_doubles(entries$value[entry_order])
  )
}

read_matrix_entries <- function(covariate) {
  if (inherits(covariate, "Matrix")) {
    cells <- get_sparse_cells(Matrix::drop0(methods::as(covariate, "dMatrix")))
    return(list(
      row = cells$i, col = cells$j, value = cells$x,
      dim = dim(covariate), dimnames = dimnames(covariate)
    ))
  }
  if (inherits(covariate, "dist")) {
    covariate <- structure(as.matrix(covariate), dimnames = rep(list(attr(covariate, "Labels")), 2))
  } else if (is.data.frame(covariate)) {
    covariate <- as_adjacency_matrix(split_adjacency_frame(covariate))
  }
  if (!is.matrix(covariate)) {
    abort_argument(covariate, "x", c("a matrix", "a network", "the name of a network attribute"))
  }
  check_attribute_numeric(as.vector(covariate), "x")
  index_pairs <- which(covariate != 0 | is.na(covariate), arr.ind = TRUE, useNames = FALSE)
  list(
    row = index_pairs[, 1], col = index_pairs[, 2], value = as.numeric(covariate[index_pairs]),
    dim = dim(covariate), dimnames = dimnames(covariate)
  )
}

read_network_entries <- function(covariate, attrname) {
  ties <- network::as.matrix.network.edgelist(covariate, na.rm = FALSE)
  get_tie_attribute <- function(name) {
    network::get.edge.attribute(covariate, name, null.na = TRUE, deleted.edges.omit = TRUE)
  }
  values <- if (is.null(attrname)) {
    rep(1, nrow(ties))
  } else {
    name <- resolve_name(attrname, list(network::list.edge.attributes(covariate)), "tie attribute")
    check_attribute_numeric(get_tie_attribute(name), name)
  }
  values[get_tie_attribute("na") %in% TRUE] <- NA
  is_stored <- is.na(values) | values != 0
  cells <- cbind(ties[, 1], ties[, 2], values)[is_stored, , drop = FALSE]
  if (!network::is.directed(covariate)) {
    cells <- rbind(cells, cells[, c(2, 1, 3)])
  }
  list(
    row = cells[, 1], col = cells[, 2], value = cells[, 3],
    dim = rep(network::network.size(covariate), 2),
    dimnames = list(network::network.vertex.names(covariate), NULL)
  )
}

# The node index of each row and of each column. Names follow the rules of an adjacency matrix.
match_covariate_nodes <- function(row_names, column_names, net) {
  alignment <- align_dimnames(row_names, column_names, net$size)
  is_positional <- has_default_dimnames(row_names, column_names) ||
    has_positional_names(alignment$ids, net$ids)
  node_indices <- if (is_positional) {
    seq_len(net$size)
  } else {
    match_all_nodes(alignment$ids, net$ids, "The row and column names of `x`", "edgecov")
  }
  list(rows = node_indices, columns = node_indices[alignment$columns])
}

# The entries must be off-diagonal, and sorted by sender and then by receiver.
check_covariate_entries <- function(from, to, values, net) {
  abort_entry <- function(index, problem) {
    abort_jhergm(
      "The covariate {.arg x} from node {.val {net$ids[from[index]]}} to node
       {.val {net$ids[to[index]]}} is {.val {values[index]}}, but {problem}.",
      "edgecov"
    )
  }
  dyad_keys <- (from - 1) * net$size + to
  if (!all(is.finite(values))) {
    abort_entry(which(!is.finite(values))[1], "every off-diagonal value must be finite")
  }
  if (anyDuplicated(dyad_keys)) {
    abort_entry(anyDuplicated(dyad_keys), "that dyad has more than one entry")
  }
  if (!net$directed) {
    transposed_values <- values[match((to - 1) * net$size + from, dyad_keys)]
    asymmetric_indices <- which(
      is.na(transposed_values) | abs(transposed_values - values) > 1e-12 * abs(values)
    )
    if (length(asymmetric_indices) > 0) {
      abort_entry(
        asymmetric_indices[1],
        "the transposed entry differs; an undirected network requires a symmetric matrix"
      )
    }
  }
}
