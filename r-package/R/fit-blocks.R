# The block plan of a fit: the bounds on the blocks, and which memberships are known.

max_node_count <- 20000
max_block_count <- 5000

# Returns list(one_block, latent, max_blocks, max_block_size, sets). Each node set in `sets` has
# `slots`, the slot of each node's known block or NA, and `labels` of those blocks in slot order.
build_block_plan <- function(blocks, model, max_blocks, max_block_size) {
  check_whole_number(
    max_blocks, "max_blocks", min = 1, max = .Machine$integer.max, allow_null = TRUE
  )
  check_whole_number(max_block_size, "max_block_size", min = 1, allow_inf = TRUE)
  known_blocks <- read_blocks(blocks, model)
  labels <- known_blocks$labels
  has_latent <- anyNA(unlist(known_blocks$codes))
  is_one_block <- identical(as.numeric(max_blocks), 1)
  node_sets <- lapply(known_blocks$codes, function(codes) {
    check_block_capacity(codes, labels, max_blocks %||% Inf, max_block_size)
    if (is_one_block) {
      list(slots = rep(1L, length(codes)), labels = c(labels[codes[!is.na(codes)]], "1")[1])
    } else {
      assign_known_slots(codes, labels, if (has_latent) max_blocks)
    }
  })
  list(
    one_block = is_one_block, latent = has_latent && !is_one_block, max_blocks = max_blocks,
    max_block_size = max_block_size, sets = node_sets
  )
}

# The plan of a model whose partition has a prior. Its `block_weights` determine `max_blocks`.
build_bayesian_block_plan <- function(blocks, model, max_blocks, max_block_size, prior) {
  check_bayesian_size(max(get_network_sizes(model$networks)))
  check_whole_number(max_blocks, "max_blocks", min = 1, max = max_block_count, allow_null = TRUE)
  weight_count <- if (!is.null(prior$block_weights)) length(prior$block_weights)
  if (isTRUE(weight_count != max_blocks)) {
    abort_jhergm(
      "{.arg block_weights} has {weight_count} value{?s}, but {.arg max_blocks} is {max_blocks}.",
      "blocks"
    )
  }
  build_block_plan(blocks, model, weight_count %||% max_blocks, max_block_size)
}

check_bayesian_size <- function(node_count) {
  if (node_count > max_node_count) {
    abort_jhergm(
      c(
        "The network has {node_count} nodes; the maximum for {.code method = \"bayes\"} is
         {max_node_count}.",
        i = "Use {.code method = \"mple\"} or {.code method = \"mle\"}, which estimate the blocks
             first and can fit a million nodes."
      ),
      "limit"
    )
  }
}

check_block_capacity <- function(codes, labels, max_blocks, max_block_size) {
  node_count <- length(codes)
  block_sizes <- tabulate(codes, length(labels))
  if (as.double(max_blocks) * max_block_size < node_count) {
    abort_jhergm(
      "{.code max_blocks = {max_blocks}} and {.code max_block_size = {max_block_size}} give a
       capacity of {max_blocks * max_block_size} node{?s}, but the network has {node_count}.
       Increase either argument.",
      "blocks"
    )
  }
  if (sum(block_sizes > 0) > max_blocks) {
    abort_jhergm(
      "{.arg blocks} has {sum(block_sizes > 0)} known blocks, but {.arg max_blocks} is
       {max_blocks}.",
      "blocks"
    )
  }
  if (any(block_sizes > max_block_size)) {
    abort_jhergm(
      "The known block {.val {labels[which.max(block_sizes)]}} has {max(block_sizes)} nodes, but
       {.arg max_block_size} is {max_block_size}.",
      "blocks"
    )
  }
}

# The request for Java's PartitionPriorData.
build_partition_prior_request <- function(plan, prior) {
  mean_node_count <- mean(vapply(plan$sets, function(node_set) length(node_set$slots), 0))
  block_weights <- if (plan$latent) prior$block_weights
  list(
    weights = as_java_doubles(block_weights / sum(block_weights)),
    maxBlocks = as.integer(if (plan$latent) plan$max_blocks %||% 0 else 0),
    maxBlockSize = as.integer(min(plan$max_block_size, max_node_count)),
    concentration = prior$concentration %||%
      if (prior$preset == "mele") 1 else max(1, mean_node_count / 10),
    concentrationShape = as.numeric(is.null(prior$concentration) && is.null(block_weights))
  )
}
