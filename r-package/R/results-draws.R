#' Posterior draws
#'
#' The draws of a fit, with blocks relabeled, as a data frame, a matrix or an array, or for the
#' packages posterior and coda. Rows are ordered by chain, and match those of [block_draws()].
#'
#' @section Hyperparameters:
#' A latent block's label is arbitrary, and in a draw where the block is empty its
#' coefficients are drawn from their prior. The hyperparameters do not depend on labels:
#'
#' | Name | Meaning |
#' |---|---|
#' | `mean(edges)`, `sd(edges)`, ... | A coefficient's mean and standard deviation over blocks |
#' | `blocks` | The number of non-empty blocks |
#' | `within_dyads` | The number of within-block dyads |
#' | `concentration` | The stick-breaking parameter: larger values favour more blocks |
#'
#' A hyperparameter that the model fixes is omitted.
#'
#' @param x A fit from [fit_hergm()].
#' @param parameters Which quantities: the `"coefficients"`; the `"hyperparameters"`; the
#'   `"label_free"` ones, which are the hyperparameters and the estimated coefficients that are not
#'   block-specific; or `"all"`.
#' @param row.names,optional,... Ignored.
#' @return An object with a variable for each quantity. `as.array()` returns draws by chains by
#'   quantities. `as.mcmc.list()` keeps the chains separate, and `as.mcmc()` concatenates them.
#' @seealso [jhergm-ecosystem]
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' head(as.data.frame(fit, parameters = "label_free"))
#' posterior::summarise_draws(posterior::as_draws(fit, parameters = "hyperparameters"))
#' @name hergm_draws
NULL

# A matrix with a row for each draw and a column for each of `quantity_indices`.
get_quantity_draws <- function(fit, quantity_indices) {
  coefficient_count <- ncol(fit$coefficients)
  # The coefficients can fill hundreds of megabytes, so they are not copied to select only them.
  if (identical(quantity_indices, seq_len(coefficient_count))) {
    return(fit$coefficients)
  }
  is_coefficient <- quantity_indices <= coefficient_count
  draws <- cbind(
    fit$coefficients[, quantity_indices[is_coefficient], drop = FALSE],
    fit$hyperparameters[, quantity_indices[!is_coefficient] - coefficient_count, drop = FALSE]
  )
  draws[, order(order(!is_coefficient)), drop = FALSE]
}

# nolint start: object_name_linter.

#' @rdname hergm_draws
#' @export
as.data.frame.hergm_fit <- function(x, row.names = NULL, optional = FALSE, ...,
                                    parameters = "coefficients") {
  as.data.frame(as.matrix(x, parameters), optional = TRUE)
}

#' @rdname hergm_draws
#' @export
as.matrix.hergm_fit <- function(x, parameters = "coefficients", ...) {
  x <- check_has_draws(read_fit(x))
  get_quantity_draws(x, select_quantities(x, parameters))
}

#' @rdname hergm_draws
#' @export
as.array.hergm_fit <- function(x, parameters = "coefficients", ...) {
  x <- read_fit(x)
  draws <- as.matrix(x, parameters)
  dimensions <- c(nrow(draws) / x$chains, x$chains, ncol(draws))
  array(draws, dimensions, list(iteration = NULL, chain = NULL, variable = colnames(draws)))
}

#' @rdname hergm_draws
#' @exportS3Method posterior::as_draws
as_draws.hergm_fit <- function(x, parameters = "coefficients", ...) {
  posterior::as_draws_array(as.array(x, parameters))
}

# posterior's default methods also call as_draws(), but do not forward `parameters`.

#' @rdname hergm_draws
#' @exportS3Method posterior::as_draws_array
as_draws_array.hergm_fit <- as_draws.hergm_fit

#' @rdname hergm_draws
#' @exportS3Method posterior::as_draws_df
as_draws_df.hergm_fit <- function(x, parameters = "coefficients", ...) {
  posterior::as_draws_df(as_draws.hergm_fit(x, parameters))
}

#' @rdname hergm_draws
#' @exportS3Method posterior::as_draws_matrix
as_draws_matrix.hergm_fit <- function(x, parameters = "coefficients", ...) {
  posterior::as_draws_matrix(as_draws.hergm_fit(x, parameters))
}

#' @rdname hergm_draws
#' @exportS3Method posterior::as_draws_list
as_draws_list.hergm_fit <- function(x, parameters = "coefficients", ...) {
  posterior::as_draws_list(as_draws.hergm_fit(x, parameters))
}

#' @rdname hergm_draws
#' @exportS3Method posterior::as_draws_rvars
as_draws_rvars.hergm_fit <- function(x, parameters = "coefficients", ...) {
  posterior::as_draws_rvars(as_draws.hergm_fit(x, parameters))
}

#' @rdname hergm_draws
#' @exportS3Method coda::as.mcmc.list
as.mcmc.list.hergm_fit <- function(x, parameters = "coefficients", ...) {
  x <- read_fit(x)
  chain_draws <- split.data.frame(as.matrix(x, parameters), get_chain_indices(x))
  thin <- x$run$thin
  coda::mcmc.list(
    unname(lapply(chain_draws, coda::mcmc, start = x$run$warmup + thin, thin = thin))
  )
}

#' @rdname hergm_draws
#' @exportS3Method coda::as.mcmc
as.mcmc.hergm_fit <- function(x, parameters = "coefficients", ...) {
  coda::mcmc(as.matrix(x, parameters))
}

# nolint end
