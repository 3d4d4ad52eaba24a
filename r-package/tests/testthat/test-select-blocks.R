run_short_selection <- function(formula, ...) {
  suppressWarnings(
    select_blocks(formula, ..., chains = 2, seed = 1, threads = 1, nsim = 100),
    classes = "jhergm_warning_convergence"
  )
}

test_that("a planted number of blocks is recommended", {
  graph <- simulate_hergm(
    matrix(0, 30, 30) ~ edges, c(edges = 1, "edges[between]" = -3), rep(1:3, each = 10), seed = 1
  )[[1]]
  selection <- run_short_selection(
    graph ~ edges, 5, iter = 100, control = hergm_control(warmup = 100)
  )
  expect_equal(selection$recommended, 3)
  expect_identical(selection$fit, selection$fits[["3"]])
  expect_equal(selection$fit$call$max_blocks, 3)
  expect_equal(as.data.frame(selection)$recommended, 1:5 == 3)
  tie_counts <- simulate(selection$fit, 100, seed = 1, output = "stats")$edges
  expected_rmse <- sqrt(mean((tie_counts - network::network.edgecount(graph))^2))
  expect_equal(selection$table$rmse_ties[3], expected_rmse)
  expect_print_and_plot(selection)
})

test_that("the log score matches the exact leave-one-dyad-out posterior predictive probability", {
  fit <- fit_short_chains(build_two_triangles() ~ edges, max_blocks = 1, chains = 1, iter = 1)
  # Quantiles of Beta(7, 8), the posterior of the density under a flat prior on its log-odds.
  # Its mean is 6/14 with one of the 7 ties held out, and 7/14 with one of the 8 non-ties held out.
  fit$coefficients <- cbind(stats::qlogis(stats::qbeta(stats::ppoints(4000), 7, 8)))
  fit$memberships <- fit$memberships[rep(1, 4000), ]
  scores <- compute_dyad_scores(fit, 4000, 1, 1)
  expect_equal(sort(scores$score), log(rep(c(6, 7), c(7, 8)) / 14), tolerance = 1e-3)
  expect_equal(scores$weight, rep(1, 15))
})

test_that("the RMSE, its standard error and the CRPS match their closed forms for N(0, 1)", {
  metrics <- unlist(compute_error_metrics(stats::qnorm(stats::ppoints(1e5))))
  expected <- c(1, sqrt(2) / sqrt(1e5) / 2, (sqrt(2) - 1) / sqrt(pi))
  expect_equal(metrics / expected, rep(1, 3), tolerance = 1e-3)
})

test_that("network lists, directed and incomplete networks are scored on their observed dyads", {
  for (fixture_name in c("panel", "separate", "directed", "missing", "one_draw")) {
    fit <- fit_fixtures[[fixture_name]]
    expect_equal(sum(compute_dyad_scores(fit, 5, 1, 1)$weight), nobs(fit))
  }
  networks <- list(build_two_triangles(), build_two_triangles())
  selection <- run_short_selection(networks ~ edges, c(3, 2), networks = "separate", iter = 1)
  expect_equal(selection$table$max_blocks, 2:3)
  expect_false(anyNA(selection$table))
})

test_that("an invalid `max_blocks` is an error, and unconverged candidates emit one warning", {
  model <- build_two_triangles() ~ edges
  for (max_blocks in list(0, c(1, 2.5), NULL, "3", c(1, NA))) {
    expect_error(select_blocks(model, max_blocks), class = "jhergm_error_argument")
  }
  expect_length(capture_warnings(select_blocks(model, 2, iter = 5, chains = 1, nsim = 2)), 1)
})
