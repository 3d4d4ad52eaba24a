# The methods of a Bayesian fit for block memberships, from their posterior draws.

#' @export
compute_modal_blocks.hergm_bayes <- function(fit) {
  modes <- apply(fit$memberships, 2, function(node_draws) {
    draw_counts <- tabulate(node_draws)
    c(which.max(draw_counts), max(draw_counts))
  })
  data.frame(block = modes[1, ], probability = modes[2, ] / nrow(fit$memberships))
}

#' @export
compute_block_probabilities.hergm_bayes <- function(fit) {
  draw_counts <- apply(fit$memberships, 2, tabulate, nrow(fit$blocks))
  matrix(draw_counts, ncol(fit$memberships), byrow = TRUE) / nrow(fit$memberships)
}

#' @export
compute_coclustering.hergm_bayes <- function(fit, node_indices, threads = NULL) {
  compute_draw_coclustering(fit$memberships[, node_indices, drop = FALSE], threads)
}

# For each pair of columns of `memberships`, the fraction of draws in which they are equal.
compute_draw_coclustering <- function(memberships, threads = NULL) {
  request <- list(partitions = as_java_ints(t(memberships) - 1L), nodeCount = ncol(memberships))
  run_java_task("CoclusteringTask", request, "Computing co-clustering", threads)$fractions
}

#' @export
format_latent_blocks.hergm_bayes <- function(fit, blocks) {
  member_text <- ifelse(
    blocks$members == 0, "no node's most probable block",
    sprintf("members %d, certainty %.0f%%", blocks$members, 100 * blocks$certainty)
  )
  sprintf("mean size %.1f, %s", blocks$size, member_text)
}
