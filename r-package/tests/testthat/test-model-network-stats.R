test_that("with `blocks`, there is one sufficient statistic for each coefficient", {
  net <- build_two_triangles(age = 1:6)
  # The blocks are {a, b, c, d} and {e, f}, so d-e and d-f are between-block ties.
  expect_equal(
    network_stats(
      net ~ edges + triangles + absdiff("age") + by_block(nodecov("age")) + pooled(kstar(2)) +
        pooled(absdiff("age", 2)) + offset(esp(0)),
      blocks = c(1, 1, 1, 1, 2, 2)
    ),
    c(
      `edges[1]` = 4, `edges[2]` = 1, `edges[between]` = 2, `triangle[1]` = 1, `triangle[2]` = 0,
      absdiff.age = 9, `nodecov.age[1]` = 19, `nodecov.age[2]` = 11, `nodecov.age[between]` = 19,
      `kstar2[within]` = 5, `absdiff2.age[within]` = 8, `absdiff2.age[between]` = 5,
      `offset(esp0)` = 2
    )
  )
})

test_that("a block's statistics equal ergm's on its induced subgraph", {
  net <- load_ergm_data("sampson", "samplike")
  actual <- network_stats(net ~ mutual + ttriple + gwdsp(0.5, TRUE) + idegree(1), blocks = "group")
  group <- network::get.vertex.attribute(net, "group")
  turks <- network::get.inducedSubgraph(net, which(group == "Turks"))
  expected <- summary(turks ~ mutual + ttriple + gwdsp(0.5, TRUE) + idegree(1))
  expect_equal(unname(actual[paste0(names(expected), "[Turks]")]), unname(expected))
})

test_that("a single term is computed on blocks of one or two nodes", {
  net <- build_two_triangles()
  expect_equal(
    network_stats(net ~ isolates, blocks = c(1, 2, 2, 3, 3, 1)),
    c(`isolates[1]` = 2, `isolates[2]` = 0, `isolates[3]` = 0)
  )
  expect_equal(network_stats(net ~ edges, blocks = 1:6)[["edges[between]"]], 7)
  expect_equal(network_stats(net ~ edges), c(edges = 7))
})

test_that("missing dyads contribute to no statistic, as in ergm, and are reported", {
  net <- simulate_statnet(15, 0.5, FALSE, 12)
  net[1, 2:6] <- NA
  expect_message(network_stats(net ~ edges), "5 dyads", class = "jhergm_message_missing")
  expect_ergm_statistics(net ~ edges + triangle + degree(3:6))
})
