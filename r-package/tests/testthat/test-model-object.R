test_that("operators set the scope of each statistic", {
  net <- build_two_triangles(x = 1:6, side = rep(c("l", "r"), each = 3), directed = TRUE)
  columns <- read_model(
    net ~ edges + mutual + ttriple + nodecov("x") + by_block(nodematch("side") + absdiff("x")) +
      pooled(ctriple + offset(twopath)) + nodefactor("side"),
    offset_coef = -Inf
  )$columns
  expect_equal(columns, data.frame(
    name = c(
      "edges", "mutual", "ttriple", "nodecov.x", "nodematch.side", "absdiff.x", "ctriple",
      "offset(twopath)", "nodefactor.side.r"
    ),
    term = c(
      "edges", "mutual", "ttriple", "nodecov", "nodematch", "absdiff", "ctriple", "twopath",
      "nodefactor"
    ),
    scope = c(rep("block", 3), "shared", "block", "block", "pooled", "fixed", "shared"),
    kind = c("edges", "mutual", rep(rep(c("dependence", "covariate"), 2), c(1, 3, 2, 1))),
    continuous = 1:9 %in% c(4, 6), centre = 1:9 == 4, offset = ifelse(1:9 == 8, -Inf, NA),
    reference = ifelse(1:9 == 9, "l", NA),
    categorical_attribute = ifelse(1:9 %in% c(5, 9), "side", NA)
  ))
})

test_that("offsets are named as in ergm", {
  net <- simulate_statnet(20, 0.3, FALSE, 9)
  expect_ergm_statistics(net ~ offset(edges) + (triangle + offset(kstar(2:3))))
  expect_ergm_statistics(net ~ offset(nodefactor("year"), 2))
})

test_that("offset_coef has a number for each offset, in order or by name", {
  net <- build_two_triangles()
  formula <- net ~ offset(edges) + isolates + offset(triangle)
  for (offset_coef in list(c(1, 2), c(triangle = 2, `offset(edges)` = 1))) {
    expect_equal(read_model(formula, offset_coef = offset_coef)$columns$offset, c(1, NA, 2))
  }
  for (offset_coef in list(NULL, 1, c(1, NA), c(a = 1, edges = 2))) {
    expect_error(
      read_model(formula, offset_coef = offset_coef), "offset_coef", class = "jhergm_error"
    )
  }
  expect_error(read_model(net ~ edges, offset_coef = 1), "has no")
})

test_that("a formula that is not a network and a sum of terms is rejected", {
  net <- build_two_triangles()
  for (formula in c(
    ~edges, net ~ edges - triangle, net ~ edges * triangle, net ~ 1,
    net ~ pooled(edges, triangle), net ~ pooled(by_block(edges)), no_such_network ~ edges,
    "net ~ edges"
  )) {
    expect_error(read_model(formula), class = "jhergm_error_formula")
  }
})

test_that("a model contains only atomic vectors", {
  net <- build_two_triangles(x = 1:6)
  model <- read_model(net ~ nodecov(~ x^2) + nodefactor(function(graph) 1:6, levels = ~2) + esp(1))
  expect_true(all(rapply(model, is.atomic)))
})

test_that("coefficients are listed by statistic, then block, then between", {
  net <- build_two_triangles(x = 1:6)
  model <- read_model(
    net ~ edges + triangle + absdiff("x") + pooled(nodecov("x") + twopath) + offset(isolates),
    offset_coef = 1
  )
  expect_equal(build_parameter_table(model, c("a", "between")), data.frame(
    name = c(
      "edges[a]", "edges[\"between\"]", "edges[between]", "triangle[a]", "triangle[\"between\"]",
      "absdiff.x", "nodecov.x[within]", "nodecov.x[between]", "twopath[within]", "offset(isolates)"
    ),
    column = c(1, 1, 1, 2, 2, 3, 4, 4, 5, 6),
    scope = c(
      "block", "block", "between", "block", "block", "shared", "within", "between", "within",
      "fixed"
    ),
    block = c(1, 2, NA, 1, 2, NA, NA, NA, NA, NA)
  ))
  expect_equal(build_parameter_table(model, NULL), data.frame(
    name = model$columns$name, column = 1:6, scope = c(rep("shared", 5), "fixed"),
    block = NA_integer_
  ))
})

test_that("a list of networks requires `networks`, and must be non-empty and of one directedness", {
  net <- build_two_triangles()
  expect_error(
    read_model(list(net, net) ~ edges), "panel.*separate", class = "jhergm_error_networks"
  )
  expect_error(
    read_model(list(net, build_two_triangles(directed = TRUE)) ~ edges, "panel"), "directed"
  )
  expect_error(read_model(list() ~ edges, "panel"), "empty")
})

test_that("a panel's waves are matched by id, and each keeps its attributes and covariates", {
  first_wave <- build_two_triangles(age = 1:6)
  first_wave$covariates$near <- outer(1:6, 1:6)
  nodes <- data.frame(id = c("c", "a", "b", "f", "d", "e"), age = c(30, 10, 20, 60, 40, 50))
  ties <- data.frame(from = c("a", "c"), to = c("b", "f"))
  second_wave <- hergm_network(ties, nodes, directed = FALSE)
  second_wave$covariates$near <- outer(nodes$age, nodes$age)
  formula <- list(one = first_wave, two = second_wave) ~ edges + nodecov("age") + edgecov("near")
  statistics <- network_stats(formula, blocks = c(1, 1, 1, 2, 2, 2), networks = "panel")
  expect_equal(statistics["two", ], c(
    `edges[1]` = 1, `edges[2]` = 0, `edges[between]` = 1, nodecov.age = 120, edgecov.near = 2000
  ))
  tie <- data.frame(from = "a", to = "z")
  mismatched_wave <- hergm_network(tie, c(letters[1:5], "z"), directed = FALSE)
  expect_error(
    read_model(list(first_wave, mismatched_wave) ~ edges, "panel"), "wave 2.*\"z\".*\"f\""
  )
})

test_that("levels are the union over the networks", {
  nets <- list(
    build_two_triangles(x = rep(c("b", "c"), each = 3)), build_two_triangles(x = rep("a", 6))
  )
  expect_equal(
    network_stats(nets ~ nodematch("x", diff = TRUE), networks = "separate"),
    rbind(c(nodematch.x.a = 0, nodematch.x.b = 3, nodematch.x.c = 3), c(7, 0, 0))
  )
})
