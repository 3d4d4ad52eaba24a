model <- build_two_triangles() ~ edges + triangles
two_blocks <- rep(1:2, each = 3)
theta <- c(edges = -0.5, triangle = 1, "edges[between]" = -1)

test_that("replaying the events reproduces the path and the final network's potential", {
  game <- simulate_formation(
    model, theta, two_blocks, periods = 300, points = 300, start = "observed", events = TRUE,
    seed = 1
  )
  events <- game$events
  tie_changes <- (events$action == "form") - (events$action == "cut")
  expect_equal(game$path$edges, cumsum(c(7, tie_changes)))
  expect_equal(game$path$potential, cumsum(c(-2, tie_changes * events$surplus)))
  expect_equal(events$action %in% c("form", "keep"), events$surplus + events$shock > 0)
  final_potential <- potential(game$network ~ edges + triangles, theta, two_blocks)
  expect_equal(final_potential, game$path$potential[301])
  expect_identical(as.data.frame(game), game$path)
  expect_print_and_plot(game)
})

test_that("pairs meet at rates proportional to rho_within and rho_between * n^-delta", {
  game <- simulate_formation(
    model, theta, two_blocks, periods = 2e4, rho_within = 0.8, rho_between = 0.4, delta = 0.5,
    events = TRUE, seed = 1
  )
  # Two blocks of 3 nodes have 6 within-block dyads and 9 between-block dyads.
  p_within <- 6 * 0.8 / (6 * 0.8 + 9 * 0.4 / sqrt(6))
  is_within <- (game$events$from < "d") == (game$events$to < "d")
  expect_lt(abs(mean(is_within) - p_within), 4 * sqrt(p_within * (1 - p_within) / 2e4))
  expect_equal(game$meetings, 2e4 * c(within = p_within / 6, between = (1 - p_within) / 9))
})

test_that("a directed dyad is mutual with its closed-form probability", {
  dyad <- hergm_network(matrix(0, 2, 2), directed = TRUE)
  game <- simulate_formation(dyad ~ edges + mutual, c(-1, 2), periods = 2e5, points = 4e3, seed = 1)
  expected <- 1 / (2 + 2 * exp(-1))
  expect_lt(abs(mean(game$path$mutual[-1]) - expected), 4 * sqrt(expected * (1 - expected) / 4e3))
})

test_that("blocks drawn from the prior satisfy their bounds and are reproducible by seed", {
  simulate_game <- function(...) {
    simulate_formation(model, c(theta, "edges[40]" = 1), hergm_prior(concentration = 3), ...)
  }
  game <- simulate_game(max_blocks = 3, max_block_size = 2, seed = 1)
  expect_equal(tabulate(game$blocks$block), c(2, 2, 2))
  expect_identical(
    simulate_game(seed = 2)[c("path", "blocks")], simulate_game(seed = 2)[c("path", "blocks")]
  )
  expect_equal(simulate_game(max_blocks = 1, periods = 0)$blocks$block, rep(1, 6))
  expect_error(simulate_game(max_blocks = 2, max_block_size = 2), class = "jhergm_error_blocks")
})

test_that("simulate_formation() accepts every type of fit", {
  for (fixture_name in names(fit_fixtures)) {
    fit <- fit_fixtures[[fixture_name]]
    game <- simulate_formation(fit, network = length(fit$model$networks), points = 1, seed = 1)
    final_tie_count <- network::network.edgecount(game$network)
    expect_equal(game$path$edges, c(0, final_tie_count), label = fixture_name)
  }
})

test_that("invalid rates, bounds, coefficients and networks are errors", {
  expect_error(simulate_formation(model, theta, two_blocks, rho_between = 0), "positive")
  expect_error(simulate_formation(model, theta, two_blocks, max_blocks = 2), "hergm_prior")
  expect_error(simulate_formation(model, 1:3, hergm_prior()), class = "jhergm_error_coef")
  expect_error(simulate_formation(list(build_path_matrix()) ~ edges, 1), "one network")
  expect_error(
    simulate_formation(fit_fixtures$missing, start = "observed"), class = "jhergm_error_missing"
  )
})
