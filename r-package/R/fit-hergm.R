#' Fit a hierarchical ERGM
#'
#' Estimates Mele's model of homophily and clustering. Each node belongs to one
#' block. Within a block, ties follow an ERGM with block-specific coefficients; between blocks,
#' dyads are independent; covariate terms have one coefficient for all dyads. Every coefficient is
#' on ergm's scale.
#'
#' Chains start from different partitions and adapt their proposals in warm-up. The blocks of all
#' chains are then relabeled together (Stephens 2000), in decreasing order of size. Report the
#' quantities that do not depend on labels, such as the shared coefficients and the mean over
#' blocks.
#'
#' @section Likelihood methods:
#' `"mle"` is exact if dyads are independent, and otherwise Monte Carlo maximum likelihood, as in
#' ergm. A degenerate model stops with an error of class `jhergm_error_degenerate`. `"mple"` needs
#' no simulation and is the fastest; its standard errors account for the dependence between ties.
#'
#' With latent blocks, both are two-step estimators and can fit a million nodes. The first step
#' estimates the blocks and their number from the ties alone, with a degree correction. The second
#' treats the blocks as known. See [hergm_ml] for the results.
#'
#' @section Several machines:
#' Under a [future::plan()] such as `multisession` or `cluster`, each chain runs on a worker. So do
#' the fits of [select_blocks()], and each network of a list when it is partitioned, simulated or
#' checked. Results equal those of a local run. Every worker needs jhergm, and uses `threads`
#' threads. The search for the chains' initial states runs in the calling process.
#'
#' @inheritParams network_stats
#' @param blocks Known memberships: the name of an attribute, or a vector, which is matched to the
#'   nodes by name if it has names. `NA` marks a latent membership. Known blocks keep their labels.
#' @param max_blocks The maximum number of blocks in a network. `NULL` sets no bound, and 1 gives an
#'   ordinary ERGM with ergm's coefficient names.
#' @param max_block_size The maximum number of nodes in a block.
#' @param method `"bayes"`; `"mle"`, for maximum likelihood; or `"mple"`, for maximum
#'   pseudo-likelihood.
#' @param prior See [hergm_prior()].
#' @param chains The number of Markov chains.
#' @param iter The number of draws to keep from each chain. `NULL` samples until the label-free
#'   quantities have converged, up to an iteration cap; see [hergm_control()].
#' @param seed A whole number that determines the result, for any number of threads. With `NULL`,
#'   [set.seed()] determines it.
#' @param threads The number of threads. `NULL` uses every core, or two under `R CMD check`.
#' @param control See [hergm_control()].
#' @param offset_coef The fixed coefficients of the `offset()` terms.
#' @param checkpoint The path of a file in which a Bayesian fit saves its chains as it runs. If the
#'   file exists, the same call resumes from it. See [long_runs].
#' @param ... Must be empty.
#' @return An object of class `hergm_fit`, with the subclass `hergm_bayes` or `hergm_ml`. It is
#'   plain R data that includes the network, so [saveRDS()] stores all of it. See
#'   [summary.hergm_fit()], [block_membership()] and [gof_hergm()].
#' @references Mele, A. (2018). A structural model of homophily and clustering in social networks.
#'   NBER Summer Institute.
#'
#'   Stephens, M. (2000). Dealing with label switching in mixture models. *Journal of the Royal
#'   Statistical Society B*, 62, 795-809.
#' @examples
#' fit_hergm(school ~ edges + nodematch("race"), max_blocks = 1, method = "mle")
#' fit_hergm(
#'   school ~ pooled(edges + gwesp(0.25, fixed = TRUE)) + nodematch("race"),
#'   method = "mple", seed = 1, threads = 2
#' )
#' # A Bayesian fit with known blocks. vignette("jhergm") has latent ones, and triangles.
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' summary(fit, blocks = 2)
#' @export
fit_hergm <- function(formula, blocks = NULL, max_blocks = NULL, max_block_size = Inf,
                      method = c("bayes", "mle", "mple"), prior = hergm_prior(), chains = 4,
                      iter = NULL, seed = NULL, threads = NULL, control = hergm_control(),
                      networks = NULL, offset_coef = NULL, checkpoint = NULL, ...) {
  start_time <- proc.time()[["elapsed"]]
  check_dots_empty(...)
  method <- read_choice(method, "method", c("bayes", "mle", "mple"))
  check_s3_class(prior, "prior", "hergm_prior")
  control <- read_control(control)
  check_whole_number(chains, "chains", min = 1, max = 256)
  check_whole_number(
    iter, "iter", min = 1, max = max_iteration_count %/% control$thin, allow_null = TRUE
  )
  check_whole_number(threads, "threads", min = 1, allow_null = TRUE)
  model <- read_model(formula, networks, offset_coef)
  environment(formula) <- globalenv()
  fit <- structure(
    list(
      format_version = fit_format_version, call = drop_formula_environment(match.call()),
      formula = formula, method = method, model = model, plan = NULL, prior = prior
    ),
    class = get_fit_class(method)
  )
  fit$plan <- plan_fit(fit, blocks, max_blocks, max_block_size, checkpoint)
  checkpoint <- read_checkpoint_argument(checkpoint)
  lapply(model$networks, check_fittable)
  check_estimable(model)
  # A resumed call also draws a seed, so that R's generator ends in the same state as in the first.
  new_seed <- read_seed(seed)
  settings <- list(
    chains = as.integer(chains), iter = iter,
    seed = if (is.null(seed)) checkpoint$key$seed %||% new_seed else new_seed, control = control
  )
  fit[names(settings)] <- settings
  run_estimator(fit, settings, threads, checkpoint, start_time)
}

# Checks the arguments whose limits depend on the estimator, and returns build_block_plan()'s plan.
plan_fit <- function(fit, blocks, max_blocks, max_block_size, checkpoint) {
  UseMethod("plan_fit")
}

# Adds the estimates to a fit that has only its inputs. `start_time` is the elapsed time at the
# start of the call.
run_estimator <- function(fit, settings, threads, checkpoint, start_time) {
  UseMethod("run_estimator")
}
