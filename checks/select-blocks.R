# Usage: tools/rscript checks/select-blocks.R
# select_blocks() must recommend the planted block count in at least 9 of 10 simulated networks.
# They have 2 to 4 well-separated blocks of 12 nodes, with transitivity and homophily.

library(jhergm)
options(cli.progress_show_after = Inf)
truth <- c(edges = -0.6, triangle = 0.1, "edges[between]" = -4, nodematch.sex = 0.5)
planted_counts <- rep_len(2:4, 10)

recommended_counts <- vapply(seq_along(planted_counts), function(seed) {
  node_count <- 12 * planted_counts[seed]
  nodes <- data.frame(id = seq_len(node_count), sex = c("f", "m"))
  empty_network <- hergm_network(matrix(0, node_count, node_count), nodes)
  network <- simulate_hergm(
    empty_network ~ edges + triangles + nodematch("sex"), truth,
    blocks = rep(seq_len(planted_counts[seed]), each = 12), seed = seed
  )[[1]]
  # Short chains limit the run time to minutes. The selection must be robust to their Monte Carlo
  # error.
  selection <- suppressWarnings(classes = "jhergm_warning_convergence", select_blocks(
    network ~ edges + triangles + nodematch("sex"),
    max_blocks = 6, chains = 2, iter = 200, seed = seed
  ))
  cat(sprintf(
    "Network %2d: planted %d, recommended %d; ELPD differences: %s\n",
    seed, planted_counts[seed], selection$recommended,
    toString(round(selection$table$difference, 1))
  ))
  selection$recommended
}, 0L)

cat(
  sum(recommended_counts == planted_counts), "of", length(planted_counts),
  "recommendations equal the planted block count.\n"
)
quit(status = as.integer(sum(recommended_counts == planted_counts) < 9))
