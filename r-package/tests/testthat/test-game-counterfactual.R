graph <- simulate_statnet(20, 0.3, directed = FALSE, seed = 1)
node_groups <- network::get.vertex.attribute(graph, "group")
two_blocks <- rep(1:2, each = 10)
# The columns are edges[1], edges[2], edges[between] and nodematch.group.
draws <- cbind(c(-1, -0.5, 0), c(0.5, 0, -1), -2, c(0.5, 1, 1.5))
fit <- build_fit_with_draws(graph ~ edges + nodematch("group"), draws, blocks = two_blocks)

# The means and variances of the tie count and the welfare, which are sums over independent dyads.
compute_exact_moments <- function(theta, blocks = two_blocks, groups = node_groups) {
  log_odds <- ifelse(outer(blocks, blocks, `==`), theta[blocks], theta[3])
  log_odds <- (log_odds + theta[4] * outer(groups, groups, `==`))[upper.tri(log_odds)]
  p <- stats::plogis(log_odds)
  rbind(
    mean = c(sum(p), sum(p * log_odds)),
    variance = c(sum(p * (1 - p)), sum(p * (1 - p) * log_odds^2))
  )
}

test_that("each draw's change in ties and welfare matches its closed form", {
  changed_blocks <- replace(two_blocks, 1:4, 2)
  cases <- list(
    list(
      arguments = list(coef = c(nodematch.group = 0)),
      compute_moments = function(theta) compute_exact_moments(replace(theta, 4, 0))
    ),
    list(
      arguments = list(coef = list(edges = function(alpha) alpha + 1, "edges[2]" = 0)),
      compute_moments = function(theta) compute_exact_moments(c(theta[1] + 1, 0, theta[3:4]))
    ),
    list(
      arguments = list(blocks = c(rep(2, 4), rep(NA, 16))),
      compute_moments = function(theta) compute_exact_moments(theta, changed_blocks)
    ),
    list(
      arguments = list(attributes = list(group = "b")),
      compute_moments = function(theta) compute_exact_moments(theta, groups = rep(1, 20))
    )
  )
  for (case in cases) {
    # With seed = 2, row i of the result's draws uses row i of `draws`.
    result <- do.call(counterfactual, c(list(fit, nsim = 1000, seed = 2), case$arguments))
    for (draw in 1:3) {
      baseline <- compute_exact_moments(draws[draw, ])
      changed <- case$compute_moments(draws[draw, ])
      errors <- attr(result, "draws")[draw, c("ties", "welfare")] - (changed - baseline)["mean", ]
      expect_lt(max(abs(errors) / sqrt((changed + baseline)["variance", ] / 1000)), 4)
    }
  }
  expect_print_and_plot(result)
})

test_that("the outcomes of a deterministic network match sna and the definitions", {
  skip_if_not_installed("sna")
  for (directed in c(FALSE, TRUE)) {
    observed <- simulate_statnet(20, 0.3, directed, seed = 1)
    groups <- network::get.vertex.attribute(observed, "group")
    target <- get_adjacency_matrix(simulate_statnet(20, 0.4, directed, seed = 2))
    edgecov_fit <- build_fit_with_draws(
      observed ~ edges + edgecov(target), cbind(-30, 0), max_blocks = 1
    )
    result <- counterfactual(edgecov_fit, c(edgecov.target = 60), segregation = "group", nsim = 2)
    same_group <- outer(groups, groups, `==`)
    within_fraction <- tapply(rowSums(target * same_group), groups, sum) /
      tapply(rowSums(target), groups, sum)
    null_fraction <- (table(groups) - 1) / 19
    expected <- c(
      network_stats(target ~ edges + triangles), sna::gtrans(target),
      30 * sum(target) / (2 - directed),
      1 - (sum(target * !same_group) / sum(target)) / (sum(!same_group) / 380),
      (within_fraction - null_fraction) /
        ifelse(within_fraction > null_fraction, 1 - null_fraction, null_fraction)
    )
    expect_equal(result$counterfactual, unname(expected))
    expect_equal(is.na(result$change), !result$outcome %in% c("ties", "triangles", "welfare"))
  }
})

test_that("a level keeps its coefficient when the reference level becomes empty", {
  nodefactor_fit <- build_fit_with_draws(
    graph ~ edges + nodefactor("group"), cbind(-30, 30, -30), max_blocks = 1
  )
  result <- counterfactual(
    nodefactor_fit, attributes = list(group = function(groups) sub("[ac]", "b", groups))
  )
  expect_equal(result$counterfactual[1], 190)
  expect_error(
    counterfactual(nodefactor_fit, attributes = list(group = "new")), "statistics do not match"
  )
})

test_that("a string can replace a factor's values without changing its reference level", {
  observed <- build_two_triangles(f = factor(rep(c("z", "m", "a"), 2), c("z", "m", "a")))
  nodefactor_fit <- build_fit_with_draws(
    observed ~ edges + nodefactor("f"), cbind(-30, 30, -30), max_blocks = 1
  )
  result <- counterfactual(nodefactor_fit, attributes = list(f = "m"))
  expect_equal(result$counterfactual[1], 15)
  expect_equal(result$lower[1], NA_real_)
  expect_print_and_plot(result)
})

test_that("an attribute change is an error if an object in the formula changed after the fit", {
  exponent <- 1
  nodecov_fit <- fit_short_chains(graph ~ edges + nodecov(~ wealth^exponent), max_blocks = 1)
  exponent <- 2
  expect_error(counterfactual(nodecov_fit, attributes = list(wealth = 0)), "does not reproduce")
})

test_that("an identity change has effect 0, and results do not depend on the thread count", {
  for (fixture_name in names(fit_fixtures)) {
    result <- counterfactual(
      fit_fixtures[[fixture_name]], list(edges = identity), draws = 3, nsim = 2
    )
    expect_true(all(result$change[result$outcome == "ties"] == 0), label = fixture_name)
  }
  run_counterfactual <- function(threads) {
    counterfactual(
      fit_fixtures$separate, blocks = list(rep(1, 12), rep(NA, 9)), segregation = "group",
      draws = 4, nsim = 2, seed = 1, threads = threads
    )
  }
  expect_identical(run_counterfactual(1), run_counterfactual(3))
  expect_equal(run_counterfactual(1)$change[1:8] == 0, rep(FALSE, 8))
  expect_print_and_plot(run_counterfactual(1))
})

test_that("invalid changes are errors, and a change to an unused attribute emits a message", {
  expect_error(counterfactual(fit), class = "jhergm_error_argument")
  expect_error(counterfactual(fit, 0), class = "jhergm_error_argument")
  expect_error(counterfactual(fit, c(edge = 0)), class = "jhergm_error_coef")
  expect_error(counterfactual(fit, c("edges[9]" = 0)), class = "jhergm_error_coef")
  expect_error(counterfactual(fit, list(edges = range)), class = "jhergm_error_coef")
  expect_error(counterfactual(fit, blocks = rep(3, 20)), class = "jhergm_error_blocks")
  for (change in list(list(grup = 1), list(group = 1:3), list(group = NA))) {
    expect_error(counterfactual(fit, attributes = change), class = "jhergm_error_attribute")
  }
  expect_message(counterfactual(fit, attributes = list(year = 1), nsim = 2), "no term")
})
