# The conditions of a likelihood fit: unsupported arguments and functions, degeneracy,
# non-convergence, and estimates that do not exist or are not identified.

#' @export
plan_fit.hergm_ml <- function(fit, blocks, max_blocks, max_block_size, checkpoint) {
  if (!is.null(checkpoint)) {
    abort_jhergm(
      "{.arg checkpoint} requires a Bayesian fit, but {.arg method} is {.val {fit$method}}.",
      "argument"
    )
  }
  build_block_plan(blocks, fit$model, max_blocks, max_block_size)
}

#' @export
check_has_draws.hergm_ml <- function(fit) {
  abort_jhergm(
    c(
      "A Bayesian fit is required: one with {.code method = \"{fit$method}\"} has no draws.",
      i = "See {.fn tidy} and {.fn block_membership}, or use {.code method = \"bayes\"}."
    ),
    "method"
  )
}

check_optimiser_outcome <- function(optimiser_result, model, fit_fields, plan) {
  outcome <- optimiser_result$outcome
  if (outcome == "degenerate") {
    block_names <- fit_fields$blocks$name[optimiser_result$degenerateBlocks + 1]
    abort_jhergm(
      c(
        "{format_degeneracy(model, block_names, plan)} The simulated networks become near-complete
         or bimodal before their statistics match the observed ones, so there is no usable MLE.",
        format_degeneracy_hints(model, plan)
      ),
      "degenerate"
    )
  }
  if (outcome == "not_converged") {
    abort_jhergm(
      c(
        "The Monte Carlo MLE did not converge in {optimiser_result$iterationCount} iterations.",
        format_degeneracy_hints(model, plan)
      ),
      "convergence"
    )
  }
}

format_degeneracy <- function(model, block_names, plan) {
  dependence_terms <- unique(model$columns$term[model$columns$kind == "dependence"])
  location <- if (!plan$one_block) {
    paste0(" in block", if (length(block_names) > 1) "s", " ", format_examples(block_names))
  }
  paste0(
    "The model is degenerate", location, ", because of ",
    paste0("`", dependence_terms, "`", collapse = " or "), "."
  )
}

format_degeneracy_hints <- function(model, plan) {
  term_hints <- unique(unlist(get_term_property(model$columns$term, "degeneracy_hint")))
  c(
    stats::setNames(as.character(term_hints), rep("i", length(term_hints))),
    i = if (!plan$one_block && any(model$columns$scope == "block")) {
      "Share coefficients among blocks with {.fn pooled}."
    },
    i = "Reduce the block sizes with {.arg max_blocks} and {.arg max_block_size}, or use
         {.code method = \"bayes\"}."
  )
}

# check_estimable() ignores the blocks, whose indicators can be collinear with a covariate.
check_aliasing <- function(parameters, statuses) {
  shared_names <- parameters$name[statuses == "aliased" & parameters$scope == "shared"]
  if (length(shared_names) > 0) {
    abort_jhergm(
      c(
        "{.code {shared_names}} {?is/are} not identified: given the blocks and the observed dyads,
         the statistics of {format_coefficient_names(parameters$name[statuses == 'aliased'])} are
         collinear.",
        i = "Remove the term, or change {.arg blocks}."
      ),
      "collinear"
    )
  }
}

format_coefficient_names <- function(coefficient_names) {
  format_examples(coefficient_names, quote = "`")
}

report_likelihood_fit <- function(fit) {
  is_estimated <- fit$parameters$scope != "fixed"
  estimates <- fit$estimates$estimate
  negative_infinite <- fit$parameters$name[is_estimated & estimates %in% -Inf]
  positive_infinite <- fit$parameters$name[is_estimated & estimates %in% Inf]
  unidentified <- fit$parameters$name[is.na(estimates)]
  # The cause can also be a linear combination of statistics at its bound, so "as when".
  bullets <- c(
    i = if (length(negative_infinite) > 0) {
      "The {toupper(fit$method)} of {format_coefficient_names(negative_infinite)} does not exist:
       the estimate diverges to -Inf, as when the observed statistic is at its minimum."
    },
    i = if (length(positive_infinite) > 0) {
      "The {toupper(fit$method)} of {format_coefficient_names(positive_infinite)} does not exist:
       the estimate diverges to Inf, as when the observed statistic is at its maximum."
    },
    i = if (length(unidentified) > 0) {
      "{format_coefficient_names(unidentified)} {cli::qty(length(unidentified))}{?is/are} not
       identified: the information matrix is singular in {?this coefficient/these coefficients}, as
       when a block has no observed dyad. The estimate{?s} {?is/are} NA."
    }
  )
  if (length(bullets) > 0) {
    inform_jhergm(bullets, "bound")
  }
  if (length(fit$run$degenerate) > 0) {
    warn_jhergm(
      c("{format_degenerate_fit(fit)}", format_degeneracy_hints(fit$model, fit$plan)), "degenerate"
    )
  }
  fit
}

format_degenerate_fit <- function(fit) {
  paste(
    format_degeneracy(fit$model, fit$blocks$name[fit$run$degenerate], fit$plan),
    "The estimates describe the conditional distribution of each tie given the others, but",
    "networks simulated from them are near-complete."
  )
}

max_degenerate_dyad_count <- 1e6

# Simulating a large near-complete block takes hours, and only confirms the reported degeneracy.
#' @export
check_simulable.hergm_ml <- function(fit) {
  degenerate_blocks <- fit$run$degenerate
  is_too_large <- length(degenerate_blocks) > 0 &&
    sum(choose(compute_block_sizes(fit)[degenerate_blocks], 2)) > max_degenerate_dyad_count
  if (is_too_large) {
    abort_jhergm(
      c("{format_degenerate_fit(fit)}", format_degeneracy_hints(fit$model, fit$plan)), "degenerate"
    )
  }
}
