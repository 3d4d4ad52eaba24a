# Estimates latent blocks for a likelihood fit.

# The first step of the two-step estimator: partitions each node set.
estimate_blocks <- function(model, plan, seed, threads) {
  if (!all(is.na(unlist(lapply(plan$sets, `[[`, "slots"))))) {
    abort_jhergm(
      c(
        "With {.code method = \"mle\"} or {.code \"mple\"}, memberships must be all known or all
         latent, but {.arg blocks} is {.code NA} for only some nodes.",
        i = "Give every node's block, omit {.arg blocks}, or use {.code method = \"bayes\"}."
      ),
      "blocks"
    )
  }
  waves_by_set <- unname(split(model$networks, get_network_set_indices(model)))
  requests <- lapply(waves_by_set, function(waves) {
    ties <- do.call(rbind, lapply(waves, `[[`, "ties"))
    node_count <- as.integer(waves[[1]]$size)
    c(build_dyad_request(ties), list(
      nodeCount = node_count, maxBlocks = as.integer(min(plan$max_blocks, node_count)),
      maxBlockSize = as.integer(min(plan$max_block_size, node_count)), seed = seed
    ))
  })
  partitions <- run_java_tasks("BlockFinderTask", requests, "Estimating blocks", threads)
  block_counts <- vapply(partitions, function(partition) max(partition$blocks) + 1L, 0L)
  blocks <- build_block_table(rep(list(character()), length(partitions)), block_counts, model)
  total_node_count <- sum(vapply(requests, `[[`, 0L, "nodeCount"))
  alternatives <- list(
    blocks = matrix(
      concatenate_slots(lapply(partitions, function(partition) partition$blocks + 1L), blocks),
      ncol = total_node_count
    ),
    probabilities = matrix(
      unlist(lapply(partitions, `[[`, "probabilities")), ncol = total_node_count
    )
  )
  list(
    blocks = blocks, memberships = alternatives$blocks[1, , drop = FALSE],
    alternatives = alternatives
  )
}
