# A reduced version of checks/mrf.R, with shorter chains. Each bound is three standard errors.

simulate_small_studies <- function(node_count, sample_truth, effect, study_count) {
  withr::local_seed(1)
  network <- simulate_hub_network(node_count, 2)
  suppressWarnings(
    simulate_mrf_studies(
      network, function() sample_truth(network), effect, study_count, chains = 2, iter = 200
    ),
    classes = "jhergm_warning_convergence"
  )
}

expect_nominal_fdr <- function(studies) {
  expect_lte(mean(studies$mrf.fdp), 0.05 + 3 * compute_standard_error(studies$mrf.fdp))
}

test_that("the false discovery rate is controlled when no node is associated", {
  studies <- simulate_small_studies(40, function(network) logical(network$size), 0, 60)
  expect_lte(sum(studies$mrf.fdp), qbinom(0.999, 60, 0.05))
})

test_that("the false discovery rate is controlled when the labels are independent of the network", {
  studies <- simulate_small_studies(40, function(network) runif(network$size) < 0.3, 2.5, 60)
  expect_nominal_fdr(studies)
  expect_gt(mean(studies$mrf.true_positives), 3)
})

test_that("fit_mrf() has more power than Benjamini-Hochberg for planted modules among hubs", {
  studies <- simulate_small_studies(
    300, function(network) simulate_planted_labels(network, 0.2, 30, "ball"), 2.5, 15
  )
  expect_nominal_fdr(studies)
  true_positive_gain <- studies$mrf.true_positives - studies$bh.true_positives
  expect_gt(mean(true_positive_gain), 3 * compute_standard_error(true_positive_gain))
})
