build_edge_list <- function(from, to) data.frame(from = from, to = to)

test_that("ids are labels, even if 0-based, non-consecutive, 15 digits long or factors", {
  for (ids in list(0:2, c(5L, 50L, 500L), 999999999999990 + 1:3, c("B", "a", "c"))) {
    as_reversed_factor <- function(values) factor(format_ids(values), rev(format_ids(ids)))
    for (convert_ids in list(identity, as_reversed_factor)) {
      result <- read_network_quietly(
        build_edge_list(convert_ids(ids[3:2]), convert_ids(ids[2:1])), directed = FALSE
      )
      expect_identical(result$ids, ids)
      expect_identical(result$ties, build_dyad_matrix(1, 2, 2, 3))
    }
  }
})

test_that("numeric ids match by value, whatever their type in each table", {
  id_vectors <- list(
    c(1e5, 7), c(100000L, 7L), c("100000", "7"), c("1e+05", " 7"), factor(c(1e5, 7))
  )
  for (endpoint_ids in id_vectors) {
    for (node_ids in id_vectors) {
      edges <- build_edge_list(endpoint_ids[2], endpoint_ids[1])
      result <- hergm_network(edges, node_ids, directed = TRUE)
      expect_identical(
        result[c("ids", "ties")], list(ids = c(100000L, 7L), ties = build_dyad_matrix(2, 1))
      )
    }
  }
})

test_that("ids match with or without leading zeros, unless the match is ambiguous", {
  result <- hergm_network(build_edge_list(8, 7), c("007", "008", "x"), directed = TRUE)
  expect_identical(result$ties, build_dyad_matrix(2, 1))
  mixed_result <- read_network_quietly(build_edge_list(c(7, 8), c("x", "007")), directed = TRUE)
  expect_identical(mixed_result$ids, c("007", "8", "x"))
  expect_identical(
    hergm_network(build_edge_list("7", "007"), c("007", "7"), TRUE)$ties, build_dyad_matrix(2, 1)
  )
  expect_error(
    hergm_network(build_edge_list(8, 7), c("007", "7", "8"), directed = TRUE),
    "same value: \"007\", \"7\"", class = "jhergm_error_ids"
  )
})

test_that("ids beyond a double's precision, or with an invalid encoding, raise errors", {
  expect_error(hergm_network(build_edge_list(1, 2^60), directed = TRUE), "as text")
  invalid_utf8 <- "Jos\xe9"
  Encoding(invalid_utf8) <- "UTF-8"
  expect_error(hergm_network(build_edge_list("a", invalid_utf8)), class = "jhergm_error_encoding")
})

test_that("ids that differ by case are distinct nodes only if the node table lists both", {
  edges <- build_edge_list(c("Ann", "Bo"), c("Bo", "ann"))
  expect_error(hergm_network(edges, directed = TRUE), '"Ann", "ann"', class = "jhergm_error_ids")
  expect_identical(
    hergm_network(edges, c("Ann", "Bo", "ann"), TRUE)$ties, build_dyad_matrix(1, 2, 2, 3)
  )
})

test_that("a node that is only in the node table is an isolate", {
  nodes <- data.frame(id = c("e", "d", "c", "b", "a"), age = 5:1)
  from_edges <- expect_silent(hergm_network(build_edge_list("a", "b"), nodes, directed = FALSE))
  expect_identical(from_edges$ids, nodes$id)
  expect_identical(from_edges$ties, build_dyad_matrix(4, 5))

  graph <- hergm_network(build_path_matrix(letters[1:4]), data.frame(id = letters[1:4], sex = "f"))
  from_graph <- hergm_network(graph, nodes)
  expect_identical(from_graph$ids, letters[1:5])
  expect_identical(from_graph$attributes, data.frame(sex = c(rep("f", 4), NA), age = 1:5))
})

test_that("without a node table, a message says that an edge list omits isolates", {
  expect_message(
    hergm_network(build_edge_list(1, 2), directed = TRUE), class = "jhergm_message_isolates"
  )
})

test_that("unknown, duplicate and blank ids raise errors that list up to 5 examples", {
  expect_ids_error <- function(input, nodes, pattern) {
    expect_error(hergm_network(input, nodes, directed = TRUE), pattern, class = "jhergm_error_ids")
  }
  expect_ids_error(build_edge_list(1, 2:9), 1:2, "3, 4, 5, 6, 7 and 2 more")
  expect_ids_error(build_edge_list("a", "{stop()}"), c("a", "b"), "\"\\{stop\\(\\)\\}\"")
  expect_ids_error(build_path_matrix(letters[1:4]), letters[1:3], "\"d\"")
  expect_ids_error(build_edge_list("a", "b"), c("a", "b", "a "), "more than once.*\"a\"")
  expect_ids_error(build_path_matrix(c("a", "b", "c", "a")), NULL, "more than once.*\"a\"")
  expect_ids_error(build_edge_list(1, 2), data.frame(id = c(1, 2, NA), age = 9), "blank.*3")
})

test_that("blank rows of a node table are dropped, and its names and factors preserved", {
  nodes <- utils::read.csv(
    text = "id,group_id,a\u00f1o escolar\n2,x,9\n,,\n1,y,8\n, ,", check.names = FALSE
  )
  nodes$group_id <- factor(nodes$group_id, c("y", "x", "unused"))
  result <- hergm_network(build_edge_list(1, 2), nodes, directed = TRUE)
  expect_identical(as.list(result$attributes), as.list(nodes[c(1, 3), -1]))
})

test_that("the id column is detected next to row numbers, after other columns, and in row names", {
  nodes <- data.frame(id = c(3L, 1L, 4L, 2L), age = c(30, 10, 40, 20))
  node_tables <- list(
    round_trip_csv(nodes), nodes[2:1], cbind(name = letters[1:4], nodes),
    round_trip_csv(nodes, row_names = FALSE, row.names = 1), nodes[c(2, 1, 4, 3), ],
    round_trip_csv(data.frame(age = nodes$age, row.names = nodes$id))
  )
  for (node_table in node_tables) {
    expect_equal(hergm_network(build_path_matrix(), node_table)$attributes$age, c(10, 20, 30, 40))
  }
})

test_that("an ambiguous id column requires `id`", {
  nodes <- round_trip_csv(data.frame(pupil = c(3, 1, 4, 2), age = c(30, 10, 40, 20)))
  expect_error(hergm_network(build_path_matrix(), nodes), "pupil or X", class = "jhergm_error_ids")
  expect_equal(hergm_network(build_path_matrix(), nodes, id = "pupil")$attributes$age, 1:4 * 10)
  expect_error(hergm_network(build_path_matrix(), nodes, id = "Pupil"), "mean \"pupil\"")
})

test_that("row numbers are not used as a fallback for an invalid id column", {
  nodes <- round_trip_csv(data.frame(id = c(3, 1, 1, 2), age = 9))
  expect_error(
    hergm_network(build_path_matrix(), nodes), "more than once", class = "jhergm_error_ids"
  )
})

test_that("a table without ids joins a network without ids by index, with a message", {
  nodes <- data.frame(race = c("a", "b", "a", "b"), age = c(12, 11, 10, 9))
  expect_message(
    result <- hergm_network(build_path_matrix(), nodes), class = "jhergm_message_order"
  )
  expect_identical(result$attributes, nodes)
  reversed_result <- read_network_quietly(build_path_matrix(), nodes[4:1, ])
  expect_identical(reversed_result$attributes$age, nodes$age)
  expect_error(hergm_network(build_path_matrix(), nodes[1:3, ]), class = "jhergm_error_ids")
  expect_error(hergm_network(build_path_matrix(LETTERS[1:4]), nodes), class = "jhergm_error_ids")
})

test_that("a node table replaces an attribute of the same name, with a message", {
  graph <- hergm_network(build_path_matrix(), data.frame(id = 1:4, age = 9))
  expect_message(result <- hergm_network(graph, data.frame(id = 4:1, age = 1:4)), "replaces.*age")
  expect_identical(result$attributes$age, 4:1)
})
