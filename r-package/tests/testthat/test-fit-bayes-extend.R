extend_quietly <- function(fit, ...) suppress_convergence_warning(extend_fit(fit, ..., threads = 1))

# For each draw, the values that relabeling does not change: the label-free quantities, the
# coefficients of each node's block, and the index of the first node in each node's block.
get_label_invariants <- function(fit) {
  parameters <- fit$parameters
  is_by_block <- parameters$scope == "block"
  node_coefficients <- lapply(unique(parameters$column[is_by_block]), function(column) {
    values <- fit$coefficients[, is_by_block & parameters$column == column, drop = FALSE]
    matrix(values[cbind(c(row(fit$memberships)), c(fit$memberships))], nrow(values))
  })
  first_members <- t(apply(fit$memberships, 1, function(blocks) match(blocks, blocks)))
  unname(
    cbind(as.matrix(fit, "label_free"), do.call(cbind, node_coefficients), first_members)
  )
}

test_that("extend_fit() preserves the draws of every fixture, and appends new ones", {
  for (fixture_name in ls(fit_fixtures)) {
    fit <- fit_fixtures[[fixture_name]]
    draws_per_chain <- count_draws_per_chain(fit)
    extended_fit <- extend_quietly(fit, 3)
    is_original <- rep(seq_len(draws_per_chain + 3), fit$chains) <= draws_per_chain
    expect_equal(
      get_label_invariants(extended_fit)[is_original, , drop = FALSE], get_label_invariants(fit),
      label = fixture_name
    )
    is_known <- fit$blocks$known[fit$memberships]
    expect_identical(
      extended_fit$blocks$name[extended_fit$memberships[is_original, ]][is_known],
      fit$blocks$name[fit$memberships][is_known]
    )
    expect_identical(names(extended_fit), names(fit))
    expect_equal(c(extended_fit$iter, extended_fit$run$iterations), rep(draws_per_chain + 3, 2))
    expect_output(print(summary(extended_fit)))
  }
})

test_that("the draws of centred covariates are preserved, whether shared or block-specific", {
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  formulas <- c(network ~ edges + nodecov("wealth"), network ~ edges + by_block(nodecov("wealth")))
  for (formula in formulas) {
    fit <- fit_short_chains(formula, chains = 1)
    expect_true(any(build_column_priors(fit$prior, fit$model, FALSE)$centres != 0))
    expect_equal(get_label_invariants(extend_quietly(fit, 1))[1:20, ], get_label_invariants(fit))
  }
})

test_that("the draws of statistics with the same name are preserved", {
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  fit <- fit_short_chains(
    network ~ edges + by_block(nodematch("group", levels = 1) + nodematch("group", levels = 2)),
    chains = 1
  )
  expect_contains(colnames(fit$hyperparameters), paste0(c("mean", "sd"), "(nodematch.group_1)"))
  expect_equal(get_label_invariants(extend_quietly(fit, 1))[1:20, ], get_label_invariants(fit))
})

test_that("extending and simulating do not depend on the order of a fit's parameters", {
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  fit <- fit_short_chains(network ~ edges + pooled(triangles) + nodematch("group"), chains = 1)
  reversed_fit <- fit
  reversed_rows <- rev(seq_len(nrow(fit$parameters)))
  reversed_fit$parameters <- fit$parameters[reversed_rows, ]
  reversed_fit$coefficients <- fit$coefficients[, reversed_rows]
  extend_coefficients <- function(fit) extend_quietly(fit, 2)$coefficients
  expect_identical(extend_coefficients(reversed_fit), extend_coefficients(fit))
  simulate_statistics <- function(fit) simulate(fit, 3, seed = 1, output = "stats")
  expect_identical(simulate_statistics(reversed_fit), simulate_statistics(fit))
})

test_that("the appended draws are from the same posterior", {
  run_fit <- function(iter) {
    suppress_convergence_warning(fit_hergm(
      build_seven_node_network() ~ edges + triangles + nodecov("x"), max_blocks = 3, iter = iter,
      seed = 1, threads = 1
    ))
  }
  summarise_fit <- function(fit) {
    draws <- posterior::as_draws(fit, "label_free")
    posterior::summarise_draws(draws, mean = mean, error = posterior::mcse_mean)
  }
  single_run <- summarise_fit(run_fit(2000))
  extended_run <- summarise_fit(extend_quietly(run_fit(1), 1999))
  standard_errors <- sqrt(single_run$error^2 + extended_run$error^2)
  expect_lt(max(abs(single_run$mean - extended_run$mean) / standard_errors), 4)
})

test_that("a chain restarts at its last draw, independently of earlier draws", {
  fit <- fit_short_chains(school ~ edges + triangles, max_blocks = 3, chains = 1, iter = 2)
  sample_next_draw <- function(fit) {
    as.matrix(extend_quietly(fit, 1, control = hergm_control(warmup = 1)), "label_free")[3, ]
  }
  sample_after_change <- function(draw_index, field) {
    fit[[field]][draw_index, ] <- if (field == "memberships") rep_len(1:3, node_count) else 0.5
    sample_next_draw(fit)
  }
  node_count <- ncol(fit$memberships)
  for (field in c("memberships", "coefficients", "hyperparameters")) {
    expect_identical(sample_after_change(1, field), sample_next_draw(fit))
    expect_false(identical(sample_after_change(2, field), sample_next_draw(fit)), label = field)
  }
})

test_that("`iter = NULL` samples until convergence, at the fit's thinning interval", {
  fit <- suppress_convergence_warning(fit_hergm(
    build_seven_node_network() ~ edges, max_blocks = 1, iter = 5, seed = 1, threads = 1,
    control = hergm_control(thin = 2)
  ))
  expect_false(fit$run$converged)
  expect_true(expect_no_warning(extend_fit(fit, threads = 1))$run$converged)
  capped_fit <- extend_quietly(fit, control = hergm_control(max_iter = 30))
  expect_equal(
    c(capped_fit$run$iterations, capped_fit$run$thin, count_draws_per_chain(capped_fit)),
    c(40, 2, 20)
  )
})

test_that("an extension is reproducible, and successive extensions give distinct draws", {
  extended_once <- extend_quietly(fit_fixtures$one_block, 50)
  expect_identical(
    get_seeded_fields(extend_quietly(fit_fixtures$one_block, 50)), get_seeded_fields(extended_once)
  )
  extended_twice <- extend_quietly(extended_once, 50)
  expect_length(
    intersect(extended_twice$coefficients[211:250, 1], extended_twice$coefficients[261:300, 1]), 0
  )
})

test_that("an extension resumes from its checkpoint, and rejects that of other previous draws", {
  path <- withr::local_tempfile()
  fit <- fit_fixtures$latent
  expected <- get_seeded_fields(extend_quietly(fit, 5))
  expect_identical(get_seeded_fields(extend_quietly(fit, 5, checkpoint = path)), expected)
  expect_identical(
    get_seeded_fields(suppressMessages(extend_quietly(fit, 5, checkpoint = path))), expected
  )
  other_fit <- extend_quietly(fit, 1)
  expect_error(
    extend_quietly(other_fit, 4, checkpoint = path), "previous", class = "jhergm_error_checkpoint"
  )
})

test_that("extend_fit() rejects a likelihood fit, an object that is no fit, and `iter = 0`", {
  mple_fit <- fit_hergm(
    build_seven_node_network() ~ edges, max_blocks = 1, method = "mple", threads = 1
  )
  expect_error(extend_fit(mple_fit), "Bayesian", class = "jhergm_error_method")
  expect_error(extend_fit(list()), class = "jhergm_error_argument")
  expect_error(extend_fit(fit_fixtures$latent, 0), "iter", class = "jhergm_error_argument")
})
