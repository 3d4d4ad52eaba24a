test_that("a multisession plan gives the same results as a sequential one", {
  skip_if_not_installed("future")
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  second_network <- simulate_statnet(9, 0.4, directed = FALSE, seed = 2)
  attribute_name <- "group"
  control <- hergm_control(warmup = 10, max_iter = 300)
  run_analyses <- function() {
    fit <- fit_short_chains(
      list(network, second_network) ~ edges + triangles, networks = "separate", max_blocks = 2,
      chains = 3
    )
    # This fit takes several sampling rounds, and discards draws between them.
    multi_round_fit <- suppressWarnings(
      fit_hergm(network ~ edges, max_blocks = 2, chains = 3, seed = 1, control = control)
    )
    selection <- suppressWarnings(select_blocks(
      network ~ edges + nodematch(attribute_name), 1:2, chains = 1, iter = 10, control = control,
      nsim = 10, seed = 1
    ))
    two_step_fit <- fit_ml(list(school, school) ~ pooled(edges), networks = "separate")
    checkpoint_file <- withr::local_tempfile()
    extend_with_checkpoint <- function() {
      suppressWarnings(suppressMessages(extend_fit(fit, 5, checkpoint = checkpoint_file)))
    }
    fields <- c("coefficients", "hyperparameters", "memberships")
    list(
      fit[fields], multi_round_fit[fields], multi_round_fit$run$iterations,
      selection$table, selection$fit[fields], two_step_fit[fields],
      extend_with_checkpoint()[fields], extend_with_checkpoint()[fields],
      simulate(fit, 3, seed = 1, output = "stats"), gof_hergm(fit, 3, seed = 1)
    )
  }
  sequential_results <- run_analyses()
  previous_plan <- future::plan(future::multisession, workers = I(2))
  withr::defer(future::plan(previous_plan))
  expect_identical(run_analyses(), sequential_results)
  expect_false(Sys.getpid() %in% map_on_future_plan(list(Sys.getpid, Sys.getpid), do.call, list()))
  expect_error(select_blocks(network ~ edges + nodematch("none"), 1:2), class = "jhergm_error")
})

test_that("remote chains share the initial search, and keep a large block's adaptation state", {
  network <- simulate_statnet(70, 0.06, directed = FALSE, seed = 1)
  blocks <- rep(c(1, NA), c(66, 4))
  original_run_chains <- run_chains
  local_mocked_bindings(run_chains = function(run_step, ...) {
    run_step("run_until", 5)
    run_step("restart_warmup")
    original_run_chains(run_step, ...)
  })
  sample_coefficients <- function() {
    fit_short_chains(network ~ edges + gwesp(0.25, fixed = TRUE), blocks = blocks)$coefficients
  }
  local_draws <- sample_coefficients()
  local_mocked_bindings(has_remote_chains = function(...) TRUE)
  expect_identical(sample_coefficients(), local_draws)
})

test_that("remote chains that all pause raise no warning, and give the draws of local chains", {
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  sample_coefficients <- function(save_every) {
    control <- hergm_control(warmup = 3, save_every = save_every)
    suppress_convergence_warning(fit_hergm(
      network ~ edges, max_blocks = 2, chains = 2, iter = 3, seed = 1, control = control
    ))$coefficients
  }
  local_draws <- sample_coefficients(60)
  local_mocked_bindings(has_remote_chains = function(...) TRUE)
  # Every chain pauses after each iteration.
  expect_identical(expect_no_warning(sample_coefficients(1e-9)), local_draws)
})

test_that("advancing a chain on a worker with a different build raises an error", {
  expect_error(
    advance_chain(raw(), list(), "run_until", 1, "other"), class = "jhergm_error_version"
  )
})
