# Returns a random graph's adjacency matrix and node table, and the expected hergm_network.
simulate_test_case <- function(missing_probability) {
  node_count <- sample(4:14, 1)
  directed <- runif(1) < 0.5
  ids <- switch(sample(4, 1),
    sample(node_count),
    sample(c(0L, 100000L, sample(99, node_count - 2))),
    sample(1000, node_count) + 123456789012000,
    sample(c(letters, "Ann Lee", "O'Neil", "007", "{x}"), node_count)
  )
  adjacency <- matrix(rbinom(node_count^2, 1, runif(1, 0.1, 0.9)), node_count)
  adjacency[runif(node_count^2) < missing_probability] <- NA
  # With one mutual and one asymmetric dyad, a directed graph has an asymmetric matrix with ties in
  # both triangles, so its directedness is detected.
  adjacency[build_dyad_matrix(1, 2, 2, 1, 1, 3, 3, 1)] <- c(1, 1, 1, 0)
  if (!directed) adjacency[lower.tri(adjacency)] <- t(adjacency)[lower.tri(adjacency)]
  diag(adjacency) <- 0
  list_dyads <- function(is_selected) {
    dyads <- unname(which(is_selected & (directed | upper.tri(adjacency)), arr.ind = TRUE))
    build_dyad_matrix(t(dyads[order(dyads[, 1], dyads[, 2]), , drop = FALSE]))
  }
  attributes <- data.frame(
    block = sample(c("a", "b"), node_count, TRUE), `family income` = runif(node_count),
    check.names = FALSE
  )
  expected <- list(
    size = node_count, directed = directed, ids = ids, attributes = attributes,
    ties = list_dyads(!is.na(adjacency) & adjacency == 1),
    missing = list_dyads(is.na(adjacency)), covariates = list()
  )
  dimnames(adjacency) <- list(ids, ids)
  class(expected) <- "hergm_network"
  list(adjacency = adjacency, nodes = cbind(id = ids, attributes), expected = expected)
}

shuffle_rows <- function(table) table[sample(nrow(table)), , drop = FALSE]

test_that("every adjacency table format of a random graph gives the same object", {
  skip_if_not_installed("Matrix")
  skip_if_not_installed("tibble")
  withr::local_seed(1)
  for (trial in 1:40) {
    test_case <- simulate_test_case(missing_probability = 0.1 * (trial %% 2))
    adjacency <- test_case$adjacency
    column_order <- sample(ncol(adjacency))
    inputs <- list(
      matrix = adjacency, logical = adjacency == 1, permuted = adjacency[, column_order],
      table = as.table(adjacency),
      text = array(as.character(adjacency), dim(adjacency), dimnames(adjacency)),
      sparse = Matrix::Matrix(adjacency, sparse = TRUE),
      dense = Matrix::Matrix(adjacency, sparse = FALSE),
      frame = as.data.frame(adjacency), csv = round_trip_csv(adjacency),
      permuted_csv = round_trip_csv(adjacency[, column_order]),
      row_names_csv = round_trip_csv(adjacency, row.names = 1),
      unchecked_names_csv = round_trip_csv(adjacency, check.names = FALSE),
      tibble = tibble::as_tibble(adjacency, rownames = "pupil")
    )
    for (format_name in names(inputs)) {
      result <- read_network_quietly(inputs[[format_name]], nodes = shuffle_rows(test_case$nodes))
      expect_identical(result, test_case$expected, info = paste(format_name, trial))
    }
  }
})

test_that("every edge list format of a random graph gives the same object", {
  skip_if_not_installed("tibble")
  withr::local_seed(2)
  for (trial in 1:40) {
    test_case <- simulate_test_case(missing_probability = 0)
    ids <- test_case$expected$ids
    ties <- test_case$expected$ties
    edges <- shuffle_rows(data.frame(from = ids[ties[, 1]], to = ids[ties[, 2]]))
    inputs <- list(
      frame = edges, matrix = as.matrix(edges), tibble = tibble::as_tibble(edges),
      factors = list2DF(lapply(edges, factor)), swapped = edges[2:1],
      spaces = transform(edges, to = paste0(" ", to, "\u00a0")),
      csv = round_trip_csv(stats::setNames(edges, c("a", "b"))),
      extra_columns = cbind(wave = 1, edges, weight = 1), duplicated = rbind(edges, NA, edges)
    )
    for (format_name in names(inputs)) {
      result <- read_network_quietly(
        inputs[[format_name]], test_case$nodes, test_case$expected$directed
      )
      expect_identical(result, test_case$expected, info = paste(format_name, trial))
    }
  }
})

test_that("network and igraph objects of a random graph give the same object", {
  skip_if_not_installed("igraph")
  withr::local_seed(3)
  for (trial in 1:40) {
    test_case <- simulate_test_case(missing_probability = 0.1 * (trial %% 2))
    expected <- test_case$expected
    statnet_graph <- network::network(unname(test_case$adjacency), directed = expected$directed)
    network::network.vertex.names(statnet_graph) <- expected$ids
    for (attribute_name in names(expected$attributes)) {
      network::set.vertex.attribute(
        statnet_graph, attribute_name, expected$attributes[[attribute_name]]
      )
    }
    expect_identical(hergm_network(statnet_graph), expected)
    expect_identical(hergm_network(network::as.network(expected)), expected)
    expect_identical(hergm_network(expected, directed = expected$directed), expected)
    if (nrow(expected$missing) == 0) {
      mode <- if (expected$directed) "directed" else "max"
      graph <- igraph::graph_from_adjacency_matrix(test_case$adjacency, mode)
      expect_identical(hergm_network(graph, shuffle_rows(test_case$nodes)), expected)
    }
  }
})

test_that("print() shows the nodes, ties, directedness, missing dyads and attributes", {
  adjacency <- build_path_matrix()
  expect_output(print(hergm_network(adjacency)), "^An undirected network of 4 nodes and 2 ties$")
  adjacency[1, 4] <- NA
  nodes <- data.frame(id = 1:4, race = "a", age = 9)
  expect_output(
    print(hergm_network(read_network_quietly(adjacency), nodes)),
    "^A directed network of 4 nodes and 4 ties, with 1 missing dyad\nNode attributes: race, age$"
  )
})

test_that("empty and complete graphs are read, but cannot be fitted", {
  expect_error(check_fittable(hergm_network(matrix(0, 3, 3))), class = "jhergm_error_empty")
  expect_error(check_fittable(hergm_network(1 - diag(3))), class = "jhergm_error_complete")
  blank_non_ties <- replace(build_path_matrix(), build_path_matrix() == 0, NA)
  expect_error(
    check_fittable(read_network_quietly(blank_non_ties)), "blank", class = "jhergm_error_complete"
  )
  expect_no_error(check_fittable(hergm_network(build_path_matrix())))
  expect_error(hergm_network(matrix(0, 0, 0)), "no nodes", class = "jhergm_error_empty")
})

test_that("an invalid input or argument raises an error that names it", {
  expect_error(hergm_network("ties.csv"), "read.csv", class = "jhergm_error_network")
  expect_error(hergm_network(NULL), "NULL", class = "jhergm_error_network")
  expect_error(hergm_network(build_path_matrix(), directd = TRUE), "mean `directed`")
  expect_error(hergm_network(build_path_matrix(), weight = "w"), class = "jhergm_error_argument")
  expect_error(hergm_network(build_path_matrix(), id = "id"), class = "jhergm_error_argument")
})

test_that("sparse inputs of a million nodes are read without enumerating their dyads", {
  skip_if_not_installed("Matrix")
  node_count <- 1e6
  adjacency <- Matrix::sparseMatrix(
    c(1, node_count - 1), c(node_count, node_count), dims = c(node_count, node_count),
    symmetric = TRUE
  )
  expected <- build_dyad_matrix(1, node_count, node_count - 1, node_count)
  expect_identical(hergm_network(adjacency)$ties, expected)
  edges <- data.frame(from = c(node_count, node_count), to = c(node_count - 1, 1))
  expect_identical(hergm_network(edges, seq_len(node_count), directed = FALSE)$ties, expected)
})
