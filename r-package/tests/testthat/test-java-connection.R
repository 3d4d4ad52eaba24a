test_that("scalar doubles round-trip exactly", {
  numbers <- withr::with_seed(1, rnorm(200) * 10^runif(200, -300, 300))
  numbers <- c(numbers, 0.1 + 0.2, 1e5, 2^53, 5e-324, .Machine$double.xmax, Inf, -Inf, NaN)
  expect_identical(run_probe(numbers = as.list(numbers))$numbers, numbers)
})

test_that("arrays of any length round-trip in nested records", {
  for (array_length in c(0, 1, 2, 1e5)) {
    build_record <- function(text, sign) {
      values <- sign * seq_len(array_length)
      list(text = text, ints = as_java_ints(values), doubles = as_java_doubles(values / 3))
    }
    result <- run_probe(records = list(build_record("a", 1), build_record("\"\u00e9\u4e2d", -1)))
    expect_identical(result[["a ints"]], seq_len(array_length))
    expect_identical(result[["\"\u00e9\u4e2d doubles"]], -seq_len(array_length) / 3)
  }
})

test_that("a statistic is deserialised from its id, and NULL as null", {
  expect_named(
    run_probe(statistic = list(type = "triangle"), numbers = NULL),
    c("threads", "Triangle")
  )
})

test_that("every type of result is converted, and enums cross by name", {
  expect_identical(run_probe("return_every_type")$types, list(
    flag = TRUE, count = 3L, number = 0.5, bytes = as.raw(1:2), strings = c("a", "b"),
    constant = "return_every_type", constants = c("exhaust_heap", "echo", "exhaust_heap"),
    no_constants = character(), matrix = rbind(c(1, 2, 3), c(4, 5, 6)),
    no_columns = matrix(0, 2, 0)
  ))
  expect_error(run_probe(0L), "Action", class = "jhergm_error_internal")
})

test_that("the thread count defaults to all cores, and is validated", {
  expect_identical(run_probe()$threads, get_default_thread_count())
  expect_identical(run_probe(threads = 1)$threads, 1L)
  expect_error(run_probe(threads = 0), "threads", class = "jhergm_error_argument")
})

test_that("a UserError from a worker or a constructor keeps its class and message", {
  error <- expect_error(run_probe("throw_user_error"), class = "jhergm_error_probe")
  expect_identical(conditionMessage(error), "Invalid {stop('evaluated')}.")
  expect_error(run_probe(numbers = list()), "^`numbers` is empty.$", class = "jhergm_error_empty")
})

test_that("an internal error reports its source location, but no stack trace", {
  error <- expect_error(
    run_probe("throw_internal_error"), "simulated bug.*ProbeTask.java",
    class = "jhergm_error_internal"
  )
  expect_no_match(conditionMessage(error), "Workers")
  expect_error(run_probe(misspelt = 1), "misspelt", class = "jhergm_error_internal")
})

test_that("heap exhaustion reports the limit and how to raise it, and Java stays usable", {
  expect_error(
    run_probe("exhaust_heap"), "limit is.*java.parameters", class = "jhergm_error_memory"
  )
  expect_identical(run_probe(numbers = list(1))$numbers, 1)
})

test_that("a session keeps its state until it is closed", {
  compile_probe_classes()
  connection <- open_java_session("AccumulatorSession", list(total = as_java_ints(10)))
  expect_identical(run_java_step(connection, "add", 5), list(total = 15L))
  expect_identical(run_java_step(connection, "multiply_by", 2), list(total = 30L))
  expect_error(run_java_step(connection, "divide"), "DIVIDE", class = "jhergm_error_internal")
  close_java_session(connection)
  expect_error(run_java_step(connection, "add"), "closed", class = "jhergm_error_internal")
})

test_that("a forked child process gets an error, and does not hang", {
  skip_on_os("windows")
  start_java()
  child <- parallel::mcparallel(tryCatch(start_java(), error = identity))
  error <- parallel::mccollect(child)[[1]]
  expect_s3_class(error, "jhergm_error_fork")
  expect_match(conditionMessage(error), "future::multisession", fixed = TRUE)
})

test_that("a Java version below 25 raises an error with the found and required versions", {
  expect_error(check_java_version("1.8", "old"), "Java 1.8.*25", class = "jhergm_error_java")
  expect_error(check_java_version("21", "old"), "Java 21.*25", class = "jhergm_error_java")
  expect_no_error(check_java_version("25", "new"))
})

test_that("attaching jhergm does not start Java", {
  expect_false(callr::r(function() {
    library(jhergm)
    isNamespaceLoaded("rJava")
  }))
})

test_that("a JVM start-up failure raises a jhergm_error_java", {
  skip_if_bad_options_hang()
  error <- callr::r(function() {
    options(java.parameters = "-XX:+NoSuchOption")
    tryCatch(jhergm:::start_java(), error = identity)
  })
  expect_s3_class(error, "jhergm_error_java")
})

test_that("an array larger than the heap raises an error with the actual heap limit", {
  error <- callr::r(function(class_directory) {
    options(java.parameters = "-Xmx32m")
    jhergm:::start_java()
    rJava::.jaddClassPath(class_directory)
    request <- list(total = jhergm:::as_java_ints(integer(2e7)))
    tryCatch(jhergm:::run_java_task("AccumulatorSession", request), error = identity)
  }, list(compile_probe_classes()))
  expect_s3_class(error, "jhergm_error_memory")
  expect_match(conditionMessage(error), "limit is 3[0-2] MB")
})

test_that("SIGINT cancels a task within 1 second, stops its threads and leaves R usable", {
  skip_on_os("windows")
  r_session <- callr::r_session$new()
  withr::defer(r_session$kill())
  run_action <- function(action) {
    tryCatch(
      jhergm:::run_java_task(
        "ProbeTask", list(action = action), progress = "Running", threads = 2
      ),
      interrupt = function(condition) "interrupted"
    )
  }
  r_session$run(function(class_directory) {
    jhergm:::start_java()
    rJava::.jaddClassPath(class_directory)
  }, list(compile_probe_classes()))
  r_session$run(run_action, list("echo"))

  r_session$call(run_action, list("loop_until_cancelled"))
  expect_identical(r_session$poll_process(500), "timeout")
  r_session$interrupt()
  expect_identical(r_session$poll_process(1000), "ready")
  expect_identical(r_session$read()$result, "interrupted")

  cpu_seconds <- r_session$run(function() system.time(Sys.sleep(1))[["user.self"]])
  expect_lt(cpu_seconds, 0.3)
  expect_identical(r_session$run(run_action, list("echo")), list(threads = 2L))
})
