genes <- withr::with_seed(1, simulate_hub_network(12, 2))
genes <- hergm_network(
  data.frame(from = letters[genes$ties[, 1]], to = letters[genes$ties[, 2]]),
  nodes = data.frame(id = letters[1:13], p = c(1e-4, 0.002, 0.01, NA, 1:9 / 10)), directed = FALSE
)
p_values <- genes$attributes$p

fit_short_mrf <- function(..., g = genes, seed = 1) {
  fit_mrf(g, ..., seed = seed, iter = 500)
}

# The predictors of Proposition 1 of Chen, Cho and Zhao (2011), from the adjacency matrix.
build_logistic_predictors <- function(network, is_associated) {
  adjacency <- matrix(0, network$size, network$size)
  adjacency[rbind(network$ties, network$ties[, 2:1])] <- 1
  adjacency <- adjacency * outer(sqrt(rowSums(adjacency)), sqrt(rowSums(adjacency)), "+")
  cbind(h = 1, tau0 = -c(adjacency %*% !is_associated), tau1 = c(adjacency %*% is_associated))
}

# Every assignment of labels to `genes`, with its probability under that paper's joint distribution.
enumerate_label_states <- function(h, tau0, tau1, evidence = numeric(13)) {
  states <- unname(as.matrix(expand.grid(rep(list(0:1), 13))))
  tie_weights <- rowSums(matrix(sqrt(tabulate(genes$ties))[genes$ties], ncol = 2))
  endpoint_sums <- states[, genes$ties[, 1]] + states[, genes$ties[, 2]]
  log_weights <- states %*% (h + evidence) +
    (tau0 * (endpoint_sums == 0) + tau1 * (endpoint_sums == 2)) %*% tie_weights
  list(states = states, mass = proportions(c(exp(log_weights - max(log_weights)))))
}

test_that("probabilities and the mode match exact enumeration, under weak and strong coupling", {
  evidence <- c(3, -1, NA, 2, -2, 0.5, 1, -3, 0, 2.5, -0.5, 1, 1.5)
  for (tau in c(0.03, 0.3, 2, -0.3)) {
    exact <- enumerate_label_states(-0.3, tau, tau + 0.01, replace(evidence, 3, 0))
    fit <- fit_mrf(
      genes, log_bayes_factor = evidence, h = -0.3, tau0 = tau, tau1 = tau + 0.01, seed = 1
    )
    result <- as.data.frame(fit)
    expect_named(result, c("node", "probability", "mode", "called"))
    # Five standard errors, for an ESS of a quarter of the 80,000 iterations.
    expect_lt(max(abs(result$probability - exact$mass %*% exact$states)), 5 * 0.5 / sqrt(20000))
    expect_equal(result$mode, 2 * exact$states[which.max(exact$mass), ] - 1)
  }
})

test_that("simulated labels follow the joint distribution, and z-scores are normal given them", {
  for (tau in c(0.1, 1)) {
    exact <- enumerate_label_states(-0.1, tau, tau + 0.01)
    draws <- simulate_mrf(genes, -0.1, tau, tau + 0.01, nsim = 1500, effect = 2, seed = 1)
    expected <- crossprod(exact$states, exact$mass * exact$states)
    observed <- tcrossprod(matrix(draws$label == 1, 13)) / 1500
    expect_lt(max(abs(observed - expected) / sqrt(expected * (1 - expected) / 1500)), 4.5)
  }
  expect_gt(ks.test(draws$z_score - 2 * (draws$label == 1), "pnorm")$p.value, 0.001)
  expect_gt(ks.test(draws$p_value[draws$label == -1], "punif")$p.value, 0.001)
})

test_that("observed labels give glm()'s estimates and the sandwich covariance over neighbours", {
  network <- withr::with_seed(1, simulate_hub_network(300, 2))
  labels <- simulate_mrf(network, -0.5, 0.05, 0.06, seed = 1)$label
  predictors <- build_logistic_predictors(network, labels == 1)
  glm_fit <- glm(labels == 1 ~ predictors - 1, binomial, control = list(epsilon = 1e-13))
  fit <- fit_mrf(network, labels = labels)
  expect_equal(coef(fit), setNames(coef(glm_fit), colnames(predictors)), tolerance = 1e-7)
  expect_identical(as.data.frame(fit)$called, labels == 1)

  neighbourhood <- diag(300)
  neighbourhood[rbind(network$ties, network$ties[, 2:1])] <- 1
  influence <- (predictors * residuals(glm_fit, "response")) %*% vcov(glm_fit)
  expect_equal(
    unname(vcov(fit)), unname(t(influence) %*% neighbourhood %*% influence), tolerance = 1e-5
  )

  offset_glm_fit <- glm(
    labels == 1 ~ predictors[, -2] - 1, binomial, offset = 0.1 * predictors[, 2]
  )
  fit <- fit_mrf(network, labels = labels == 1, tau0 = 0.1)
  expect_equal(unname(coef(fit)[-2]), unname(coef(offset_glm_fit)), tolerance = 1e-5)
  expect_identical(tidy(fit)$std.error[2], 0)
})

test_that("a fit with hidden labels recovers the true coefficients", {
  network <- withr::with_seed(1, simulate_hub_network(600, 2))
  true_coefficients <- c(h = -0.5, tau0 = 0.08, tau1 = 0.1)
  z_scores <- simulate_mrf(network, -0.5, 0.08, 0.1, seed = 1)$z_score
  estimates <- tidy(
    fit_mrf(network, log_bayes_factor = 3 * z_scores - 4.5, seed = 1, chains = 2, iter = 1000)
  )
  expect_lt(max(abs(estimates$estimate - true_coefficients) / estimates$std.error), 3.5)
  expect_gt(min(estimates$estimate[2] / estimates$std.error[2]), 2)
})

test_that("separated labels are sampled, and collinear or constant labels raise an error", {
  ring <- hergm_network(data.frame(from = 1:20, to = c(2:20, 1)), 1:20, directed = FALSE)
  separated_labels <- rep(c(1, -1), each = 10)
  expect_error(fit_mrf(ring, labels = separated_labels), class = "jhergm_error_collinear")
  expect_message(
    fit <- fit_short_mrf(g = ring, labels = separated_labels, h = 0),
    class = "jhergm_message_bound"
  )
  expect_gt(sum(coef(fit)), 0)
  expect_error(fit_mrf(genes, labels = c(a = 1, b = 1)), class = "jhergm_error_empty")
})

test_that("an observed label is fixed, informs its neighbours and is excluded from the FDR", {
  labels <- c(rep(1, 11), NA, -1)
  result <- as.data.frame(fit_short_mrf(labels = labels, h = -1, tau0 = 0.1, tau1 = 0.2))
  log_odds <- build_logistic_predictors(genes, labels %in% 1)[12, ] %*% c(-1, 0.1, 0.2)
  expect_equal(result$probability, c(rep(1, 11), plogis(log_odds), 0))
  expect_identical(result$called, labels %in% 1)
})

test_that("the calls are the largest set within `fdr` that does not split equal probabilities", {
  expect_identical(select_discoveries(c(0.88, 0.99, 0.5, 0.99), 0.05), c(TRUE, TRUE, FALSE, TRUE))
  expect_identical(select_discoveries(c(0.91, 1, 0.91), 0.05), c(FALSE, TRUE, FALSE))
  expect_identical(select_discoveries(c(0.9, 0.2), 0.05), c(FALSE, FALSE))
})

test_that("the estimated Bayes factors approximate those of the true model", {
  scores <- withr::with_seed(1, rnorm(20000, 3 * (runif(20000) < 0.25)))
  mixture <- fit_two_groups_model(pnorm(-scores, log.p = TRUE))
  # About 5,000 associated scores give their mean a standard error of 0.02. Small shifts are also
  # confounded with the null component.
  expect_equal(sum(mixture$shifts$shift * mixture$shifts$weight), 3, tolerance = 0.05)
  density_ratios <- sapply(
    mixture$shifts$shift, function(shift) dnorm(scores[1:50], shift) / dnorm(scores[1:50])
  )
  expect_equal(mixture$log_bayes_factor[1:50], log(c(density_ratios %*% mixture$shifts$weight)))
})

test_that("p-values of 0, 1e-300 and 1 are accepted, and their Bayes factors are monotonic", {
  fit <- fit_short_mrf(p_value = c(0, 1e-300, 1e-20, 0.5, rep(1, 9)))
  expect_true(all(diff(fit$evidence$log_bayes_factor[1:5]) < 0))
  expect_identical(as.data.frame(fit)$called, 1:13 <= 3)
  expect_identical(fit_short_mrf(z_score = c(-Inf, 1e200, rep(0, 11)))$mode[1:2], c(1L, 1L))
})

test_that("the fit does not depend on the input format of the evidence or on the thread count", {
  reference_fit <- fit_short_mrf(p_value = p_values, threads = 1)
  expect_identical(fit_short_mrf(p_value = "p", threads = 2), reference_fit)
  expect_identical(fit_short_mrf(p_value = rev(setNames(p_values, genes$ids)[-4])), reference_fit)
  expect_identical(fit_short_mrf(p_value = data.frame(p_values)), reference_fit)
  expect_identical(
    fit_short_mrf(p_value = p_values, weights = sqrt(tabulate(genes$ties, 13))), reference_fit
  )
  edge_list <- data.frame(from = letters[genes$ties[, 2]], to = letters[genes$ties[, 1]])
  edge_list_fit <- fit_short_mrf(
    g = edge_list, nodes = letters[1:13], directed = FALSE, p_value = p_values
  )
  expect_identical(as.data.frame(edge_list_fit), as.data.frame(reference_fit))
  expect_equal(fit_short_mrf(z_score = qnorm(p_values / 2))$probability, reference_fit$probability)
  expect_false(
    identical(fit_short_mrf(p_value = p_values, seed = 2)$probability, reference_fit$probability)
  )
  fit_with_global_seed <- function() {
    withr::with_seed(1, fit_short_mrf(p_value = p_values, seed = NULL))
  }
  expect_identical(fit_with_global_seed(), fit_with_global_seed())
})

test_that("scaling the weights rescales tau0 and tau1, and does not change the probabilities", {
  fits <- lapply(c(1, 1024), function(weight) fit_short_mrf(p_value = p_values, weights = weight))
  expect_equal(fits[[1]]$probability, fits[[2]]$probability)
  expect_equal(coef(fits[[1]]), coef(fits[[2]]) * c(1, 1024, 1024))
})

test_that("invalid input raises a classed error that names the cause", {
  expect_mrf_error <- function(class, pattern, ...) {
    expect_error(fit_short_mrf(...), pattern, class = paste0("jhergm_error_", class))
  }
  expect_mrf_error("argument", "exactly one")
  expect_mrf_error("argument", "exactly one", p_value = p_values, z_score = p_values)
  expect_mrf_error("argument", "p_value", p_values = p_values)
  expect_mrf_error("argument", "tau0", p_value = p_values, tau0 = NA)
  expect_mrf_error("attribute", '"c"', p_value = replace(p_values, 3, 1.01))
  expect_mrf_error("attribute", '"c"', p_value = replace(p_values, 3, -1e-9))
  expect_mrf_error("attribute", "<0.001", p_value = replace(p_values, 3, "<0.001"))
  expect_mrf_error("attribute", "12 values", p_value = p_values[-1])
  expect_mrf_error("attribute", "weights", p_value = p_values, weights = c(a = 1))
  expect_mrf_error("attribute", "both 0 and -1", labels = c(a = 1, b = 0, c = -1))
  expect_mrf_error("attribute", '"b"', labels = c(a = 1, b = 2))
  expect_mrf_error("ids", "[{]z[}]", p_value = c(a = 0.1, "{z}" = 0.2))
  expect_mrf_error("ids", '"a"', p_value = c(a = 0.1, a = 0.2))
  expect_mrf_error("empty", "no node has evidence", p_value = rep(NA, 13))
  expect_mrf_error("empty", "no ties", g = matrix(0, 3, 3), p_value = p_values[1:3])
  expect_mrf_error(
    "direction", "symmetrize", g = build_path_matrix(), directed = TRUE, p_value = p_values[1:4]
  )
  incomplete_network <- read_network_quietly(replace(build_path_matrix(), c(4, 13), NA))
  expect_mrf_error("missing", "missing", g = incomplete_network, p_value = p_values[1:4])
  expect_error(simulate_mrf(genes, h = 1), class = "jhergm_error_argument")
})

test_that("a high Monte Carlo standard error raises a convergence warning", {
  expect_warning(
    fit_mrf(school, labels = rep(NA, 150), h = 0, tau0 = 0.1, tau1 = 0.1, iter = 1, seed = 1),
    class = "jhergm_warning_convergence"
  )
})

test_that("a saved fit prints, plots and simulates, and a newer format version is rejected", {
  withr::local_pdf(NULL)
  fit <- unserialize(serialize(fit_short_mrf(p_value = "p", h = -1), NULL))
  expect_output(print(fit), "p-values for 12 of the nodes.*Fixed: h = -1")
  expect_identical(summary(fit, nodes = 1)$nodes$node, "a")
  expect_equal(c(confint(fit, "tau1", 0.8)), unname(quantile(fit$draws[, "tau1"], c(0.1, 0.9))))
  expected_draws <- simulate_mrf(
    genes, -1, coef(fit)[["tau0"]], coef(fit)[["tau1"]], nsim = 2, seed = 1
  )
  expect_identical(simulate(fit, 2, seed = 1), expected_draws)
  expect_identical(plot(fit)$data$probability, sort(fit$probability))
  expect_no_warning(print(plot(fit)))
  expect_no_warning(print(plot(fit, fdr = 0, names = 0)))
  fit$format_version <- 99L
  expect_error(coef(fit), class = "jhergm_error_version")
})
