# Snapshots of printed results. They must not depend on the machine or on the sampler, so each
# prints a saved fit or an exact result, or has its Monte Carlo values replaced.

withr::local_options(cli.progress_show_after = Inf)

saved_fits <- c(read_saved_fits("format-1-kinds.rds"), read_saved_fits("format-1-terms.rds"))
simulated_network <- saved_fits$bayes$model$networks[[1]]
two_blocks <- rep(c("north", "south"), each = 8)
delayedAssign("exact_fit", fit_ml(simulated_network ~ edges + nodematch("x"), two_blocks))

test_that("a Bayesian fit with latent blocks prints its estimates and its non-convergence", {
  expect_snapshot({
    saved_fits$bayes
    summary(saved_fits$bayes, blocks = 2)
    summary(saved_fits$partly_known, level = 0.8)
    print(saved_fits$directed, digits = 3)
  })
})

test_that("a Bayesian fit with known blocks or one block prints its estimates", {
  expect_snapshot({
    saved_fits$known
    summary(saved_fits$known, blocks = 1)
    summary(saved_fits$one_block)
  })
})

test_that("a Bayesian fit of several networks prints each network", {
  expect_snapshot({
    summary(saved_fits$panel)
    summary(saved_fits$separate, blocks = 2)
  })
})

test_that("a likelihood fit prints its estimator and its notes", {
  expect_snapshot({
    saved_fits$mle
    saved_fits$mple
    summary(saved_fits$two_step)
    summary(exact_fit)
  })
})

test_that("mcmc.diagnostics() prints the diagnostics of each estimator", {
  skip_if_not_installed("ergm")
  withr::local_pdf(NULL)
  # expect_snapshot() cannot record the trace plot.
  expect_snapshot_output(invisible(ergm::mcmc.diagnostics(saved_fits$known)))
  expect_snapshot_output(invisible(ergm::mcmc.diagnostics(saved_fits$mle)))
})

test_that("a fit of node labels prints its calls and coefficients", {
  expect_snapshot({
    saved_fits$mrf
    summary(saved_fits$mrf, nodes = 3)
    summary(saved_fits$mrf_labels, nodes = 2)
  })
})

test_that("networks and priors print their descriptions", {
  expect_snapshot({
    saved_fits$known$model$networks[[1]]
    saved_fits$directed$model$networks[[1]]
    hergm_prior()
    hergm_prior("mele")
    hergm_prior(concentration = 2)
  })
})

test_that("a selection prints its scores and its recommendation", {
  selection <- read_saved_cases("format-1-terms.rds")$selected$selection
  expect_snapshot(selection)
})

test_that("a goodness-of-fit table marks the statistics outside their intervals", {
  gof <- gof_hergm(
    exact_fit, 41, c("ties", "triangles", "homophily", "triads"), seed = 1, threads = 1
  )
  # Replace the simulations: every third statistic is then outside its interval.
  simulated <- outer(-20:20 / 10, gof$observed + 3 * (seq_len(nrow(gof)) %% 3 == 2), "+")
  simulation_summary <- summarise_simulations(gof$observed, simulated, 0.95)
  gof[names(simulation_summary)] <- simulation_summary
  expect_snapshot({
    gof
    print(gof[gof$check == "triads", ], all = TRUE)
  })
})

test_that("result tables print a title and at most `n` rows", {
  expect_snapshot({
    payoffs(saved_fits$known)
    payoffs(saved_fits$mle)
    print(predict(exact_fit, "ties", seed = 1, threads = 1), n = 3)
    print(link_surplus(exact_fit), n = 3)
    print(player_utilities(exact_fit), n = 3)
    print(pairwise_stable(exact_fit), n = 0)
  })
})

test_that("the count of omitted rows is singular for one row", {
  table <- new_result_table(data.frame(value = 1:3), character(), "Values")
  expect_output(print(table, n = 2), "and 1 more row$")
  expect_output(print(table, n = 1), "and 2 more rows$")
})

test_that("a comparison with ergm prints the coefficients and criteria of both fits", {
  network <- network::as.network(simulated_network)
  ergm_fit <- fit_ergm_quietly(network ~ edges + nodematch("x"))
  expect_snapshot(compare_ergm(exact_fit, ergm_fit, nsim = 0))
})

test_that("a counterfactual prints each outcome's change", {
  build_counterfactual <- function(fit) {
    result <- counterfactual(fit, c("edges[between]" = 0), draws = 4, seed = 1, threads = 1)
    # Replace the simulated values, but not NA.
    column_names <- c("baseline", "counterfactual", "change", "lower", "upper", "noise")
    result[column_names] <- Map(
      function(values, scale) 0 * values + scale / seq_along(values), result[column_names],
      c(40, 100, 60, 50, 70, 2)
    )
    attr(result, "title") <- sub(" Monte Carlo error.*", "", attr(result, "title"))
    result
  }
  expect_snapshot({
    build_counterfactual(saved_fits$known)
    build_counterfactual(exact_fit)
    writeLines(strwrap(format_counterfactual_title(list(noise = 1, sd = 1), 100, 0.95, NULL)))
  })
})

test_that("a formation process prints its meeting rates and its path", {
  # At these coefficients no tie forms, so the path does not depend on the seed.
  coefficients <- c(edges = -100, "edges[between]" = -100)
  expect_snapshot(
    simulate_formation(simulated_network ~ edges, coefficients, two_blocks, 1000, seed = 1)
  )
})

test_that("the warnings of Bayesian fits state the cause and a remedy", {
  slow_fit <- saved_fits$known
  slow_fit$run$slow_simulation <- TRUE
  previous_fit <- interrupt_state$fit
  withr::defer(assign("fit", previous_fit, interrupt_state))
  interrupt_state$fit <- read_fit(saved_fits$bayes)
  expect_snapshot({
    fit <- warn_if_not_converged(saved_fits$bayes)
    fit <- warn_if_slow_simulation(slow_fit)
    fit <- interrupted_fit()
    warn_if_candidates_unconverged(2:3)
    fit <- fit_hergm(simulated_network ~ edges, two_blocks, chains = 1, iter = 1, seed = 1)
  })
})

test_that("the conditions of likelihood fits name the coefficients and terms", {
  # Block 1 is a path of five nodes, block 2 a tie, and block 3 one node.
  ties <- data.frame(from = c(1:6, 1), to = c(2:7, 8))
  network <- hergm_network(ties, data.frame(id = 1:8), directed = FALSE)
  blocks <- c(1, 1, 1, 1, 1, 2, 2, 3)
  degenerate_fit <- read_fit(saved_fits$mle)
  degenerate_fit$run$degenerate <- 1:2
  expect_snapshot({
    summary(fit_hergm(network ~ edges + triangles, blocks, method = "mple", threads = 1))
    fit <- report_likelihood_fit(degenerate_fit)
  })
})

test_that("a function that needs the other estimator names the method", {
  expect_snapshot(error = TRUE, {
    as.matrix(saved_fits$mle)
    extend_fit(saved_fits$mple)
    logLik(saved_fits$bayes)
  })
})

test_that("a fit of node labels warns of imprecise probabilities", {
  imprecise_fit <- saved_fits$mrf
  imprecise_fit$run$errors <- rep(c(0.2, 0), c(2, 14))
  expect_snapshot(fit <- warn_if_high_mc_error(imprecise_fit))
})

test_that("jhergm_sitrep() prints the versions and the resources", {
  mask_installation <- function(lines) gsub("[0-9][^ ,]*", "#", sub(" in .*", " in PATH", lines))
  expect_snapshot(jhergm_sitrep(), transform = mask_installation)
})
