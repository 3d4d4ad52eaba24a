# On real networks: the default fit's posterior predictive intervals contain the observed model
# statistics, and auxiliary chains four times as long change no label-free mean or standard
# deviation by 3.5 Monte Carlo standard errors or more.

source("bench/common.R")

check_network <- function(network_name, formula) {
  long_auxiliary_control <- hergm_control(aux_scale = 4)
  fits <- list(
    fit_quietly(formula, seed = 1), fit_quietly(formula, seed = 2, control = long_auxiliary_control)
  )
  moments <- lapply(fits, function(fit) {
    draws <- posterior::as_draws(fit, parameters = "label_free")
    as.data.frame(posterior::summarise_draws(draws, "mean", "sd", "mcse_mean", "mcse_sd"))
  })
  compute_z_scores <- function(moment) {
    standard_errors <- vapply(moments, `[[`, moments[[1]]$sd, paste0("mcse_", moment))
    (moments[[2]][[moment]] - moments[[1]][[moment]]) / sqrt(rowSums(standard_errors^2))
  }
  differences <- data.frame(
    moments[[1]][1:3], z_mean = compute_z_scores("mean"), z_sd = compute_z_scores("sd")
  )
  predictive_quantiles <- vapply(
    simulate(fits[[1]], 1000, seed = 1, output = "stats"),
    stats::quantile, numeric(3), c(0.025, 0.5, 0.975)
  )
  observed <- network_stats(formula)
  cat("\n", network_name, "\n", sep = "")
  print(differences, digits = 2, row.names = FALSE)
  print(rbind(observed, predictive_quantiles))
  max(abs(differences[c("z_mean", "z_sd")])) < 3.5 &&
    all(predictive_quantiles[1, ] <= observed & observed <= predictive_quantiles[3, ]) &&
    abs(log(predictive_quantiles[2, "triangle"] / observed[["triangle"]])) < log(2.5)
}

marseille <- load_csv_network("marseille_highschool")
passed <- c(
  check_network(
    "faux.mesa.high", build_triangle_formula(load_package_data("faux.mesa.high", "ergm"), "Race")
  ),
  if (!is.null(marseille)) {
    check_network("marseille_highschool", build_triangle_formula(marseille, "gender"))
  }
)
quit(status = as.integer(!all(passed)))
