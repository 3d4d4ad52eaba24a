# The two-step estimator: on two real networks and on planted blocks, compared with bigergm and
# igraph's Leiden algorithm if they are installed; and from 100,000 to 1,000,000 nodes. It takes
# about 5 minutes.
# Usage: tools/rscript bench/scale.R DATA_DIRECTORY [real] [planted] [million]

source("bench/common.R")

selected_parts <- commandArgs(trailingOnly = TRUE)[-1]
is_selected <- function(part) length(selected_parts) == 0 || part %in% selected_parts
has_bigergm <- has_package("bigergm")
if (has_bigergm) {
  suppressMessages(library(bigergm))
}

compute_adjusted_rand_index <- function(blocks, reference) {
  if (is.null(blocks)) {
    return(NA)
  }
  count_pairs <- function(labels) sum(choose(tabulate(match(labels, unique(labels))), 2))
  expected_pairs <- count_pairs(blocks) * count_pairs(reference) / choose(length(blocks), 2)
  (count_pairs(paste(blocks, reference)) - expected_pairs) /
    ((count_pairs(blocks) + count_pairs(reference)) / 2 - expected_pairs)
}

# A degree-corrected block model with distinct ties, whose nodes are in random order. With
# probability `within_fraction`, a tie's second endpoint is sampled from the block of the first.
simulate_planted_partition <- function(node_count, tie_count, block_count, within_fraction,
                                       has_unequal_degrees, seed) {
  set.seed(seed)
  block_size <- node_count / block_count
  weights <- if (has_unequal_degrees) pmin(stats::runif(block_size)^(-1 / 1.5), 15)
  candidate_count <- 1.1 * tie_count
  from_blocks <- sample.int(block_count, candidate_count, replace = TRUE)
  to_blocks <- ifelse(
    stats::runif(candidate_count) < within_fraction, from_blocks,
    sample.int(block_count, candidate_count, replace = TRUE)
  )
  ids <- sample.int(node_count)
  sample_members <- function(blocks) {
    ids[(blocks - 1) * block_size + sample.int(block_size, candidate_count, TRUE, weights)]
  }
  from <- sample_members(from_blocks)
  to <- sample_members(to_blocks)
  is_distinct <- from != to & !duplicated(pmin(from, to) * as.double(node_count) + pmax(from, to))
  tie_indices <- utils::head(which(is_distinct), tie_count)
  list(
    ties = data.frame(from = from[tie_indices], to = to[tie_indices]),
    nodes = data.frame(
      id = ids, truth = rep(seq_len(block_count), each = block_size),
      x = sample(3, node_count, TRUE)
    )
  )
}

# A model with `triangles` is degenerate in large blocks, in both packages.
fit_two_step <- function(formula, ...) {
  suppressWarnings(
    fit_quietly(formula, method = "mple", seed = 1, ...), classes = "jhergm_warning_degenerate"
  )
}

run_bigergm <- function(network, block_count, ...) {
  if (!has_bigergm) {
    return(list(wall = NA))
  }
  statnet_network <- network::as.network(network)
  network::network.vertex.names(statnet_network) <- seq_len(network$size)
  tryCatch(
    measure_time(suppressWarnings(suppressMessages(
      bigergm::bigergm(
        statnet_network ~ edges + triangle, n_blocks = block_count, seed = 1, ...
      )$block
    ))),
    error = function(error) {
      cat("bigergm failed:", trimws(conditionMessage(error)), "\n")
      list(wall = NA)
    }
  )
}

run_leiden <- function(network) {
  if (has_package("igraph")) {
    set.seed(1)
    graph <- igraph::make_graph(t(network$ties), network$size, directed = FALSE)
    igraph::membership(igraph::cluster_leiden(graph, "modularity", n_iterations = 10))
  }
}

# Measures a fit from the edge list to the coefficients, in a new R process. Peak memory is reported
# only on Linux.
measure_large_fit <- function(node_count) {
  input_path <- tempfile(fileext = ".rds")
  saveRDS(
    simulate_planted_partition(node_count, 5 * node_count, node_count / 200, 0.8, FALSE, 1),
    input_path, compress = FALSE
  )
  callr::r(args = list(input_path), function(input_path) {
    input <- readRDS(input_path)
    timing <- system.time({
      network <- jhergm::hergm_network(input$ties, input$nodes, directed = FALSE)
      fit <- jhergm::fit_hergm(
        network ~ pooled(edges + gwesp(0.25, fixed = TRUE)) + nodematch("x"),
        method = "mple", seed = 1
      )
    })
    process_status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    peak_gigabytes <-
      as.numeric(gsub("\\D", "", grep("^VmHWM", process_status, value = TRUE)))[1] / 2^20
    list(
      wall = timing[["elapsed"]], cpu = sum(timing[1:2]), peak = peak_gigabytes,
      blocks = jhergm::block_membership(fit)$block, truth = network$attributes$truth
    )
  })
}

invisible(fit_two_step(school ~ pooled(edges + triangles)))

for (name in if (is_selected("real")) c("lastfm_asia", "deezer_europe")) {
  network <- load_csv_network(name)
  if (is.null(network)) {
    next
  }
  jhergm_run <- measure_time(
    fit_two_step(network ~ pooled(edges + triangles), max_blocks = 18, threads = 1)
  )
  bigergm_run <- run_bigergm(network, 18)
  report_comparison(
    paste0(name, ", 18 blocks: seconds"), jhergm_run$wall, bigergm_run$wall,
    bigergm_run$wall / jhergm_run$wall
  )
  if (name == "lastfm_asia") {
    compute_ari <- function(blocks) compute_adjusted_rand_index(blocks, network$attributes$country)
    estimated_blocks <- block_membership(jhergm_run$value)$block
    report_comparison(
      "lastfm_asia: adjusted Rand index with country", compute_ari(estimated_blocks),
      compute_ari(bigergm_run$value)
    )
  }
}

for (has_unequal_degrees in if (is_selected("planted")) c(FALSE, TRUE)) {
  for (within_fraction in c(0.7, 0.5)) {
    input <- simulate_planted_partition(2000, 10000, 20, within_fraction, has_unequal_degrees, 1)
    network <- hergm_network(input$ties, input$nodes, directed = FALSE)
    compute_ari <- function(blocks) compute_adjusted_rand_index(blocks, network$attributes$truth)
    jhergm_ari <- compute_ari(block_membership(fit_two_step(network ~ pooled(edges)))$block)
    degree_label <- if (has_unequal_degrees) "unequal" else "equal"
    label <- sprintf(
      "planted, %s degrees, %.0f%% within: ARI,", degree_label, 100 * within_fraction
    )
    report_comparison(
      paste(label, "bigergm"), jhergm_ari,
      compute_ari(run_bigergm(network, 20, estimate_parameters = FALSE)$value)
    )
    report_comparison(paste(label, "Leiden"), jhergm_ari, compute_ari(run_leiden(network)))
  }
}

if (is_selected("million")) {
  runs <- lapply(c(1e5, 1e6), measure_large_fit)
  for (run in runs) {
    cat(sprintf(
      "%7d nodes: %.1f s (CPU %.1f s), peak %.2f GB, %d blocks of %d, ARI %.3f\n",
      length(run$blocks), run$wall, run$cpu, run$peak, max(run$blocks), max(run$truth),
      compute_adjusted_rand_index(run$blocks, run$truth)
    ))
  }
  cat(
    sprintf("Time ratio, 1,000,000 to 100,000 nodes: %.1f\n", runs[[2]]$wall / runs[[1]]$wall)
  )
}
