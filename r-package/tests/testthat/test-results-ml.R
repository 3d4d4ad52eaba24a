delayedAssign("school_fit", fit_ml(
  school ~ edges + pooled(gwesp(0.25, fixed = TRUE)) + nodematch("race"),
  control = hergm_control(mle_ess = 60)
))

test_that("coef(), vcov(), confint() and tidy() are consistent", {
  estimates <- tidy(school_fit, conf.level = 0.9)
  expect_equal(estimates$estimate, unname(coef(school_fit)))
  expect_equal(estimates$std.error, unname(get_standard_errors(school_fit)))
  expect_equal(estimates$conf.high, estimates$estimate + stats::qnorm(0.95) * estimates$std.error)
  expect_equal(unname(confint(school_fit, 2, level = 0.9)[1, 1]), estimates$conf.low[2])
  common_names <- names(coef(school_fit, parameters = "label_free"))
  expect_equal(
    vcov(school_fit, parameters = "label_free"), vcov(school_fit)[common_names, common_names]
  )
  expect_equal(glance(school_fit, threads = 1)$AIC, AIC(school_fit))
  expect_output(print(summary(school_fit)), "Monte Carlo maximum likelihood.*Block 1: size")
})

test_that("`seed` determines a Monte Carlo MLE, for any number of threads", {
  expect_identical(tidy(update(school_fit, threads = 2)), tidy(school_fit))
  expect_false(identical(coef(update(school_fit, seed = 2, threads = 2)), coef(school_fit)))
})

test_that("variational probabilities sum to 1, and determine the modes and the co-clustering", {
  probabilities <- block_probabilities(school_fit)
  membership <- block_membership(school_fit)
  expect_equal(unname(rowSums(probabilities)), rep(1, nrow(membership)))
  expect_equal(unname(apply(probabilities, 1, which.max)), membership$block)
  expected <- tcrossprod(probabilities)
  diag(expected) <- 1
  expect_equal(coclustering(school_fit), expected)
})

test_that("networks simulated at the MLE have the observed statistics on average", {
  simulated <- simulate(school_fit, 200, seed = 1, output = "stats", threads = 1)
  simulated <- simulated[c("edges", "nodematch.race")]
  observed <- network_stats(school ~ edges + nodematch("race"))
  expect_within_error(
    colMeans(simulated), observed, sapply(simulated, stats::sd) * sqrt(1 / 200 + 1 / 20)
  )
})

test_that("a likelihood fit can be plotted, and methods that require draws reject it", {
  for (type in c("coefficients", "network", "coclustering")) {
    expect_gt(nrow(ggplot2::layer_data(plot(school_fit, type = type))), 0)
  }
  plot_trace <- function(fit) plot(fit, type = "trace")
  methods <- c(as.data.frame, block_draws, posterior::as_draws, posterior::as_draws_df, plot_trace)
  for (method in methods) {
    expect_error(method(school_fit), class = "jhergm_error_method")
  }
  expect_error(AIC(fit_fixtures$one_draw), class = "jhergm_error_method")
})

test_that("predictions, payoffs and counterfactuals use the estimates", {
  fit <- fit_ml(school ~ edges + nodematch("race"), max_blocks = 1)
  probabilities <- predict(fit, "ties", threads = 1)$probability
  expect_equal(range(probabilities), unname(stats::plogis(cumsum(coef(fit)))))
  expect_equal(payoffs(school_fit)$std.error, unname(get_standard_errors(school_fit)) / 2)
  expect_s3_class(plot(payoffs(school_fit)), "ggplot")
  no_homophily <- counterfactual(fit, coef = c(nodematch.race = 0), nsim = 5, seed = 1, threads = 1)
  expect_true(no_homophily$change[1] < 0 && all(is.na(no_homophily$lower)))
  expect_s3_class(ggplot2::ggplot_build(plot(no_homophily))$plot, "ggplot")
  expect_error(select_blocks(school ~ edges, method = "mle"), class = "jhergm_error_method")
})

test_that("moving nodes to a block with an NA estimate requires a value for that coefficient", {
  fit <- fit_ml(build_two_triangles() ~ edges, blocks = c("alone", rep("rest", 5)))
  move_nodes <- function(...) {
    counterfactual(fit, ..., blocks = rep("alone", 6), nsim = 2, threads = 1)
  }
  expect_error(move_nodes(), "edges[alone]", fixed = TRUE, class = "jhergm_error_blocks")
  expect_error(move_nodes(list(edges = function(alpha) alpha + 1)), class = "jhergm_error_blocks")
  expect_identical(move_nodes(c("edges[alone]" = 40))$counterfactual[1], 15)
})

test_that("plotting a fit with no finite estimate is an error", {
  fit <- fit_ml(hergm_network(build_path_matrix()[-3, -3]) ~ edges, blocks = c(1, 1, 2))
  expect_error(plot(fit), class = "jhergm_error_empty")
  expect_error(plot(payoffs(fit)), class = "jhergm_error_empty")
})

test_that("a degenerate fit has each hint of its terms once", {
  network <- simulate_statnet(10, 0.3, directed = TRUE, seed = 4)
  model <- read_model(network ~ edges + ttriple + ctriple + istar(2:3))
  hints <- format_degeneracy_hints(model, list(one_block = TRUE))
  expect_identical(utils::head(hints, -1), c(i = triangle_hint, i = star_hint))
})
