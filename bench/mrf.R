# Usage: tools/rscript bench/mrf.R
# Effective sample size (ESS) per second of fit_mrf() on one thread, on a simulated network of
# 20,000 nodes and 200,000 ties, compared with the Gibbs sampler of the CRF package if that is
# installed. Then the run time of a fit as a function of the network's size.
#
# Both programs sample the same posterior, with fixed coefficients. The ESS of the nodes is the
# number of independent draws that would estimate their probabilities with the same variance:
# p (1 - p) divided by the variance between two runs, each summed over the nodes. The other measure
# is the bulk ESS of the number of associated nodes. The time of fit_mrf() is that of the whole
# call, including warm-up and the mode; the time of CRF is that of its sampler alone.

library(jhergm)
helpers <- new.env()
source("r-package/tests/testthat/helper-mrf.R", local = helpers)

options(cli.progress_show_after = Inf)

h <- -1
tau <- 0.008

simulate_problem <- function(node_count) {
  network <- helpers$simulate_hub_network(node_count + 10, 10)
  z_scores <- simulate_mrf(network, h, tau, tau, effect = 2, iter = 50)$z_score
  list(network = network, evidence = 2 * z_scores - 2)
}

run_jhergm <- function(problem, iter = 1000) {
  seconds <- system.time(
    fit <- fit_mrf(
      problem$network, log_bayes_factor = problem$evidence, h = h, tau0 = tau, tau1 = tau,
      iter = iter, threads = 1
    )
  )[["elapsed"]]
  list(
    seconds = seconds, probability = as.data.frame(fit)$probability,
    counts = matrix(fit$draws[, "associated"], ncol = fit$run$chains)
  )
}

# In CRF, state 2 is the associated label.
build_crf_model <- function(problem) {
  network <- problem$network
  adjacency <- Matrix::sparseMatrix(
    c(network$ties), c(network$ties[, 2:1]), x = 1, dims = c(network$size, network$size)
  )
  model <- CRF::make.crf(adjacency, 2)
  model$node.pot <- cbind(1, exp(h + problem$evidence))
  tie_weights <- rowSums(matrix(sqrt(tabulate(network$ties))[model$edges], ncol = 2))
  model$edge.pot <- lapply(exp(tau * tie_weights), function(agreement_potential) {
    matrix(c(agreement_potential, 1, 1, agreement_potential), 2)
  })
  model
}

run_crf <- function(model) {
  seconds <- system.time(draws <- CRF::sample.gibbs(model, 500, burn.in = 50))[["elapsed"]]
  list(seconds = seconds, probability = colMeans(draws == 2), counts = rowSums(draws == 2))
}

compute_ess_rates <- function(runs) {
  probabilities <- sapply(runs, `[[`, "probability")
  effective_sizes <- c(
    nodes = sum(rowMeans(probabilities) * (1 - rowMeans(probabilities))) /
      sum((probabilities[, 1] - probabilities[, 2])^2 / 2),
    count = mean(sapply(runs, function(run) posterior::ess_bulk(run$counts)))
  )
  effective_sizes / mean(sapply(runs, `[[`, "seconds"))
}

set.seed(1)
large_problem <- simulate_problem(20000)
print(large_problem$network)
invisible(run_jhergm(large_problem, iter = 100))
jhergm_runs <- replicate(2, run_jhergm(large_problem), simplify = FALSE)
ess_rates <- data.frame(jhergm = compute_ess_rates(jhergm_runs))
if (requireNamespace("CRF", quietly = TRUE)) {
  model <- build_crf_model(large_problem)
  crf_runs <- replicate(2, run_crf(model), simplify = FALSE)
  ess_rates$CRF <- compute_ess_rates(crf_runs)
  ess_rates$ratio <- ess_rates$jhergm / ess_rates$CRF
  mean_difference <- mean(abs(jhergm_runs[[1]]$probability - crf_runs[[1]]$probability))
  cat(sprintf("Mean absolute difference from CRF's probabilities: %.4f\n", mean_difference))
} else {
  cat("The CRF package is not installed, so there is no comparison.\n")
}
cat("\nESS per second\n")
print(ess_rates, digits = 3)

problems <- list(
  simulate_problem(5000), simulate_problem(10000), large_problem, simulate_problem(40000)
)
growth <- data.frame(
  ties = sapply(problems, function(problem) nrow(problem$network$ties)),
  seconds = sapply(problems, function(problem) run_jhergm(problem, iter = 400)$seconds)
)
growth$microseconds_per_tie <- 1e6 * growth$seconds / growth$ties
cat("\nTime of 4 chains of 400 iterations\n")
print(growth, digits = 3, row.names = FALSE)
