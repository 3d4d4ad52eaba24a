saved_fits <- do.call(c, lapply(dir(test_path("fits")), read_saved_cases))

test_that("saved fits reproduce the results that were saved with them", {
  expect_gte(length(saved_fits), 20)
  for (saved_case in saved_fits) {
    fit <- saved_case$fit
    node_table <- if (inherits(fit, "mrf_fit")) as.data.frame(fit) else block_membership(fit)
    actual <- list(coef = coef(fit), vcov = vcov(fit), confint = confint(fit), nodes = node_table)
    result_names <- setdiff(names(saved_case), c("fit", "selection"))
    expect_equal(actual[result_names], saved_case[result_names])
    expect_output(print(fit))
    expect_output(print(summary(fit)))
    expect_true(all(is.finite(tidy(fit)$estimate)))
    expect_s3_class(plot(fit), "ggplot")
  }
})

test_that("saved fits can be simulated, checked and refitted", {
  for (fit in lapply(saved_fits, `[[`, "fit")) {
    if (inherits(fit, "mrf_fit")) {
      expect_equal(nrow(simulate(fit, 1, seed = 1, threads = 1)), fit$network$size)
      next
    }
    # One of the fits is degenerate, and the Bayesian ones are short.
    suppressWarnings(classes = c("jhergm_warning_degenerate", "jhergm_warning_convergence"), {
      expect_gte(nrow(simulate(fit, 3, seed = 1, output = "stats", threads = 1)), 3)
      gof <- gof_hergm(fit, 3, "ties", seed = 1, threads = 1)
      refitted <- update(fit, threads = 1)
    })
    tie_counts <- vapply(fit$model$networks, function(network) nrow(network$ties), 0)
    expect_equal(sum(gof$observed), sum(tie_counts))
    expect_identical(refitted$model$columns$name, fit$model$columns$name)
    expect_identical(ncol(coclustering(fit, threads = 1)), ncol(fit$memberships))
    expect_identical(nrow(glance(fit)), 1L)
  }
})

test_that("saved Bayesian fits can be extended", {
  for (fit in lapply(saved_fits, `[[`, "fit")) {
    if (identical(fit$method, "bayes")) {
      extended_fit <- suppress_convergence_warning(extend_fit(fit, 2, threads = 1))
      draws_per_chain <- count_draws_per_chain(fit)
      is_original <- rep(seq_len(draws_per_chain + 2), fit$chains) <= draws_per_chain
      expect_equal(
        as.matrix(extended_fit, "label_free")[is_original, , drop = FALSE],
        as.matrix(fit, "label_free")
      )
    }
  }
})

test_that("migration gives a format 1 fit the class and the fields of a new fit", {
  fits <- read_saved_fits("format-1-kinds.rds")
  expect_identical(class(fits$bayes), "hergm_fit")
  expect_identical(class(read_fit(fits$bayes)), c("hergm_bayes", "hergm_fit"))
  expect_identical(class(read_fit(fits$mle)), c("hergm_ml", "hergm_fit"))
  expect_identical(class(read_mrf_fit(fits$mrf)), "mrf_fit")
  expect_identical(attributes(read_fit(fits$bayes)), attributes(fit_fixtures$one_draw))
  expect_identical(read_fit(fits$bayes)$format_version, fit_format_version)
})

test_that("migrated statistics and columns equal those of the formula, read again", {
  fits <- read_saved_fits("format-1-terms.rds")
  stored_fields <- unlist(lapply(unname(fits), function(fit) fit$model$statistics))
  expect_setequal(stored_fields[names(stored_fields) == "type"], names(format_1_statistic_ids))
  expect_setequal(
    stored_fields[names(stored_fields) == "partner"],
    c("UNDIRECTED", "OTP", "ITP", "OSP", "ISP", "RTP")
  )
  expect_setequal(
    stored_fields[names(stored_fields) == "degree"], c("UNDIRECTED", "OUT", "IN", "TOTAL")
  )
  expect_setequal(
    stored_fields[names(stored_fields) == "weight.shape"], c("CHOOSE", "EXACTLY", "GEOMETRIC")
  )
  for (fit in lapply(fits, read_fit)) {
    offsets <- fit$model$columns$offset
    expected_model <- read_model(
      build_model_formula(fit$model, fit$formula), offset_coef = offsets[!is.na(offsets)]
    )
    expect_identical(fit$model$statistics, expected_model$statistics)
    expect_equal(fit$model$columns, expected_model$columns)
  }
})

test_that("migration recovers the attribute of each categorical statistic", {
  get_attributes <- function(fit) {
    columns <- read_fit(fit)$model$columns
    is_categorical <- !is.na(columns$categorical_attribute)
    stats::setNames(columns$categorical_attribute, columns$name)[is_categorical]
  }
  fits <- read_saved_fits("format-1-terms.rds")
  expect_identical(get_attributes(fits$undirected_terms), c(mix.x.1.2 = "x", mix.x.2.2 = "x"))
  expect_identical(
    get_attributes(fits$directed_terms),
    c(nodematch.x.1 = "x", nodematch.x.2 = "x", nodeifactor.x.2 = "x")
  )
  expect_identical(get_attributes(fits$known), c(nodefactor.x.2 = "x"))
  expect_identical(
    get_attributes(read_saved_fits("format-1-kinds.rds")$directed), c("offset(nodematch.x)" = "x")
  )
})

# Calls of every function that takes a fit. Each uses the variable `fit`.
common_calls <- alist(
  coef(fit), vcov(fit), confint(fit), tidy(fit), glance(fit), nobs(fit), summary(fit),
  capture_output(print(fit)), block_membership(fit), block_probabilities(fit), coclustering(fit, 1),
  plot(fit)$data, plot(fit, "network")$data, plot(fit, "coclustering")$data,
  coef(update(fit, threads = 1)), simulate(fit, 2, seed = 1, output = "stats", threads = 1),
  gof_hergm(fit, 2, seed = 1, threads = 1), predict(fit, "ties", nsim = 2, seed = 1, threads = 1),
  payoffs(fit), potential(fit), link_surplus(fit), player_utilities(fit), pairwise_stable(fit),
  simulate_formation(fit, periods = 10, seed = 1)$path,
  counterfactual(fit, c(nodematch.x = 0), draws = 2, nsim = 2, seed = 1, threads = 1),
  ergm::gof(fit, nsim = 2, seed = 1, threads = 1), capture_output(ergm::mcmc.diagnostics(fit)),
  compare_ergm(fit, ergm_fit, nsim = 2, seed = 1, threads = 1), texreg::extract(fit)
)
bayesian_calls <- alist(
  as.data.frame(fit), as.matrix(fit), as.array(fit), block_draws(fit), plot(fit, "trace")$data,
  plot(fit, "rank")$data, as.matrix(extend_fit(fit, 1, threads = 1)), coda::as.mcmc(fit),
  coda::as.mcmc.list(fit), posterior::as_draws(fit), posterior::as_draws_array(fit),
  posterior::as_draws_df(fit), posterior::as_draws_list(fit), posterior::as_draws_matrix(fit),
  posterior::summarise_draws(posterior::as_draws_rvars(fit), "mean")
)
mrf_calls <- alist(
  as.data.frame(fit), coef(fit), vcov(fit), confint(fit), tidy(fit), summary(fit),
  capture_output(print(fit)), plot(fit)$data, simulate(fit, seed = 1, threads = 1)
)

# Each call must return the same value for a saved fit as for its migration, and must reject a fit
# of a later format, which shows that it calls read_fit(). `...` are other variables of the calls.
expect_calls_migrate <- function(calls, saved_fit, ...) {
  migrated_fit <- read_fit(saved_fit, class(saved_fit))
  later_fit <- replace(saved_fit, "format_version", fit_format_version + 1L)
  for (call in calls) {
    evaluate_call <- function(fit) suppress_convergence_warning(eval(call, list(fit = fit, ...)))
    expect_identical(evaluate_call(saved_fit), evaluate_call(migrated_fit), label = deparse1(call))
    expect_error(evaluate_call(later_fit), class = "jhergm_error_version", label = deparse1(call))
  }
}

test_that("every function that takes a fit migrates one of format 1", {
  lapply(c("coda", "ergm", "texreg"), skip_if_not_installed)
  withr::local_pdf(NULL)
  bayesian_fit <- read_saved_fits("format-1-terms.rds")$selected
  fits <- read_saved_fits("format-1-kinds.rds")
  network <- network::as.network(bayesian_fit$model$networks[[1]])
  ergm_fit <- fit_ergm_quietly(network ~ edges)
  expect_calls_migrate(c(common_calls, bayesian_calls), bayesian_fit, ergm_fit = ergm_fit)
  expect_calls_migrate(c(common_calls, quote(logLik(fit))), fits$two_step, ergm_fit = ergm_fit)
  expect_calls_migrate(mrf_calls, fits$mrf)
  expect_error(logLik(bayesian_fit), class = "jhergm_error_method")
})

test_that("the calls above include every export and method that takes a fit", {
  called_names <- unlist(lapply(c(common_calls, bayesian_calls, mrf_calls), all.names))
  takes_fit <- function(name) identical(names(formals(get(name)))[1], "fit")
  methods <- getNamespaceInfo("jhergm", "S3methods")
  generic_names <- unlist(methods[methods[, 2] %in% c("hergm_fit", "mrf_fit"), 1])
  function_names <- c(Filter(takes_fit, getNamespaceExports("jhergm")), generic_names)
  expect_identical(setdiff(function_names, called_names), "logLik")
})

test_that("a format 1 result of select_blocks() has usable methods and fits", {
  selection <- read_saved_cases("format-1-terms.rds")$selected$selection
  expect_identical(as.data.frame(selection), selection$table)
  expect_s3_class(plot(selection), "ggplot")
  block_counts <- vapply(selection$fits, function(fit) glance(fit)$blocks, 0, USE.NAMES = FALSE)
  expect_equal(block_counts, selection$table$blocks)
})
