get_observed_counts <- function(gof_table, check_name) {
  stats::setNames(gof_table$observed, gof_table$statistic)[gof_table$check == check_name]
}

# With more than 64 nodes, the breadth-first search for distances needs several batches of sources.
for (directed in c(FALSE, TRUE)) {
  for (density in c(0.025, 0.3)) {
    test_that(sprintf("counts match ergm and sna: directed %s, density %s", directed, density), {
      skip_if_not_installed("ergm")
      skip_if_not_installed("sna")
      loadNamespace("ergm")
      graph <- simulate_statnet(70, density, directed, seed = 5)
      fit <- fit_short_chains(graph ~ edges + nodematch("group"), max_blocks = 1)
      gof_table <- gof_hergm(fit, nsim = 3)
      expect_bins <- function(check_name, formula) {
        expected <- summary(formula)
        actual <- get_observed_counts(gof_table, check_name)
        expect_equal(actual, expected[seq_along(actual)])
        expect_equal(sum(actual), sum(expected))
      }
      expect_bins("ties", graph ~ edges)
      expect_bins("triangles", graph ~ triangle)
      expect_bins("model", graph ~ edges + nodematch("group"))
      expect_bins("homophily: group", graph ~ nodematch("group") + nodematch("group", diff = TRUE))
      expect_bins("shared partners", graph ~ esp(0:68))
      if (directed) {
        expect_bins("in-degree", graph ~ idegree(0:69))
        expect_bins("out-degree", graph ~ odegree(0:69))
      } else {
        expect_bins("degree", graph ~ degree(0:69))
      }
      census <- sna::triad.census(graph, mode = if (directed) "digraph" else "graph")[1, ]
      expect_equal(get_observed_counts(gof_table, "triads"), census, ignore_attr = TRUE)
      expect_identical(gof_table$label[gof_table$check == "triads"], names(census))

      distances <- sna::geodist(graph)$gdist
      is_dyad <- if (directed) row(distances) != col(distances) else upper.tri(distances)
      bins <- gof_table[gof_table$check == "distance", ]
      expect_equal(rep(as.numeric(bins$label), bins$observed), sort(distances[is_dyad]))
    })
  }
}

test_that("the predictive counts equal those of simulate()'s networks for the same seed", {
  fit <- fit_fixtures$latent
  gof_table <- gof_hergm(fit, nsim = 30, level = 0.8, seed = 3)
  networks <- simulate(fit, 30, seed = 3)
  for (term in c("triangle", "degree2")) {
    counts <- vapply(networks, function(graph) {
      network_stats(graph ~ triangle + degree(2))[[term]]
    }, 0)
    row <- gof_table[match(term, gof_table$statistic), ]
    expect_equal(attr(gof_table, "simulated")[, term], counts)
    expect_equal(c(row$lower, row$median, row$upper), unname(quantile(counts, c(0.1, 0.5, 0.9))))
    tail_probabilities <- c(mean(counts <= row$observed), mean(counts >= row$observed))
    expect_equal(row$p_value, min(1, 2 * tail_probabilities))
  }
  expect_identical(gof_hergm(fit, nsim = 30, level = 0.8, seed = 3, threads = 1), gof_table)
})

test_that("missing dyads are excluded from the simulated networks", {
  fit <- fit_fixtures$missing
  tie_counts <- attr(gof_hergm(fit, nsim = 10, checks = "ties", seed = 1), "simulated")
  matrices <- lapply(simulate(fit, 10, seed = 1), network::as.matrix.network.adjacency)
  expect_equal(c(tie_counts), vapply(matrices, function(adjacency) sum(adjacency[-1, -1]) / 2, 0))
  expect_gt(sum(vapply(matrices, function(adjacency) sum(adjacency[1, ]), 0)), 0)
})

test_that("the triangle check rejects an edges-only model of the school network", {
  gof_table <- gof_hergm(fit_short_chains(school ~ edges, max_blocks = 1), nsim = 50, seed = 1)
  expect_identical(gof_table$p_value[gof_table$check == "triangles"], 0)
  expect_gt(gof_table$p_value[gof_table$check == "ties"], 0.05)
  expect_output(print(gof_table), "triangle +133 .* \\*\n")
})

test_that("each network in a list is checked separately", {
  gof_table <- gof_hergm(fit_fixtures$separate, nsim = 2, checks = "degree")
  expect_equal(c(tapply(gof_table$observed, gof_table$network, sum)), c(A = 12, B = 9))
})

test_that("homophily is checked on the model's attributes, or on those in `homophily`", {
  get_check_names <- function(...) unique(gof_hergm(..., nsim = 1, checks = "homophily")$check)
  expect_identical(get_check_names(fit_fixtures$one_block), "homophily: group")
  expect_identical(get_check_names(fit_fixtures$offset), "homophily: year")
  expect_identical(get_check_names(fit_fixtures$latent, homophily = "year"), "homophily: year")
  expect_error(
    get_check_names(fit_fixtures$latent, homophily = "yaer"), "year", class = "jhergm_error"
  )
  expect_error(get_check_names(fit_fixtures$directed), class = "jhergm_error_argument")
  expect_error(gof_hergm(fit_fixtures$latent, checks = "degre"), class = "jhergm_error_argument")
})

test_that("ergm's gof() and mcmc.diagnostics() dispatch on a fit", {
  skip_if_not_installed("ergm")
  withr::local_pdf(NULL)
  fit <- fit_fixtures$text_blocks
  expect_identical(ergm::gof(fit, nsim = 2, seed = 1), gof_hergm(fit, nsim = 2, seed = 1))
  expect_output(ergm::mcmc.diagnostics(fit), "mean(triangle)", fixed = TRUE)
})

test_that("the plot labels numeric bins on the x axis, and named statistics inside the panels", {
  gof_table <- gof_hergm(fit_fixtures$text_blocks, nsim = 5, seed = 1, threads = 1)
  get_panel_labels <- function(checks) {
    trimws(ggplot2::layer_data(plot(gof_table[gof_table$check %in% checks, ]), 2)$label)
  }
  expect_identical(get_panel_labels(c("ties", "model", "degree")), c("edges", "triangle"))
  expect_length(get_panel_labels("degree"), 0)
  get_axis_labels <- function(check_name) {
    ggplot2::get_guide_data(plot(gof_table[gof_table$check == check_name, ]), "x")$.label
  }
  expect_identical(as.integer(get_axis_labels("triads")), 0:3)
  expect_length(get_axis_labels("model"), 0)
})
