test_that("a symmetric matrix is undirected, unless it is declared directed", {
  expect_identical(hergm_network(build_path_matrix())$ties, build_dyad_matrix(1, 2, 2, 3))
  mutual_ties <- build_dyad_matrix(1, 2, 2, 1, 2, 3, 3, 2)
  expect_identical(hergm_network(build_path_matrix(), directed = TRUE)$ties, mutual_ties)
  expect_identical(
    hergm_network(hergm_network(build_path_matrix()), directed = TRUE)$ties, mutual_ties
  )
})

test_that("a triangular matrix requires `symmetrize` or `directed`", {
  for (fill_value in c(0, NA)) {
    triangular <- replace(build_path_matrix(), lower.tri(build_path_matrix()), fill_value)
    expect_error(hergm_network(triangular), "\"upper\"", class = "jhergm_error_direction")
    expect_error(hergm_network(t(triangular)), "\"lower\"", class = "jhergm_error_direction")
    expect_identical(
      hergm_network(triangular, symmetrize = "upper"), hergm_network(build_path_matrix())
    )
    expect_identical(
      read_network_quietly(triangular, directed = TRUE)$ties, build_dyad_matrix(1, 2, 2, 3)
    )
  }
})

test_that("an asymmetric network with directed = FALSE requires `symmetrize`", {
  adjacency <- build_path_matrix(letters[1:4])
  adjacency["d", "a"] <- 1
  for (input in list(adjacency, hergm_network(adjacency), network::network(adjacency))) {
    expect_error(
      hergm_network(input, directed = FALSE), "\"a\" and \"d\"", class = "jhergm_error_direction"
    )
  }
  expect_error(hergm_network(adjacency, directed = TRUE, symmetrize = "weak"), "must be NULL")
  expect_error(
    hergm_network(adjacency, symmetrize = "either"), "\"weak\"", class = "jhergm_error_argument"
  )
})

test_that("the `symmetrize` rules follow R's three-valued logic", {
  for (upper in c(FALSE, TRUE, NA)) {
    for (lower in c(FALSE, TRUE, NA)) {
      expected_states <- c(
        weak = upper | lower, strong = upper & lower, upper = upper, lower = lower
      )
      for (rule in names(expected_states)) {
        result <- read_network_quietly(rbind(c(0, upper), c(lower, 0)), symmetrize = rule)
        state <- if (nrow(result$missing) == 1) NA else nrow(result$ties) == 1
        expect_identical(state, expected_states[[rule]])
      }
    }
  }
})

test_that("an edge list requires `directed` or `symmetrize`", {
  edges <- data.frame(from = c(1, 2, 2), to = c(2, 1, 3))
  expect_error(hergm_network(edges, 1:3), "directed = FALSE", class = "jhergm_error_direction")
  expect_identical(hergm_network(edges, 1:3, symmetrize = "strong")$ties, build_dyad_matrix(1, 2))
})

test_that("duplicate ties are merged and self-loops dropped, with their counts in messages", {
  edges <- data.frame(from = c(1, 2, 1, 2), to = c(2, 1, 2, 3))
  expect_message(result <- hergm_network(edges, 1:3, directed = FALSE), "Merged 2 duplicate ties")
  expect_identical(result$ties, build_dyad_matrix(1, 2, 2, 3))
  expect_message(hergm_network(edges, 1:3, directed = TRUE), "Merged 1 duplicate tie")

  with_loops <- build_path_matrix() + diag(c(1, 7, NA, 0))
  expect_message(result <- hergm_network(with_loops), "Dropped 2 self-loops")
  expect_identical(result, hergm_network(build_path_matrix()))
})

test_that("a dyad listed both with and without a tie is an error", {
  for (conflicting_weight in c(0, NA)) {
    edges <- data.frame(from = c("a", "b"), to = c("b", "a"), weight = c(1, conflicting_weight))
    expect_error(
      read_network_quietly(edges, directed = FALSE), '"a" and "b"', class = "jhergm_error_ties"
    )
  }
})

test_that("weights in a matrix require a threshold", {
  adjacency <- build_path_matrix() * 3
  adjacency[1, 4] <- adjacency[4, 1] <- 2.5
  expect_error(hergm_network(adjacency), "threshold", class = "jhergm_error_weights")
  expect_error(hergm_network(-build_path_matrix()), "-1", class = "jhergm_error_weights")
  expect_identical(hergm_network(adjacency, threshold = 3), hergm_network(build_path_matrix()))
  expect_error(hergm_network(adjacency, threshold = 0), "positive", class = "jhergm_error_argument")
})

test_that("positive edge list weights are ties, and mixed signs require a threshold", {
  edges <- data.frame(from = 1:3, to = 2:4, Weight = c(3, 2, 1))
  expect_message(result <- hergm_network(edges, 1:4, FALSE), class = "jhergm_message_weights")
  expect_identical(result$ties, build_dyad_matrix(1, 2, 2, 3, 3, 4))
  edges$Weight[3] <- -1
  expect_error(hergm_network(edges, 1:4, FALSE), "threshold", class = "jhergm_error_weights")
  expect_identical(
    hergm_network(edges, 1:4, FALSE, threshold = 2), hergm_network(build_path_matrix())
  )
})

test_that("NA is a missing dyad, never a non-tie", {
  adjacency <- build_path_matrix()
  adjacency[1, 4] <- adjacency[4, 1] <- NA
  expect_message(result <- hergm_network(adjacency), "1 dyad is", class = "jhergm_message_missing")
  expect_identical(result$missing, build_dyad_matrix(1, 4))
  edges <- data.frame(from = c(1, 2, 4, 3), to = c(2, 3, 1, 4), tie = c(1, 1, NA, 0))
  expect_identical(read_network_quietly(edges, 1:4, directed = FALSE), result)
})
