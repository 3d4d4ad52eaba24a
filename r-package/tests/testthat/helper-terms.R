load_ergm_data <- function(data_set, object_name = data_set) {
  skip_if_not_installed("ergm")
  loadNamespace("ergm")
  env <- new.env()
  utils::data(list = data_set, package = "ergm", envir = env)
  env[[object_name]]
}

# A Bernoulli random `network` with the attributes `group` (character), `year` (integer) and
# `wealth` (double).
simulate_statnet <- function(size, density, directed, seed) {
  withr::local_seed(seed)
  adjacency <- matrix(stats::rbinom(size^2, 1, density), size) * (1 - diag(size))
  if (!directed) {
    adjacency[lower.tri(adjacency)] <- t(adjacency)[lower.tri(adjacency)]
  }
  net <- network::network(adjacency, directed = directed)
  groups <- sample(rep_len(c("a", "b", "b", "c", "c", "c"), size))
  network::set.vertex.attribute(net, "group", groups)
  network::set.vertex.attribute(net, "year", sample(rep_len(8:11, size)))
  network::set.vertex.attribute(net, "wealth", stats::rnorm(size))
  net
}

# The triangles a-b-c and d-e-f, joined by the tie c-d. `...` holds the node attributes.
build_two_triangles <- function(..., directed = FALSE) {
  ties <- data.frame(
    from = c("a", "b", "a", "c", "d", "e", "d"), to = c("b", "c", "c", "d", "e", "f", "f")
  )
  nodes <- list2DF(list(id = letters[1:6], ...))
  hergm_network(ties, nodes, directed = directed, id = "id")
}

# Compares network_stats() with ergm's summary(). ergm 4.12's shared partner cache miscounts
# type = "RTP", so it is disabled.
expect_ergm_statistics <- function(formula) {
  skip_if_not_installed("ergm")
  selector_names <- c("LARGEST", "SMALLEST", "COLLAPSE_SMALLEST")
  actual <- suppressMessages(network_stats(formula))
  environment(formula) <- list2env(
    lapply(stats::setNames(nm = selector_names), getExportedValue, ns = "ergm"),
    parent = environment(formula)
  )
  expected <- suppressWarnings(suppressMessages(
    summary(formula, term.options = list(cache.sp = FALSE))
  ))
  expect_equal(actual, expected, tolerance = 1e-10)
}
