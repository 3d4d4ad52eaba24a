test_that("every plot type renders without a warning, including one-block and one-draw fits", {
  withr::local_pdf(NULL)
  for (fit in mget(c("directed", "one_block", "one_draw"), fit_fixtures)) {
    for (type in c("coefficients", "trace", "rank", "network", "coclustering")) {
      expect_no_warning(print(plot(fit, type = type)))
    }
  }
  expect_no_warning(print(plot(gof_hergm(fit_fixtures$panel, nsim = 1))))
})

test_that("the coefficient plot shows tidy()'s estimates and intervals for the largest blocks", {
  fit <- fit_fixtures$text_blocks
  plot_data <- plot(fit, blocks = 2, level = 0.8)$data
  estimates <- tidy(fit, parameters = "all", conf.level = 0.8, diagnostics = FALSE)
  expect_identical(
    plot_data$label[plot_data$panel == "triangle by block"], c("mean", "c", "b")
  )
  expect_equal(
    plot_data[c("estimate", "lower", "upper")],
    estimates[match(plot_data$term, estimates$term), c("estimate", "conf.low", "conf.high")],
    ignore_attr = TRUE
  )
})

test_that("the rank plot assigns non-overlapping chains to disjoint bins", {
  fit <- fit_fixtures$latent
  fit$coefficients[, "nodematch.group"] <- 1:40
  bin_fractions <- plot(fit, type = "rank", variables = "nodematch.group")$data
  expect_equal(
    bin_fractions$Freq, as.numeric(as.integer(bin_fractions$chain) == as.integer(bin_fractions$bin))
  )
})

test_that("in the network plot, over 95% of nodes are in the same block as their nearest node", {
  fit <- fit_short_chains(school ~ edges, blocks = "community", iter = 1)
  nodes <- plot(fit, type = "network")$data
  nearest_nodes <- apply(as.matrix(dist(nodes[c("x", "y")])) + diag(Inf, 150), 1, which.min)
  expect_gt(mean(nodes$block[nearest_nodes] == nodes$block), 0.95)
})

test_that("`network` selects one of several networks by name or by index", {
  fit <- fit_fixtures$separate
  cells <- plot(fit, type = "coclustering", network = "B")$data
  expect_equal(sort(cells$probability), sort(coclustering(fit)[13:21, 13:21]))
  expect_identical(nrow(plot(fit, type = "network", network = 2)$data), 9L)
  expect_error(plot(fit, type = "network", network = "C"), class = "jhergm_error_argument")
})

test_that("a large co-clustering matrix is drawn as the means of adjacent entries", {
  path_network <- hergm_network(
    data.frame(from = 1:501, to = 2:502), nodes = 1:502, directed = FALSE
  )
  fit <- fit_short_chains(path_network ~ edges, blocks = rep(1:2, c(499, 3)), chains = 1, iter = 1)
  cells <- matrix(plot(fit, type = "coclustering")$data$probability, 251)
  # The cell of nodes 499 and 500 spans both blocks.
  expect_equal(cells[249:251, 249:251], rbind(c(1, 0.5, 0), c(0.5, 0.5, 0.5), c(0, 0.5, 1)))
})

test_that("a fit too large for a node-by-block matrix still plots its co-clustering", {
  node_count <- 30000
  ties <- data.frame(from = seq(1, node_count, 3), to = seq(2, node_count, 3))
  network <- hergm_network(ties, seq_len(node_count), directed = FALSE)
  blocks <- c(rep(1:2, each = 2000), 2 + (seq_len(node_count - 4000) + 1) %/% 2)
  fit <- fit_ml(network ~ pooled(edges), blocks = blocks)
  expect_error(block_probabilities(fit), class = "jhergm_error_limit")
  expect_error(coclustering(fit), class = "jhergm_error_limit")
  cells <- plot(fit, type = "coclustering", blocks = 2)$data
  expect_equal(cells$probability, c(diag(2) %x% matrix(1, 250, 250)))
})

test_that("the utility plot shows only the 40 largest blocks", {
  blocks <- c(1:10, rep(11:50, length.out = 140))
  utility_plot <- plot(
    player_utilities(school ~ edges, c(edges = -1, "edges[between]" = -3), blocks)
  )
  expect_identical(levels(utility_plot$data$block), as.character(50:11))
  expect_identical(nrow(utility_plot$data), 140L)
})

test_that("attaching jhergm does not load ggplot2, and the first plot does", {
  result <- callr::r(function() {
    library(jhergm)
    is_loaded_on_attach <- isNamespaceLoaded("ggplot2")
    utilities <- data.frame(block = 1:2, utility = 3:4)
    class(utilities) <- c("hergm_utilities", "data.frame")
    list(is_loaded_on_attach, ggplot2::layer_data(plot(utilities), 3)$x)
  })
  expect_equal(result, list(FALSE, 3:4))
})
