# Fits with default settings to ergm's data sets.

test_that("the one-block posterior on faux.mesa.high matches Bergm's", {
  mesa <- load_ergm_data("faux.mesa.high")
  fit <- fit_hergm(
    mesa ~ edges + nodematch("Grade") + nodematch("Race") + gwesp(0.25, fixed = TRUE),
    max_blocks = 1, seed = 1, threads = 2
  )
  draws <- as.data.frame(fit)
  expect_named(draws, c("edges", "nodematch.Grade", "nodematch.Race", "gwesp.fixed.0.25"))
  # Bergm 5.0.7 with aux.iters = 30000. Its estimates have an ESS of about 100.
  expected_sds <- c(0.15, 0.16, 0.12, 0.11)
  expect_means(draws, c(-6.46, 2.04, 0.29, 1.44), tolerance = 2 * expected_sds / sqrt(100))
  expect_lt(max(abs(log(vapply(draws, stats::sd, 0) / expected_sds))), 3 * sqrt(1 / 200 + 1 / 800))
})

test_that("the modal blocks of Sampson's monks equal his three factions", {
  monks <- load_ergm_data("sampson", "samplike")
  fit <- fit_hergm(monks ~ edges + mutual + ttriple, seed = 1, threads = 2)
  modal_blocks <- block_membership(fit)$block
  factions <- network::get.vertex.attribute(monks, "group")
  expect_identical(match(modal_blocks, modal_blocks), match(factions, factions))
})

test_that("the posterior predictive of `triangles` covers faux.mesa.high, without degeneracy", {
  formula <- load_ergm_data("faux.mesa.high") ~ edges + triangles + nodematch("Race")
  fit <- suppress_convergence_warning(fit_hergm(formula, iter = 500, seed = 1, threads = 2))
  quantiles <- vapply(
    simulate(fit, 400, seed = 1, output = "stats", threads = 2),
    stats::quantile, numeric(3), c(0.025, 0.5, 0.975)
  )
  observed <- network_stats(formula)
  expect_true(all(quantiles[1, ] <= observed & observed <= quantiles[3, ]))
  expect_lt(abs(log(quantiles[2, "triangle"] / observed[["triangle"]])), log(2.5))
})
