#' Blocks of a fit
#'
#' The block of each node, and its probability. Latent blocks are relabeled to be consistent across
#' draws and chains, and numbered in decreasing order of size. Known blocks keep their labels.
#' `coclustering()` does not depend on labels, so it is the most robust summary if the partition is
#' uncertain.
#'
#' For latent blocks with `method = "mle"` or `"mple"`, the probabilities are a variational
#' approximation, which tends to be overconfident, and there are no draws.
#'
#' Separate networks have distinct blocks: block 1 of one is not block 1 of another. Their nodes are
#' concatenated, and matrices name nodes and blocks as `network:label`.
#'
#' @param fit A fit from [fit_hergm()].
#' @param threads The number of threads. `NULL` uses every core.
#' @return
#' * `block_membership()`: a data frame, in node order, of each `node`, its most probable `block`
#'   and that block's `probability`, with a `network` column for separate networks. `block` is an
#'   integer if every label is a whole number, and otherwise a factor.
#' * `block_probabilities()`: a nodes by blocks matrix, whose rows sum to 1.
#' * `block_draws()`: a draws by nodes integer matrix, whose rows match those of
#'   [as.data.frame()][hergm_draws]. It holds the labels if they are whole numbers, and otherwise
#'   their indices in its `levels` attribute.
#' * `coclustering()`: a nodes by nodes matrix of the probability that two nodes are in the same
#'   block.
#' @examples
#' # Two cliques of four nodes, and one tie between them.
#' ties <- rbind(t(combn(1:4, 2)), t(combn(5:8, 2)), c(4, 5))
#' cliques <- hergm_network(as.data.frame(ties), directed = FALSE)
#' fit <- fit_hergm(cliques ~ edges, max_blocks = 3, seed = 1, threads = 2)
#' block_membership(fit)
#' round(block_probabilities(fit), 2)
#' head(block_draws(fit))
#' round(coclustering(fit), 2)
#' @export
block_membership <- function(fit) {
  fit <- read_fit(fit)
  modal_blocks <- compute_modal_blocks(fit)
  block_columns <- build_block_columns(fit, modal_blocks$block)
  cbind(
    block_columns[names(block_columns) == "network"],
    node = get_node_ids(fit), block = block_columns$block, probability = modal_blocks$probability
  )
}

#' @rdname block_membership
#' @export
block_probabilities <- function(fit) {
  fit <- read_fit(fit)
  node_count <- ncol(fit$memberships)
  block_count <- nrow(fit$blocks)
  if (prod(node_count, block_count) > 2.5e8) {
    abort_jhergm(
      c(
        "A matrix of {node_count} nodes by {block_count} blocks would exceed the limit of 2 GB.",
        i = "{.fn block_membership} returns each node's most probable block."
      ),
      "limit"
    )
  }
  probabilities <- compute_block_probabilities(fit)
  dimnames(probabilities) <- list(get_node_names(fit), fit$blocks$name)
  probabilities
}

#' @rdname block_membership
#' @export
block_draws <- function(fit) {
  fit <- read_fit(fit)
  check_has_draws(fit)
  labels <- get_block_labels(fit)
  draws <- matrix(as.integer(labels)[fit$memberships], nrow(fit$memberships))
  structure(draws, dimnames = list(NULL, get_node_names(fit)), levels = levels(labels))
}

#' @rdname block_membership
#' @export
coclustering <- function(fit, threads = NULL) {
  fit <- read_fit(fit)
  node_names <- get_node_names(fit)
  probabilities <- compute_coclustering(fit, seq_along(node_names), threads)
  dimnames(probabilities) <- list(node_names, node_names)
  probabilities
}

# The result columns that identify `block_rows` of `fit$blocks`: `block`, and `network` if the fit
# has separate networks.
build_block_columns <- function(fit, block_rows) {
  block_columns <- data.frame(block = get_block_labels(fit)[block_rows])
  if (!has_separate_networks(fit)) {
    return(block_columns)
  }
  cbind(network = get_network_names(fit$model)[fit$blocks$set[block_rows]], block_columns)
}

has_separate_networks <- function(fit) {
  fit$model$listed && !fit$model$panel
}

get_node_ids <- function(fit) {
  networks <- fit$model$networks[!duplicated(get_network_set_indices(fit$model))]
  ids <- lapply(networks, `[[`, "ids")
  unlist(if (all(vapply(ids, is.numeric, NA))) ids else lapply(ids, format_ids), use.names = FALSE)
}

get_node_names <- function(fit) {
  prefix <- if (length(fit$plan$sets) > 1) {
    paste0(get_network_names(fit$model)[get_node_set_indices(fit)], ":")
  }
  paste0(prefix, format_ids(get_node_ids(fit)))
}
