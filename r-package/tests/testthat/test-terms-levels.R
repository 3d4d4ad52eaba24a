test_that("levels are selected as in ergm", {
  net <- simulate_statnet(30, 0.3, FALSE, 8)
  selections <- alist(
    TRUE, NULL, -2, c(3, 1), c(TRUE, FALSE, TRUE), c("c", "a"), I("b"), LARGEST, -LARGEST, SMALLEST,
    LARGEST(2), -SMALLEST(2), function(levels) rev(levels), function(levels, values) values[1],
    function(levels, values, graph) network::network.size(graph) / 10, ~ . != "b",
    ~ .levels[2], ~ .attr[3], ~ network::network.size(.nw) / 15
  )
  for (selection in selections) {
    expect_ergm_statistics(eval(bquote(net ~ nodefactor("group", levels = .(selection)))))
  }
  expect_ergm_statistics(net ~ nodefactor("year", levels = I(c(10, 8))))
  expect_ergm_statistics(net ~ nodematch("year", TRUE, levels = "9"))
})

test_that("unknown levels and invalid level indices are rejected", {
  net <- build_two_triangles(grade = c(7, 7, 8, 8, 9, 9), race = rep(c("Black", "White"), 3))
  expect_error(network_stats(net ~ nodefactor("grade", levels = 7:8)), "I(", fixed = TRUE)
  expect_error(network_stats(net ~ nodefactor("race", levels = "Whte")), "White")
  for (levels in list(c(-1, 2), 1.5, NA, rep(TRUE, 4), I(10))) {
    formula <- net ~ nodefactor("grade", levels = levels)
    expect_error(network_stats(formula), class = "jhergm_error_levels")
  }
})

test_that("a term without a level is omitted with a message", {
  net <- build_two_triangles(school = rep("one", 6))
  expect_message(statistics <- network_stats(net ~ edges + nodefactor("school")), "is omitted")
  expect_equal(statistics, c(edges = 7))
})

test_that("a factor keeps its labels and order, and its unused levels are dropped", {
  net <- build_two_triangles(
    size = factor(rep(c("small", "large"), c(2, 4)), c("tiny", "small", "large"))
  )
  # The degrees are 2, 2, 3, 3, 2 and 2.
  expect_equal(network_stats(net ~ nodefactor("size")), c(nodefactor.size.large = 10))
  expect_equal(read_model(net ~ nodefactor("size"))$columns$reference, "small")
})

test_that("character levels have the same order in every locale", {
  net <- build_two_triangles(x = c("b", "C", "a", "\u00e9", "Z", "_"))
  expected <- paste0("nodefactor.x.", c("a", "b", "C", "Z", "\u00e9"))
  for (locale in c("C", "C.UTF-8", "en_US.UTF-8")) {
    suppressWarnings(withr::local_collate(locale))
    columns <- read_model(net ~ nodefactor("x"))$columns
    expect_equal(columns$name, expected)
    expect_equal(columns$reference[1], "_")
  }
})

test_that("levels differing only by case, whitespace or Unicode form are rejected unless listed", {
  spelling_pairs <- list(
    c("White", "white"), c("White", "White "), c("White", "\u00a0White"),
    c("Ren\u00e9", "Rene\u0301"), c("\u00c9cole", "\u00e9cole")
  )
  for (pair in spelling_pairs) {
    net <- build_two_triangles(
      x = c(pair[1], pair[1], pair[2], "other", "other", "other"), y = rep(1, 6)
    )
    expect_error(network_stats(net ~ nodematch("x")), "differ only", class = "jhergm_error_levels")
    expect_error(network_stats(net ~ nodematch(c("x", "y"))), "differ only")
    expect_error(network_stats(net ~ nodematch("x", levels = pair[1])), "differ only")
    expect_error(network_stats(net ~ edges, blocks = "x"), "differ only")
    expect_equal(network_stats(net ~ nodematch("x", levels = c(pair, "other"))), c(nodematch.x = 4))
  }
})

test_that("the same string in two encodings is one level", {
  net <- build_two_triangles(x = rep(c("Ren\u00e9", iconv("Ren\u00e9", "UTF-8", "latin1")), 3))
  expect_equal(network_stats(net ~ nodematch("x")), c(nodematch.x = 7))
})
