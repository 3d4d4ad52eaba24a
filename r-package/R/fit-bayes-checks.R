# The preconditions of a Bayesian fit, and of the functions that take one.

#' @export
plan_fit.hergm_bayes <- function(fit, blocks, max_blocks, max_block_size, checkpoint) {
  build_bayesian_block_plan(blocks, fit$model, max_blocks, max_block_size, fit$prior)
}

#' @export
check_has_draws.hergm_bayes <- function(fit) {
  invisible(fit)
}

#' @export
check_simulable.hergm_bayes <- function(fit) {
  invisible(fit)
}
