test_that("jhergm_sitrep() prints the JVM's actual heap limit", {
  output <- callr::r(function() {
    options(java.parameters = c("-Xmx64m", "-XX:+UseG1GC"))
    utils::capture.output(jhergm::jhergm_sitrep())
  })
  expect_match(output, "Heap limit: 64 MB", all = FALSE)
})

test_that("jhergm_sitrep() reports a JVM start-up failure without raising an error", {
  skip_if_bad_options_hang()
  output <- callr::r(function() {
    options(java.parameters = "-XX:+NoSuchOption")
    utils::capture.output(jhergm::jhergm_sitrep())
  })
  expect_match(output, "Java 25 or later", all = FALSE)
})

test_that("the default thread count is the core count, or 2 under R CMD check", {
  java_status <- replace(get_java_status(), "cores", 8L)
  local_mocked_bindings(get_java_status = function() java_status)
  withr::local_envvar("_R_CHECK_LIMIT_CORES_" = NA)
  expect_output(jhergm_sitrep(), "Cores: 8\nDefault thread count: 8")
  withr::local_envvar("_R_CHECK_LIMIT_CORES_" = "TRUE")
  expect_output(jhergm_sitrep(), "Cores: 8\nDefault thread count: 2")
  expect_identical(run_probe()$threads, 2L)
})
