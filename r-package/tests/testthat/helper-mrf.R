# Simulated networks and labels for the node-label model. checks/mrf.R and bench/mrf.R use them too.

# Preferential attachment: each new node forms `ties_per_node` ties, to earlier nodes that are
# sampled in proportion to their degree. The first `ties_per_node` nodes have an extra weight of 1.
simulate_hub_network <- function(node_count, ties_per_node) {
  endpoints <- c(seq_len(ties_per_node), integer(2 * ties_per_node * (node_count - ties_per_node)))
  for (node in (ties_per_node + 1):node_count) {
    endpoint_count <- ties_per_node + 2 * ties_per_node * (node - ties_per_node - 1)
    targets <- integer()
    while (length(targets) < ties_per_node) {
      targets <- unique(c(
        targets,
        endpoints[sample.int(endpoint_count, ties_per_node - length(targets), replace = TRUE)]
      ))
    }
    endpoints[endpoint_count + seq_len(2 * ties_per_node)] <- rbind(targets, node)
  }
  ties <- matrix(endpoints[-seq_len(ties_per_node)], ncol = 2, byrow = TRUE)
  hergm_network(data.frame(from = ties[, 1], to = ties[, 2]), seq_len(node_count), directed = FALSE)
}

# Labels a `fraction` of the nodes as associated, in connected modules of at most `module_size`
# nodes, for which the fitted model is misspecified. A module of `shape` "ball" is a breadth-first
# search from a random node, and one of shape "walk" is a random walk.
simulate_planted_labels <- function(network, fraction, module_size, shape) {
  neighbours <- split(c(network$ties[, 2:1]), factor(network$ties, seq_len(network$size)))
  shuffle_nodes <- function(nodes) nodes[sample.int(length(nodes))]
  associated_nodes <- integer()
  while (length(associated_nodes) < round(fraction * network$size)) {
    members <- frontier <- sample.int(network$size, 1)
    for (step in seq_len(20 * module_size)) {
      frontier <- shuffle_nodes(unique(unlist(neighbours[frontier], use.names = FALSE)))
      frontier <- if (shape == "walk") utils::head(frontier, 1) else setdiff(frontier, members)
      members <- union(members, frontier)
      if (length(members) >= module_size || length(frontier) == 0) break
    }
    associated_nodes <- union(associated_nodes, utils::head(members, module_size))
  }
  seq_len(network$size) %in% associated_nodes[seq_len(round(fraction * network$size))]
}

# Returns one row per study: the false discovery proportion and the number of true positives, of
# fit_mrf() and of Benjamini-Hochberg. `sample_truth()` draws the true labels.
simulate_mrf_studies <- function(network, sample_truth, effect, study_count, sides = 2, ...) {
  as.data.frame(t(sapply(seq_len(study_count), function(study) {
    is_associated <- sample_truth()
    z_scores <- stats::rnorm(network$size, effect * is_associated)
    p_values <- if (sides == 2) 2 * stats::pnorm(-abs(z_scores)) else stats::pnorm(-z_scores)
    score_calls <- function(is_called) {
      c(
        fdp = sum(is_called & !is_associated) / max(1, sum(is_called)),
        true_positives = sum(is_called & is_associated)
      )
    }
    c(
      associated = sum(is_associated),
      mrf = score_calls(as.data.frame(fit_mrf(network, p_value = p_values, ...))$called),
      bh = score_calls(stats::p.adjust(p_values, "BH") <= 0.05)
    )
  })))
}

compute_standard_error <- function(values) {
  stats::sd(values) / sqrt(length(values))
}
