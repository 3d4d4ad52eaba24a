# pkgdown::build_site("r-package") builds the site in build/site.
destination: ../build/site

template:
  bootstrap: 5

articles:
  - title: Guides
    navbar: ~
    contents: [jhergm, school, ergm-users, large-networks, model, node-labels]

reference:
  - title: Networks and terms
    contents: [hergm_network, jhergm-terms, network_stats, school]
  - title: Fit a model
    contents: [fit_hergm, hergm_prior, hergm_control, update.hergm_fit, long_runs]
  - title: Read the results
    contents:
      - summary.hergm_fit
      - plot.hergm_fit
      - hergm_estimates
      - hergm_draws
      - hergm_ml
      - block_membership
      - print.hergm_table
      - jhergm-ecosystem
  - title: Check, choose and simulate
    contents: [gof_hergm, select_blocks, compare_ergm, predict.hergm_fit, simulate_hergm]
  - title: The economics
    contents: [payoffs, potential, simulate_formation, counterfactual]
  - title: Hidden node labels
    contents: [fit_mrf, mrf_results, plot.mrf_fit, simulate_mrf]
  - title: The installation
    contents: [jhergm_sitrep]
