test_that("the jhergm and ergm columns agree for the same model", {
  florentine <- load_ergm_data("florentine", "flomarriage")
  ergm_fit <- fit_ergm_quietly(florentine ~ edges + nodecov("wealth"))
  fit <- fit_ml(florentine ~ edges + nodecov("wealth"), max_blocks = 1)
  withr::local_seed(1)
  generator_state <- .Random.seed
  comparison <- compare_ergm(fit, ergm_fit, nsim = 50, seed = 1, threads = 1)
  expect_identical(.Random.seed, generator_state)
  exact_rows <- comparison[comparison$section != "statistic", ]
  expect_equal(exact_rows$term, c("edges", "nodecov.wealth", "logLik", "AIC", "BIC"))
  expect_equal(exact_rows$jhergm, exact_rows$ergm, tolerance = 1e-6)
  expect_equal(exact_rows$jhergm_low, exact_rows$ergm_low, tolerance = 1e-4)
  simulated_rows <- comparison[comparison$section == "statistic", ]
  expect_equal(simulated_rows$observed, c(20, 2168, 3))
  expect_within_error(
    simulated_rows$jhergm, simulated_rows$ergm,
    sqrt((simulated_rows$jhergm_se^2 + simulated_rows$ergm_se^2) / 50)
  )
  expect_equal(nrow(ggplot2::layer_data(plot(comparison), 2)), 10)
})

test_that("a Bayesian fit's label-free coefficients are matched with ergm's by name", {
  fit <- fit_fixtures$latent
  network <- network::as.network(fit$model$networks[[1]])
  ergm_fit <- fit_ergm_quietly(network ~ edges + nodematch("group") + absdiff("wealth"))
  comparison <- compare_ergm(fit, ergm_fit, nsim = 0)
  expect_equal(
    comparison$term,
    c("mean(edges)", "edges[between]", "mean(triangle)", "nodematch.group", "absdiff.wealth")
  )
  expect_equal(comparison$ergm, unname(coef(ergm_fit)[c(1, 1, NA, 2, 3)]))
  expect_equal(comparison$jhergm, unname(coef(fit, "all")[comparison$term]))
  expect_equal(nrow(compare_ergm(fit, ergm_fit, nsim = 1, seed = 1, threads = 1)), 9)
  expect_error(compare_ergm(fit_fixtures$directed, ergm_fit), class = "jhergm_error_networks")
  expect_error(compare_ergm(fit, fit), class = "jhergm_error_argument")
})

test_that("a term that jhergm does not support omits only its statistics from the checks", {
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  # jhergm has no operator Sum().
  ergm_fit <- fit_ergm_quietly(
    network ~ edges + absdiff("wealth") + Sum(~ nodecov("wealth"), "total") + nodematch("group")
  )
  comparison <- compare_ergm(fit_ml(network ~ edges, max_blocks = 1), ergm_fit, 2, seed = 1)
  statistic_rows <- comparison[comparison$section == "statistic", ]
  expected <- summary(network ~ edges + triangle + absdiff("wealth") + nodematch("group"))
  expect_equal(stats::setNames(statistic_rows$observed, statistic_rows$term), expected)
})
