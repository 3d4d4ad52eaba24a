# A Bayesian fit of format 1 has only the class "hergm_fit", and S3 dispatch precedes its migration.
# For each public generic that has a method for each subclass, a method here migrates the fit and
# dispatches again.

#' @export
coef.hergm_fit <- function(object, ...) {
  coef(read_fit(object), ...)
}

#' @export
vcov.hergm_fit <- function(object, ...) {
  vcov(read_fit(object), ...)
}

#' @export
glance.hergm_fit <- function(x, ...) {
  glance(read_fit(x), ...)
}

#' @exportS3Method ergm::mcmc.diagnostics
mcmc.diagnostics.hergm_fit <- function(object, ...) { # nolint: object_name_linter.
  ergm::mcmc.diagnostics(read_fit(object), ...)
}
