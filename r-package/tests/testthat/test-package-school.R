test_that("`school` has the marginal distributions of the school in Mele's slides", {
  students <- hergm_network(school)$attributes
  compute_percentages <- function(values) round(100 * c(proportions(table(values))), 1)
  expect_equal(compute_percentages(students$gender)[["female"]], 58.7)
  expect_equal(
    compute_percentages(students$race),
    c(asian = 0.7, black = 45.3, hispanic = 10.7, other = 1.3, white = 42)
  )
  expect_setequal(students$grade, 7:12)
  expect_equal(network_stats(school ~ edges + triangles), c(edges = 294, triangle = 133))
})
