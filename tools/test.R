# Runs the R tests against the installed package. A non-empty argument is a regular expression that
# selects test files.

Sys.setenv(NOT_CRAN = "true")
file_pattern <- commandArgs(trailingOnly = TRUE)[1]
testthat::test_dir(
  "r-package/tests/testthat",
  filter = if (!is.na(file_pattern) && nzchar(file_pattern)) file_pattern,
  package = "jhergm", load_package = "installed", reporter = "check"
)
