# Runs R CMD check --as-cran on the tarball in build/, and fails on any finding about the package.
# The check runs the examples and the R tests. Arguments are passed to it. Used by `make check`.

tarball <- normalizePath(Sys.glob("build/jhergm_*.tar.gz"), mustWork = TRUE)
package_files <- dir("r-package", recursive = TRUE, full.names = TRUE, include.dirs = TRUE)
file_sizes <- file.size(c(jar = "r-package/inst/java/jhergm.jar", tarball = tarball))
cat(sprintf("The %s has %.2f MB.\n", c("jar", "tarball"), file_sizes / 1e6), sep = "")
stopifnot(
  "The jar and the tarball must each be under CRAN's limit of 5 MB" = file_sizes < 5e6,
  "The package must have no symbolic link, which Git on Windows checks out as a text file" =
    !nzchar(Sys.readlink(package_files))
)

# The package is installed in this directory, so every run tests a path with spaces and accents.
output_directory <- file.path(normalizePath("build"), "v\xc3\xa9rifi\xc3\xa9 par R")
unlink(output_directory, recursive = TRUE)
dir.create(output_directory)

# An empty repository, which replaces CRAN's index.
repository_directory <- tempfile()
dir.create(contrib.url(repository_directory), recursive = TRUE)
stopifnot(file.create(file.path(contrib.url(repository_directory), "PACKAGES")))
profile_path <- tempfile()
writeLines('options(repos = c(CRAN = Sys.getenv("JHERGM_REPOSITORY")))', profile_path)

Sys.setenv(
  # Disable the checks that use the network.
  R_PROFILE_USER = profile_path, JHERGM_REPOSITORY = paste0("file://", repository_directory),
  `_R_CHECK_CRAN_INCOMING_REMOTE_` = "false", `_R_CHECK_SYSTEM_CLOCK_` = "false",
  # CPU load must not fail the check. jhergm-Ex.timings has the time of each example.
  `_R_CHECK_EXAMPLE_TIMING_THRESHOLD_` = "60",
  # Skip no test, and print the complete output of a failure.
  NOT_CRAN = "true", `_R_CHECK_TESTS_NLINES_` = "0",
  LC_ALL = "C.UTF-8", R_ENCODING_LOCALES = "UTF-8=C.UTF-8"
)
exit_status <- tools::Rcmd(shQuote(c(
  "check", "--as-cran", paste0("--output=", output_directory), commandArgs(trailingOnly = TRUE),
  tarball
)))

findings <- tools::check_packages_in_dir_details(
  logs = file.path(output_directory, "jhergm.Rcheck", "00check.log")
)
# A missing tool is not a defect of the package. checkbashisms is in Debian's devscripts.
is_missing_tool <- startsWith(findings$Output, "A complete check needs the 'checkbashisms' script")
is_finding <- !is_missing_tool & !findings$Status %in% c("OK", "INFO", "Note_to_CRAN_maintainers")
if (exit_status != 0 || any(is_finding)) {
  print(findings[is_finding, ])
  stop("R CMD check failed, or reported the findings above.", call. = FALSE)
}
