expect_ergm_estimates <- function(formula) {
  ergm_fit <- fit_ergm_quietly(formula, control = ergm::control.ergm(MPLE.type = "glm"))
  # ergm's regression stops early, and reports the variances of its penultimate iteration.
  regression_data <- ergm::ergmMPLE(formula)
  glm_fit <- stats::glm(
    regression_data$response ~ regression_data$predictor - 1, family = stats::binomial,
    weights = regression_data$weights,
    control = list(epsilon = 1e-14, maxit = 100)
  )
  for (method in c("mle", "mple")) {
    jhergm_fit <- fit_ml(formula, max_blocks = 1, method = method)
    expect_equal(coef(jhergm_fit), coef(ergm_fit), tolerance = 1e-6)
    expect_equal(vcov(jhergm_fit), vcov(glm_fit), tolerance = 1e-6, ignore_attr = TRUE)
    expect_equal(c(logLik(jhergm_fit)), c(logLik(ergm_fit)), tolerance = 1e-6)
    expect_equal(
      c(AIC(jhergm_fit), BIC(jhergm_fit)), c(AIC(ergm_fit), BIC(ergm_fit)), tolerance = 1e-6
    )
  }
}

test_that("dyad-independent fits equal ergm's", {
  florentine <- load_ergm_data("florentine", "flomarriage")
  mesa <- load_ergm_data("faux.mesa.high")
  monks <- load_ergm_data("samplk", "samplk3")
  partially_observed <- florentine
  partially_observed[1:3, 7:10] <- NA
  expect_ergm_estimates(florentine ~ edges + nodecov("wealth"))
  expect_ergm_estimates(partially_observed ~ edges + absdiff("wealth"))
  expect_ergm_estimates(mesa ~ edges + nodematch("Grade", diff = TRUE) + nodefactor("Sex"))
  expect_ergm_estimates(monks ~ edges + nodematch("group") + nodeifactor("cloisterville"))
  # The values in ergm's vignette.
  fit <- fit_ml(florentine ~ edges + nodecov("wealth"), max_blocks = 1)
  expect_lt(max(abs(coef(fit) - c(-2.594929, 0.010546))), 1e-6)
  expect_lt(max(abs(get_standard_errors(fit) - c(0.536056, 0.004674))), 1e-6)
})

test_that("the MPLE equals ergm's", {
  mesa <- load_ergm_data("faux.mesa.high")
  monks <- load_ergm_data("samplk", "samplk3")
  formulas <- c(
    mesa ~ edges + nodematch("Grade") + gwesp(0.25, fixed = TRUE) + gwdegree(0.5, fixed = TRUE),
    mesa ~ edges + gwdsp(0.5, fixed = TRUE) + isolates + kstar(2) + triangle,
    monks ~ edges + mutual + nodematch("group"),
    monks ~ edges + mutual + ttriple + ctriple + istar(2) + twopath
  )
  for (formula in formulas) {
    jhergm_fit <- suppressWarnings(
      fit_ml(formula, max_blocks = 1, method = "mple"), classes = "jhergm_warning_degenerate"
    )
    expect_equal(
      coef(jhergm_fit), coef(fit_ergm_quietly(formula, estimate = "MPLE")), tolerance = 1e-6
    )
  }
})

test_that("with blocks, exact fits and the MPLE are logistic regressions on the dyads", {
  network <- simulate_statnet(45, 0.25, directed = FALSE, seed = 1)
  adjacency <- as.matrix(network)
  blocks <- rep(1:3, 15)
  is_within <- outer(blocks, blocks, "==")
  dyads <- data.frame(
    tie = c(adjacency), stratum = factor(ifelse(is_within, blocks[row(adjacency)], 4)),
    wealth = c(as.matrix(stats::dist(network::get.vertex.attribute(network, "wealth")))),
    shared_partners = c(is_within * (adjacency * is_within) %*% (adjacency * is_within))
  )[upper.tri(adjacency), ]
  fit_regression <- function(formula) {
    stats::glm(formula, stats::binomial, dyads, control = list(epsilon = 1e-14))
  }
  exact_fit <- fit_ml(network ~ edges + absdiff("wealth"), blocks = blocks)
  glm_fit <- fit_regression(tie ~ 0 + stratum + wealth)
  expect_equal(coef(exact_fit), coef(glm_fit), tolerance = 1e-8, ignore_attr = TRUE)
  expect_equal(vcov(exact_fit), vcov(glm_fit), tolerance = 1e-6, ignore_attr = TRUE)
  expect_equal(
    confint(exact_fit), stats::confint.default(glm_fit), tolerance = 1e-6, ignore_attr = TRUE
  )
  expect_equal(BIC(exact_fit), BIC(glm_fit))

  compute_mple <- function(formula) unname(coef(fit_ml(formula, blocks = blocks, method = "mple")))
  by_block_glm <- fit_regression(tie ~ 0 + stratum + wealth + stratum:shared_partners)
  expect_equal(
    compute_mple(network ~ edges + absdiff("wealth") + triangles),
    unname(coef(by_block_glm)[1:8]), tolerance = 1e-8
  )
  pooled_glm <- fit_regression(tie ~ 0 + I(stratum == 4) + I(stratum == 4):wealth + shared_partners)
  expect_equal(
    compute_mple(network ~ pooled(edges + absdiff("wealth") + triangles)),
    unname(coef(pooled_glm)[c(1, 2, 4, 5, 3)]), tolerance = 1e-8
  )
})

test_that("mutual is fitted exactly, including dyads with one missing tie", {
  adjacency <- as.matrix(simulate_statnet(14, 0.4, directed = TRUE, seed = 2))
  adjacency[1, 2:6] <- adjacency[2:3, 1] <- adjacency[9, 7] <- NA
  fit <- fit_ml(read_network_quietly(adjacency, directed = TRUE) ~ edges + mutual, max_blocks = 1)
  compute_log_likelihood <- function(theta) {
    weights <- exp(matrix(c(0, theta[1], theta[1], 2 * theta[1] + theta[2]), 2))
    get_state_indices <- function(tie) if (is.na(tie)) 1:2 else tie + 1
    consistent_weights <- Map(
      function(forward, reverse) weights[get_state_indices(forward), get_state_indices(reverse)],
      adjacency[upper.tri(adjacency)], t(adjacency)[upper.tri(adjacency)]
    )
    sum(log(vapply(consistent_weights, sum, 0) / sum(weights)))
  }
  optimum <- stats::optim(
    c(0, 0), function(theta) -compute_log_likelihood(theta),
    method = "BFGS", hessian = TRUE, control = list(reltol = 1e-15)
  )
  expect_equal(coef(fit), optimum$par, tolerance = 1e-5, ignore_attr = TRUE)
  expect_equal(vcov(fit), solve(optimum$hessian), tolerance = 1e-5, ignore_attr = TRUE)
  expect_equal(c(logLik(fit)), -optimum$value, tolerance = 1e-9)
})

build_symmetric_matrix <- function(node_count, ...) {
  adjacency <- matrix(0, node_count, node_count)
  adjacency[build_dyad_matrix(...)] <- 1
  adjacency + t(adjacency)
}

build_network_with_x <- function(adjacency, attribute) {
  read_network_quietly(adjacency, data.frame(x = attribute))
}

precise_control <- hergm_control(mle_ess = 20000)

test_that("on seven nodes the MLE, its standard errors and logLik match exact enumeration", {
  attribute <- c(0, 0, 1, 0, 1, 1, 0)
  graphs <- enumerate_graphs(attribute)
  adjacency <- build_symmetric_matrix(7, 1, 2, 1, 3, 2, 3, 2, 4, 3, 4, 4, 5, 5, 6, 5, 7, 6, 7)
  partially_observed <- replace(
    adjacency, build_dyad_matrix(1, 4, 4, 1, 5, 6, 6, 5, 2, 7, 7, 2), NA
  )
  for (observed in list(adjacency, partially_observed)) {
    network <- build_network_with_x(observed, attribute)
    fit <- fit_ml(
      network ~ edges + triangles + nodematch("x"), max_blocks = 1, control = precise_control
    )
    expect_maximum_likelihood(fit, build_exact_log_likelihood(graphs, observed))
  }
})

test_that("blocks, panels and separate networks maximise the enumerated likelihood", {
  attribute <- c(0, 0, 1, 1, 1, 0)
  graphs <- enumerate_graphs(attribute)
  first_adjacency <- build_symmetric_matrix(6, 1, 2, 1, 3, 2, 3, 3, 4, 4, 5, 5, 6)
  second_adjacency <- build_symmetric_matrix(6, 1, 2, 1, 6, 2, 6, 2, 3, 3, 6, 3, 4, 4, 5, 1, 5)
  compute_first_term <- build_exact_log_likelihood(graphs, first_adjacency)
  compute_second_term <- build_exact_log_likelihood(graphs, second_adjacency)
  networks <- list(
    build_network_with_x(first_adjacency, attribute),
    build_network_with_x(second_adjacency, attribute)
  )
  for (list_type in c("panel", "separate")) {
    fit <- fit_ml(
      networks ~ edges + triangles + nodematch("x"), networks = list_type, max_blocks = 1,
      control = precise_control
    )
    expect_maximum_likelihood(
      fit, function(theta) compute_first_term(theta) + compute_second_term(theta)
    )
  }
  between_ties <- matrix(replace(numeric(36), c(1, 4, 9, 17, 22, 30), 1), 6)
  adjacency <- rbind(cbind(first_adjacency, between_ties), cbind(t(between_ties), second_adjacency))
  network <- build_network_with_x(adjacency, c(attribute, attribute))
  fit <- fit_ml(
    network ~ edges + triangles + nodematch("x"), blocks = rep(1:2, each = 6),
    control = precise_control
  )
  expect_maximum_likelihood(fit, function(theta) {
    tie_probabilities <- stats::plogis(theta[3] + theta[6] * outer(attribute, attribute, "=="))
    compute_first_term(theta[c(1, 4, 6)]) + compute_second_term(theta[c(2, 5, 6)]) +
      sum(stats::dbinom(between_ties, 1, tie_probabilities, TRUE))
  })
})

test_that("the Monte Carlo MLE agrees with ergm's on faux.mesa.high", {
  mesa <- load_ergm_data("faux.mesa.high")
  fit <- fit_ml(
    mesa ~ edges + nodematch("Grade") + nodematch("Race") + gwesp(0.25, fixed = TRUE),
    max_blocks = 1
  )
  # ergm 4.12's mean over four seeds, whose standard deviation is at most 0.006.
  differences <- abs(coef(fit) - c(-6.417, 1.993, 0.288, 1.451))
  expect_true(all(differences < 0.1 * get_standard_errors(fit) + 0.006))
})

test_that("standardised errors of the estimates are standard normal in simulated networks", {
  blocks <- rep(1:4, each = 20)
  network <- simulate_statnet(80, 0.05, directed = FALSE, seed = 1)
  model_terms <- ~ pooled(edges + gwesp(0.25, fixed = TRUE)) + nodematch("group")
  true_coefficients <- c(-2.8, -4, 0.5, 0.6)
  networks <- simulate_hergm(
    stats::update(model_terms, network ~ .), true_coefficients, blocks = blocks, nsim = 60,
    seed = 1, threads = 1
  )
  for (method in c("mle", "mple")) {
    z_scores <- vapply(networks, function(simulated_network) {
      formula <- simulated_network ~ pooled(edges + gwesp(0.25, fixed = TRUE)) + nodematch("group")
      fit <- fit_ml(
        formula, blocks = blocks, method = method, control = hergm_control(mle_ess = 100)
      )
      (coef(fit) - true_coefficients) / get_standard_errors(fit)
    }, true_coefficients)
    # Each row is standard normal, so its sum of squares is chi-squared.
    expect_true(all(abs(stats::pchisq(rowSums(z_scores^2), 60) - 0.5) < 0.4995))
  }
})

test_that("a degenerate model is an error for the MLE, and a warning for the MPLE", {
  mesa <- load_ergm_data("faux.mesa.high")
  formula <- mesa ~ edges + triangles + nodematch("Race")
  expect_error(
    fit_ml(formula, max_blocks = 1), "`triangle`.*gwesp", class = "jhergm_error_degenerate"
  )
  expect_error(
    fit_ml(formula, max_blocks = 1, control = hergm_control(large_steps = FALSE)),
    class = "jhergm_error_degenerate"
  )
  expect_error(fit_ml(formula, blocks = "Grade"), "in block", class = "jhergm_error_degenerate")
  expect_warning(
    fit <- fit_ml(formula, max_blocks = 1, method = "mple"), class = "jhergm_warning_degenerate"
  )
  expect_output(print(fit), "degenerate")
  expect_error(logLik(fit), class = "jhergm_error_degenerate")
})

test_that("a statistic at its bound gives an infinite estimate, and a one-node block NA", {
  # Block 1 is a path of five nodes, block 2 a tie, and block 3 one node.
  adjacency <- build_symmetric_matrix(8, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 5, 6, 1, 8)
  for (method in c("mle", "mple")) {
    blocks <- c(1, 1, 1, 1, 1, 2, 2, 3)
    condition <- expect_message(
      fit <- fit_hergm(adjacency ~ edges + triangles, blocks, method = method, seed = 1),
      class = "jhergm_message_bound"
    )
    message_text <- gsub("\\s+", " ", conditionMessage(condition))
    expected_texts <- c(
      paste(toupper(method), "of `triangle[1]` does not exist: the estimate diverges to -Inf"),
      paste(toupper(method), "of `edges[2]` does not exist: the estimate diverges to Inf"),
      "`edges[3]`, `triangle[2]`, `triangle[3]` are not identified"
    )
    for (expected_text in expected_texts) {
      expect_match(message_text, expected_text, fixed = TRUE)
    }
    expect_equal(unname(coef(fit))[-1], c(Inf, NA, stats::qlogis(2 / 17), -Inf, NA, NA))
    expect_equal(
      unname(is.na(get_standard_errors(fit))), c(FALSE, TRUE, TRUE, FALSE, TRUE, TRUE, TRUE)
    )
    expect_equal(simulate(fit, 1, 1)[[1]][6, 7], 1)
  }
  # Of the path's six dyads without a tie, three would close a triangle.
  expect_equal(coef(fit)[[1]], log(4 / 3))
})

test_that("rescaling a covariate preserves z, and an offset at the MPLE preserves the estimates", {
  florentine <- load_ergm_data("florentine", "flomarriage")
  florentine <- network::set.vertex.attribute(
    florentine, "cents", 1e7 * network::get.vertex.attribute(florentine, "wealth")
  )
  reference_fit <- fit_ml(
    florentine ~ edges + triangles + nodecov("wealth"), max_blocks = 1, method = "mple"
  )
  rescaled_fit <- fit_ml(
    florentine ~ edges + triangles + nodecov("cents"), max_blocks = 1, method = "mple"
  )
  expect_equal(tidy(rescaled_fit)$statistic, tidy(reference_fit)$statistic, tolerance = 1e-7)
  offset_fit <- fit_ml(
    florentine ~ edges + offset(triangles) + nodecov("wealth"), max_blocks = 1, method = "mple",
    offset_coef = coef(reference_fit)[[2]]
  )
  expect_equal(unname(coef(offset_fit)), unname(coef(reference_fit)), tolerance = 1e-8)
})

test_that("likelihood fits reject aliasing and partly known blocks, and report unused `iter`", {
  network <- simulate_statnet(20, 0.3, directed = FALSE, seed = 1)
  expect_error(
    fit_ml(network ~ edges + nodematch("group"), blocks = "group"), class = "jhergm_error_collinear"
  )
  expect_error(
    fit_ml(network ~ edges, blocks = c(1, 2, rep(NA, 18))), class = "jhergm_error_blocks"
  )
  expect_message(
    fit_hergm(network ~ edges, max_blocks = 1, method = "mle", iter = 5),
    class = "jhergm_message_unused"
  )
})

test_that("the two-step estimator recovers planted blocks, for any number of threads", {
  network <- read_network_quietly(simulate_planted_ties(8, 30, 12, 0.8, seed = 1), directed = FALSE)
  formula <- network ~ edges + gwesp(0.25, fixed = TRUE)
  control <- hergm_control(mle_ess = 50)
  fit <- fit_ml(formula, control = control, method = "mple")
  membership <- block_membership(fit)
  expect_equal(sum(table(membership$block, (membership$node - 1) %/% 30) == 30), 8)
  known_blocks_fit <- fit_ml(formula, blocks = membership$block, method = "mple")
  expect_equal(coef(fit), coef(known_blocks_fit))
  expect_output(print(fit), "conditional on the estimated blocks")
  expect_identical(coef(update(fit, threads = 2)), coef(fit))
  bounded_membership <- block_membership(update(fit, max_blocks = 5, max_block_size = 50))
  expect_lte(max(bounded_membership$block), 5)
  expect_lte(max(table(bounded_membership$block)), 50)
})

test_that("a network above the Bayesian node limit is rejected, and the MPLE fits it", {
  network <- read_network_quietly(
    simulate_planted_ties(420, 50, 8, 0.9, seed = 1), directed = FALSE
  )
  expect_error(fit_hergm(network ~ edges), "mple", class = "jhergm_error_limit")
  fit <- fit_ml(network ~ pooled(edges), method = "mple")
  expect_equal(glance(fit)$blocks, 420)
  gof <- gof_hergm(fit, nsim = 5, seed = 1, threads = 1)
  expect_false("distance" %in% gof$check)
  # At the MLE the expected tie count equals the observed one, and bounds its variance.
  tie_check <- gof[gof$check == "ties", ]
  expect_within_error(tie_check$mean, tie_check$observed, sqrt(tie_check$observed / 5))
})
