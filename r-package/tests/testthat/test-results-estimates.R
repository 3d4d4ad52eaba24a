for (fixture_name in sort(names(fit_fixtures))) {
  test_that(paste("the result methods of a fit are consistent:", fixture_name), {
    fit <- fit_fixtures[[fixture_name]]
    draws <- as.data.frame(fit)
    estimates <- tidy(fit)
    expect_identical(estimates$term, names(draws))
    expect_equal(estimates$estimate, unname(colMeans(draws)))
    expect_equal(estimates$std.error, unname(sqrt(diag(vcov(fit)))))
    expect_equal(cbind(estimates$conf.low, estimates$conf.high), unname(confint(fit)))
    expect_identical(glance(fit)$draws, nrow(draws))

    membership <- block_membership(fit)
    labels <- block_draws(fit)
    expect_identical(dim(labels), c(nrow(draws), nrow(membership)))
    expect_equal(
      membership$probability, unname(rowMeans(t(labels) == as.integer(membership$block)))
    )
    expect_equal(membership$probability, unname(apply(block_probabilities(fit), 1, max)))
    expect_output(print(fit), "R-hat +ESS")
    expect_output(print(summary(fit, blocks = Inf)), "R-hat +ESS")
    expect_output(print(gof_hergm(fit, nsim = 2, seed = 1)), "triangle")
  })
}

test_that("tidy() equals the posterior package's summaries for separate chains", {
  fit <- fit_fixtures$latent
  expected <- suppressWarnings(posterior::summarise_draws(
    posterior::as_draws_df(fit, parameters = "all"),
    "mean", "sd", "rhat", "ess_bulk", "ess_tail", ~ stats::quantile(.x, c(0.1, 0.9))
  ))
  actual <- tidy(fit, parameters = "all", conf.level = 0.8)
  column_names <- c(
    "estimate", "std.error", "rhat", "ess_bulk", "ess_tail", "conf.low", "conf.high"
  )
  expect_identical(actual$term, expected$variable)
  expect_equal(unname(as.list(actual[column_names])), unname(lapply(expected[-1], as.numeric)))
  expect_identical(actual$block[match(c("edges[2]", "edges[between]"), actual$term)], c(2L, NA))
})

test_that("draws are ordered by chain in every format", {
  fit <- fit_fixtures$latent
  second_chain <- as.data.frame(fit)[21:40, "nodematch.group"]
  expect_equal(c(posterior::as_draws(fit)[, 2, "nodematch.group"]), second_chain)
  expect_equal(posterior::as_draws_list(fit)[[2]]$nodematch.group, second_chain)
  expect_identical(
    posterior::variables(posterior::as_draws_matrix(fit, parameters = "hyperparameters")),
    c(
      "mean(edges)", "mean(triangle)", "sd(edges)", "sd(triangle)", "concentration",
      "within_dyads", "blocks"
    )
  )
  expect_s3_class(posterior::as_draws_rvars(fit), "draws_rvars")
  skip_if_not_installed("coda")
  expect_equal(c(coda::as.mcmc.list(fit)[[2]][, "nodematch.group"]), second_chain)
})

test_that("each row of the hyperparameters matches that row of block_draws()", {
  fit <- fit_fixtures$latent
  within_dyads <- apply(block_draws(fit), 1, function(blocks) sum(choose(table(blocks), 2)))
  expect_equal(as.data.frame(fit, parameters = "hyperparameters")$within_dyads, within_dyads)
  expect_equal(sum(coclustering(fit)), 12 + 2 * mean(within_dyads))
})

test_that("co-clustering is the fraction of draws in which two nodes have the same label", {
  labels <- block_draws(fit_fixtures$latent)
  expected <- apply(labels, 2, function(node_labels) colMeans(labels == node_labels))
  expect_equal(coclustering(fit_fixtures$latent), expected)
})

test_that("known blocks keep their labels", {
  expected_labels <- c(100000L, 7L, 7L, rep(30L, 9))
  expect_identical(block_membership(fit_fixtures$tiny_blocks)$block, expected_labels)
  expect_identical(unname(block_draws(fit_fixtures$tiny_blocks)[5, ]), expected_labels)
  expect_identical(tidy(fit_fixtures$tiny_blocks)$block, c(7L, 30L, 100000L, NA))
  expect_identical(block_membership(fit_fixtures$partly_known)$block[1:3], c(3L, 3L, 1L))

  group <- network::get.vertex.attribute(simulate_statnet(12, 0.3, FALSE, 1), "group")
  expect_identical(block_membership(fit_fixtures$text_blocks)$block, factor(group))
  labels <- block_draws(fit_fixtures$text_blocks)
  expect_identical(levels(labels)[labels[1, ]], group)
})

test_that("separate networks have distinct blocks, and a panel has one partition", {
  fit <- fit_fixtures$separate
  membership <- block_membership(fit)
  expect_identical(membership$network, rep(c("A", "B"), c(12, 9)))
  expect_equal(membership$node, c(1:12, 1:9))
  expect_true(all(coclustering(fit)[paste0("A:", 1:12), paste0("B:", 1:9)] == 0))
  block_row <- tidy(fit)[tidy(fit)$term == "edges[B:1]", ]
  expect_identical(list(block_row$network, block_row$block), list("B", 1L))
  expect_named(block_membership(fit_fixtures$panel), c("node", "block", "probability"))
})

test_that("nobs() counts the observed dyads", {
  dyad_counts <- vapply(mget(c("latent", "missing", "directed", "panel"), fit_fixtures), nobs, 0)
  expect_equal(unname(dyad_counts), c(66, 55, 90, 132))
})

test_that("an offset keeps its value, and has no variance", {
  estimates <- tidy(fit_fixtures$offset)
  offset_row <- estimates[estimates$term == "offset(nodematch.year)", ]
  expect_equal(c(offset_row$estimate, offset_row$std.error, offset_row$rhat), c(0.5, 0, NA))
})

test_that("a summary prints the network, the label-free quantities, and then the largest blocks", {
  lines <- capture.output(summary(fit_fixtures$text_blocks, blocks = 2))
  prefixes <- c(
    "Network: undirected network of 12 nodes", "Between blocks", "Mean and sd over blocks",
    "The 2 largest blocks of 3", "Block c: size 6", "  edges[c]", "  triangle[c]",
    "Block b: size 4",
    "Not converged"
  )
  line_indices <- vapply(prefixes, function(prefix) which(startsWith(lines, prefix))[1], 0L)
  expect_false(is.unsorted(line_indices))
  expect_no_match(lines, "edges[a]", fixed = TRUE)
  expect_match(
    lines[line_indices[["  edges[c]"]]],
    sprintf("%.2f", coef(fit_fixtures$text_blocks)[["edges[c]"]])
  )
  expect_output(print(fit_fixtures$one_block), "Reference levels\n  nodefactor.group.b, ...: a")
  expect_output(print(fit_fixtures$missing), "11 missing dyads")
})

test_that("a small coefficient is printed with two significant digits", {
  fit <- fit_fixtures$pooled
  fit$coefficients[, "absdiff.wealth"] <- c(-1e-5, -2e-5)
  expect_output(print(fit), "absdiff.wealth +-0.000015")
})

test_that("update() fits the changed model to the stored network", {
  network <- simulate_statnet(12, 0.3, directed = FALSE, seed = 1)
  update_quietly <- function(...) suppress_convergence_warning(update(...))
  for (fixture_name in c("partly_known", "text_blocks", "offset", "separate", "one_block")) {
    expect_identical(
      update_quietly(fit_fixtures[[fixture_name]])$coefficients,
      fit_fixtures[[fixture_name]]$coefficients
    )
  }
  updated_fit <- update_quietly(fit_fixtures$offset, ~ edges + triangles, max_blocks = 2)
  expect_identical(
    coef(updated_fit), coef(fit_short_chains(network ~ edges + triangles, max_blocks = 2))
  )
  expect_output(print(updated_fit), "Formula: network ~ edges + triangles", fixed = TRUE)
  other_network <- simulate_statnet(8, 0.4, directed = FALSE, seed = 9)
  expect_identical(nobs(update_quietly(fit_fixtures$latent, other_network ~ . - triangles)), 28)
  expect_error(update(fit_fixtures$latent, chain_count = 2), class = "jhergm_error_argument")
})

test_that("a saved fit prints, simulates and updates in a new process", {
  fit <- fit_fixtures$text_blocks
  path <- withr::local_tempfile(fileext = ".rds")
  saveRDS(fit, path)
  result <- callr::r(function(path) {
    library(jhergm)
    fit <- readRDS(path)
    list(
      printed = utils::capture.output(fit), java = isNamespaceLoaded("rJava"),
      simulated = simulate(fit, 3, seed = 2, output = "stats"),
      updated = coef(suppressWarnings(update(fit)))
    )
  }, list(path))
  expect_identical(result$printed, capture.output(fit))
  expect_false(result$java)
  expect_identical(result$simulated, simulate(fit, 3, seed = 2, output = "stats"))
  expect_identical(result$updated, coef(fit))
})

test_that("a fit with a newer format version, or an object that is no fit, is rejected", {
  fit <- fit_fixtures$latent
  fit$format_version <- fit$format_version + 1L
  methods <- list(
    print, summary, coef, tidy, glance, nobs, plot, simulate, update, block_draws, gof_hergm
  )
  for (method in methods) {
    expect_error(method(fit), "newer jhergm", class = "jhergm_error_version")
  }
  expect_error(block_membership(list()), class = "jhergm_error_argument")
  expect_error(confint(fit_fixtures$latent, "{edges}"), "{edges}", fixed = TRUE)
})
