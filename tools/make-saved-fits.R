# Saves a small fit of each kind, with its results, as a fixture that later releases must read. Run
# it with a new path in r-package/tests/testthat/fits/ whenever the format of a fit changes.

library(jhergm)

output_path <- commandArgs(trailingOnly = TRUE)[1]
stopifnot(!is.na(output_path), !file.exists(output_path))

simulate_network <- function(seed, directed = FALSE) {
  nodes <- data.frame(id = letters[1:16], x = rep(1:2, 8), age = 20 + (1:16 * 7) %% 11)
  empty_network <- hergm_network(
    matrix(0, 16, 16, dimnames = list(nodes$id, nodes$id)), nodes, directed
  )
  network <- simulate_hergm(
    empty_network ~ edges, c(edges = 0.5, "edges[between]" = -3), blocks = rep(1:2, each = 8),
    seed = seed
  )[[1]]
  network::set.network.attribute(network, "distance", outer(1:16, 1:16) %% 3)
  hergm_network(network)
}
first_network <- simulate_network(1)
second_network <- simulate_network(2)
directed_network <- simulate_network(3, directed = TRUE)
two_blocks <- rep(c("north", "south"), each = 8)

fit_bayes <- function(...) {
  fit_hergm(..., chains = 2, iter = 8, seed = 1, control = hergm_control(warmup = 20))
}
p_value <- c(1:8 / 1000, 1:8 / 9)
selection <- suppressWarnings(classes = "jhergm_warning_convergence", select_blocks(
  first_network ~ edges + nodematch("x"), 2, chains = 2, iter = 8, nsim = 20, seed = 1,
  control = hergm_control(warmup = 20)
))
fits <- suppressWarnings(classes = "jhergm_warning_convergence", list(
  # The first two have every type of statistic, and every value of their options.
  undirected_terms = fit_bayes(
    first_network ~ edges + nodemix("x") + nodecov("age") + absdiff("age") + edgecov("distance") +
      triangles + kstar(2) + degree(3) + gwdegree(0.5, fixed = TRUE) + esp(1) +
      gwdsp(0.25, fixed = TRUE),
    max_blocks = 1
  ),
  directed_terms = fit_hergm(
    directed_network ~ edges + mutual + nodematch("x", diff = TRUE) + nodeifactor("x") + ttriple +
      ctriple + twopath + istar(2) + odegree(3) + offset(isolates) + gwesp(0.25, fixed = TRUE) +
      esp(1, type = "ITP") + esp(1, type = "OSP") + dsp(1, type = "ISP") + dsp(1, type = "RTP"),
    max_blocks = 1, method = "mple", offset_coef = -1, seed = 1
  ),
  known = fit_hergm(
    first_network ~ edges + nodefactor("x"), blocks = two_blocks, chains = 2, iter = 120, seed = 1,
    control = hergm_control(ess = 30, rhat = 1.1)
  ),
  selected = selection$fit,
  bayes = fit_bayes(first_network ~ edges + triangles + absdiff("age")),
  one_block = fit_bayes(first_network ~ edges + gwesp(0.25, fixed = TRUE), max_blocks = 1),
  partly_known = fit_bayes(
    first_network ~ edges, blocks = replace(two_blocks, 3:12, NA), max_blocks = 3
  ),
  panel = fit_bayes(
    list(first_network, second_network) ~ pooled(edges + triangles),
    networks = "panel", max_blocks = 2
  ),
  separate = fit_bayes(
    list(A = first_network, B = second_network) ~ edges, networks = "separate", max_blocks = 2
  ),
  directed = fit_bayes(
    directed_network ~ edges + mutual + offset(nodematch("x")), offset_coef = 0.5, max_blocks = 2
  ),
  mle = fit_hergm(
    first_network ~ pooled(edges + triangles), blocks = two_blocks, method = "mle", seed = 1
  ),
  mple = fit_hergm(
    first_network ~ edges + triangles + nodematch("x"), max_blocks = 1, method = "mple"
  ),
  cycle_and_diff = fit_bayes(
    directed_network ~ edges + cycle(4, semi = TRUE) + diff("age", sign.action = "posonly"),
    blocks = two_blocks
  ),
  two_step = fit_hergm(first_network ~ edges + nodematch("x"), method = "mple", seed = 1),
  mrf = fit_mrf(first_network, p_value = p_value, chains = 2, iter = 20, seed = 1),
  mrf_labels = fit_mrf(
    first_network, labels = rep(c(1, 1, -1, 1, -1, -1, -1, 1), 2), tau0 = 0.1, tau1 = 0.1
  )
))

results <- lapply(fits, function(fit) {
  nodes <- if (inherits(fit, "mrf_fit")) as.data.frame(fit) else block_membership(fit)
  list(fit = fit, coef = coef(fit), vcov = vcov(fit), confint = confint(fit), nodes = nodes)
})
results$selected$selection <- selection
saveRDS(results, output_path, compress = "xz")
