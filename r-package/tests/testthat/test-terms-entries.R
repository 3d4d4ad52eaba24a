# These tests run on every term's entry, so a new term needs no addition here.

# Isolates and a dense group keep the statistics away from their bounds, where no MPLE exists.
simulate_example_network <- function(directed, density, seed) {
  net <- simulate_statnet(36, density, directed, seed)
  net[1:2, ] <- 0
  net[, 1:2] <- 0
  net[29:36, 29:36] <- as.matrix(simulate_statnet(8, 0.6, directed, seed))
  network::set.network.attribute(net, "distance", abs(outer(sin(1:36), sin(1:36), "-")))
}

# Calls `test(entry, example, net)` for every example, on each direction that its term accepts.
for_each_example <- function(densities, test) {
  for (direction in c("undirected", "directed")) {
    net <- simulate_example_network(direction == "directed", densities[[direction]], seed = 1)
    for (entry in get_term_entries()) {
      if (entry$direction %in% c("any", direction)) {
        lapply(entry$examples, test, entry = entry, net = net)
      }
    }
  }
}

build_formula <- function(net, terms) {
  stats::as.formula(call("~", quote(net), terms), list2env(list(net = net)))
}

sparse_densities <- c(undirected = 0.1, directed = 0.07)

test_that("every term's statistics and names equal ergm's", {
  for (densities in list(sparse_densities, c(undirected = 0.4, directed = 0.3))) {
    for_each_example(densities, function(entry, example, net) {
      expect_ergm_statistics(build_formula(net, example))
    })
  }
})

test_that("every term's MPLE solves the score equations summed over all dyads", {
  skip_if_not_installed("ergm")
  for_each_example(sparse_densities, function(entry, example, net) {
    terms <- if (identical(example, quote(edges))) example else call("+", quote(edges), example)
    formula <- build_formula(net, terms)
    fit <- suppressWarnings(
      fit_ml(formula, method = "mple", max_blocks = 1), classes = "jhergm_warning_degenerate"
    )
    dyads <- suppressWarnings(suppressMessages(ergm::ergmMPLE(formula)))
    probabilities <- stats::plogis(drop(dyads$predictor %*% coef(fit)))
    score <- colSums(dyads$predictor * dyads$weights * (dyads$response - probabilities))
    expect_lt(max(abs(score)), 1e-5, label = deparse1(example))
  })
})

test_that("counterfactual() gives every term the statistics of the changed attributes", {
  changes <- list(group = rev, year = rev, wealth = function(wealth) wealth^2)
  for_each_example(sparse_densities, function(entry, example, net) {
    formula <- build_formula(net, example)
    fit <- list(formula = formula, model = suppressMessages(read_model(formula)))
    actual <- suppressMessages(apply_attribute_changes(fit, changes, environment(formula)))
    for (name in names(changes)) {
      values <- changes[[name]](network::get.vertex.attribute(net, name))
      net <- network::set.vertex.attribute(net, name, values)
    }
    expected <- suppressMessages(read_model(build_formula(net, example)))
    expect_identical(actual$statistics, expected$statistics, label = deparse1(example))
  })
})

test_that("every term rejects a network of the wrong direction, and suggests valid terms", {
  entries <- get_term_entries()
  for (entry in Filter(function(entry) entry$direction != "any", entries)) {
    net <- simulate_example_network(entry$direction == "undirected", 0.1, seed = 1)
    expect_error(
      network_stats(build_formula(net, entry$examples[[1]])), class = "jhergm_error_direction"
    )
    for (alternative in entries[entry$alternatives]) {
      expect_no_error(network_stats(build_formula(net, alternative$examples[[1]])))
    }
  }
})

test_that("a categorical term records its attribute, even if another name is a longer prefix", {
  net <- build_two_triangles(x = rep(c("a", "b"), 3), x.a = 1:6, z = c(1, 1, 2, 2, 3, 3))
  model <- read_model(net ~ edges + nodematch("x", diff = TRUE) + absdiff("x.a") + nodemix(~ z))
  expect_identical(read_homophily_attributes(model, NULL), c("x", "z"))
})
