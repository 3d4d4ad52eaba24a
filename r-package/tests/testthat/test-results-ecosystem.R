delayedAssign("bayes_fit", fit_short_chains(school ~ edges + nodematch("race"), blocks = "grade"))
delayedAssign("exact_fit", fit_ml(school ~ edges + nodematch("race"), max_blocks = 1))
delayedAssign("ergm_fit", fit_ergm_quietly(school ~ edges + nodematch("race")))

get_race_draws <- function() as.data.frame(bayes_fit)$nodematch.race

test_that("posterior accepts a Bayesian fit", {
  means <- posterior::summarise_draws(bayes_fit, "mean")
  expect_equal(stats::setNames(as.numeric(means$mean), means$variable), coef(bayes_fit))
  expect_error(posterior::summarise_draws(exact_fit), class = "jhergm_error_method")
})

test_that("bayesplot accepts a Bayesian fit, and keeps its chains separate", {
  skip_if_not_installed("bayesplot")
  trace_data <- bayesplot::mcmc_trace(bayes_fit, pars = "nodematch.race")$data
  expect_equal(trace_data$value[trace_data$chain == 2], get_race_draws()[21:40])
  intervals <- bayesplot::mcmc_intervals_data(as.array(bayes_fit, "all"), pars = "mean(edges)")
  expect_equal(intervals$m, stats::median(as.matrix(bayes_fit, "all")[, "mean(edges)"]))
  expect_error(bayesplot::mcmc_trace(exact_fit), class = "jhergm_error_method")
})

test_that("coda accepts a Bayesian fit", {
  skip_if_not_installed("coda")
  effective_sizes <- coda::effectiveSize(bayes_fit)
  expect_equal(effective_sizes[["nodematch.race"]], unname(coda::effectiveSize(get_race_draws())))
  expect_identical(rownames(coda::gelman.diag(bayes_fit)$psrf), names(coef(bayes_fit)))
  expect_error(coda::effectiveSize(exact_fit), class = "jhergm_error_method")
})

test_that("texreg tabulates Bayesian, likelihood and ergm fits together", {
  skip_if_not_installed("texreg")
  cells <- texreg::matrixreg(list(ergm_fit, exact_fit, bayes_fit), parameters = "label_free")
  cells[] <- trimws(cells)
  race_rows <- match("nodematch.race", cells[, 1]) + 0:1
  # An exact MLE has the same estimate, standard error, significance stars and criteria as ergm's.
  matching_rows <- c(race_rows, match(c("AIC", "BIC", "Log Likelihood"), cells[, 1]))
  expect_identical(cells[matching_rows, 3], cells[matching_rows, 2])
  expect_match(cells[race_rows[1], 4], sprintf("%.2f", mean(get_race_draws())), fixed = TRUE)
  expect_match(cells[race_rows[2], 4], sprintf("%.2f]", stats::quantile(get_race_draws(), 0.975)))
  expect_false("edges[7]" %in% cells[, 1])
})

test_that("the texreg method is registered for either order of loading the packages", {
  skip_if_not_installed("texreg")
  for (packages in list(c("texreg", "jhergm"), c("jhergm", "texreg"))) {
    term_names <- callr::r(args = list(packages, bayes_fit), function(packages, fit) {
      options(warn = 2)
      lapply(packages, loadNamespace)
      texreg::extract(fit)@coef.names
    })
    expect_identical(term_names, names(coef(bayes_fit)))
  }
})

test_that("modelsummary tabulates Bayesian, likelihood and ergm fits together", {
  skip_if_not_installed("modelsummary")
  skip_if_not_installed("broom")
  fits <- list(ergm = ergm_fit, exact = exact_fit, bayes = bayes_fit)
  summary_table <- modelsummary::modelsummary(
    fits, output = "data.frame", parameters = "label_free"
  )
  race_rows <- summary_table[summary_table$term == "nodematch.race", ]
  expect_identical(race_rows$exact, race_rows$ergm)
  moments <- c(mean(get_race_draws()), stats::sd(get_race_draws()))
  expect_identical(race_rows$bayes, sprintf(c("%.3f", "(%.3f)"), moments))
  expect_false("edges[7]" %in% summary_table$term)
})

test_that("mcmc.diagnostics() returns a likelihood fit's Monte Carlo errors", {
  skip_if_not_installed("ergm")
  monte_carlo_fit <- fit_ml(
    school ~ pooled(edges + triangles), blocks = "community", control = hergm_control(mle_ess = 60)
  )
  expect_output(
    error_table <- ergm::mcmc.diagnostics(monte_carlo_fit), "Monte Carlo errors are at most"
  )
  expect_gt(error_table$mc.error[error_table$term == "triangle[within]"], 0)
  expect_output(error_table <- ergm::mcmc.diagnostics(exact_fit), "exact maximum likelihood")
  expect_identical(error_table$mc.error, c(0, 0))
})
