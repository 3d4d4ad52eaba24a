two_blocks <- rep(1:2, each = 3)
theta <- c(edges = -1, "edges[2]" = -3, triangle = 2, "edges[between]" = 0.5)

test_that("the potential, surpluses and utilities of two triangles match their closed forms", {
  model <- build_two_triangles() ~ edges + triangles
  expect_equal(potential(model, theta, two_blocks), (-3 + 2) + (-9 + 2) + 0.5)
  dyads <- data.frame(to = c("b", "c", "a", "e"), from = c("a", "d", "f", "f"))
  surplus <- link_surplus(model, theta, two_blocks, dyads = dyads)
  expect_equal(surplus$surplus, c(1, 0.5, 0.5, -1))
  expect_equal(surplus$tie, c(TRUE, TRUE, FALSE, TRUE))
  utilities <- player_utilities(model, theta, two_blocks)
  expect_equal(utilities$direct, c(-1, -1, -0.75, -2.75, -3, -3))
  expect_equal(utilities$indirect, rep(1, 6))
  expect_equal(c(table(pairwise_stable(model, theta, two_blocks)$action)), c(cut = 3, form = 8))
  lapply(list(surplus, utilities), expect_print_and_plot)
})

test_that("a network is pairwise stable if no pair strictly gains by toggling its tie", {
  deviations <- pairwise_stable(build_two_triangles() ~ edges + triangles, c(-0.3, 0.1 * 3), NULL)
  expect_equal(paste(deviations$from, deviations$to), "c d")
  stable_theta <- c(edges = 1, "edges[between]" = 0)
  deviations <- pairwise_stable(build_two_triangles() ~ edges, stable_theta, two_blocks)
  expect_output(print(deviations), "is pairwise stable")
  expect_print_and_plot(deviations)
})

test_that("surpluses are ergm's change statistics times the coefficients", {
  skip_if_not_installed("ergm")
  graph <- simulate_statnet(9, 0.3, directed = TRUE, seed = 1)
  model <- graph ~ edges + mutual + gwesp(0.5, fixed = TRUE) + nodeicov("wealth") + istar(2)
  coef <- c(-1, 0.7, 0.4, 0.3, -0.2)
  change_statistics <- suppressMessages(ergm::ergmMPLE(model, output = "array"))$predictor
  expected <- apply(change_statistics, 1:2, function(delta) sum(delta * coef))
  surplus <- link_surplus(model, coef)
  expect_equal(nrow(surplus), 72)
  expect_equal(surplus$surplus, expected[cbind(surplus$from, surplus$to)])
})

test_that("an infinite offset affects only the dyads whose change statistic is non-zero", {
  model <- build_two_triangles(x = c(1, 2, 3, 4, 5, 1)) ~ edges + offset(nodematch("x"))
  expect_equal(potential(model, 1, offset_coef = -Inf), 7)
  surplus <- link_surplus(model, 1, offset_coef = -Inf)
  expect_equal(surplus$surplus, ifelse(surplus$from == "a" & surplus$to == "f", -Inf, 1))
  expect_equal(nrow(pairwise_stable(model, 1, offset_coef = -Inf)), 15 - 7 - 1)
})

test_that("the potential sums over a list of networks, and `network` selects a dyad's network", {
  networks <- list(A = build_two_triangles(), B = hergm_network(build_path_matrix()))
  expect_equal(potential(networks ~ edges, 2, networks = "separate"), 18)
  dyads <- data.frame(network = c("B", "A"), from = c("1", "a"), to = c("4", "b"))
  surplus <- link_surplus(networks ~ edges, 2, dyads = dyads, networks = "separate")
  expect_equal(paste(surplus$network, surplus$from, surplus$tie), c("A a TRUE", "B 1 FALSE"))
  expect_error(
    link_surplus(networks ~ edges, 2, dyads = dyads[-1], networks = "separate"),
    class = "jhergm_error_dyads"
  )
})

test_that("utility is the sum of the payoffs per friend and per common friend", {
  fit <- fit_fixtures$text_blocks
  payoff_by_term <- with(payoffs(fit), stats::setNames(estimate, term))
  adjacency <- get_adjacency_matrix(simulate_statnet(12, 0.3, directed = FALSE, seed = 1))
  labels <- as.character(block_membership(fit)$block)
  same_block <- outer(labels, labels, `==`)
  tie_payoffs <- ifelse(
    same_block, payoff_by_term[paste0("edges[", labels, "]")], payoff_by_term[["edges[between]"]]
  )
  common_friend_counts <- (adjacency * same_block) %*% (adjacency * same_block)
  expected <- rowSums(adjacency * tie_payoffs) +
    rowSums(adjacency * same_block * common_friend_counts) *
      payoff_by_term[paste0("triangle[", labels, "]")]
  expect_equal(player_utilities(fit)$utility, unname(expected))
  directed_fit <- fit_fixtures$directed
  expect_equal(
    payoffs(directed_fit)$estimate[seq_along(coef(directed_fit))], unname(coef(directed_fit))
  )
})

test_that("the game functions accept every type of fit without missing dyads", {
  for (fixture_name in setdiff(names(fit_fixtures), "missing")) {
    fit <- fit_fixtures[[fixture_name]]
    surplus <- link_surplus(fit)
    gains <- surplus$surplus * ifelse(surplus$tie, -1, 1)
    expected <- sort(gains[gains > 0], TRUE)
    expect_equal(abs(pairwise_stable(fit)$surplus), expected, label = fixture_name)
    expect_true(all(is.finite(c(player_utilities(fit)$utility, payoffs(fit)$estimate))))
  }
  expect_print_and_plot(payoffs(fit_fixtures$separate))
  expect_print_and_plot(pairwise_stable(fit_fixtures$panel))
  expect_error(potential(fit_fixtures$missing), class = "jhergm_error_missing")
})

test_that("invalid arguments are errors", {
  model <- build_two_triangles() ~ edges
  expect_error(potential(model), class = "jhergm_error_argument")
  expect_error(potential(fit_fixtures$latent, c(edges = 1)), class = "jhergm_error_argument")
  expect_error(link_surplus(model, 1, dyads = cbind("a", "z")), "z", class = "jhergm_error_ids")
  expect_error(link_surplus(model, 1, dyads = cbind("a", "a")), class = "jhergm_error_dyads")
  expect_error(link_surplus(model, 1, dyads = c("a", "b")), class = "jhergm_error_argument")
  expect_error(link_surplus(model, 1, dyads = diag(6)), class = "jhergm_error_dyads")
  expect_error(plot(link_surplus(model, 1)[1:2]), class = "jhergm_error_argument")
})
