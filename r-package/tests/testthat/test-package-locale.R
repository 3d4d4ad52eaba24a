# `make check` installs the package under a non-ASCII path, so this also tests such a library path.
test_that("the C locale gives the same fit, with non-ASCII data and working directory", {
  run_analysis <- function() {
    # The C locale prints a non-ASCII character as a longer escape, which must not wrap a line.
    withr::local_options(width = 1000, cli.width = 1000)
    nodes <- data.frame(
      id = paste0("\u00e9l\u00e8ve ", 1:8), team = rep(c("\u00c9tang", "for\u00eat"), each = 4),
      town = rep(c("Z\u00fcrich", "aarau", "Bern", "Z\u00fcrich"), 2)
    )
    ties <- data.frame(from = nodes$id[c(1, 1:5, 5)], to = nodes$id[c(2, 4, 3:6, 8)])
    network <- jhergm::hergm_network(ties, nodes, directed = FALSE)
    fit <- suppressWarnings(classes = "jhergm_warning_convergence", jhergm::fit_hergm(
      network ~ edges + nodematch("town", diff = TRUE, levels = "Z\u00fcrich"), blocks = "team",
      iter = 20, seed = 1
    ))
    list(
      draws = as.data.frame(fit), memberships = jhergm::block_membership(fit),
      line_count = length(utils::capture.output(summary(fit))), is_utf8 = l10n_info()$`UTF-8`
    )
  }
  working_directory <- withr::local_tempdir("\u00e9l\u00e8ve")
  c_locale_result <- callr::r(
    run_analysis, env = c(callr::rcmd_safe_env(), LC_ALL = "C"), wd = working_directory
  )
  expect_false(c_locale_result$is_utf8)
  expect_true("nodematch.town.Z\u00fcrich" %in% names(c_locale_result$draws))
  expect_identical(c_locale_result[1:3], run_analysis()[1:3])
})
