# The coverage of 95% intervals, over 200 networks simulated with known blocks. In the last two
# rows, 10% of the dyads are missing. Each coefficient's coverage has a standard error of 0.015.
# Usage: tools/rscript checks/mle-coverage.R

source("bench/common.R")

set.seed(1)
nodes <- data.frame(x = sample(3, 150, replace = TRUE), block = rep(1:5, each = 30))
build_formula <- function(network) {
  network ~ pooled(edges + gwesp(0.25, fixed = TRUE)) + nodematch("x")
}
truth <- c(
  "edges[within]" = -3.2, "edges[between]" = -5, "gwesp.fixed.0.25[within]" = 0.6, nodematch.x = 0.7
)
networks <- simulate_hergm(
  build_formula(hergm_network(matrix(0, 150, 150), nodes)), truth, "block", nsim = 200, seed = 1
)
incomplete_networks <- lapply(networks, function(network) {
  is_missing <- upper.tri(diag(150)) & stats::runif(150^2) < 0.1
  suppressMessages(
    hergm_network(replace(as.matrix(network), is_missing | t(is_missing), NA), nodes)
  )
})

compute_coverage <- function(networks, method) {
  is_covered <- vapply(seq_along(networks), function(k) {
    fit <- fit_quietly(
      build_formula(networks[[k]]), "block", method = method, seed = k,
      control = hergm_control(mle_ess = 200)
    )
    intervals <- confint(fit)
    intervals[, 1] < truth & truth < intervals[, 2]
  }, truth > 0)
  c(rowMeans(is_covered), all = mean(is_covered))
}

coverage <- rbind(
  mle = compute_coverage(networks, "mle"), mple = compute_coverage(networks, "mple"),
  "mle, missing" = compute_coverage(incomplete_networks, "mle"),
  "mple, missing" = compute_coverage(incomplete_networks, "mple")
)
print(coverage, digits = 3)
stopifnot(coverage[, "all"] >= 0.92, coverage[, "all"] <= 0.98)
