test_that("independent dyads have their closed-form means, within and between blocks", {
  net <- build_empty_network(9, x = rep(1:3, 3))
  statistics <- simulate_hergm(
    net ~ edges + nodematch("x"),
    coef = c("edges[a]" = 0, "edges[b]" = 1, "edges[between]" = -2, nodematch.x = 0.5),
    blocks = rep(c("a", "b"), c(3, 6)), nsim = 4000, seed = 1, output = "stats", threads = 2
  )
  # Dyads that match and differ on x: 0 and 3 in block a, 3 and 12 in b, 6 and 12 between blocks.
  expected_matches <- 3 * stats::plogis(1.5) + 6 * stats::plogis(-1.5)
  expected_edges <- expected_matches + 3 / 2 + 12 * stats::plogis(1) + 12 * stats::plogis(-2)
  expect_means(statistics, c(expected_edges, expected_matches))
})

test_that("a block beyond the phase boundary is near-complete from any initial network", {
  sparse_net <- simulate_hergm(build_empty_network(30) ~ edges, -3, seed = 1)[[1]]
  simulate_tie_counts <- function(initial_net, ...) {
    formula <- initial_net ~ edges + triangles
    simulate_hergm(formula, c(-3, 0.5), nsim = 20, seed = 1, output = "stats", ...)$edges
  }
  for (initial_net in list(build_empty_network(30), sparse_net, 1 - diag(30))) {
    expect_gte(min(simulate_tie_counts(initial_net)), 433)
  }
  expect_lt(max(simulate_tie_counts(sparse_net, control = hergm_control(large_steps = FALSE))), 60)
})

test_that("a seed gives the same draws for either `output` and any number of threads", {
  formula <- school ~ edges + triangles + nodematch("race")
  coef <- c(edges = -2, triangles = 0.1, "edges[between]" = -5, nodematch.race = 1)
  networks <- simulate_hergm(formula, coef, "grade", nsim = 60, seed = 1, threads = 1)
  statistics <- simulate_hergm(
    formula, coef, "grade",
    nsim = 60, seed = 1, output = "stats", monitor = ~ kstar(2) + edges, threads = 2
  )
  expect_s3_class(networks[[60]], "network")
  expect_identical(
    unlist(statistics[60, ]),
    network_stats(networks[[60]] ~ edges + triangles + nodematch("race") + kstar(2))
  )
})

test_that("the means of a gwesp model equal those of ergm's simulation", {
  skip_if_not_installed("ergm")
  net <- network::network.initialize(25, directed = TRUE)
  formula <- net ~ edges + mutual + gwesp(0.3, fixed = TRUE)
  coef <- c(-3, 1.5, 0.5)
  reference <- ergm::simulate_formula(formula, coef = coef, nsim = 1000, seed = 1, output = "stats")
  actual <- simulate_hergm(formula, coef, nsim = 4000, seed = 1, output = "stats", threads = 2)
  expect_means(
    actual, colMeans(reference), tolerance = 3 * apply(reference, 2, posterior::mcse_mean)
  )
})

test_that("each predictive network has the blocks and coefficients of one draw", {
  fit <- fit_fixtures$separate
  fit$coefficients[] <- ifelse(fit$parameters$scope == "block", Inf, -Inf)[col(fit$coefficients)]
  statistics <- simulate(fit, nrow(fit$coefficients), seed = 1, output = "stats")
  expect_equal(
    sort(as.vector(tapply(statistics$edges, statistics$sim, sum))),
    sort(fit$hyperparameters[, "within_dyads"])
  )
})

test_that("a `coef` that does not match the model's coefficients is rejected", {
  expect_coef_error <- function(pattern, coef, blocks = "x") {
    expect_error(
      simulate_hergm(build_seven_node_network() ~ edges + triangles, coef, blocks),
      pattern, class = "jhergm_error_coef"
    )
  }
  expect_coef_error("no value for.*between", c(edges = 0, triangle = 0))
  expect_coef_error("Did you mean \"triangle", c(edges = 0, triangel = 0), blocks = NULL)
  expect_coef_error("require `blocks`", c("edges[1]" = 0, triangle = 0), blocks = NULL)
  expect_coef_error("has 2 values, but the model requires 5", c(0, 0))
  expect_coef_error("duplicate name", c(edges = 0, edges = 1, triangle = 0), blocks = NULL)
})
