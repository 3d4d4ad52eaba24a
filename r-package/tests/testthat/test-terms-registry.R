simulate_undirected_graphs <- function() {
  list(simulate_statnet(40, 0.05, FALSE, 1), simulate_statnet(24, 0.7, FALSE, 2))
}

simulate_directed_graphs <- function() {
  list(simulate_statnet(40, 0.04, TRUE, 3), simulate_statnet(24, 0.6, TRUE, 4))
}

test_that("dependence terms equal ergm's on undirected networks", {
  ergm_networks <- list(
    load_ergm_data("faux.mesa.high"), load_ergm_data("florentine", "flomarriage")
  )
  for (net in c(simulate_undirected_graphs(), ergm_networks)) {
    expect_ergm_statistics(
      net ~ edges + triangle + triangles + twopath + isolates + transitiveties + cyclicalties +
        kstar(1:4) + degree(c(0, 3, 1, 15)) + gwdegree(0.7, fixed = TRUE) + gwdegree(0, TRUE) +
        esp(c(0:3, 10)) + dsp(0:2) + gwesp(1 / 3, fixed = TRUE) + gwesp(0, TRUE) +
        gwdsp(2, fixed = TRUE) + dgwesp(0.5, TRUE, type = "ITP")
    )
  }
})

test_that("dependence terms equal ergm's on directed networks", {
  ergm_networks <- list(load_ergm_data("sampson", "samplike"), load_ergm_data("faux.desert.high"))
  for (net in c(simulate_directed_graphs(), ergm_networks)) {
    expect_ergm_statistics(
      net ~ edges + mutual + triangle + ttriple + ctriple + ttriad + ctriad + twopath + isolates +
        transitiveties + cyclicalties + istar(1:3) + ostar(2:3) + idegree(0:3) + odegree(c(5, 0)) +
        gwidegree(0.4, TRUE) + gwodegree(1.5, fixed = TRUE) + gwesp(0.5, TRUE) + gwdsp(0.5, TRUE)
    )
    for (type in c("OTP", "ITP", "OSP", "ISP", "RTP")) {
      expect_ergm_statistics(
        net ~ esp(0:3, type) + dsp(0:2, type = type) + gwesp(0.3, TRUE, type = type) +
          gwdsp(0.8, TRUE, type = type)
      )
    }
  }
})

test_that("covariate terms equal ergm's", {
  for (net in c(simulate_undirected_graphs(), simulate_directed_graphs())) {
    expect_ergm_statistics(
      net ~ nodematch("group") + nodematch("group", diff = TRUE) + nodematch("year", levels = 2:3) +
        nodematch("group", TRUE, levels = c(3, 1)) + nodematch("group", TRUE, keep = 2) +
        nodefactor("group") + nodefactor("year", base = 2) + nodefactor("group", base = 0) +
        nodecov("wealth") + nodemain("year") + absdiff("wealth") + absdiff("year", 2) +
        absdiff("wealth", pow = 0.5) + nodemix("group") + nodemix("year", base = 2:3)
    )
  }
  for (net in simulate_directed_graphs()) {
    expect_ergm_statistics(
      net ~ nodeifactor("group") + nodeofactor("year", levels = TRUE) + nodeicov("wealth") +
        nodeocov(c("wealth", "year"))
    )
  }
  net <- load_ergm_data("faux.mesa.high")
  expect_ergm_statistics(net ~ nodematch("Race", TRUE) + nodefactor("Grade") + nodemix("Sex"))
})

test_that("nodemix selects and groups cells as ergm does", {
  group_labels <- matrix(c("z", NA, NA, "", "z", NA, "y", "", NA), 3)
  cell_mask <- matrix(c(FALSE, TRUE, FALSE, FALSE, TRUE, FALSE, TRUE, FALSE, FALSE), 3)
  for (net in list(simulate_undirected_graphs()[[2]], simulate_directed_graphs()[[2]])) {
    expect_ergm_statistics(
      net ~ nodemix("group", levels2 = TRUE) + nodemix("group", levels2 = c(4, 2)) +
        nodemix("year", levels = c(3, 1, 2), levels2 = -2) +
        nodemix("group", levels2 = group_labels) + nodemix("group", levels2 = cell_mask) +
        nodemix("group", levels2 = rbind(c(1, 2), c(2, 3))) +
        nodemix("group", levels2 = I(list(list(row = "a", col = "c")))) +
        nodemix("group", levels2 = ~ sapply(.levels, function(cell) cell$row == cell$col))
    )
  }
  net <- build_two_triangles(side = rep(c("l", "r"), each = 3))
  expect_equal(network_stats(net ~ nodemix("side", levels2 = "l.r")), c(mix.side.l.r = 1))
  expect_error(
    network_stats(net ~ nodemix("side", levels2 = cbind(1, 3))), "row and column indices"
  )
  expect_error(network_stats(net ~ nodemix("side", levels2 = cell_mask)), "2 rows")
  expect_error(
    network_stats(net ~ nodemix("side", levels2 = t(group_labels[-2, -2]))), "upper triangle"
  )
})

test_that("edgecov equals ergm's for matrices, networks and network attributes", {
  for (directed in c(FALSE, TRUE)) {
    net <- simulate_statnet(20, 0.4, directed, 5)
    covariate_net <- simulate_statnet(20, 0.5, directed, 6)
    network::delete.edges(covariate_net, 2:4)
    network::set.edge.attribute(covariate_net, "hours", sqrt(seq_along(covariate_net$mel)))
    covariate <- if (directed) matrix(sin(1:400), 20) else outer(1:20, 1:20, "+") %% 3
    network::set.network.attribute(net, "near", covariate)
    container <- list(covariate = covariate)
    expect_ergm_statistics(
      net ~ edgecov(covariate) + edgecov(covariate * 2) + edgecov(container$covariate) +
        edgecov(covariate, "label") + edgecov("near") + edgecov(covariate_net) +
        edgecov(covariate_net, "hours") + edgecov(attrname = "q", x = covariate)
    )
  }
})

test_that("an edgecov matrix of any supported class is matched to the nodes by name", {
  net <- build_two_triangles()
  covariate <- outer(1:6, 1:6)
  # The ties are 1-2, 2-3, 1-3, 3-4, 4-5, 5-6 and 4-6.
  expected_sum <- 2 + 6 + 3 + 12 + 20 + 30 + 24
  dim_names <- list(letters[1:6], letters[1:6])
  permuted <- structure(covariate, dimnames = dim_names)[c(3, 1, 2, 6, 5, 4), 6:1]
  inputs <- list(
    covariate, permuted, as.data.frame(covariate), as.data.frame(permuted),
    data.frame(id = rownames(permuted), permuted), stats::as.dist(covariate),
    replace(covariate, diag(6) == 1, NA)
  )
  if (requireNamespace("Matrix", quietly = TRUE)) {
    inputs <- c(
      inputs, Matrix::Matrix(covariate, sparse = TRUE), Matrix::Matrix(permuted, sparse = TRUE)
    )
  }
  for (input in inputs) {
    expect_equal(network_stats(net ~ edgecov(input)), c(edgecov.input = expected_sum))
  }
})

test_that("an edgecov matrix is checked for size, names, symmetry and finiteness", {
  net <- build_two_triangles()
  covariate <- outer(1:6, 1:6)
  expect_edgecov_error <- function(input, pattern) {
    expect_error(network_stats(net ~ edgecov(input)), pattern, class = "jhergm_error")
  }
  expect_edgecov_error(covariate[-1, ], "5 by 6")
  expect_edgecov_error(structure(covariate, dimnames = list(letters[2:7], letters[2:7])), "\"g\"")
  expect_edgecov_error(replace(covariate, 2, 9), "symmetric")
  expect_edgecov_error(replace(covariate, 2, 0), "symmetric")
  expect_edgecov_error(replace(covariate, c(2, 7), Inf), "finite")
  expect_edgecov_error(replace(covariate, c(2, 7), NA), "finite")
  expect_edgecov_error(replace(covariate, 2, "1,5"), "1,5")
  partially_observed <- network::as.network(net)
  partially_observed[1, 6] <- NA
  expect_edgecov_error(partially_observed, "finite")
  expect_edgecov_error(1:6, "a matrix")
  expect_edgecov_error("distance", "no network attribute")
})

test_that("the error for an unknown term or argument suggests the nearest name", {
  net <- build_two_triangles(x = 1:6)
  expect_error(network_stats(net ~ trinagles), "`triangles`", class = "jhergm_error_term")
  expect_error(network_stats(net ~ byblock(edges)), "`by_block`", class = "jhergm_error_term")
  expect_error(
    network_stats(net ~ absdiff("x", power = 2)), "`pow`", class = "jhergm_error_argument"
  )
  expect_error(network_stats(net ~ edges(1)), "no arguments", class = "jhergm_error_argument")
  expect_error(network_stats(net ~ kstar), "\"k\"", class = "jhergm_error_term")
})

test_that("a geometrically weighted term requires fixed = TRUE", {
  net <- build_two_triangles()
  for (formula in c(net ~ gwesp(0.5), net ~ gwesp, net ~ gwdsp(0.5), net ~ gwdegree(0.5, FALSE))) {
    expect_error(network_stats(formula), "fixed = TRUE", class = "jhergm_error_term")
  }
})

test_that("directed terms reject undirected networks, and undirected terms reject directed ones", {
  undirected <- build_two_triangles(x = 1:6)
  directed <- build_two_triangles(directed = TRUE)
  for (formula in c(
    undirected ~ mutual, undirected ~ ttriple, undirected ~ ctriple, undirected ~ istar(2),
    undirected ~ odegree(1), undirected ~ gwidegree(1, TRUE), undirected ~ nodeicov("x"),
    undirected ~ nodeofactor("x"), directed ~ kstar(2), directed ~ degree(1),
    directed ~ gwdegree(1, TRUE)
  )) {
    expect_error(network_stats(formula), class = "jhergm_error_direction")
  }
})

test_that("an out-of-range term argument is rejected", {
  net <- build_two_triangles(x = 1:6)
  for (formula in c(
    net ~ kstar(0), net ~ kstar(2.5), net ~ degree(-1), net ~ degree(c(1, 1)), net ~ esp(NULL),
    net ~ esp("a"), net ~ gwesp(-1, TRUE), net ~ gwesp(1, TRUE, type = "XYZ"),
    net ~ absdiff("x", -1), net ~ nodematch("x", diff = NA)
  )) {
    expect_error(network_stats(formula), class = "jhergm_error_argument")
  }
})

test_that("an attribute on a dependence term is rejected, not ignored", {
  net <- build_two_triangles(x = 1:6)
  for (formula in c(net ~ triangle("x"), net ~ kstar(2, "x"), net ~ degree(1, by = "x"))) {
    expect_error(network_stats(formula), "not supported", class = "jhergm_error_term")
  }
})

test_that("cycle() and diff() reject arguments that they cannot evaluate", {
  net <- build_two_triangles(age = 1:6)
  expect_error(network_stats(net ~ cycle(7)), "maximum .* is 6", class = "jhergm_error_limit")
  expect_error(network_stats(net ~ cycle(1)), class = "jhergm_error_argument")
  expect_error(network_stats(net ~ diff("age", 0.5)), "whole number")
  expect_error(network_stats(net ~ diff("age", dir = "up")), class = "jhergm_error_argument")
})

test_that("a counterfactual of diff() has the closed-form number of ties", {
  net <- simulate_statnet(20, 0.3, TRUE, 1)
  fit <- fit_ml(net ~ edges + diff("wealth", sign.action = "posonly"), max_blocks = 1)
  wealth <- 10 * seq_len(20)
  probabilities <- stats::plogis(coef(fit)[1] + coef(fit)[2] * pmax(outer(wealth, wealth, "-"), 0))
  diag(probabilities) <- 0
  result <- counterfactual(fit, attributes = list(wealth = wealth), nsim = 400, seed = 1)
  ties <- result[result$outcome == "ties", ]
  standard_error <- sqrt(sum(probabilities * (1 - probabilities)) / 400)
  expect_lt(abs(ties$counterfactual - sum(probabilities)), 4 * standard_error)
  expect_gt(abs(ties$baseline - sum(probabilities)), 20 * standard_error)
})
