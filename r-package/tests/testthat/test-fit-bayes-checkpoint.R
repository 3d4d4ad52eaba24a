fit_with_checkpoint <- function(path, formula = build_seven_node_network() ~ edges, iter = 10,
                                seed = 1, ..., control = hergm_control(warmup = 5)) {
  suppress_convergence_warning(fit_hergm(
    formula, chains = 2, iter = iter, seed = seed, threads = 1, control = control, ...,
    checkpoint = path
  ))
}

read_file_bytes <- function(path) readBin(path, "raw", file.size(path))

# Redirects each checkpoint that `code` writes to a separate file, and returns the paths in order.
record_checkpoints <- function(code, env = parent.frame()) {
  directory <- withr::local_tempdir(.local_envir = env)
  original_write_checkpoint <- write_checkpoint
  local_mocked_bindings(write_checkpoint = function(path, contents) {
    numbered_path <- file.path(directory, sprintf("%05d", length(dir(directory))))
    original_write_checkpoint(numbered_path, contents)
  })
  force(code)
  dir(directory, full.names = TRUE)
}

# A failure here after a change to the sampler means that a chain holds an object that Java's
# SnapshotSerializer cannot copy: see its Javadoc.
test_that("a chain that is saved and restored every 7 iterations gives identical draws", {
  network <- simulate_statnet(24, 0.2, directed = FALSE, seed = 1)
  directed_network <- simulate_statnet(12, 0.3, directed = TRUE, seed = 2)
  adjacency <- network::as.matrix.network.adjacency(network)
  partially_observed <- read_network_quietly(
    replace(adjacency, xor(row(adjacency) == 1, col(adjacency) == 1), NA)
  )
  proximity <- unname(adjacency[24:1, 24:1])
  cases <- list(
    latent = list(network ~ edges + triangles + nodematch("group") + absdiff("wealth")),
    large_blocks = list(school ~ edges + gwesp(0.25, fixed = TRUE) + nodematch("race"),
                        max_blocks = 2),
    one_block = list(school ~ edges + triangles + nodematch("race"), max_blocks = 1),
    missing = list(partially_observed ~ edges + triangles, max_blocks = 3, max_block_size = 12),
    known = list(network ~ edges + kstar(2) + edgecov(proximity), blocks = "group"),
    directed = list(directed_network ~ edges + mutual + ttriple + istar(2),
                    prior = hergm_prior("mele")),
    panel = list(list(network, partially_observed) ~ pooled(edges + triangles), networks = "panel",
                 prior = hergm_prior(block_weights = c(2, 1)))
  )
  settings <- list(chains = 1L, iter = 12, seed = 1L, control = hergm_control(warmup = 48))
  for (case_name in names(cases)) {
    fit <- suppressMessages(do.call(fit_short_chains, c(cases[[case_name]], chains = 1, iter = 1)))
    column_priors <- build_column_priors(fit$prior, fit$model, fit$plan$one_block)
    request <- build_sampler_request(fit$model, fit$plan, fit$prior, column_priors, settings)
    uninterrupted <- open_chains(c(request, pauseSeconds = Inf), 1)
    snapshots <- list()
    repeat {
      chains <- open_chains(c(request, pauseSeconds = 0), 1, snapshots)
      # Each step pauses after one iteration.
      for (iteration in 1:7) step_result <- chains$run_step("run_until", 12)
      snapshots <- chains$get_snapshots()
      if (!step_result$isPaused) break
      chains$close()
    }
    expect_identical(step_result, uninterrupted$run_step("run_until", 12), label = case_name)
    expect_identical(
      chains$run_step("relabel_blocks"), uninterrupted$run_step("relabel_blocks"), label = case_name
    )
    chains$close()
    uninterrupted$close()
  }
})

test_that("a run of several rounds resumes from any checkpoint with the same result", {
  run_fit <- function(path, save_every = 60) {
    control <- hergm_control(warmup = 5, max_iter = 500, ess = 1e5, save_every = save_every)
    get_seeded_fields(fit_with_checkpoint(path, iter = NULL, control = control))
  }
  uninterrupted <- run_fit(NULL)
  expect_gt(uninterrupted$run$warmup, 5)
  checkpoint_paths <- record_checkpoints(expect_identical(run_fit(tempfile()), uninterrupted))
  # The start, warm-up, and rounds of 200, 400 and 500 iterations.
  expect_length(checkpoint_paths, 5)
  for (path in checkpoint_paths) {
    expect_message(resumed <- run_fit(path, 0.05), "Resuming", class = "jhergm_message_checkpoint")
    expect_identical(resumed, uninterrupted)
  }
})

test_that("a resumed run does not repeat completed iterations", {
  path <- withr::local_tempfile()
  control <- hergm_control(warmup = 5, save_every = 0)
  checkpoint_paths <- record_checkpoints(fit_with_checkpoint(path, control = control))
  # One at the start, and one after each iteration of two chains.
  expect_length(checkpoint_paths, 1 + 2 * (5 + 10))
  resumed_paths <- record_checkpoints(
    suppressMessages(fit_with_checkpoint(checkpoint_paths[21], control = control))
  )
  expect_length(resumed_paths, 1 + 10)
})

test_that("`seed = NULL` uses the file's seed, and advances R's generator as in the first run", {
  path <- withr::local_tempfile()
  run_fit <- function() {
    list(get_seeded_fields(suppressMessages(fit_with_checkpoint(path, seed = NULL))), runif(1))
  }
  first_run <- withr::with_seed(1, run_fit())
  expect_identical(withr::with_seed(1, run_fit()), first_run)
  expect_identical(withr::with_seed(2, run_fit())[[1]], first_run[[1]])
})

test_that("the checkpoint of a different run is rejected and not modified", {
  path <- withr::local_tempfile()
  fit_with_checkpoint(path)
  original_bytes <- read_file_bytes(path)
  expect_rejection <- function(pattern, ...) {
    expect_error(fit_with_checkpoint(path, ...), pattern, class = "jhergm_error_checkpoint")
    expect_identical(read_file_bytes(path), original_bytes)
  }
  expect_rejection("terms", build_seven_node_network() ~ edges + triangles)
  expect_rejection("data", simulate_statnet(7, 0.4, directed = FALSE, seed = 1) ~ edges)
  expect_rejection("blocks", blocks = c(1, rep(NA, 6)))
  expect_rejection("prior", prior = hergm_prior("mele"))
  expect_rejection("model", max_blocks = 2)
  expect_rejection("seed", seed = 2)
  expect_rejection("iter", iter = 11)
  expect_rejection("control", control = hergm_control(warmup = 5, ess = 10))
  local_mocked_bindings(get_build_id = function() "another")
  expect_rejection("build")
})

test_that("a truncated, damaged or unrelated file is rejected and not modified", {
  path <- withr::local_tempfile()
  fit <- fit_with_checkpoint(path)
  valid_bytes <- read_file_bytes(path)
  expect_rejection <- function(bytes, pattern) {
    writeBin(bytes, path)
    expect_error(
      suppressMessages(fit_with_checkpoint(path)), pattern, class = "jhergm_error_checkpoint"
    )
    expect_identical(read_file_bytes(path), bytes)
  }
  file_size <- length(valid_bytes)
  for (byte_count in c(length(checkpoint_signature), 100, file_size %/% 2, file_size - 1)) {
    expect_rejection(valid_bytes[seq_len(byte_count)], "truncated")
  }
  byte_index <- file_size - 500
  expect_rejection(replace(valid_bytes, byte_index, !valid_bytes[byte_index]), "damaged")
  expect_rejection(raw(), "not a checkpoint")
  expect_rejection(charToRaw("from,to\n1,2\n"), "not a checkpoint")
  expect_rejection(serialize(fit, NULL), "not a checkpoint")
  expect_error(fit_with_checkpoint(tempdir()), "cannot be read", class = "jhergm_error_checkpoint")
})

test_that("an unwritable or invalid `checkpoint` is an error before sampling starts", {
  local_mocked_bindings(run_chains = function(...) stop("run_chains() must not be called."))
  path <- file.path(tempfile(), "checkpoint")
  expect_error(fit_with_checkpoint(path), "Cannot write", class = "jhergm_error_checkpoint")
  expect_error(fit_with_checkpoint(TRUE), "checkpoint", class = "jhergm_error_argument")
  expect_error(
    fit_with_checkpoint(path, method = "mple"), "Bayesian", class = "jhergm_error_argument"
  )
})

test_that("a write that fails during sampling is a warning, and the fit is returned", {
  directory <- withr::local_tempdir()
  original_run_chains <- run_chains
  local_mocked_bindings(run_chains = function(...) {
    unlink(directory, recursive = TRUE)
    original_run_chains(...)
  })
  warnings <- capture_warnings(fit <- fit_with_checkpoint(file.path(directory, "a")))
  expect_match(warnings, "Cannot write")
  expect_identical(get_seeded_fields(fit), get_seeded_fields(fit_with_checkpoint(NULL)))
})

test_that("select_blocks() writes a checkpoint for each fit, and update() does not reuse it", {
  directory <- withr::local_tempdir()
  selection <- suppress_convergence_warning(select_blocks(
    build_seven_node_network() ~ edges, 2, chains = 1, iter = 10,
    control = hergm_control(warmup = 5), nsim = 5,
    seed = 1, threads = 1, checkpoint = file.path(directory, "a b")
  ))
  expect_identical(dir(directory), c("a b-1", "a b-2"))
  expect_null(suppress_convergence_warning(update(selection$fit, iter = 5))$call$checkpoint)
})
