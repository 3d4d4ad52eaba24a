# The limits in docs/limits.md. Exceeding one raises an error before the computation starts.

build_cycle_network <- function(node_count, ...) {
  ties <- data.frame(from = seq_len(node_count), to = c(2:node_count, 1))
  hergm_network(ties, data.frame(id = seq_len(node_count), ...), directed = FALSE)
}

expect_limit_error <- function(code, pattern, class = "limit") {
  expect_error(code, pattern, class = paste0("jhergm_error_", class))
}

test_that("the numbers of nodes, blocks and node types are limited", {
  expect_limit_error(fit_hergm(build_cycle_network(20001) ~ edges), "20000")
  expect_limit_error(fit_hergm(school ~ edges, max_blocks = 5001), "5000", "argument")
  network <- build_cycle_network(10001, x = sqrt(1:10001))
  for (method in c("bayes", "mle", "mple")) {
    expect_limit_error(
      fit_hergm(network ~ edges + absdiff("x"), method = method, threads = 1), "10000"
    )
  }
})

test_that("a term's statistics and levels are limited", {
  network <- build_cycle_network(10002, name = paste0("n", 1:10002), group = rep_len(1:141, 10002))
  expect_limit_error(network_stats(network ~ nodefactor("name")), "10001")
  expect_limit_error(network_stats(network ~ nodemix("group")), "10010")
  expect_limit_error(network_stats(network ~ nodemix("name")), "2000")
  expect_length(network_stats(network ~ nodemix("name", levels = 1:3)), 5)
})

test_that("chains, iterations and draws are limited", {
  expect_limit_error(fit_hergm(school ~ edges, chains = 257), "256", "argument")
  expect_limit_error(fit_hergm(school ~ edges, iter = 1e8 + 1), "iter", "argument")
  expect_limit_error(
    fit_hergm(build_cycle_network(1000) ~ edges, iter = 5e5, threads = 1), "billion"
  )
  expect_limit_error(fit_mrf(school, chains = 257), "256", "argument")
  expect_limit_error(simulate_hergm(school ~ edges, -3, nsim = 1e7 + 1), "nsim", "argument")
})

test_that("results with an entry for each dyad are limited", {
  node_count <- 20002
  fit <- suppressMessages(fit_hergm(
    build_cycle_network(node_count) ~ pooled(edges), rep(seq_len(node_count / 2), each = 2),
    method = "mple", threads = 1
  ))
  expect_limit_error(coclustering(fit), "20000")
  expect_limit_error(predict(fit, "all"), "dyads")
})
