#' Change a model and fit it again
#'
#' The network, known blocks, prior, offsets and settings stored in the fit are reused, so this also
#' works on a fit from [readRDS()]. The seed is reused too: with no change, the draws are those of
#' the original call. Objects that the terms refer to, such as the matrix of an `edgecov()`, are
#' evaluated again.
#'
#' @param object A fit from [fit_hergm()].
#' @param formula. Changes to the formula, as in [update.formula()]: `~ . + nodematch("grade")`. A
#'   left side other than `.` replaces the network, and then `blocks` is read again.
#' @param ... Named arguments of [fit_hergm()] to change. `NULL` is passed on as a value.
#' @return A new fit.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' update(fit, ~ . + nodematch("gender"), threads = 2)
#' @importFrom stats update
#' @export
update.hergm_fit <- function(object, formula. = ~., ...) { # nolint: object_name_linter.
  object <- read_fit(object)
  if (!inherits(formula., "formula")) {
    abort_argument(formula., "formula.", "a formula")
  }
  changes <- list(...)
  if (sum(nzchar(names(changes))) != length(changes)) {
    abort_jhergm("Every argument in {.arg ...} must be named.", "argument")
  }
  # The placeholder `.` keeps an inlined network object from being passed to update.formula().
  new_formula <- stats::as.formula(call("~", quote(.), object$formula[[3]]))
  # update.formula() moves offsets to the end, so it is not applied to an unchanged formula.
  if (!missing(formula.)) {
    new_formula <- stats::update.formula(new_formula, formula.)
  }
  environment(new_formula) <- if (missing(formula.)) parent.frame() else environment(formula.)
  is_same_network <- identical(new_formula[[2]], quote(.))

  arguments <- c(
    list(
      formula = if (is_same_network) build_model_formula(object$model, new_formula) else new_formula
    ),
    object[c("method", "prior", "chains", "iter", "seed", "control")],
    object$plan[c("max_blocks", "max_block_size")],
    list(networks = get_networks_argument(object$model))
  )
  if (!"blocks" %in% names(changes)) {
    arguments$blocks <- if (is_same_network) {
      get_known_blocks(object)
    } else {
      eval(object$call$blocks, parent.frame())
    }
  }
  arguments[names(changes)] <- changes
  if (!"offset_coef" %in% names(changes)) {
    arguments$offset_coef <- get_retained_offsets(object$model$columns, arguments)
  }
  fit <- do.call(fit_hergm, arguments)

  if (is_same_network) {
    new_formula[[2]] <- object$formula[[2]]
  }
  fit$formula <- structure(new_formula, .Environment = globalenv())
  call_arguments <- as.list(object$call)
  call_arguments$checkpoint <- NULL
  call_arguments[c("formula", names(changes))] <-
    c(list(new_formula), match.call(expand.dots = FALSE)$...)
  fit$call <- drop_formula_environment(as.call(call_arguments))
  fit
}

# The `blocks` argument that reproduces a fit's known blocks. Factors preserve the label order.
get_known_blocks <- function(fit) {
  if (fit$plan$one_block || !any(fit$blocks$known)) {
    return(NULL)
  }
  lapply(fit$plan$sets, function(node_set) {
    factor(node_set$labels[match(node_set$slots, sort(unique(node_set$slots)))], node_set$labels)
  })
}

# The fixed coefficients of those offsets that the new formula still has.
get_retained_offsets <- function(columns, arguments) {
  offset_columns <- columns[columns$scope == "fixed", ]
  if (nrow(offset_columns) == 0) {
    return(NULL)
  }
  new_columns <- suppressMessages(read_model_terms(arguments$formula, arguments$networks))$columns
  offsets <- stats::setNames(offset_columns$offset, offset_columns$name)
  offsets[offset_columns$name %in% new_columns$name]
}
