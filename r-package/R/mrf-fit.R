#' Infer hidden node labels on a known network
#'
#' Fits the Markov random field of Chen, Cho and Zhao (2011). Each node has a hidden label, \eqn{S =
#' +1} if it is associated (such as a gene with a disease) and \eqn{S = -1} if not. Its log-odds of
#' being associated, given the labels of its neighbours \eqn{j}, are
#' \deqn{h + \tau_1 \sum_{S_j = +1} (w_i + w_j) - \tau_0 \sum_{S_j = -1} (w_i + w_j),}
#' plus the log Bayes factor of the node's evidence.
#'
#' @section Evidence:
#' Specify one of `p_value`, `z_score`, `log_bayes_factor` and `labels`, as the name of a node
#' attribute or as a vector, which is matched to the node ids by name if it has names. A node whose
#' value is `NA`, or that a named vector omits, is inferred from its neighbours alone.
#'
#' The likelihood of a p-value is specific to this package, not that of the paper. The score
#' \eqn{\Phi^{-1}(1 - p)} is standard normal at an unassociated node. At an associated node its mean
#' is shifted by 1 or more, and the distribution of the shifts is estimated. Null p-values must be
#' uniform or conservative, and independent: correct them for inflation first. Do not filter nodes
#' by their p-values.
#'
#' @section Estimation:
#' Coefficients that are `NULL` are sampled with the labels, so the probabilities account for their
#' uncertainty. The model is misspecified for real clusters, which would raise the false discovery
#' rate. So when coefficients are estimated, each node's probability before its evidence is applied
#' is shrunk: by 1% if 10 nodes are associated, by 12.5% if 50 are, and by at most 25%.
#'
#' If every label is observed, the estimates are those of the logistic regression above. If that has
#' no finite estimate, they are posterior means.
#'
#' @section Calls:
#' A call is a node that is declared associated. The calls are the largest set of most probable
#' nodes whose mean probability of being unassociated is at most `fdr`. A node with an observed
#' label is called if that label is +1, and is excluded from the mean.
#'
#' @param g An undirected network, in any form that [hergm_network()] reads.
#' @param p_value P-values, from 0 to 1.
#' @param z_score Z-scores, which are converted to two-sided p-values. For a one-sided test, use
#'   `p_value`.
#' @param log_bayes_factor Natural logarithms of Bayes factors for association.
#' @param labels Observed labels: +1 and -1, 1 and 0, or `TRUE` and `FALSE`.
#' @param h The log-odds that an isolated node is associated.
#' @param tau0,tau1 The interaction coefficients of an unassociated and of an associated neighbour.
#'   In `fit_mrf()`, any of `h`, `tau0` and `tau1` that is `NULL` is estimated.
#' @param weights Each node's weight \eqn{w}: an attribute name, a vector, or one number for all
#'   nodes. By default, the square root of its degree.
#' @param fdr The posterior false discovery rate of the calls.
#' @param chains The number of Markov chains, at least 2.
#' @param iter The number of iterations per chain after warm-up. With `NULL`, an initial number is
#'   doubled, up to a limit, until no probability has a Monte Carlo standard error above 0.025.
#' @param nodes,directed Passed to [hergm_network()], for a node table or an edge list.
#' @inheritParams fit_hergm
#' @return An object of class `mrf_fit`, which is plain R data. See [mrf_results].
#' @references Chen, M., Cho, J. and Zhao, H. (2011). Incorporating biological pathways via a Markov
#'   random field model in genome-wide association studies. *PLoS Genetics*, 7, e1001353.
#' @seealso [simulate_mrf()], and `vignette("node-labels", package = "jhergm")`.
#' @examples
#' simulated <- simulate_mrf(school, h = -1, tau0 = 0.06, tau1 = 0.06, seed = 1)
#' fit <- fit_mrf(school, p_value = simulated$p_value, seed = 1, threads = 2)
#' fit
#' table(called = as.data.frame(fit)$called, label = simulated$label)
#' @export
fit_mrf <- function(g, p_value = NULL, z_score = NULL, log_bayes_factor = NULL, labels = NULL,
                    h = NULL, tau0 = NULL, tau1 = NULL, weights = NULL, fdr = 0.05, seed = NULL,
                    ..., chains = 4, iter = NULL, threads = NULL, nodes = NULL, directed = NULL) {
  check_dots_empty(...)
  check_probability(fdr, "fdr")
  check_whole_number(chains, "chains", min = 2, max = 256)
  check_whole_number(iter, "iter", min = 1, max = max_iteration_count, allow_null = TRUE)
  check_whole_number(threads, "threads", min = 1, allow_null = TRUE)
  settings <- list(chainCount = as.integer(chains), iterationCount = as.integer(iter %||% 0))
  settings$seed <- read_seed(seed)
  field <- read_random_field(
    g, nodes, directed, weights, list(h = h, tau0 = tau0, tau1 = tau1), allow_null = TRUE
  )
  evidence_arguments <- list(
    p_value = p_value, z_score = z_score, log_bayes_factor = log_bayes_factor, labels = labels
  )
  evidence <- read_evidence(evidence_arguments, field$network)
  check_field_estimable(field, evidence$log_bayes_factor)

  result <- fit_observed_labels(field, evidence$log_bayes_factor) %||%
    sample_labels(field, evidence$log_bayes_factor, settings, threads)
  fit <- c(
    list(
      format_version = fit_format_version, network = field$network, weights = field$weights,
      evidence = evidence, estimated = is.na(field$coefficients), fdr = fdr, seed = settings$seed
    ),
    result
  )
  warn_if_high_mc_error(structure(fit, class = "mrf_fit"))
}

check_field_estimable <- function(field, log_bayes_factors) {
  free_names <- mrf_coefficient_names[is.na(field$coefficients)]
  distinct_values <- unique(log_bayes_factors[!is.na(log_bayes_factors)])
  cause <- if (length(distinct_values) == 0) {
    "no node has evidence"
  } else if (length(distinct_values) == 1 && is.infinite(distinct_values)) {
    "all observed labels are equal"
  } else if (all(field$weights[field$network$ties] == 0)) {
    free_names <- setdiff(free_names, "h")
    "the network has no ties with a positive weight"
  }
  if (!is.null(cause) && length(free_names) > 0) {
    abort_jhergm(
      "{.arg {free_names}} must be specified, and cannot be estimated: {cause}.", "empty"
    )
  }
}

# Fits without sampling. Returns NULL if a label is hidden, or if the logistic regression has no
# finite estimate. An observed label has a log Bayes factor of Inf or -Inf.
fit_observed_labels <- function(field, log_bayes_factors) {
  if (!all(is.infinite(log_bayes_factors))) {
    return(NULL)
  }
  free_names <- names(which(is.na(field$coefficients)))
  estimate <- if (length(free_names) == 0) {
    list(coefficients = field$coefficients, covariance = matrix(0, 0, 0))
  } else {
    request <- list(field = build_field_request(field), labels = as_java_doubles(log_bayes_factors))
    run_java_task("LabelRegressionTask", request)
  }
  if (length(estimate) == 0) {
    inform_jhergm(
      "The logistic regression has no finite estimate: the neighbours' labels predict some labels
       perfectly. The estimates are posterior means instead, whose magnitude depends on the prior.",
      "bound"
    )
    return(NULL)
  }
  free_indices <- match(free_names, estimate$freeNames)
  list(
    probability = as.double(log_bayes_factors > 0), mode = as.integer(sign(log_bayes_factors)),
    coefficients = unlist(estimate$coefficients[mrf_coefficient_names]),
    covariance = estimate$covariance[free_indices, free_indices, drop = FALSE]
  )
}

sample_labels <- function(field, log_bayes_factors, settings, threads) {
  request <- list(
    field = build_field_request(field),
    logBayesFactors = as_java_doubles(replace(log_bayes_factors, is.na(log_bayes_factors), 0)),
    settings = settings
  )
  result <- run_java_task("LabelPosteriorTask", request, "Sampling labels", threads)
  draws <- cbind(
    do.call(cbind, result$draws[mrf_coefficient_names]), associated = result$draws$associatedCount
  )
  list(
    probability = result$probabilities, mode = result$mode,
    coefficients = unlist(result$coefficients[mrf_coefficient_names]),
    covariance = stats::cov(draws[, which(is.na(field$coefficients)), drop = FALSE]), draws = draws,
    run = list(
      chains = settings$chainCount, warmup = result$warmupCount, iterations = result$iterationCount,
      errors = result$standardErrors
    )
  )
}

warn_if_high_mc_error <- function(fit) {
  imprecise_ids <- fit$network$ids[fit$run$errors > 0.1]
  if (length(imprecise_ids) > 0) {
    warn_jhergm(
      c(
        "The Monte Carlo standard error of the probability exceeds 0.1 at {length(imprecise_ids)}
         node{?s}: {format_examples(imprecise_ids)}.",
        i = "Increase {.arg iter} above {fit$run$iterations}."
      ),
      "convergence"
    )
  }
  fit
}
