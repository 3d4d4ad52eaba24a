# Usage: tools/rscript checks/mrf.R DATA [SCALE]
# The empirical false discovery rate (FDR) and the power of fit_mrf() with the default settings,
# compared with Benjamini-Hochberg, in simulated studies on a real pathway and two simulated
# networks. DATA is a directory with nod_pathway/edges.csv and nod_pathway/nodes.csv (WikiPathways
# WP1433). SCALE multiplies the number of studies. Fails if an FDR exceeds 0.05 by more than three
# standard errors, or if a design with `expect_gain` has no more true positives (TP) than
# Benjamini-Hochberg.

library(jhergm)
helpers <- new.env()
source("r-package/tests/testthat/helper-mrf.R", local = helpers)

options(cli.progress_show_after = Inf)

arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) == 0) stop("The first argument must be the data directory.")
study_count_factor <- as.numeric(c(arguments[-1], 1)[1])
read_pathway_table <- function(file_name) {
  read.csv(file.path(arguments[1], "nod_pathway", file_name))
}

set.seed(1)
pathway <- hergm_network(
  read_pathway_table("edges.csv"), read_pathway_table("nodes.csv"), directed = FALSE
)
hub_network <- helpers$simulate_hub_network(2000, 3)

build_independent_sampler <- function(probability) {
  function(network) runif(network$size) < probability
}
build_planted_sampler <- function(...) {
  function(network) helpers$simulate_planted_labels(network, ...)
}
build_mrf_sampler <- function(...) function(network) simulate_mrf(network, ...)$label == 1

check_study_design <- function(design_name, network, base_study_count, sample_truth, effect,
                               sides = 2, expect_gain = FALSE) {
  study_count <- max(2, round(study_count_factor * base_study_count))
  result <- helpers$simulate_mrf_studies(
    network, function() sample_truth(network), effect, study_count, sides
  )
  means <- colMeans(result)
  fdr_standard_error <- helpers$compute_standard_error(result$mrf.fdp)
  passed <- means[["mrf.fdp"]] <= 0.05 + 3 * fdr_standard_error &&
    (!expect_gain || means[["mrf.true_positives"]] > means[["bh.true_positives"]])
  cat(sprintf(
    "| %d | %s | %g | %d | %.0f | %.3f (%.3f) | %.3f | %.1f | %.1f |%s\n",
    network$size, design_name, effect, study_count, means[["associated"]], means[["mrf.fdp"]],
    fdr_standard_error, means[["bh.fdp"]], means[["mrf.true_positives"]],
    means[["bh.true_positives"]], if (passed) "" else " FAILED"
  ))
  passed
}

cat("| Nodes | Labels | Effect | Studies | Associated | FDR (SE) | BH FDR | TP | BH TP |\n")
passed <- c(
  check_study_design("none", pathway, 60, build_independent_sampler(0), 0),
  check_study_design("independent", pathway, 50, build_independent_sampler(0.3), 2.5),
  check_study_design(
    "ball", pathway, 50, build_planted_sampler(0.35, 14, "ball"), 2.5, expect_gain = TRUE
  ),
  check_study_design(
    "walk", pathway, 50, build_planted_sampler(0.3, 12, "walk"), 3, expect_gain = TRUE
  ),
  check_study_design("model", pathway, 50, build_mrf_sampler(-2, 0.01, 0.2), 2, expect_gain = TRUE),
  check_study_design("small ball", pathway, 50, build_planted_sampler(0.12, 5, "ball"), 2.5)
)

set.seed(3)
passed <- c(
  passed,
  check_study_design("none", hub_network, 6, build_independent_sampler(0), 0),
  check_study_design("independent", hub_network, 6, build_independent_sampler(0.2), 2.5),
  check_study_design(
    "ball", hub_network, 6, build_planted_sampler(0.1, 40, "ball"), 3, expect_gain = TRUE
  ),
  check_study_design(
    "walk, one-sided", hub_network, 6, build_planted_sampler(0.2, 40, "walk"), 2, sides = 1,
    expect_gain = TRUE
  ),
  check_study_design(
    "model", hub_network, 6, build_mrf_sampler(-0.2, 0.05, 0.05), 2.5, expect_gain = TRUE
  )
)

# Dense communities that are only partly associated, for which the model is misspecified.
set.seed(2)
dyads <- t(combn(600, 2))
is_within_community <- (dyads[, 1] - 1) %/% 30 == (dyads[, 2] - 1) %/% 30
dyads <- dyads[runif(nrow(dyads)) < ifelse(is_within_community, 1 / 3, 1 / 300), ]
community_network <- hergm_network(data.frame(dyads), 1:600, directed = FALSE)
partial_community_sampler <- build_independent_sampler(rep(c(0.7, 0.01), c(120, 480)))
passed <- c(passed, check_study_design(
  "part of communities", community_network, 20, partial_community_sampler, 3, expect_gain = TRUE
))

quit(status = as.integer(!all(passed)))
