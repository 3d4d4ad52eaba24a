test_that("a square binary data frame is an adjacency table, with or without default names", {
  adjacency <- build_path_matrix()
  frames <- list(
    as.data.frame(adjacency), data.frame(adjacency), round_trip_csv(adjacency),
    round_trip_csv(adjacency, row_names = FALSE)
  )
  for (frame in frames) {
    expect_identical(hergm_network(frame), hergm_network(adjacency))
  }
  expect_identical(hergm_network(data.frame(a = 0:1, b = 1:0))$ties, build_dyad_matrix(1, 2))
})

test_that("the X prefix that read.csv() adds to numeric ids in the header is removed", {
  adjacency <- build_path_matrix(c(40, 10, 30, 20))
  expect_identical(
    hergm_network(round_trip_csv(adjacency, row_names = FALSE)), hergm_network(adjacency)
  )
})

test_that("an id column may follow the row numbers that write.csv() adds", {
  adjacency <- build_path_matrix(c("i", "j", "k", "l"))
  frame <- data.frame(name = rownames(adjacency), adjacency, row.names = NULL)
  expect_identical(hergm_network(round_trip_csv(frame)), hergm_network(adjacency))
})

test_that("a spreadsheet's blank padding and diagonal placeholders are ignored", {
  csv_lines <- c("name,a,b,c,d,", "a,-,1,0,0,", "b,1,-,1,0,", "c,0,1,-,0,", "d,0,0,0,-,", ",,,,,")
  expected <- hergm_network(build_path_matrix(letters[1:4]))
  expect_identical(hergm_network(utils::read.csv(text = csv_lines)), expected)
  expect_identical(hergm_network(utils::read.csv(text = csv_lines[-6])), expected)
  expect_identical(hergm_network(utils::read.csv(text = sub(",$", "", csv_lines))), expected)
})

test_that("the blank row of a non-respondent is read as missing dyads, not dropped", {
  adjacency <- build_path_matrix(letters[1:4])
  build_frames <- function(table) {
    list(as.data.frame(table), round_trip_csv(table), round_trip_csv(table, row_names = FALSE))
  }
  adjacency[4, ] <- NA
  for (frame in build_frames(adjacency)) {
    expect_identical(read_network_quietly(frame)$missing, build_dyad_matrix(4, 1, 4, 2, 4, 3))
  }
  adjacency[, 4] <- NA
  for (frame in build_frames(adjacency)) {
    expect_identical(read_network_quietly(frame)$missing, build_dyad_matrix(1, 4, 2, 4, 3, 4))
  }
})

test_that("a weighted adjacency table is not read as an edge list", {
  adjacency <- build_path_matrix(letters[1:4]) * 5
  frames <- list(
    as.data.frame(adjacency), round_trip_csv(adjacency), as.data.frame(unname(adjacency))
  )
  for (frame in frames) {
    expect_error(hergm_network(frame, directed = FALSE), class = "jhergm_error_weights")
    expect_identical(hergm_network(frame, threshold = 1)$ties, build_dyad_matrix(1, 2, 2, 3))
  }
})

test_that("a table whose row and column ids differ raises an error", {
  adjacency <- build_path_matrix(letters[1:4])
  frames <- list(
    as.data.frame(adjacency[, 1:3]), as.data.frame(adjacency[1:3, ]),
    round_trip_csv(adjacency[1:3, ])
  )
  for (input in c(list(adjacency[1:3, ]), frames)) {
    expect_error(hergm_network(input, directed = TRUE), "bipartite", class = "jhergm_error")
  }
  colnames(adjacency)[4] <- "club"
  expect_error(hergm_network(adjacency), "\"club\"", class = "jhergm_error_ids")
})

test_that("pattern, symmetric and duplicate-triplet sparse matrices give the full network", {
  skip_if_not_installed("Matrix")
  build_sparse_matrix <- function(...) Matrix::sparseMatrix(..., dims = c(4, 4))
  inputs <- list(
    build_sparse_matrix(c(1, 2, 2, 3), c(2, 1, 3, 2)),
    build_sparse_matrix(c(1, 2, 3), c(2, 3, 4), x = c(1, 1, 0), symmetric = TRUE),
    build_sparse_matrix(c(1, 1, 2, 2, 3), c(2, 2, 1, 3, 2), x = c(0.5, 0.5, 1, 1, 1), repr = "T")
  )
  for (input in inputs) {
    expect_identical(hergm_network(input), hergm_network(build_path_matrix()))
  }
})
