expect_collinear <- function(formula, expected_names, ...) {
  model <- read_model(formula, ...)
  error <- expect_error(check_estimable(model), class = "jhergm_error_collinear")
  is_cited <- vapply(paste0("`", model$columns$name, "`"), grepl, NA, error$message, fixed = TRUE)
  expect_equal(unique(model$columns$name[is_cited]), expected_names)
}

# The path graph 1 - 2 - ... - `size`. `...` holds the node attributes.
build_path_network <- function(size, ...) {
  ties <- data.frame(from = seq_len(size - 1), to = 2:size)
  hergm_network(ties, data.frame(id = seq_len(size), ...), directed = FALSE)
}

test_that("the collinearity error names the statistics, for covariates of any scale", {
  net <- simulate_statnet(20, 0.3, FALSE, 10)
  expect_collinear(
    net ~ edges + triangle + absdiff("year") + nodefactor("group", levels = TRUE),
    c("edges", paste0("nodefactor.group.", c("a", "b", "c")))
  )
  expect_collinear(
    net ~ edges + nodecov("wealth") + nodecov("cents" ~ wealth * 1e8),
    c("nodecov.wealth", "nodecov.cents")
  )
  expect_collinear(
    net ~ edges + nodecov("year") + nodecov("age" ~ 2020.1 - year),
    c("edges", "nodecov.year", "nodecov.age")
  )
  expect_collinear(net ~ edges + nodematch(~1), c("edges", "nodematch.1"))
  expect_collinear(net ~ edges + triangle + triangles, "triangle")
})

test_that("linear identities among dependence terms are detected", {
  undirected <- simulate_statnet(20, 0.3, FALSE, 10)
  directed <- simulate_statnet(20, 0.3, TRUE, 11)
  expect_collinear(undirected ~ edges + kstar(1:2), c("edges", "kstar1"))
  expect_collinear(undirected ~ edges + kstar(2) + twopath, c("kstar2", "twopath"))
  expect_collinear(undirected ~ edges + isolates + degree(0:1), c("isolates", "degree0"))
  expect_collinear(
    undirected ~ edges + esp(0:1) + transitiveties, c("edges", "esp0", "transitiveties")
  )
  expect_collinear(
    directed ~ edges + mutual + triangle + ttriple + ctriple, c("triangle", "ttriple", "ctriple")
  )
})

test_that("check_estimable() accepts identified models", {
  undirected <- simulate_statnet(20, 0.3, FALSE, 10)
  directed <- simulate_statnet(20, 0.3, TRUE, 11)
  singleton_levels <- build_two_triangles(x = c("a", "a", "a", "a", "b", "c"))
  for (formula in c(
    undirected ~ edges + nodecov(~ 1e9 + year) + nodecov(~ wealth / 1e12) + nodemix("group") +
      degree(0:8),
    undirected ~ edges + triangle + gwesp(0.5, TRUE) + gwesp(0.51, TRUE) + kstar(2:5) +
      gwdegree(1, TRUE),
    undirected ~ edges + nodematch("year", levels = 1) + nodematch("year", levels = 2),
    directed ~ edges + mutual + ttriple + ctriple + twopath + isolates + idegree(0) + odegree(0),
    singleton_levels ~ edges + nodematch("x", diff = TRUE)
  )) {
    expect_no_error(check_estimable(read_model(formula)))
  }
  expect_no_error(check_estimable(read_model(undirected ~ edges + offset(edges), offset_coef = 1)))
})

test_that("a covariate that varies only between networks is identified", {
  nets <- list(build_two_triangles(x = rep(1, 6)), build_two_triangles(x = rep(2, 6)))
  expect_no_error(check_estimable(read_model(nets ~ edges + nodecov("x"), "separate")))
})

test_that("in a large network, a difference in one dyad identifies two terms", {
  groups <- rep(1:2, 10000)
  net <- build_path_network(
    20000, x = replace(groups, c(77, 15001), 3), y = replace(groups, c(77, 15001), 3:4)
  )
  expect_no_error(check_estimable(read_model(net ~ edges + nodematch("x") + nodematch("y"))))
  expect_collinear(
    net ~ edges + nodematch("x", levels = 1:2) + nodematch("y"), c("nodematch.x", "nodematch.y")
  )
})

test_that("a statistic is at its minimum, at its maximum or in the interior of its range", {
  compute_positions <- function(formula) compute_range_positions(read_model(formula))
  path <- build_path_network(6, odd = 1:6 %% 2, x = c("a", "a", "b", "c", "c", "c"))
  expect_equal(
    compute_positions(
      path ~ edges + triangle + kstar(2) + nodematch("odd") + nodematch("x", diff = TRUE)
    ),
    c(
      edges = "interior", triangle = "minimum", kstar2 = "interior", nodematch.odd = "minimum",
      nodematch.x.a = "maximum", nodematch.x.b = "minimum", nodematch.x.c = "interior"
    )
  )
  ties <- data.frame(from = c(1, 2, 1, 4, 5, 4), to = c(2, 3, 3, 5, 6, 6))
  disconnected <- hergm_network(ties, data.frame(id = 1:7, x = rep(1:2, 3:4)), directed = FALSE)
  expect_equal(
    get_boundary_statistics(
      read_model(disconnected ~ edges + triangle + nodematch("x") + transitiveties)
    ),
    c("nodematch.x", "transitiveties")
  )
  # Without an intercept, a level with ties and non-ties has a finite MLE.
  expect_equal(compute_positions(disconnected ~ nodematch("x")), c(nodematch.x = "interior"))
  reciprocated <- hergm_network(as.matrix(network::as.network(disconnected)), directed = TRUE)
  expect_equal(
    compute_positions(reciprocated ~ edges + mutual), c(edges = "interior", mutual = "maximum")
  )
  long_path <- build_path_network(5000, odd = 1:5000 %% 2, half = 1:5000 > 2500)
  expect_equal(
    get_boundary_statistics(read_model(long_path ~ edges + nodematch("odd") + nodematch("half"))),
    "nodematch.odd"
  )
})
