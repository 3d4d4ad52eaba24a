# Calls run_chains() on two mock chains, whose warm-up sets a default cap of `default_cap`
# iterations. Their means differ by `get_shift(restart_count)`, which determines R-hat. Returns the
# run, with the `steps` that it requested.
run_mock_chains <- function(get_shift, default_cap, ...) {
  control <- hergm_control(ess = 1e6, ...)
  steps <- character()
  run_step <- function(step_name, argument = NULL, title = NULL) {
    steps <<- c(steps, paste(c(step_name, argument), collapse = " "))
    list(meanWork = chain_work_budget / default_cap * control$warmup, thinningInterval = 1)
  }
  noise <- withr::with_seed(1, rnorm(2000))
  read_draws <- function(step_result) {
    shift <- get_shift(sum(steps == "restart_warmup"))
    list(monitored = cbind(quantity = noise + rep(c(0, shift), each = 1000)))
  }
  run <- run_chains(run_step, read_draws, list(chains = 2, control = control))
  c(run, list(steps = steps[!startsWith(steps, "discard")]))
}

format_run_steps <- function(...) paste("run_until", c(...))

test_that("the default cap is tripled if R-hat <= 1.1, and multiplied by 6 if R-hat <= 1.05", {
  triple_cap <- run_mock_chains(function(restart_count) 0.65, 1000)
  expect_true(triple_cap$diagnostics$rhat > 1.05 && triple_cap$diagnostics$rhat <= 1.1)
  expect_identical(triple_cap$steps, format_run_steps(0, 200, 400, 800, 1600, 3000))
  # A fifth of all 3,300 iterations is warm-up.
  expect_identical(c(triple_cap$warmup, triple_cap$iterations), c(660, 2640))
  expect_false(triple_cap$converged)

  sixfold_cap <- run_mock_chains(function(restart_count) 0.3, 1000)
  expect_true(sixfold_cap$diagnostics$rhat > 1.01 && sixfold_cap$diagnostics$rhat <= 1.05)
  expect_identical(sixfold_cap$steps, format_run_steps(0, 200, 400, 800, 1600, 3200, 6000))

  single_cap <- run_mock_chains(function(restart_count) 1, 1000)
  expect_gt(single_cap$diagnostics$rhat, 1.1)
  expect_identical(single_cap$steps, format_run_steps(0, 200, 400, 800, 1000))
  explicit_cap <- run_mock_chains(function(restart_count) 0.3, 1000, max_iter = 500)
  expect_identical(explicit_cap$steps, format_run_steps(0, 200, 400, 500))
})

test_that("chains with R-hat > 1.2 repeat warm-up, if the iteration cap allows it", {
  run <- run_mock_chains(function(restart_count) if (restart_count == 0) 3 else 1, 6000)
  # 1,600 iterations and a warm-up of 300 leave 4,100 of the cap.
  initial_steps <- format_run_steps(0, 200, 400, 800, 1600)
  expect_identical(
    run$steps, c(initial_steps, "restart_warmup", format_run_steps(2000, 4000, 4100))
  )
  expect_identical(c(run$warmup, run$iterations), c(300 + 1600 + 300, 4100))

  never_mixing <- run_mock_chains(function(restart_count) 3, 7000)
  restart_steps <- c(
    "restart_warmup", format_run_steps(2000), "restart_warmup", format_run_steps(2500, 2800)
  )
  expect_identical(never_mixing$steps, c(initial_steps, restart_steps))
  low_cap <- run_mock_chains(function(restart_count) 3, 3000)
  expect_identical(low_cap$steps, format_run_steps(0, 200, 400, 800, 1600, 3000))
})

test_that("a fit warns if an auxiliary chain's mixing time may exceed its pilot runs", {
  build_mock_fit <- function(is_pilot_too_short) {
    draws <- list(monitored = cbind(quantity = withr::with_seed(1, rnorm(100))))
    settings <- list(chains = 2, control = hergm_control())
    step_result <- list(thinningInterval = 1, isPilotTooShort = is_pilot_too_short)
    list(run = assess_convergence(draws, 300, 50, step_result, settings))
  }
  expect_warning(warn_if_slow_simulation(build_mock_fit(TRUE)), class = "jhergm_warning_simulation")
  expect_no_warning(warn_if_slow_simulation(build_mock_fit(FALSE)))
})

test_that("the convergence warning reports chains with disjoint ranges of within_dyads", {
  # Two chains of 200 draws on six nodes. A draw has one block, or if `is_split` sizes 4 and 2.
  warn_for_mock_fit <- function(is_split) {
    draws <- cbind(within_dyads = ifelse(is_split, 7, 15))
    warn_if_not_converged(list(
      chains = 2, control = hergm_control(), coefficients = draws, hyperparameters = draws,
      memberships = outer(is_split, rep(0:1, c(4, 2))) + 1,
      run = list(
        converged = FALSE,
        diagnostics = compute_diagnostics(draws + sin(1:400), 2, tail_ess = FALSE)
      )
    ))
  }
  expect_warning(
    warn_for_mock_fit(rep(c(FALSE, TRUE), each = 200)), "sizes\\s+of\\s+6\\s+and\\s+4\\s+nodes"
  )
  expect_warning(warn_for_mock_fit(rep(c(FALSE, TRUE), c(199, 201))), "max_iter")
})
