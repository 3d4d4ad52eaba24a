test_that("chains of fewer than 4 draws have NA diagnostics, even if there are 8 chains", {
  for (draws_per_chain in 1:3) {
    draws <- cbind(x = sin(seq_len(8 * draws_per_chain)))
    diagnostics <- compute_diagnostics(draws, chain_count = 8)[-1]
    expect_true(all(is.na(diagnostics)))
  }
})
