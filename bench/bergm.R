# The posterior of an ordinary ERGM: minimum ESS per CPU second, compared with Bergm. Both times
# include warm-up. Bergm's auxiliary chains are long enough for its posterior to be accurate.

source("bench/common.R")

compare_with_bergm <- function(network_name, formula, auxiliary_iterations) {
  jhergm_runs <- lapply(seeds, function(seed) {
    measure_time(
      as.data.frame(fit_quietly(formula, max_blocks = 1, iter = 1500, seed = seed, threads = 1))
    )
  })
  jhergm_rate <- stats::median(
    vapply(jhergm_runs, function(run) compute_min_ess(run$value, 4) / run$cpu, 0)
  )
  draws <- list(jhergm = do.call(rbind, lapply(jhergm_runs, `[[`, "value")))
  bergm_rate <- NA
  if (has_package("Bergm")) {
    set.seed(1)
    bergm_run <- measure_time(
      suppressMessages(Bergm::bergm(formula, aux.iters = auxiliary_iterations, main.iters = 400))
    )
    draws$Bergm <- bergm_run$value$Theta
    bergm_rate <- compute_min_ess(draws$Bergm) / bergm_run$cpu
  }
  report_comparison(paste0(network_name, ", one block: minimum ESS/s"), jhergm_rate, bergm_rate)
  moments <- lapply(
    draws, function(values) rbind(mean = colMeans(values), sd = apply(values, 2, stats::sd))
  )
  print(lapply(moments, round, 2))
}

lazega <- load_package_data("lazega", "Bergm")
if (!is.null(lazega)) {
  formula <- lazega ~ edges + nodematch("Office") + nodematch("Practice") + gwesp(0.5, fixed = TRUE)
  compare_with_bergm("lazega", formula, 10000)
}
compare_with_bergm("faux.mesa.high", mesa_model, 30000)
