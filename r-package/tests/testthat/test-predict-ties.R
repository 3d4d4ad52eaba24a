# The path 1 - 2 - 3 and the tie 4 - 5, with the dyads 1 - 3, 1 - 4 and 3 - 4 missing.
incomplete_adjacency <- matrix(0, 5, 5)
incomplete_adjacency[build_dyad_matrix(1, 2, 2, 3, 4, 5)] <- 1
incomplete_adjacency[build_dyad_matrix(1, 3, 1, 4, 3, 4)] <- NA
incomplete_adjacency <- incomplete_adjacency + t(incomplete_adjacency)
draws <- rbind(c(-0.5, 0.8), c(-1, 0.3))

compute_exact_means <- function(adjacency, dyads) {
  rowMeans(apply(draws, 1, function(theta) {
    completions <- enumerate_completions(adjacency, build_triangle_potential(theta))
    Reduce(`+`, Map(`*`, completions$graphs, completions$probabilities))[dyads]
  }))
}

test_that("tie probabilities match enumeration", {
  fit <- suppressMessages(
    build_fit_with_draws(incomplete_adjacency ~ edges + triangles, draws, max_blocks = 1)
  )
  # A conditional probability here lies between 0.26 and 0.87, so its sd is at most 0.31.
  tolerance <- 4 * 0.31 / sqrt(2e4)
  conditional <- predict(fit, nsim = 2e4, seed = 1)
  dyads <- cbind(conditional$from, conditional$to)
  expect_equal(dyads, build_dyad_matrix(1, 3, 1, 4, 3, 4))
  expect_lt(
    max(abs(conditional$probability - compute_exact_means(incomplete_adjacency, dyads))), tolerance
  )
  marginal <- predict(fit, type = "marginal", nsim = 2e4, seed = 1)
  expect_lt(
    max(abs(marginal$probability - compute_exact_means(incomplete_adjacency * NA, dyads))),
    tolerance
  )
  expect_print_and_plot(conditional)
})

test_that("without dependence, both types equal the posterior mean of the inverse logit", {
  fit <- fit_fixtures$tiny_blocks
  expected <- colMeans(stats::plogis(fit$coefficients[, c("edges[7]", "edges[between]")]))
  for (type in c("conditional", "marginal")) {
    prediction <- predict(fit, cbind(3, 2:1), type, nsim = 40)
    expect_equal(prediction$probability, unname(expected), tolerance = 1e-12)
  }
})

test_that("predict() accepts every type of fit, and does not depend on the thread count", {
  for (fixture_name in names(fit_fixtures)) {
    for (type in c("conditional", "marginal")) {
      predict_all_dyads <- function(threads) {
        predict(fit_fixtures[[fixture_name]], "all", type, 8, 1, threads)
      }
      prediction <- predict_all_dyads(1)
      expect_identical(predict_all_dyads(3), prediction, label = fixture_name)
      expect_true(all(prediction$probability > 0 & prediction$probability <= 1))
    }
  }
  expect_print_and_plot(prediction)
})

test_that("`dyads` is required for a fit without missing dyads", {
  expect_error(predict(fit_fixtures$latent), class = "jhergm_error_dyads")
  expect_error(predict(fit_fixtures$latent, newdata = 1), class = "jhergm_error_argument")
  expect_equal(nrow(predict(fit_fixtures$panel, "missing")), 0)
})
