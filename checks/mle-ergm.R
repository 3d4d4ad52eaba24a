# Compares the Monte Carlo MLE with ergm's mean over seeds. Each difference must be at most 0.1
# standard errors plus ergm's sd over seeds. ergm takes about 25 minutes, nearly all on
# faux.dixon.high, so its estimates are cached in FILE.rds, if that argument is present.
# Usage: tools/rscript checks/mle-ergm.R [FILE.rds]

source("bench/common.R")

models <- list(
  mesa = mesa_model, magnolia = magnolia_model, dixon = dixon_model,
  samplk3 = load_package_data("samplk3", "ergm", "samplk") ~
    edges + mutual + gwesp(0.25, fixed = TRUE)
)
cache_path <- commandArgs(trailingOnly = TRUE)[1]
ergm_estimates <- if (file.exists(as.character(cache_path))) {
  readRDS(cache_path)
} else {
  lapply(
    models, function(formula) sapply(seeds, function(seed) stats::coef(fit_ergm_mle(formula, seed)))
  )
}
if (!is.na(cache_path)) {
  saveRDS(ergm_estimates, cache_path)
}

passed <- vapply(names(models), function(name) {
  jhergm_estimates <- tidy(fit_quietly(models[[name]], max_blocks = 1, method = "mle", seed = 1))
  comparison <- data.frame(
    jhergm_estimates[c("term", "estimate", "std.error", "mc.error")],
    ergm = rowMeans(ergm_estimates[[name]]),
    ergm_sd =
      if (ncol(ergm_estimates[[name]]) > 1) apply(ergm_estimates[[name]], 1, stats::sd) else 0
  )
  comparison$difference_in_se <- abs(comparison$estimate - comparison$ergm) / comparison$std.error
  cat("\n", name, ", with ", ncol(ergm_estimates[[name]]), " ergm seeds\n", sep = "")
  print(comparison, digits = 3, row.names = FALSE)
  all(comparison$difference_in_se <= 0.1 + comparison$ergm_sd / comparison$std.error)
}, NA)
stopifnot(passed)
