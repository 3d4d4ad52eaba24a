test_that("blocks are ordered by value, by a factor's levels, or alphabetically", {
  model <- read_model(build_two_triangles(group = c("b", "A", "", NA, "b", "C")) ~ edges)
  expect_equal(
    read_blocks("group", model),
    list(labels = c("A", "b", "C"), codes = list(c(2, 1, NA, NA, 2, 3)))
  )
  expect_equal(read_blocks(c(10, 9, 1e5, 0, NA, 9), model)$labels, c("0", "9", "10", "100000"))
  reversed_factor <- factor(rep(c("x", "z"), 3), c("z", "y", "x"))
  expect_equal(read_blocks(reversed_factor, model)$labels, c("z", "x"))
  expect_equal(read_blocks(NULL, model), list(labels = character(), codes = list(1:6 * NA)))
})

test_that("a named `blocks` vector is matched to the node ids", {
  model <- read_model(build_two_triangles() ~ edges)
  named_blocks <- c(a = 2, b = 3, c = 4, d = 5, e = 6)
  expect_equal(read_blocks(c(f = 1, named_blocks), model)$codes, list(c(2:6, 1)))
  expect_error(read_blocks(c(z = 1, named_blocks), model), "\"z\".*\"f\"")
})

test_that("`blocks` of the wrong length or type, or with a disallowed NA, is rejected", {
  model <- read_model(build_two_triangles() ~ edges)
  expect_error(read_blocks(1:5, model), "5 values for 6 nodes", class = "jhergm_error_blocks")
  expect_error(read_blocks(list(1:6, 1:6), model), class = "jhergm_error_blocks")
  expect_error(read_blocks(data.frame(x = 1:6), model), class = "jhergm_error_argument")
  expect_error(read_blocks(c(1:5, NA), model, allow_latent = FALSE), "\"f\"")
})

test_that("separate networks accept an attribute, a list or a concatenated vector as `blocks`", {
  nets <- list(
    x = build_two_triangles(group = rep(1:2, each = 3)),
    y = build_two_triangles(group = rep(2:3, 3))
  )
  model <- read_model(nets ~ edges, "separate")
  expected <- list(labels = c("1", "2", "3"), codes = list(rep(1:2, each = 3), rep(2:3, 3)))
  named_list <- list(y = expected$codes[[2]], x = expected$codes[[1]])
  for (blocks in list("group", expected$codes, named_list, unlist(expected$codes))) {
    expect_equal(read_blocks(blocks, model), expected)
  }
})

test_that("the waves of a panel are merged into one partition, and must not conflict", {
  read_panel <- function(...) {
    waves <- lapply(list(...), function(groups) build_two_triangles(group = groups))
    read_model(waves ~ edges, "panel")
  }
  expect_equal(
    read_blocks("group", read_panel(c(1, 1, NA, 2, 2, NA), c(1, NA, 1, 2, 2, NA)))$codes,
    list(c(1, 1, 1, 2, 2, NA))
  )
  expect_error(
    read_blocks("group", read_panel(rep(1, 6), c(rep(1, 5), 2))), "differs between waves"
  )
})
