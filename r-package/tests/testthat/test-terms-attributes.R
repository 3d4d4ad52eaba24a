test_that("`attr` as a name, formula, function or values gives ergm's statistics and names", {
  net <- simulate_statnet(30, 0.3, FALSE, 7)
  values <- rep(1:3, 10)
  threshold <- 9
  expect_ergm_statistics(
    net ~ nodefactor(c("group", "year")) + nodematch(c("group", "year")) +
      nodefactor(~ year > threshold) +
      nodecov(~ abs(year - mean(year)) / network::network.size(.)) + nodecov(~ year > 9) +
      nodecov(~ cbind(year, square = year^2)) + nodecov(~ cbind(year, year^2)) +
      nodecov(~ poly(year, 2)) + nodecov(~1) + nodefactor("form" ~ year) +
      nodefactor(~ structure(year, name = "form")) + nodefactor(~ cbind(group, year)) +
      nodecov(function(graph) network::get.vertex.attribute(graph, "wealth")) +
      nodecov(I(values)) + nodefactor(I(structure(values, name = "z"))) + absdiff(~ year / 2) +
      nodefactor(COLLAPSE_SMALLEST("group", 2, "rare"), levels = TRUE)
  )
})

test_that("a unique case-insensitive match of an attribute name is used, with a message", {
  net <- build_two_triangles(Race = rep(1:2, each = 3))
  expect_message(
    statistics <- network_stats(net ~ nodematch("race")), "Race",
    class = "jhergm_message_attribute"
  )
  expect_equal(statistics, c(nodematch.Race = 6))
  expect_message(statistics <- network_stats(net ~ absdiff(~ 2 * race)), "Race")
  expect_equal(unname(statistics), 2)
  ambiguous <- build_two_triangles(Race = 1:6, RACE = 1:6)
  expect_error(
    network_stats(ambiguous ~ nodematch("race")), "RACE", class = "jhergm_error_attribute"
  )
})

test_that("the error for an unknown attribute suggests the nearest name", {
  net <- build_two_triangles(income = 1:6, grade = 1:6)
  expect_error(network_stats(net ~ nodecov("incme")), "income", class = "jhergm_error_attribute")
  expect_error(network_stats(net ~ nodecov(~ log(grde))), "grade", class = "jhergm_error_attribute")
  expect_error(network_stats(net ~ nodecov(~ stop("oops"))), "oops", class = "jhergm_error_term")
})

test_that("the error for a missing or blank value names the attribute, nodes and remedies", {
  strings <- c("u", "", "u", "v", " ", "v")
  for (values in list(c(1, NA, 1, 2, NA, 2), strings, factor(replace(strings, 2, NA)))) {
    net <- build_two_triangles(race = values, age = 1:6)
    expect_error(
      network_stats(net ~ nodematch("race")), "race.*\"b\", \"e\".*Supply the values",
      class = "jhergm_error_attribute"
    )
    expect_equal(network_stats(net ~ absdiff("age")), c(absdiff.age = 9))
  }
})

test_that("a numeric term rejects strings, factors and infinite values, and says why", {
  net <- build_two_triangles(
    comma = c("1", "1,5", "2", "3", "4", "5"), dollars = rep("$40,000", 6), grade = factor(7:12),
    age = 0:5
  )
  expect_error(network_stats(net ~ absdiff("comma")), "1,5", class = "jhergm_error_attribute")
  expect_error(network_stats(net ~ nodecov("dollars")), "$40,000", fixed = TRUE)
  expect_error(network_stats(net ~ nodecov("grade")), "factor")
  expect_error(network_stats(net ~ nodecov(~ log(age))), "finite")
})

test_that("values of the wrong length or type are rejected", {
  net <- build_two_triangles(age = 1:6)
  expect_error(network_stats(net ~ nodecov(I(1:5))), "5 values", class = "jhergm_error_attribute")
  expect_error(network_stats(net ~ nodecov(~ age[1:3])), "3 values")
  expect_error(network_stats(net ~ nodecov(1:6)), "I()", fixed = TRUE)
  expect_error(network_stats(net ~ absdiff(c("age", "age"))), "one number")
})

test_that("no attribute name is reserved, and none is evaluated as code", {
  for (name in c("block", "group_id", "home town", "\u5b66\u5e74", "{stop('x')}", "a`b")) {
    net <- do.call(build_two_triangles, list(x = rep(c("{1}", "}"), each = 3), y = c(NA, 1:5)))
    names(net$attributes)[names(net$attributes) == "x"] <- name
    expected <- stats::setNames(6, paste0("nodematch.", name))
    expect_equal(network_stats(net ~ nodematch(name)), expected)
    expect_named(network_stats(net ~ triangle, blocks = name), c("triangle[{1}]", "triangle[}]"))
    expect_error(network_stats(net ~ nodecov(name)), "[{]1[}]", class = "jhergm_error_attribute")
  }
})
