# Simulation: minimum ESS per CPU second, compared with ergm's simulate(), on one thread. Both start
# from the observed network. ergm's rate is the maximum over the MCMC intervals in `intervals`.

source("bench/common.R")

compare_with_ergm <- function(label, formula, coef, nsim, intervals) {
  compute_ess_rate <- function(run) {
    compute_min_ess(run$value[, apply(run$value, 2, stats::sd) > 0]) / run$cpu
  }
  jhergm_rate <- compute_seed_median(function(seed) {
    compute_ess_rate(measure_time(simulate_hergm(
      formula, coef, nsim = nsim, seed = seed, output = "stats", threads = 1
    )))
  })
  ergm_rates <- vapply(intervals, function(interval) {
    control <- ergm::control.simulate.formula(MCMC.interval = interval, MCMC.burnin = 10 * interval)
    compute_ess_rate(measure_time(ergm::simulate_formula(
      formula, coef = coef, nsim = nsim / 2, seed = 1, output = "stats", control = control
    )))
  }, 0)
  report_comparison(paste0(label, ": minimum ESS/s"), jhergm_rate, max(ergm_rates))
}

compare_with_ergm("faux.mesa.high", mesa_model, c(-6.42, 1.99, 0.29, 1.45), 2000, c(4000, 16000))
compare_with_ergm(
  "faux.magnolia.high", magnolia_model, c(-9.79, 2.76, 0.91, 0.77, 1.8), 1000, c(16e3, 64e3)
)

# Each term is simulated with `edges`, at a coefficient that approximately preserves the density.
mesa <- load_package_data("faux.mesa.high", "ergm")
desert <- load_package_data("faux.desert.high", "ergm")
distance <- abs(outer(1:205, 1:205, "-")) / 100
undirected_coefficients <- c(
  "triangle" = 0.05, "nodematch('Race')" = 0.5, "nodefactor('Sex')" = 0.2,
  "nodecov(~ Grade - 9)" = 0.1, "nodemix('Sex')" = 0.2, "absdiff('Grade', pow = 2)" = -0.1,
  "edgecov(distance)" = -0.3, "gwesp(0.25, fixed = TRUE)" = 1, "gwdsp(0.25, fixed = TRUE)" = -0.1,
  "esp(1)" = 0.5, "isolates" = 0.5, "kstar(2)" = -0.05, "degree(1)" = 0.5,
  "gwdegree(0.5, fixed = TRUE)" = -0.5
)
directed_coefficients <- c(
  "mutual" = 2, "nodeifactor('sex')" = 0.2, "nodeofactor('sex')" = 0.2,
  "nodeicov(~ grade - 9)" = 0.1, "nodeocov(~ grade - 9)" = 0.1, "istar(2)" = 0.03,
  "ostar(2)" = 0.03, "idegree(1)" = 0.5, "odegree(1)" = 0.5, "gwidegree(0.5, fixed = TRUE)" = -1,
  "gwodegree(0.5, fixed = TRUE)" = -1, "twopath" = -0.03, "ttriple" = 0.02, "ctriple" = 0.05,
  "transitiveties" = 0.3, "gwesp(0.25, fixed = TRUE)" = 0.3,
  "gwesp(0.25, fixed = TRUE, type = 'OSP')" = 0.3, "gwesp(0.25, fixed = TRUE, type = 'RTP')" = 0.3,
  "gwdsp(0.25, fixed = TRUE)" = -0.03, "gwdsp(0.25, fixed = TRUE, type = 'ISP')" = -0.03
)
compare_terms <- function(term_coefficients, network_name, edges_coefficient) {
  for (term in names(term_coefficients)) {
    formula <- stats::reformulate(c("edges", term), network_name)
    coef <- c(edges_coefficient, rep(term_coefficients[[term]], length(network_stats(formula)) - 1))
    compare_with_ergm(paste0(network_name, ", ", term), formula, coef, 600, c(1000, 4000))
  }
}
compare_terms(undirected_coefficients, "mesa", -4.6)
compare_terms(directed_coefficients, "desert", -3.3)
