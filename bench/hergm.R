# ESS per CPU second with latent blocks, compared with hergm.
#
# hergm's Bayesian mode requires ergm 3, so its rates are a baseline that was measured once. They
# are rescaled by this machine's time for ergm's MLE on faux.mesa.high, which was 5.9 to 10.8 s on
# the baseline machine.

source("bench/common.R")

ergm_seconds <- compute_seed_median(function(seed) measure_ergm_time(mesa_model, seed))
relative_speed <- mean(c(5.9, 10.8)) / ergm_seconds
cat(sprintf("This machine has %.2f times the baseline's speed.\n", relative_speed))

compare_with_hergm <- function(network_name, max_blocks, baseline_rates) {
  network <- load_package_data(network_name, "hergm")
  if (is.null(network)) {
    return(cat(network_name, "is not in the data directory.\n"))
  }
  rates <- compute_seed_median(function(seed) {
    run <- measure_time(fit_quietly(
      network ~ edges + triangles,
      max_blocks = max_blocks, prior = hergm_prior("mele"), iter = 10000, seed = seed, threads = 1
    ))
    draws <- as.data.frame(run$value, parameters = "label_free")[names(baseline_rates)]
    vapply(draws, compute_min_ess, 0, chain_count = 4) / run$cpu
  })
  report_comparison(
    paste0(network_name, ", ", names(baseline_rates), ": ESS/s"), rates,
    relative_speed * baseline_rates
  )
}

compare_with_hergm("bali", 5, c("edges[between]" = 2.9, within_dyads = 0.75))
compare_with_hergm("kapferer", 3, c("edges[between]" = 0.03, within_dyads = NA))
