# Simulates the bundled `school`. Run from the checkout: tools/rscript tools/make-school.R
# The marginal distributions are those of the school in Mele's slides, whose data are restricted.

library(jhergm)
set.seed(2018)

sample_categories <- function(counts) sample(rep(names(counts), counts))
students <- data.frame(
  id = 1:150,
  race = sample_categories(c(white = 63, black = 68, hispanic = 16, asian = 1, other = 2)),
  gender = sample_categories(c(female = 88, male = 62)),
  grade = rep(7:12, each = 25),
  income = round(stats::rlnorm(150, log(45), 0.5))
)

# Students are sorted by grade plus noise, and each community is a contiguous range of that order.
# So a community spans adjacent grades.
community_sizes <- rep(c(11, 10, 9, 8), c(6, 4, 4, 1))
community_order <- sample(seq_along(community_sizes))
grade_rank <- rank(students$grade + stats::rnorm(150))
students$community <- rep(community_order, community_sizes[community_order])[grade_rank]

truth <- c(
  edges = -1.1, "edges[between]" = -6, triangle = 0.2,
  nodematch.race = 0.8, nodematch.grade = 0.4, absdiff.income = -0.005
)

# A block of m nodes is near-complete if triangle * (m - 2) / 3 exceeds minus the log-odds of a tie
# with no shared partner. Each community must be below that threshold, at its mean log-odds.
for (members in split(students, students$community)) {
  log_odds <- with(members, {
    truth[["edges"]] + truth[["nodematch.race"]] * outer(race, race, "==") +
      truth[["nodematch.grade"]] * outer(grade, grade, "==") +
      truth[["absdiff.income"]] * abs(outer(income, income, "-"))
  })
  stopifnot(truth[["triangle"]] * (nrow(members) - 2) / 3 < -mean(log_odds[upper.tri(log_odds)]))
}

empty_network <- hergm_network(matrix(0, 150, 150), nodes = students)
candidates <- simulate_hergm(
  empty_network ~ edges + triangles + nodematch("race") + nodematch("grade") + absdiff("income"),
  coef = truth, blocks = "community", nsim = 300
)

# The draw nearest to the slides' 294 ties and 133 triangles.
statistics <- vapply(
  candidates, function(candidate) network_stats(candidate ~ edges + triangles), c(0, 0)
)
school <- candidates[[which.min(colSums(abs(statistics - c(294, 133))))]]
school <- network::set.network.attribute(school, "title", "A simulated school")
print(rbind(mean = rowMeans(statistics), chosen = network_stats(school ~ edges + triangles)))
save(school, file = "r-package/data/school.rda", compress = "xz", version = 3)
