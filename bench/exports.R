# Times every export and every method, on simulated networks of two sizes.
# Each call runs in a separate fork of a process that has only attached jhergm, three times: on the
# small input (the first call), on the small input again, and on the large input. Times are CPU
# seconds, and include rendering plots. Memory is the process's peak resident size in MB, minus its
# resident size before the first call. The script requires Linux and ergm, takes under 3 minutes,
# and fails if an export or a method is missing from `benchmark_calls`.

attach_time <- system.time(source("bench/common.R"))
node_counts <- c(small = 200, large = 2000)

# Networks with blocks of 6 to 18 nodes, a categorical attribute and a numeric attribute.
build_inputs <- function(node_count) {
  set.seed(1)
  simulate_planted_input <- function(node_count) {
    nodes <- data.frame(
      id = paste0("n", seq_len(node_count)), group = sample(letters[1:4], node_count, TRUE),
      age = sample(20:40, node_count, TRUE),
      planted = rep(seq_len(node_count), sample(6:18, node_count, TRUE))[seq_len(node_count)]
    )
    empty_network <- hergm_network(data.frame(from = "n1", to = "n2"), nodes, directed = FALSE)
    coefficients <- c(
      edges = -1, triangle = 0.1, "edges[between]" = log(0.8 / node_count), nodematch.group = 0.6,
      absdiff.age = -0.03
    )
    model_terms <- ~ edges + triangles + nodematch("group") + absdiff("age")
    statnet_network <- simulate_hergm(
      update(model_terms, empty_network ~ .), coefficients, "planted", seed = 1
    )[[1]]
    net <- hergm_network(statnet_network)
    list(
      statnet = statnet_network, net = net, nodes = nodes, theta = coefficients,
      ties = data.frame(from = net$ids[net$ties[, 1]], to = net$ids[net$ties[, 2]]),
      model = stats::as.formula(call("~", net, model_terms[[2]]), globalenv())
    )
  }
  short_control <- hergm_control(warmup = 10, mle_ess = 200)
  # Most calls that need no Bayesian fit use `big`, which has ten times as many nodes.
  c(
    simulate_planted_input(node_count),
    list(
      big = simulate_planted_input(10 * node_count), node_count = node_count,
      short_control = short_control
    )
  )
}

# A variable that a call assigns is an input of the later calls.
benchmark_calls <- expression(
  jhergm_sitrep(), hergm_control(), prior <- hergm_prior(), print(prior),
  hergm_network(big$ties, big$nodes, directed = FALSE), hergm_network(big$statnet),
  print(big$net), network::as.network(big$net), network_stats(big$model, "planted"),
  simulate_hergm(big$model, big$theta, "planted", nsim = 2),

  fit <- fit_hergm(model, chains = 2, iter = 40, control = short_control),
  one_chain_fit <- update(fit, chains = 1, iter = 5), extend_fit(one_chain_fit, 5),
  try(interrupted_fit(), silent = TRUE), try(logLik(fit), silent = TRUE),
  format_1_fit <- readRDS("r-package/tests/testthat/fits/format-1.rds")$bayes$fit,
  coef(format_1_fit), vcov(format_1_fit), glance(format_1_fit),
  ergm::mcmc.diagnostics(format_1_fit),
  print(fit), fit_summary <- summary(fit), print(fit_summary),
  tidy(fit), glance(fit), coef(fit), vcov(fit), confint(fit), nobs(fit),
  as.data.frame(fit), as.matrix(fit), as.array(fit), coda::as.mcmc.list(fit),
  coda::as.mcmc(one_chain_fit), posterior::as_draws(fit),
  posterior::as_draws_array(fit), posterior::as_draws_df(fit), posterior::as_draws_list(fit),
  posterior::as_draws_matrix(fit), posterior::as_draws_rvars(fit),
  block_membership(fit), block_probabilities(fit), block_draws(fit), coclustering(fit),
  plot(fit), plot(fit, "rank"), plot(fit, "network"),
  ergm::mcmc.diagnostics(fit), simulate(fit, 10), ergm::gof(fit, nsim = 10),
  gof_result <- gof_hergm(fit, nsim = 20), print(gof_result), plot(gof_result),
  prediction <- predict(fit, "ties"), print(prediction), plot(prediction),
  payoff_table <- payoffs(fit), plot(payoff_table),
  change <- counterfactual(fit, c(nodematch.group = 0), draws = 10, nsim = 5),
  print(change), plot(change),
  selection <- select_blocks(
    model, node_count / c(10, 5), chains = 1, iter = 5, control = short_control, nsim = 5
  ),
  print(selection), as.data.frame(selection), plot(selection),

  mle_fit <- fit_hergm(
    statnet ~ pooled(edges + gwesp(0.25, TRUE)), "planted", method = "mle", control = short_control
  ),
  logLik(mle_fit), ergm::mcmc.diagnostics(mle_fit),
  ergm_fit <- ergm::ergm(statnet ~ edges, eval.loglik = FALSE, estimate = "MPLE"),
  comparison <- compare_ergm(mle_fit, ergm_fit, nsim = 2), plot(comparison),
  mple_fit <- fit_hergm(big$model, method = "mple"),
  summary(mple_fit), tidy(mple_fit), glance(mple_fit), coef(mple_fit), vcov(mple_fit),
  confint(mple_fit),
  block_membership(mple_fit), block_probabilities(mple_fit), plot(mple_fit, "coclustering"),

  potential(big$model, big$theta, "planted"),
  surplus <- link_surplus(big$model, big$theta, "planted", "ties"), plot(surplus),
  utilities <- player_utilities(big$model, big$theta, "planted"), plot(utilities),
  deviations <- pairwise_stable(big$model, big$theta, "planted"), plot(deviations),
  formation <- simulate_formation(
    big$model, big$theta, "planted", periods = 200 * node_count, points = 20
  ),
  print(formation), as.data.frame(formation), plot(formation),

  simulated <- simulate_mrf(big$net, h = -1.5, tau0 = 0.02, tau1 = 0.1),
  label_fit <- fit_mrf(big$net, p_value = simulated$p_value, chains = 2, iter = 100),
  print(label_fit), label_summary <- summary(label_fit), print(label_summary),
  as.data.frame(label_fit), tidy(label_fit), coef(label_fit), vcov(label_fit), confint(label_fit),
  simulate(label_fit), plot(label_fit)
)

run_in_fork <- function(code) {
  result <- parallel::mccollect(parallel::mcparallel(code, silent = TRUE))[[1]]
  if (inherits(result, "try-error")) stop(result) else result
}

get_memory_megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.numeric(gsub("\\D", "", line)) / 1024
}

measure_call <- function(call, keep_value) {
  initial_megabytes <- get_memory_megabytes("VmRSS")
  grDevices::pdf(NULL)
  runs <- lapply(inputs[c("small", "small", "large")], function(input) {
    set.seed(1)
    gc(full = FALSE)
    timing <- system.time(gcFirst = FALSE, suppressMessages(suppressWarnings({
      value <- eval(call, input)
      if (inherits(value, "ggplot")) print(value)
    })))
    list(
      value = if (keep_value) value, cpu = sum(timing[1:2]),
      peak = get_memory_megabytes("VmHWM") - initial_megabytes
    )
  })
  stats::setNames(runs, c("first", "small", "large"))
}

# A user cannot call the methods of jhergm's internal generics.
registered_methods <- getNamespaceInfo("jhergm", "S3methods")
internal_names <- setdiff(ls(asNamespace("jhergm")), getNamespaceExports("jhergm"))
jhergm_methods <- registered_methods[!registered_methods[, 1] %in% internal_names, 3]

# The function names in `call`, and the jhergm method that it dispatches to.
get_covered_functions <- function(call) {
  if (identical(call[[1]], quote(try))) {
    return(get_covered_functions(call[[2]]))
  }
  function_name <- sub(".*::", "", deparse(call[[1]]))
  is_generic <- any(startsWith(jhergm_methods, paste0(function_name, ".")))
  candidate_methods <- if (is_generic) {
    paste(function_name, class(eval(call[[2]], inputs$small)), sep = ".")
  }
  c(all.names(call), utils::head(intersect(candidate_methods, jhergm_methods), 1))
}

inputs <- run_in_fork(lapply(node_counts, build_inputs))
cat(sprintf("library(jhergm) takes %.2f s.\n", sum(attach_time[1:2])))
cat(sprintf("%-56s %6s %6s %6s %5s %6s %6s %5s\n", "", "first", "small", "large", "ratio", "MB",
            "MB", "ratio"))
untimed_functions <- c(getNamespaceExports("jhergm"), jhergm_methods)
for (statement in benchmark_calls) {
  is_assignment <- identical(statement[[1]], quote(`<-`))
  call <- if (is_assignment) statement[[3]] else statement
  runs <- run_in_fork(measure_call(call, is_assignment))
  for (input_name in names(node_counts)[is_assignment]) {
    inputs[[input_name]][[deparse(statement[[2]])]] <- runs[[input_name]]$value
  }
  gc(full = is_assignment)
  untimed_functions <- setdiff(untimed_functions, get_covered_functions(call))
  # Times are clamped to at least 0.005 s and memory to 5 MB, below which a ratio is noise.
  with(runs, cat(sprintf(
    "%-56s %6.2f %6.3f %6.3f %5.1f %6.0f %6.0f %5.1f\n", strtrim(deparse1(call), 56), first$cpu,
    small$cpu, large$cpu, max(large$cpu, 0.005) / max(small$cpu, 0.005),
    small$peak, large$peak, max(large$peak, 5) / max(small$peak, 5)
  )))
}
if (length(untimed_functions) > 0) {
  stop("These functions are missing from `benchmark_calls`: ", toString(sort(untimed_functions)))
}
