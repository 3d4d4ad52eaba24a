test_that("conditions have their classes and no call, and do not interpolate user input", {
  user_input <- "{stop('evaluated')}"
  error <- expect_error(abort_jhergm("Invalid {user_input}.", "example"))
  expect_identical(class(error), c("jhergm_error_example", "jhergm_error", "error", "condition"))
  expect_identical(conditionMessage(error), "Invalid {stop('evaluated')}.")
  expect_null(conditionCall(error))
  expect_warning(warn_jhergm("{user_input}", "example"), "stop", class = "jhergm_warning_example")
  expect_message(inform_jhergm("{user_input}", "example"), "stop", class = "jhergm_message_example")
})

test_that("get_nearest_name() ignores case", {
  expect_identical(get_nearest_name("RACE", c("RANK", "grade", "race")), "race")
  expect_identical(get_nearest_name("race", character()), character())
})

test_that("check_whole_number() accepts only a single whole number within the bounds", {
  for (invalid_value in list(0, 1.5, NA, NA_real_, "2", TRUE, 1:2, NULL, Inf, 2^31, list(1))) {
    expect_error(
      check_whole_number(invalid_value, "k", min = 1), "`k` must", class = "jhergm_error_argument"
    )
  }
  expect_error(check_whole_number(6, "k", 1, 5, allow_null = TRUE), "from 1 to 5 or NULL, not 6")
  expect_identical(check_whole_number(5, "k", 1, 5), 5)
  expect_identical(check_whole_number(Inf, "k", allow_inf = TRUE), Inf)
  expect_null(check_whole_number(NULL, "k", allow_null = TRUE))
})

test_that("errors for numbers, flags and choices give the expected and actual values", {
  expect_error(check_number(-0.5, "sd", min = 0), "at least 0, not -0.5")
  expect_error(check_flag(NA, "diff"), "TRUE or FALSE, not NA")
  expect_error(read_choice("{x}", "method", c("a", "b")), '"a" or "b", not "{x}"', fixed = TRUE)
  expect_identical(read_choice(c("a", "b"), "method", c("a", "b")), "a")
})

test_that("the error for an unknown argument suggests the nearest name, and does not evaluate it", {
  fit_model <- function(formula, ..., chains = 4, seed = NULL) check_dots_empty(...)
  expect_error(fit_model(1, chain = stop()), "`chain`.*`chains`", class = "jhergm_error_argument")
  expect_error(fit_model(1, 2, 3), "contains 2 unnamed arguments", class = "jhergm_error_argument")
})
