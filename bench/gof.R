# Times gof_hergm() and ergm's gof() on one-block fits to faux.mesa.high, on one thread.
# Both count the model's statistics, degrees, shared partners and distances. Each time is scaled to
# 400 effectively independent networks, by the minimum effective sample size (ESS) of the model's
# statistics in the same package's simulations. The fits are not timed.

suppressPackageStartupMessages({
  library(ergm)
  library(jhergm)
})
network_count <- 400
data(faux.mesa.high)
model <- faux.mesa.high ~ edges + nodematch("Grade") + nodematch("Race") + gwesp(0.25, fixed = TRUE)

options(cli.progress_show_after = Inf)
set.seed(1)
# Each network is simulated from a different posterior draw, so the fit needs an ESS of that many.
control <- hergm_control(ess = network_count, rhat = 1.05, max_iter = 1e5)
jhergm_fit <- fit_hergm(model, max_blocks = 1, chains = 2, seed = 1, control = control)
# Starting from jhergm's estimate only shortens the fit. gof() uses the fit's MCMC interval.
ergm_fit <- suppressMessages(
  ergm(model, eval.loglik = FALSE, control = control.ergm(init = coef(jhergm_fit)))
)

report_scaled_time <- function(package_name, simulate_statistics) {
  seconds <- system.time(statistics <- simulate_statistics())[["elapsed"]]
  min_ess <- min(network_count, apply(statistics, 2, posterior::ess_basic))
  scaled_seconds <- seconds * network_count / min_ess
  cat(sprintf(
    "%-7s %7.2f s for %d networks, minimum ESS %4.0f: %7.2f s for %d independent networks\n",
    package_name, seconds, network_count, min_ess, scaled_seconds, network_count
  ))
  scaled_seconds
}

jhergm_seconds <- report_scaled_time("jhergm", function() {
  checks <- c("model", "degree", "shared partners", "distance")
  result <- gof_hergm(jhergm_fit, nsim = network_count, checks = checks, seed = 1, threads = 1)
  attr(result, "simulated")[, result$check == "model"]
})
ergm_seconds <- report_scaled_time("ergm", function() {
  gof(ergm_fit, control = control.gof.ergm(nsim = network_count))$sim.model
})
cat(sprintf("ratio   %7.1f\n", ergm_seconds / jhergm_seconds))
