test_that("bipartite graphs and hypergraphs raise errors", {
  expect_error(hergm_network(network::network.initialize(4, bipartite = 2)), "bipartite")
  expect_error(hergm_network(network::network.initialize(4, hyper = TRUE)), "hypergraphs")
  skip_if_not_installed("igraph")
  expect_error(hergm_network(igraph::make_full_bipartite_graph(2, 2)), "bipartite")
  one_mode_graph <- igraph::set_vertex_attr(
    igraph::make_ring(3), "type", value = c(TRUE, TRUE, FALSE)
  )
  expect_identical(hergm_network(one_mode_graph)$attributes$type, c(TRUE, TRUE, FALSE))
})

test_that("deleted edges, unset attributes and network attributes are read correctly", {
  statnet_graph <- network::network(1 - diag(3), directed = FALSE)
  network::delete.edges(statnet_graph, network::get.edgeIDs(statnet_graph, 1, 3))
  network::set.vertex.attribute(statnet_graph, "age", c(9, 8), v = c(1, 3))
  network::set.network.attribute(statnet_graph, "distance", diag(3))
  result <- hergm_network(statnet_graph)
  expect_identical(result$ties, build_dyad_matrix(1, 2, 2, 3))
  expect_identical(result$attributes, data.frame(age = c(9, NA, 8)))
  expect_identical(result$covariates, list(distance = diag(3)))
  expect_identical(hergm_network(network::as.network(result)), result)
})

test_that("self-loops, duplicate ties and weights in graph objects are read as in edge lists", {
  skip_if_not_installed("igraph")
  graph <- igraph::make_graph(c(1, 2, 2, 1, 2, 3, 3, 3, 3, 4), directed = FALSE)
  graph <- igraph::set_edge_attr(graph, "weight", value = c(2, 2, 2, 2, 1))
  statnet_graph <- network::network.initialize(4, directed = FALSE, loops = TRUE, multiple = TRUE)
  network::add.edges(statnet_graph, c(1, 2, 2, 3, 3), c(2, 1, 3, 3, 4))
  network::set.edge.attribute(statnet_graph, "weight", c(2, 2, 2, 2, 1))
  for (input in list(graph, statnet_graph)) {
    expect_identical(read_network_quietly(input)$ties, build_dyad_matrix(1, 2, 2, 3, 3, 4))
    expect_identical(read_network_quietly(input, threshold = 2), hergm_network(build_path_matrix()))
  }
})

test_that("factors and dates round-trip through a network object", {
  nodes <- data.frame(
    id = 1:4, race = factor(c("z", "a", NA, "z"), c("z", "a")), born = as.Date("2001-01-01") + 1:4,
    rank = ordered(c("low", "high", "low", "low"), c("low", "high"))
  )
  original <- hergm_network(build_path_matrix(), nodes)
  expect_identical(hergm_network(network::as.network(original)), original)
})

test_that("as_statnet() replaces the ties, and an attribute named na marks no node as missing", {
  original <- hergm_network(
    build_path_matrix(letters[1:4]), data.frame(id = letters[1:4], na = TRUE)
  )
  result <- as_statnet(original, build_dyad_matrix(1, 4))
  expected <- replace(0 * build_path_matrix(letters[1:4]), build_dyad_matrix(1, 4, 4, 1), 1)
  expect_identical(as.matrix(result), expected)
  expect_identical(network::get.vertex.attribute(result, "na"), logical(4))
  expect_equal(network::network.edgecount(as_statnet(original, build_dyad_matrix())), 0)
})

test_that("ergm computes the same statistics on a converted network", {
  skip_if_not_installed("ergm")
  loadNamespace("ergm")
  utils::data("faux.mesa.high", package = "ergm", envir = environment())
  compute_statistics <- function(graph) {
    summary(graph ~ edges + triangle + nodemix("Race") + absdiff("Grade"))
  }
  expect_identical(
    compute_statistics(network::as.network(hergm_network(faux.mesa.high))),
    compute_statistics(faux.mesa.high)
  )
})
