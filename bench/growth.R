# How a Bayesian fit's time per iteration and memory grow with ten times the nodes, at the same
# degrees and block sizes. The networks are simulated, and each is fitted in a new process.

source("bench/common.R")

measure_fit <- function(node_count) {
  nodes <- data.frame(id = seq_len(node_count), x = seq_len(node_count) %% 3)
  empty_network <- jhergm::hergm_network(data.frame(from = 1, to = 2), nodes, directed = FALSE)
  network <- jhergm::simulate_hergm(
    empty_network ~ edges + triangles + nodematch("x"),
    coef = c(
      edges = -1.2, triangle = 0.2, "edges[between]" = log(0.5 / node_count), nodematch.x = 0.5
    ),
    blocks = (seq_len(node_count) - 1) %/% 10, seed = 1
  )[[1]]
  time_fit <- function(iteration_count) {
    control <- jhergm::hergm_control(warmup = 100)
    timing <- system.time(suppressWarnings(jhergm::fit_hergm(
      network ~ edges + triangles + nodematch("x"),
      chains = 1, iter = iteration_count, seed = 1, threads = 1, control = control
    )))
    timing[["elapsed"]]
  }
  time_fit(100)
  seconds_per_iteration <- (time_fit(300) - time_fit(100)) / 200
  peak_memory_line <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
  c(
    milliseconds = 1000 * seconds_per_iteration,
    megabytes = as.numeric(gsub("\\D", "", peak_memory_line)) / 1024
  )
}

small_result <- callr::r(measure_fit, list(1000))
large_result <- callr::r(measure_fit, list(10000))
cat(sprintf(
  "%-12s at 1,000 nodes %8.1f   at 10,000 nodes %8.1f   ratio %.1f\n",
  names(small_result), small_result, large_result, large_result / small_result
), sep = "")
