# Fits in other R processes, which are interrupted, killed, forked or given a small heap. Every wait
# has a timeout, so a hang fails the test.

skip_on_cran()
skip_on_os("windows")

timeout_seconds <- 120

start_process <- function(job, ..., env = parent.frame()) {
  stderr_file <- withr::local_tempfile(.local_envir = env)
  process <- callr::r_bg(job, list(...), stdout = NULL, stderr = stderr_file)
  withr::defer(process$kill_tree(), env)
  process
}

wait_until <- function(condition, process) {
  deadline <- Sys.time() + timeout_seconds
  while (!condition()) {
    if (!process$is_alive() || Sys.time() > deadline) {
      stop("The process exited or timed out: ", toString(readLines(process$get_error_file())))
    }
    Sys.sleep(0.02)
  }
}

await_result <- function(process) {
  process$wait(1000 * timeout_seconds)
  process$get_result()
}

run_in_new_process <- function(job, ...) {
  process <- start_process(job, ...)
  await_result(process)
}

# Sends SIGINT, and returns the result of the process.
interrupt_process <- function(process) {
  process$interrupt()
  await_result(process)
}

# Returns a predicate: whether the run that writes `checkpoint_file` has started a round that ends
# at iteration `min_iterations` or later.
build_progress_predicate <- function(checkpoint_file, min_iterations) {
  function() {
    isTRUE(read_checkpoint_argument(checkpoint_file)$progress$end_iteration >= min_iterations)
  }
}

# Loops over two fits that would each run for days. Returns the number of fits started, the text of
# each condition by class, and the result of interrupted_fit().
run_fits_until_interrupted <- function(checkpoint_file, warmup = 5, worker_count = 0) {
  if (worker_count > 0) future::plan(future::multisession, workers = I(worker_count))
  control <- jhergm::hergm_control(warmup = warmup, max_iter = 1e8, ess = 1e9, save_every = 0.2)
  observed <- list(fit_count = 0)
  record_condition <- function(condition) {
    observed[[class(condition)[1]]] <<- conditionMessage(condition)
  }
  run_fits <- function() {
    for (fit_index in 1:2) {
      observed$fit_count <<- observed$fit_count + 1
      # The interrupt must also stop a caller that catches warnings and errors.
      tryCatch(warning = identity, error = identity, jhergm::fit_hergm(
        jhergm::school ~ edges, blocks = "grade", chains = 3, seed = 1, threads = 1,
        control = control, checkpoint = checkpoint_file
      ))
    }
  }
  withCallingHandlers(
    tryCatch(run_fits(), interrupt = function(condition) {
      observed$result <<- tryCatch(jhergm::interrupted_fit(), error = identity)
    }),
    jhergm_message = record_condition, jhergm_warning = record_condition
  )
  observed
}

test_that("SIGINT stops a loop of fits, whose draws equal those of an uninterrupted run", {
  skip_if_not_installed("future")
  for (worker_count in c(0, 2)) {
    checkpoint_file <- withr::local_tempfile()
    process <- start_process(
      run_fits_until_interrupted, checkpoint_file, worker_count = worker_count
    )
    wait_until(build_progress_predicate(checkpoint_file, 400), process)
    observed <- interrupt_process(process)
    expect_identical(observed$fit_count, 1)
    expect_match(observed$jhergm_message_interrupt, "interrupted_fit()", fixed = TRUE)
    expect_match(observed$jhergm_warning_interrupt, "interrupted with [0-9]+ draws")

    fit <- observed$result
    expect_gte(fit$run$iterations, 150)
    last_iteration <- fit$run$warmup - 5 + fit$run$iterations
    uninterrupted_fit <- suppress_convergence_warning(
      update(fit, iter = last_iteration, threads = 1)
    )
    retained_iterations <- seq(
      to = last_iteration, by = fit$run$thin, length.out = count_draws_per_chain(fit)
    )
    is_retained <- rep(1:last_iteration, 3) %in% retained_iterations
    expect_identical(fit$coefficients, uninterrupted_fit$coefficients[is_retained, ])
    expect_output(print(summary(fit)))
  }
})

test_that("SIGINT during warm-up reports that there are no draws", {
  checkpoint_file <- withr::local_tempfile()
  process <- start_process(run_fits_until_interrupted, checkpoint_file, warmup = 1e8)
  # The second checkpoint is written during warm-up.
  wait_until(function() file.exists(checkpoint_file), process)
  first_checksum <- tools::md5sum(checkpoint_file)
  wait_until(function() tools::md5sum(checkpoint_file) != first_checksum, process)
  observed <- interrupt_process(process)
  expect_identical(observed$fit_count, 1)
  expect_match(observed$jhergm_message_interrupt, "warm-up")
  expect_s3_class(observed$result, "jhergm_error_interrupt")
})

test_that("SIGINT stops select_blocks(), and all chains have draws although they share a thread", {
  checkpoint_file <- withr::local_tempfile()
  process <- start_process(checkpoint_file = checkpoint_file, function(checkpoint_file) {
    tryCatch(
      jhergm::select_blocks(
        jhergm::school ~ edges + triangles, 1:3, chains = 2, iter = 1e5, seed = 1, threads = 1,
        control = jhergm::hergm_control(warmup = 5, save_every = 0.5), checkpoint = checkpoint_file
      ),
      interrupt = function(condition) suppressWarnings(jhergm::interrupted_fit())
    )
  })
  first_checkpoint <- paste0(checkpoint_file, "-1")
  wait_until(build_progress_predicate(first_checkpoint, 1e5), process)
  first_checksum <- tools::md5sum(first_checkpoint)
  wait_until(function() tools::md5sum(first_checkpoint) != first_checksum, process)
  fit <- interrupt_process(process)
  expect_true(fit$plan$one_block)
  expect_lt(count_draws_per_chain(fit), 1e5)
  expect_false(file.exists(paste0(checkpoint_file, "-2")))
})

test_that("a killed run resumes with the draws of an uninterrupted run, and can be extended", {
  run_fit <- function(checkpoint_file, threads, save_every = 60) {
    suppressWarnings(jhergm::fit_hergm(
      jhergm::school ~ edges + triangles + nodematch("race"), chains = 2, iter = 100, seed = 1,
      threads = threads, control = jhergm::hergm_control(warmup = 20, save_every = save_every),
      checkpoint = checkpoint_file
    ))
  }
  checkpoint_file <- file.path(withr::local_tempdir(), "school")
  process <- start_process(run_fit, checkpoint_file, 1, 0)
  wait_until(build_progress_predicate(checkpoint_file, 100), process)
  expect_true(process$kill())
  expect_identical(process$get_exit_status(), -9L)
  uninterrupted_fit <- run_fit(NULL, 1)
  expect_identical(
    get_seeded_fields(run_in_new_process(run_fit, checkpoint_file, 2)),
    get_seeded_fields(uninterrupted_fit)
  )

  extend_by_five <- function(fit) suppressWarnings(jhergm::extend_fit(fit, 5, threads = 1))
  expect_identical(
    get_seeded_fields(run_in_new_process(extend_by_five, uninterrupted_fit)),
    get_seeded_fields(extend_by_five(uninterrupted_fit))
  )
})

test_that("a 256 MB heap fits `school`, and larger jobs raise memory errors", {
  results <- run_in_new_process(function() {
    options(java.parameters = "-Xmx256m")
    try_fit <- function(formula, ...) {
      tryCatch(suppressWarnings(jhergm::fit_hergm(formula, ..., threads = 2)), error = identity)
    }
    cycle_network <- jhergm::hergm_network(
      data.frame(from = 1:5000, to = c(2:5000, 1)), data.frame(id = 1:5000, x = sqrt(1:5000)),
      directed = FALSE
    )
    formula <- jhergm::school ~ edges + triangles + nodematch("race")
    list(
      draws = try_fit(formula, iter = 1e6), blocks = try_fit(formula, max_blocks = 5000),
      covariates = try_fit(cycle_network ~ edges + absdiff("x"), iter = 1),
      fit = try_fit(formula, iter = 10, control = jhergm::hergm_control(warmup = 10))
    )
  })
  for (error in results[c("draws", "blocks", "covariates")]) {
    expect_s3_class(error, "jhergm_error_memory")
    expect_match(conditionMessage(error), "needed.*limit is\\s+2[45][0-9]\\s+MB.*java.parameters")
  }
  expect_identical(count_draws_per_chain(results$fit), 10L)
})

fit_small_model <- function(...) {
  suppressWarnings(jhergm::fit_hergm(
    jhergm::school ~ edges + nodematch("race"), blocks = "grade", chains = 2, iter = 5, seed = 1,
    threads = 2, control = jhergm::hergm_control(warmup = 5), ...
  ))
}
environment(fit_small_model) <- globalenv()

test_that("a forked child can fit before its parent starts Java, and gets an error afterwards", {
  results <- run_in_new_process(run_fit = fit_small_model, function(run_fit) {
    fit_in_fork <- function() {
      parallel::mccollect(parallel::mcparallel(tryCatch(run_fit(), error = identity)))[[1]]
    }
    list(before = fit_in_fork(), parent = run_fit(), after = fit_in_fork())
  })
  expect_identical(get_seeded_fields(results$before), get_seeded_fields(results$parent))
  expect_s3_class(results$after, "jhergm_error_fork")
})

test_that("a JVM that another package started is usable, except in a forked child", {
  checkpoint_file <- withr::local_tempfile()
  job <- function(run_fit, checkpoint_file) {
    rJava::.jinit(parameters = "-Xmx128m")
    # The child is the first to load jhergm.
    child <- parallel::mcparallel(tryCatch(run_fit(), error = identity))
    list(
      forked = parallel::mccollect(child)[[1]], first = run_fit(checkpoint = checkpoint_file),
      resumed = suppressMessages(run_fit(checkpoint = checkpoint_file))
    )
  }
  results <- run_in_new_process(job, fit_small_model, checkpoint_file)
  expect_s3_class(results$forked, "jhergm_error_fork")
  expect_identical(get_seeded_fields(results$first), get_seeded_fields(fit_small_model()))
  expect_identical(get_seeded_fields(results$resumed), get_seeded_fields(results$first))
})

test_that("200 fits leak neither heap nor threads", {
  usage <- run_in_new_process(function() {
    node_count <- 2000
    cycle_network <- jhergm::hergm_network(
      data.frame(from = 1:node_count, to = c(2:node_count, 1)), directed = FALSE
    )
    blocks <- rep(1:4, each = node_count / 4)
    run_fit <- function(fit_index) {
      suppressMessages(suppressWarnings(jhergm::fit_hergm(
        cycle_network ~ pooled(edges), blocks,
        method = c("bayes", "mple")[1 + (fit_index %% 4 == 0)], chains = 2, iter = 5,
        threads = 2, control = jhergm::hergm_control(warmup = 2),
        checkpoint = if (fit_index %% 4 == 1) tempfile()
      )))
    }
    measure_usage <- function(fit_indices) {
      lapply(fit_indices, run_fit)
      runtime <- rJava::J("java.lang.Runtime")$getRuntime()
      runtime$gc()
      c(
        heap = runtime$totalMemory() - runtime$freeMemory(),
        threads = rJava::J("java.lang.Thread")$activeCount()
      )
    }
    rbind(measure_usage(1:20), measure_usage(21:200))
  })
  # Unclosed sessions would retain about 200 MB.
  expect_lt(diff(usage[, "heap"]), 2e6)
  # The last fit's thread may not have terminated yet.
  expect_lte(diff(usage[, "threads"]), 1)
})
