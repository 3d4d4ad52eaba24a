# Bayesian fits with the default settings: run time, and the R-hat and ESS of four chains. The
# optional second argument is a regular expression that selects models by name.

source("bench/common.R")

formulas <- list(
  faux.mesa.high = build_triangle_formula(load_package_data("faux.mesa.high", "ergm"), "Race"),
  faux.magnolia.high = build_triangle_formula(
    load_package_data("faux.magnolia.high", "ergm"), "Race"
  ),
  marseille_highschool = build_triangle_formula(load_csv_network("marseille_highschool"), "gender"),
  ukfaculty = build_triangle_formula(load_csv_network("ukfaculty"), "school"),
  workplace_2015 = build_triangle_formula(load_csv_network("workplace_2015"), "department"),
  mesa_gwesp = mesa_model,
  desert_grade = build_directed_formula("faux.desert.high", include_race = FALSE),
  desert_grade_race = build_directed_formula("faux.desert.high"),
  dixon_grade = build_directed_formula("faux.dixon.high", include_race = FALSE),
  dixon_grade_race = build_directed_formula("faux.dixon.high"),
  # The sampler was not tuned on these two networks.
  karate = build_triangle_formula(igraph::make_graph("Zachary")),
  ecoli2 = build_triangle_formula(load_package_data("ecoli2", "ergm", data_set_name = "ecoli"))
)
ergm_formulas <- list(faux.mesa.high = mesa_model, faux.magnolia.high = magnolia_model)
name_pattern <- c(commandArgs(trailingOnly = TRUE), ".", ".")[2]

for (name in grep(name_pattern, names(Filter(Negate(is.null), formulas)), value = TRUE)) {
  seconds <- compute_seed_median(function(seed) {
    run <- measure_time(fit_quietly(formulas[[name]], seed = seed))
    diagnostics <- run$value$run$diagnostics
    cat(sprintf(
      "%s, seed %d: %.1f s (%.0f CPU), maximum R-hat %.3f, minimum ESS %.0f\n",
      name, seed, run$wall, run$cpu, max(diagnostics$rhat), min(diagnostics$ess_bulk)
    ))
    c(run$wall, if (name %in% names(ergm_formulas)) measure_ergm_time(ergm_formulas[[name]], seed))
  })
  if (name %in% names(ergm_formulas)) {
    report_comparison(paste0(name, ": seconds, versus ergm's MLE"), seconds[1], seconds[2])
  }
}
