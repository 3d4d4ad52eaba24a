test_that("blank rows of an edge list are dropped, and one blank endpoint raises an error", {
  edges <- utils::read.csv(text = "from,to\na,b\n,\nb,c\n , ")
  expect_identical(hergm_network(edges, letters[1:4], FALSE)$ties, build_dyad_matrix(1, 2, 2, 3))
  edges$from[2] <- "d"
  expect_error(hergm_network(edges, letters[1:4], FALSE), "list: 2", class = "jhergm_error_ids")
})

test_that("an edge list without rows is a graph without ties", {
  result <- hergm_network(utils::read.csv(text = "from,to"), 1:3, directed = FALSE)
  expect_identical(result, hergm_network(matrix(0, 3, 3)))
})

test_that("endpoint and weight columns can be named, and a message lists the other columns", {
  edges <- data.frame(wave = 1, b = c(2, 3, 4), a = c(1, 2, 3), hour = c(5, 5, 1))
  expect_message(
    result <- hergm_network(edges, 1:4, TRUE, from = "a", to = "b", weight = "hour", threshold = 2),
    "from column a to column b. Ignored: wave"
  )
  expect_identical(result$ties, build_dyad_matrix(1, 2, 2, 3))
  expect_error(hergm_network(edges, 1:4, TRUE, from = "a"), "`to`", class = "jhergm_error_argument")
  expect_error(read_network_quietly(edges, 1:4, TRUE, weight = "hours"), "mean \"hour\"")
})

test_that("a wrong field separator and a non-numeric weight raise specific errors", {
  expect_error(hergm_network(utils::read.csv(text = "from;to\n1;2\n2;3")), "separator")
  edges <- data.frame(from = 1, to = 2, weight = "1,5")
  expect_error(hergm_network(edges, 1:2, TRUE), "\"1,5\"", class = "jhergm_error_weights")
})

test_that("a square edge list is not read as an adjacency table", {
  two_rows <- data.frame(a = c(1, 2), b = c(2, 3))
  three_rows <- data.frame(a = c(1, 2, 2), b = c(2, 3, 1), year = 2001)
  for (edges in list(two_rows, as.matrix(two_rows), three_rows, cbind(two_rows, weight = 1))) {
    expect_identical(
      read_network_quietly(edges, 1:4, directed = FALSE), hergm_network(build_path_matrix())
    )
  }
})
