test_that("the posterior on seven nodes matches exact enumeration", {
  prior <- hergm_prior(
    block_mean = c(edges = -1, triangle = 0), block_sd = c(edges = 1, triangle = 1),
    between_mean = 0, between_sd = 5, shared_mean = 0, shared_sd = 5, block_weights = c(0.5, 0.5)
  )
  fit <- fit_hergm(
    build_seven_node_network() ~ edges + triangles + nodematch("x"),
    max_blocks = 2, prior = prior, iter = 10000, seed = 1, threads = 2
  )
  draws <- as.data.frame(fit)
  blocks <- block_draws(fit)
  get_first_node_draws <- function(term) {
    ifelse(blocks[, 1] == 1, draws[[paste0(term, "[1]")]], draws[[paste0(term, "[2]")]])
  }
  expect_means(
    cbind(
      draws[c("edges[between]", "nodematch.x")], get_first_node_draws("edges"),
      get_first_node_draws("triangle"), blocks[, -1] == blocks[, 1]
    ),
    c(-1.3936, -0.3104, -0.3017, 0.2877, 0.7112, 0.7277, 0.8114, 0.1970, 0.2785, 0.2448)
  )
})

test_that("the posterior of one block with independent ties matches quadrature", {
  fit <- fit_hergm(
    build_seven_node_network() ~ edges, max_blocks = 1, iter = 3000, seed = 1, threads = 2
  )
  grid <- seq(-5, 5, by = 0.01)
  density <- stats::dbinom(9, 21, stats::plogis(grid)) * stats::dnorm(grid, 0, 10)
  edges_draws <- as.data.frame(fit)$edges
  expect_means(
    cbind(edges_draws, edges_draws^2), c(sum(grid * density), sum(grid^2 * density)) / sum(density)
  )
})

test_that("`seed` or set.seed() determines the draws, for any number of threads", {
  run_fit <- function(...) {
    fit <- fit_hergm(
      school ~ edges + triangles + nodematch("race"),
      iter = 10, control = hergm_control(warmup = 20), ...
    )
    fit[c("coefficients", "hyperparameters", "memberships")]
  }
  suppress_convergence_warning({
    expected <- run_fit(seed = 5, threads = 1)
    expect_identical(run_fit(seed = 5, threads = 2), expected)
    expect_false(identical(run_fit(seed = 6, threads = 2), expected))
    expect_identical(
      withr::with_seed(1, run_fit(threads = 1)), withr::with_seed(1, run_fit(threads = 2))
    )
  })
})

test_that("planted blocks and coefficients are recovered with default settings", {
  planted_blocks <- rep(1:4, each = 15)
  true_coefficients <- c("edges[between]" = -4, nodematch.x = 0.7)
  empty_network <- build_empty_network(60, x = rep(1:3, 20))
  network <- simulate_hergm(
    empty_network ~ edges + triangles + nodematch("x"),
    coef = c(edges = -0.8, triangle = 0.1, true_coefficients), blocks = planted_blocks, seed = 1
  )[[1]]
  fit <- fit_hergm(network ~ edges + triangles + nodematch("x"), seed = 1, threads = 2)
  expect_true(glance(fit)$converged)
  confusion_matrix <- table(block_membership(fit)$block, planted_blocks)
  expect_gte(sum(apply(confusion_matrix, 2, max)), 58)
  expect_length(unique(apply(confusion_matrix, 2, which.max)), 4)
  true_coefficients <- c(true_coefficients, "mean(edges)" = -0.8, "mean(triangle)" = 0.1)
  draws <- as.data.frame(fit, parameters = "label_free")[names(true_coefficients)]
  expect_lt(max(abs(colMeans(draws) - true_coefficients) / vapply(draws, stats::sd, 0)), 3)
})

test_that("known memberships are constant, and draws satisfy max_blocks and max_block_size", {
  known_blocks <- c(2, NA, NA, NA, NA, NA, 3)
  fit <- fit_short_chains(
    build_seven_node_network() ~ edges, blocks = known_blocks, max_blocks = 3, max_block_size = 3
  )
  blocks <- block_draws(fit)
  expect_true(all(blocks[, 1] == 2 & blocks[, 7] == 3))
  expect_setequal(blocks, 1:3)
  expect_identical(max(apply(blocks, 1, tabulate, 3)), 3L)
})

test_that("an offset of -Inf excludes dyads, and the posterior depends only on the others", {
  ties <- data.frame(from = c(1, 1, 2, 5, 6), to = c(2, 3, 4, 6, 7))
  network <- hergm_network(ties, data.frame(id = 1:8, side = rep(0:1, each = 4)), directed = FALSE)
  fit <- fit_hergm(
    network ~ edges + offset(absdiff("side")),
    offset_coef = -Inf, max_blocks = 1, iter = 2000, seed = 1, threads = 2
  )
  grid <- seq(-5, 5, by = 0.01)
  density <- stats::dbinom(5, 12, stats::plogis(grid)) * stats::dnorm(grid, 0, 10)
  expect_means(as.data.frame(fit)$edges, sum(grid * density) / sum(density))
  expect_identical(coef(fit)[[2]], -Inf)
  expect_true(all(simulate(fit, 20, seed = 1, output = "stats")[[2]] == 0))
})

test_that("a fit that has not converged warns", {
  expect_warning(
    fit_hergm(
      build_seven_node_network() ~ edges, control = hergm_control(max_iter = 20), seed = 1,
      threads = 2
    ),
    "Not converged.*max_iter", class = "jhergm_warning_convergence"
  )
})

test_that("a statistic at its minimum gives a message, and a finite posterior mean", {
  expect_message(
    fit <- fit_short_chains(
      read_network_quietly(build_path_matrix()) ~ edges + triangles, max_blocks = 1
    ),
    "triangle", class = "jhergm_message_bound"
  )
  expect_true(all(is.finite(coef(fit))))
})

test_that("bounds that conflict with the node count, known blocks or weights are rejected", {
  network <- build_seven_node_network()
  expect_rejection <- function(pattern, ...) {
    expect_error(fit_hergm(network ~ edges, ...), pattern, class = "jhergm_error_blocks")
  }
  expect_rejection("capacity\\s+of\\s+6\\s+nodes.*has\\s+7", max_blocks = 2, max_block_size = 3)
  expect_rejection("3 known blocks", blocks = c(1, 2, 3, NA, NA, NA, NA), max_blocks = 2)
  expect_rejection("has 4 nodes", blocks = "x", max_block_size = 3)
  expect_rejection("has 2 values", max_blocks = 3, prior = hergm_prior(block_weights = c(1, 2)))
})

test_that("empty, complete and oversized networks and unknown arguments are rejected", {
  expect_error(fit_hergm(build_empty_network(4) ~ edges), class = "jhergm_error")
  expect_error(fit_hergm(1 - diag(4) ~ edges), class = "jhergm_error")
  path_network <- read_network_quietly(data.frame(from = 1:20000, to = 2:20001), directed = FALSE)
  expect_error(fit_hergm(path_network ~ edges), "20000", class = "jhergm_error_limit")
  expect_error(fit_hergm(build_seven_node_network() ~ edges, max_blcoks = 2), "max_blocks")
})

test_that("SIGINT stops a fit, and the same process can fit again", {
  skip_if_not_installed("callr")
  skip_on_os("windows")
  session <- callr::r_session$new()
  withr::defer(session$close())
  run_fit <- function(iter) {
    formula <- jhergm::school ~ edges + triangles
    control <- jhergm::hergm_control(warmup = 5)
    tryCatch(
      class(jhergm::fit_hergm(formula, iter = iter, control = control, threads = 2)),
      interrupt = function(condition) "interrupted"
    )
  }
  session$run(run_fit, list(1))
  session$call(run_fit, list(1e5))
  expect_identical(session$poll_process(1000), "timeout")
  session$interrupt()
  expect_identical(session$poll_process(10000), "ready")
  expect_identical(session$read()$result, "interrupted")
  expect_identical(session$run(run_fit, list(1)), c("hergm_bayes", "hergm_fit"))
})
