# The methods of a likelihood fit for block memberships, from their variational approximation.

#' @export
compute_modal_blocks.hergm_ml <- function(fit) {
  probability <- fit$alternatives$probabilities[1, ] %||% 1
  data.frame(block = fit$memberships[1, ], probability)
}

#' @export
compute_block_probabilities.hergm_ml <- function(fit) {
  node_count <- ncol(fit$memberships)
  probabilities <- matrix(0, node_count, nrow(fit$blocks))
  entries <- get_variational_memberships(fit, seq_len(node_count))
  probabilities[cbind(entries$node, entries$block)] <- entries$probability
  probabilities
}

# Variational memberships are independent, so the probability is sum_k p[i, k] * p[j, k].
#' @export
compute_coclustering.hergm_ml <- function(fit, node_indices, threads = NULL) {
  node_count <- length(node_indices)
  if (node_count > max_node_count) {
    abort_jhergm(
      "The co-clustering matrix would have {node_count} nodes; the maximum is {max_node_count}.",
      "limit"
    )
  }
  probabilities <- matrix(0, node_count, node_count)
  entries <- get_variational_memberships(fit, node_indices)
  for (entry_indices in split(seq_along(entries$node), entries$block)) {
    members <- entries$node[entry_indices]
    probabilities[members, members] <- probabilities[members, members] +
      tcrossprod(entries$probability[entry_indices])
  }
  probabilities[cbind(seq_len(node_count), seq_len(node_count))] <- 1
  probabilities
}

# The positive membership probabilities of a likelihood fit, as parallel vectors: `node` (an index
# into `node_indices`), `block` and `probability`.
get_variational_memberships <- function(fit, node_indices) {
  blocks <- (fit$alternatives$blocks %||% fit$memberships)[, node_indices, drop = FALSE]
  probabilities <- fit$alternatives$probabilities[, node_indices] %||% rep(1, length(node_indices))
  positive_indices <- which(probabilities > 0)
  list(
    node = col(blocks)[positive_indices], block = blocks[positive_indices],
    probability = probabilities[positive_indices]
  )
}

#' @export
format_latent_blocks.hergm_ml <- function(fit, blocks) {
  sprintf("size %.0f, certainty %.0f%%", blocks$size, 100 * blocks$certainty)
}
