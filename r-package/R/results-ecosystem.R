#' Fits in other packages
#'
#' These packages accept a fit from [fit_hergm()] without conversion.
#'
#' | Package | For example | Bayesian fit | Likelihood fit |
#' |---|---|---|---|
#' | posterior | `summarise_draws(fit)` | Draws | An error |
#' | bayesplot | `mcmc_areas(fit)` | Draws | An error |
#' | coda | `gelman.diag(fit)` | Draws | An error |
#' | texreg | `screenreg(list(ergm_fit, fit))` | Means, 95% intervals | Estimates, SEs, stars |
#' | modelsummary | `modelsummary(list(ergm_fit, fit))` | Means, SDs | Estimates, SEs |
#' | ergm | `gof(fit)` | [gof_hergm()] | [gof_hergm()] |
#' | ergm | `mcmc.diagnostics(fit)` | R-hat, ESS, traces | Monte Carlo errors |
#'
#' The first three use the coefficients; for the hyperparameters, pass them
#' [`as.array(fit, "all")`][hergm_draws]. The tables have every block's coefficients, unless the
#' call has `parameters = "label_free"`. modelsummary also needs the package broom.
#'
#' @param object A fit from [fit_hergm()] with `method = "mle"` or `"mple"`.
#' @param ... Ignored.
#' @return `mcmc.diagnostics()` of a likelihood fit invisibly returns a data frame of each
#'   coefficient's `term`, `estimate`, `std.error` and `mc.error`, which is 0 if nothing was
#'   simulated.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' posterior::summarise_draws(fit)
#' if (requireNamespace("texreg", quietly = TRUE)) {
#'   texreg::screenreg(list(fit, update(fit, method = "mle")), parameters = "label_free")
#' }
#' @name jhergm-ecosystem
NULL

# texreg's extract() is an S4 generic, for which NAMESPACE has no delayed registration.
register_texreg_method <- function() {
  register_method <- function(...) {
    method_environment <- new.env(parent = topenv())
    methods::setPackageName("jhergm", method_environment)
    methods::setOldClass(c("hergm_bayes", "hergm_fit"), where = method_environment)
    methods::setOldClass(c("hergm_ml", "hergm_fit"), where = method_environment)
    methods::setMethod(
      texreg::extract, "hergm_fit", build_texreg_column, where = method_environment
    )
  }
  setHook(packageEvent("texreg", "onLoad"), register_method)
  if (isNamespaceLoaded("texreg")) {
    register_method()
  }
}

build_texreg_column <- function(model, parameters = "coefficients", ...) {
  model <- read_fit(model)
  estimates <- tidy(model, parameters = parameters)
  uncertainty_arguments <- lapply(describe_estimator(model)$texreg_columns, function(column_name) {
    estimates[[column_name]]
  })
  # The first three are texreg's names for an ergm fit, so that both fits use the same rows.
  gof_names <- c(
    AIC = "AIC", BIC = "BIC", logLik = "Log Likelihood", nodes = "Nodes", ties = "Ties",
    blocks = "Blocks", rhat = "Maximum R-hat"
  )
  gof_values <- unlist(Filter(is.numeric, glance(model)))[names(gof_names)]
  is_available <- !is.na(gof_values)
  do.call(texreg::createTexreg, c(uncertainty_arguments, list(
    coef.names = estimates$term, coef = estimates$estimate,
    gof.names = unname(gof_names[is_available]), gof = unname(gof_values[is_available]),
    gof.decimal = unname(gof_values[is_available] %% 1 != 0)
  )))
}
