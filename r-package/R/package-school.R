#' A simulated school
#'
#' Friendships among 150 students. **The data are simulated**, by [simulate_hergm()]. They have the
#' marginal distributions of the Add Health school in Mele (2018), whose data are restricted: its
#' race and gender proportions, its grades, and approximately its tie and triangle counts.
#'
#' The 15 planted communities have 8 to 11 students, and span neighbouring grades. The true
#' coefficients are the same in each of them:
#'
#' | Coefficient | Value |
#' |---|---|
#' | `edges`, inside a community | -1.1 |
#' | `edges[between]` | -6 |
#' | `triangle` | 0.2 |
#' | `nodematch.race` | 0.8 |
#' | `nodematch.grade` | 0.4 |
#' | `absdiff.income` | -0.005 |
#'
#' Gender has no effect. Of 300 simulated networks, this is the nearest to 294 ties and 133
#' triangles.
#'
#' @format An undirected `network` object, with these vertex attributes:
#' * `race`: `"white"`, `"black"`, `"hispanic"`, `"asian"` or `"other"`;
#' * `gender`: `"female"` or `"male"`;
#' * `grade`: 7 to 12;
#' * `income`: the parents' income, in thousands of dollars;
#' * `community`: the planted block, which real data would not have.
#' @source The script `tools/make-school.R` in the package's repository.
#' @references Mele, A. (2018). A structural model of homophily and clustering in social networks.
#'   NBER Summer Institute.
#' @examples
#' network_stats(school ~ edges + triangles + nodematch("race"))
"school"

# This import loads the network package with jhergm, so that its print method applies to `school`.
#' @importFrom network network.size
NULL
