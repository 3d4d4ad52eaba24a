# Lints every R file of the checkout under the settings in .lintr, and fails on any finding.

# object_usage_linter does not resolve the helper functions of tests and scripts, and misses a
# variable that is used only in a {cli} template or on the left side of a formula.
is_false_positive <- function(finding) {
  if (finding$linter != "object_usage_linter") {
    return(FALSE)
  }
  if (!startsWith(finding$message, "local variable")) {
    return(grepl("/(tests|bench|checks)/", finding$filename))
  }
  variable <- substring(finding$line, finding$ranges[[1]][1], finding$ranges[[1]][2])
  usage_pattern <- paste0("[{][^}]*\\b", variable, "\\b|\\b", variable, " ~")
  any(grepl(usage_pattern, readLines(finding$filename)))
}

options(lintr.linter_file = normalizePath(".lintr"))
directories <- c("r-package/R", "r-package/tests", "tools", "bench", "checks")
files <- list.files(directories, "[.]R$", recursive = TRUE, full.names = TRUE)
# testthat writes _problems/ when a test fails.
findings <- lapply(grep("/_problems/", files, value = TRUE, invert = TRUE), lintr::lint)
findings <- Filter(Negate(is_false_positive), unlist(findings, recursive = FALSE))
for (finding in findings) print(finding)
quit(status = as.integer(length(findings) > 0))
