# Short fits that the tests of results share. Each is a promise, so it is fitted once, on first use.

fit_short_chains <- function(formula, ..., chains = 2, iter = 20) {
  suppressWarnings(
    classes = "jhergm_warning_convergence",
    fit_hergm(
      formula, ..., chains = chains, iter = iter, seed = 1, threads = 1,
      control = hergm_control(warmup = 10)
    )
  )
}

fit_fixtures <- local({
  delayedAssign("network", simulate_statnet(12, 0.3, directed = FALSE, seed = 1))
  delayedAssign("second_wave", simulate_statnet(12, 0.3, directed = FALSE, seed = 2))
  delayedAssign("small_network", simulate_statnet(9, 0.4, directed = FALSE, seed = 3))
  delayedAssign("directed_network", simulate_statnet(10, 0.3, directed = TRUE, seed = 4))
  delayedAssign("partially_observed", {
    adjacency <- network::as.matrix.network.adjacency(network)
    read_network_quietly(replace(adjacency, xor(row(adjacency) == 1, col(adjacency) == 1), NA))
  })
  fits <- new.env()
  add_fixture <- function(name, fit) delayedAssign(name, fit, assign.env = fits)
  add_fixture("latent", fit_short_chains(network ~ edges + triangles + nodematch("group")))
  add_fixture(
    "one_block", fit_short_chains(network ~ edges + nodefactor("group"), max_blocks = 1, iter = 200)
  )
  add_fixture("text_blocks", fit_short_chains(network ~ edges + triangles, blocks = "group"))
  add_fixture("tiny_blocks", fit_short_chains(network ~ edges, blocks = c(1e5, 7, 7, rep(30, 9))))
  add_fixture(
    "partly_known",
    fit_short_chains(network ~ edges, blocks = c(3, 3, 1, rep(NA, 9)), max_blocks = 8)
  )
  add_fixture(
    "pooled",
    fit_short_chains(network ~ pooled(edges + triangles) + absdiff("wealth"), max_blocks = 3)
  )
  add_fixture(
    "offset", fit_short_chains(network ~ edges + offset(nodematch("year")), offset_coef = 0.5)
  )
  add_fixture(
    "directed", fit_short_chains(directed_network ~ edges + mutual + ttriple, max_blocks = 2)
  )
  add_fixture("missing", fit_short_chains(partially_observed ~ edges, max_blocks = 1))
  add_fixture("panel", fit_short_chains(
    list(network, second_wave) ~ edges + triangles, networks = "panel", max_blocks = 2
  ))
  add_fixture("separate", fit_short_chains(
    list(A = network, B = small_network) ~ edges, networks = "separate", max_blocks = 2
  ))
  add_fixture("one_draw", fit_short_chains(network ~ edges, chains = 1, iter = 1))
  fits
})
