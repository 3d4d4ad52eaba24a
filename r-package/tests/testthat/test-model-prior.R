test_that("a covariate's unit and origin change only its coefficient's scale and the intercept", {
  sample_coefficients <- function(income, ...) {
    net <- build_seven_node_network()
    net$attributes$income <- income
    as.data.frame(fit_short_chains(net ~ edges + absdiff("income") + nodecov("income"), ...))
  }
  income_thousands <- c(20, 35, 90, 41, 58, 64, 120)
  for (max_blocks in 1:2) {
    draws <- sample_coefficients(income_thousands, max_blocks = max_blocks)
    dollar_draws <- sample_coefficients(1000 * (income_thousands + 2000), max_blocks = max_blocks)
    slope_names <- c("absdiff.income", "nodecov.income")
    expect_equal(1000 * dollar_draws[slope_names], draws[slope_names], tolerance = 1e-6)
    intercept_names <- setdiff(names(draws), slope_names)
    shifted_intercepts <- dollar_draws[intercept_names] + 4000 * draws$nodecov.income
    expect_equal(shifted_intercepts, draws[intercept_names], tolerance = 1e-5)
  }
})

test_that("a coefficient with a flat likelihood has the supplied prior as its posterior", {
  # Blocks of two nodes contain no triangle, so their likelihood is flat in that coefficient.
  prior <- hergm_prior(block_mean = c(triangles = 2), block_sd = c(triangle = 0.5))
  fit <- suppressMessages(fit_hergm(
    build_seven_node_network() ~ edges + triangles,
    blocks = c(1, 1, 2, 2, 3, 3, 4), prior = prior, iter = 4000, seed = 1, threads = 2
  ))
  draws <- as.data.frame(fit)[c("triangle[1]", "triangle[4]")]
  expect_means(cbind(draws, (draws - 2)^2), c(2, 2, 0.25, 0.25))
})

test_that("with a flat likelihood, the hyperparameters follow Mele's hyperpriors", {
  fit <- fit_hergm(
    build_seven_node_network() ~ edges + triangles,
    blocks = c(1, 1, 2, 2, 3, 3, 4), prior = hergm_prior("mele"), iter = 4000, seed = 1, threads = 2
  )
  draws <- as.data.frame(fit, parameters = "hyperparameters")
  mu <- draws[["mean(triangle)"]]
  precision <- draws[["sd(triangle)"]]^-2
  expect_means(cbind(mu, mu^2, precision, precision^2), c(0, 1, 1, 1.1))
})

test_that("the default prior bounds the coefficients of latent blocks that are cliques", {
  cliques <- kronecker(diag(3), matrix(1, 5, 5)) - diag(15)
  fit <- fit_hergm(cliques ~ edges + triangles, seed = 1, threads = 2)
  expect_identical(block_membership(fit)$block, rep(unique(block_membership(fit)$block), each = 5))
  expect_lt(max(coef(fit)), 5)
})

test_that("an invalid prior is rejected with an error that states the cause", {
  expect_error(hergm_prior("melee"), "mele", class = "jhergm_error_argument")
  expect_error(hergm_prior(block_sd = 0), "positive", class = "jhergm_error_argument")
  expect_error(hergm_prior(block_weights = c(1, NA)), "finite", class = "jhergm_error_argument")
  expect_error(hergm_prior(concentration = 1, block_weights = 1), "not both")
  fit_with_prior <- function(...) {
    fit_hergm(build_seven_node_network() ~ edges + triangles, prior = hergm_prior(...))
  }
  expect_error(fit_with_prior(block_mean = c(triad = 0)), "triad", class = "jhergm_error_prior")
  expect_error(
    fit_with_prior(between_mean = c(triangle = 0)), "applies to `edges`",
    class = "jhergm_error_prior"
  )
  expect_error(fit_with_prior(block_sd = 1:3), "3 values for 2", class = "jhergm_error_prior")
})

test_that("the default prior bounds the coefficients of large known cliques", {
  blocks <- rep(1:6, each = 40)
  cliques <- outer(blocks, blocks, "==") - diag(240)
  fit <- fit_short_chains(cliques ~ edges + triangles, blocks = blocks, chains = 1, iter = 200)
  expect_lt(max(abs(as.data.frame(fit))), 40)
})
