#' Priors of a hierarchical ERGM
#'
#' Specifies the prior for [fit_hergm()]. A value that you supply is fixed and has no hyperprior;
#' the preset determines all the others.
#'
#' @section The presets:
#' A coefficient with one value per block is \eqn{N(\mu, \sigma^2)}, with a separate \eqn{\mu} and
#' \eqn{\sigma} for each statistic. \eqn{\sigma \sim S(s, a)} means that \eqn{1/\sigma^2} is gamma
#' with shape \eqn{a} and mean \eqn{1/s^2}, so that \eqn{\sigma} is near \eqn{s}.
#'
#' | Parameter | `"default"` | `"mele"` |
#' |---|---|---|
#' | \eqn{\mu} of `edges`, `mutual` and `by_block()` terms | N(0, 2^2) | N(0, 1) |
#' | \eqn{\mu} of dependence terms | N(0, 1) | N(0, 1) |
#' | \eqn{\sigma} of `edges` and `mutual` | S(0.7, 2) | S(1, 10) |
#' | \eqn{\sigma} of dependence terms | S(0.15, 1) | S(1, 10) |
#' | \eqn{\sigma} of `by_block()` terms | S(0.3, 1) | S(1, 10) |
#' | `edges` and `mutual` between blocks | N(0, 5^2) | as one more block |
#' | Other coefficients between blocks, and pooled ones | N(0, 2.5^2) | as one more block |
#' | Shared coefficients | N(0, 2.5^2) | N(0, 1) |
#' | With one block: `edges`; `mutual` and dependence terms | N(0, 10^2); N(0, 5^2) | as a block |
#' | Concentration \eqn{\phi} | exponential, mean max(1, n / 10) | exponential, mean 1 |
#'
#' "As one more block" means the same hierarchical prior, with a separate \eqn{\mu} and
#' \eqn{\sigma}. The default priors of a numeric covariate are per standard deviation of its values
#' over the dyads, so the fit is invariant to its unit. Unless you supply a prior for `edges`, that
#' prior applies at the mean values of `nodecov()`, `nodeicov()` and `nodeocov()`, so the fit is
#' also invariant to their origins.
#'
#' @param preset `"default"`, which is weakly informative, or `"mele"`, the prior of Mele (2018).
#' @param block_mean,block_sd The normal prior of the within-block coefficients, including
#'   pooled ones. Each of these six arguments is one number for all statistics, or a vector named by
#'   statistic or term, such as `c(edges = -1, triangle = 0)`. Values are in the original units
#'   of the covariates.
#' @param between_mean,between_sd The normal prior of the between-block coefficients.
#' @param shared_mean,shared_sd The normal prior of the coefficients that all dyads share.
#' @param concentration The concentration \eqn{\phi} of the stick-breaking weights. Larger values
#'   favour more blocks.
#' @param block_weights The prior probability of each block, instead of stick-breaking. The weights
#'   are normalised to sum to 1, and the number of blocks is the number of weights.
#' @param ... Must be empty.
#' @return An object of class `hergm_prior`.
#' @references Mele, A. (2018). A structural model of homophily and clustering in social networks.
#'   NBER Summer Institute.
#' @examples
#' hergm_prior("mele")
#' hergm_prior(block_mean = c(edges = -1, triangle = 0), block_sd = 1, concentration = 2)
#' @export
hergm_prior <- function(preset = "default", block_mean = NULL, block_sd = NULL, between_mean = NULL,
                        between_sd = NULL, shared_mean = NULL, shared_sd = NULL,
                        concentration = NULL, block_weights = NULL, ...) {
  check_dots_empty(...)
  preset <- read_choice(preset, "preset", c("default", "mele"))
  supplied_values <- Filter(Negate(is.null), mget(names(formals())[2:9]))
  for (name in names(supplied_values)) {
    check_prior_values(supplied_values[[name]], name, require_positive = !endsWith(name, "_mean"))
  }
  check_number(concentration, "concentration", allow_null = TRUE)
  if (!is.null(concentration) && !is.null(block_weights)) {
    abort_jhergm("Supply {.arg concentration} or {.arg block_weights}, not both.", "argument")
  }
  structure(c(list(preset = preset), supplied_values), class = "hergm_prior")
}

#' @export
print.hergm_prior <- function(x, ...) {
  cat("Prior of a hierarchical ERGM, with the preset \"", x$preset, "\"\n", sep = "")
  for (name in names(x)[-1]) {
    entries <- trimws(paste(names(x[[name]]), signif(x[[name]], 4)))
    cat("  ", name, ": ", toString(entries), "\n", sep = "")
  }
  invisible(x)
}

check_prior_values <- function(values, argument_name, require_positive) {
  is_valid <- is.numeric(values) && length(values) > 0 && all(is.finite(values))
  if (!is_valid || (require_positive && any(values <= 0))) {
    expected <- if (require_positive) "finite positive numbers" else "finite numbers"
    abort_argument(values, argument_name, expected)
  }
}
