# Functions and models for the benchmarks and the checks. Run those from the repository root.

library(jhergm)
options(width = 120, cli.progress_show_after = Inf)

# The first argument is the data directory; docs/performance.md lists its contents.
data_directory <- commandArgs(trailingOnly = TRUE)[1]
seeds <- seq_len(as.integer(Sys.getenv("SEEDS", 3)))

# Returns the value of `code`, its CPU seconds (of all threads, including the JIT compiler) and its
# wall-clock seconds.
measure_time <- function(code) {
  gc()
  timing <- system.time(value <- code)
  list(
    value = value, cpu = timing[["user.self"]] + timing[["sys.self"]], wall = timing[["elapsed"]]
  )
}

# The minimum over the columns of coda's effective sample size (ESS), summed over chains.
compute_min_ess <- function(draws, chain_count = 1) {
  draws <- as.matrix(draws)
  chain_draws <- split.data.frame(
    draws, rep(seq_len(chain_count), each = nrow(draws) / chain_count)
  )
  min(coda::effectiveSize(coda::as.mcmc.list(lapply(chain_draws, coda::mcmc))))
}

# The element-wise median of `measure_seed(seed)` over `seeds`.
compute_seed_median <- function(measure_seed) {
  apply(do.call(rbind, lapply(seeds, measure_seed)), 2, stats::median)
}

has_package <- function(package) {
  suppressMessages(requireNamespace(package, quietly = TRUE))
}

# Loads the object `name` from `package` if that is installed, and otherwise from <name>.RData in
# the data directory. Returns NULL if neither exists.
load_package_data <- function(name, package, data_set_name = name) {
  data_environment <- new.env()
  rdata_path <- file.path(data_directory, paste0(name, ".RData"))
  if (has_package(package)) {
    utils::data(list = data_set_name, package = package, envir = data_environment)
  } else if (file.exists(rdata_path)) {
    load(rdata_path, data_environment)
  }
  data_environment[[name]]
}

# The network in <name>/edges.csv and <name>/nodes.csv of the data directory, or NULL.
load_csv_network <- function(name) {
  csv_paths <- file.path(data_directory, name, c("edges.csv", "nodes.csv"))
  if (all(file.exists(csv_paths))) {
    hergm_network(
      utils::read.csv(csv_paths[1])[1:2], utils::read.csv(csv_paths[2]), directed = FALSE
    )
  }
}

fit_quietly <- function(...) {
  suppressWarnings(suppressMessages(fit_hergm(...)), classes = "jhergm_warning_convergence")
}

# `edges + triangles`, with homophily on `attribute` if there is one. NULL if `network` is NULL.
build_triangle_formula <- function(network, attribute = NULL) {
  if (!is.null(network)) {
    if (is.null(attribute)) {
      network ~ edges + triangles
    } else {
      network ~ edges + triangles + nodematch(attribute)
    }
  }
}

# The `gwesp` model for ergm's directed school networks.
build_directed_formula <- function(name, include_race = TRUE) {
  formula <- load_package_data(name, "ergm") ~
    edges + mutual + gwesp(0.25, fixed = TRUE) + nodematch("grade")
  if (include_race) stats::update(formula, . ~ . + nodematch("race")) else formula
}

# The gwesp models for which docs/performance.md reports ergm's run time.
mesa_model <- load_package_data("faux.mesa.high", "ergm") ~
  edges + nodematch("Grade") + nodematch("Race") + gwesp(0.25, fixed = TRUE)
magnolia_model <- load_package_data("faux.magnolia.high", "ergm") ~
  edges + nodematch("Grade") + nodematch("Race") + nodematch("Sex") + gwesp(0.25, fixed = TRUE)
dixon_model <- load_package_data("faux.dixon.high", "ergm") ~
  edges + mutual + nodematch("grade") + nodematch("race") + gwesp(0.25, fixed = TRUE)

# ergm's Monte Carlo MLE, without the log-likelihood.
fit_ergm_mle <- function(formula, seed) {
  control <- ergm::control.ergm(seed = seed)
  suppressMessages(ergm::ergm(formula, eval.loglik = FALSE, control = control))
}

measure_ergm_time <- function(formula, seed) {
  measure_time(fit_ergm_mle(formula, seed))$wall
}

report_comparison <- function(label, jhergm_value, peer_value, ratio = jhergm_value / peer_value) {
  cat(sprintf(
    "%-58s jhergm %9.4g   peer %9.4g   ratio %8.3g\n", label, jhergm_value, peer_value, ratio
  ))
}
