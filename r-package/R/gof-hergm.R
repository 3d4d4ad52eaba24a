#' Goodness of fit
#'
#' Compares the observed network with networks simulated from the posterior predictive distribution.
#' Each uses the coefficients and blocks of one posterior draw. ergm's `gof()` calls this function.
#'
#' | Check | Statistics, computed on the whole network |
#' |---|---|
#' | `"ties"`, `"triangles"` | ergm's `edges` and `triangle` |
#' | `"homophily"` | Ties within each level of an attribute, and their total |
#' | `"model"` | The statistics of the formula |
#' | `"degree"` | Nodes by degree; if directed, by `"in-degree"` and by `"out-degree"` |
#' | `"shared partners"` | Ties by their number of shared partners (`esp`) |
#' | `"distance"` | Dyads by geodesic distance, which is `Inf` if no path exists |
#' | `"triads"` | The triad census |
#'
#' Dyads that are missing in the observed network are also excluded from the simulated networks.
#'
#' The p-value is `min(1, 2 * min(p_lower, p_upper))`, where `p_lower` and `p_upper` are the
#' fractions of simulated values at or below, and at or above, the observed value. The data were
#' also used to fit the model, so the p-value is conservative: a small value indicates lack of fit,
#' but a large value is weak evidence of good fit.
#'
#' @inheritParams block_membership
#' @param nsim The number of networks to simulate.
#' @param checks The checks to run, from the table. By default all, except that `"distance"`,
#'   which visits every dyad, is omitted above 5,000 nodes.
#' @param homophily Names of the attributes to check homophily on. By default, those in the
#'   formula's `nodematch()`, `nodemix()`, `nodefactor()`, `nodeifactor()` and `nodeofactor()`.
#' @param level The probability mass of each predictive interval.
#' @param seed An integer seed. If `NULL`, it is drawn from R's generator, so [set.seed()] applies.
#' @param object A fit from [fit_hergm()].
#' @param x The result of `gof_hergm()`, or a subset of its rows.
#' @param ... For `gof()`, the arguments of `gof_hergm()`. Otherwise, must be empty.
#' @return A data frame of class `hergm_gof`, with a row for each statistic:
#'   * `network`, if the model has a list of networks;
#'   * `check`; `statistic`, which is ergm's name; and `label`, its abbreviation;
#'   * `observed`;
#'   * `mean`, `sd`, `median`, `lower` and `upper`, of the simulated values;
#'   * `p_value`.
#'
#'   Its attribute `simulated` has a row for each simulation and a column for each statistic.
#'   `plot()` returns a ggplot.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' # A model without triangles, and with grades as blocks, underestimates the clustering.
#' gof_table <- gof_hergm(fit, seed = 1, threads = 2)
#' gof_table
#' plot(gof_table)
#' @export
gof_hergm <- function(fit, nsim = 200, checks = NULL, homophily = NULL, level = 0.95, seed = NULL,
                      threads = NULL, ...) {
  fit <- read_fit(fit)
  check_dots_empty(...)
  check_probability(level, "level")
  checks <- read_gof_checks(checks, max(get_network_sizes(fit$model$networks)))
  check_simulable(fit)
  model <- fit$model
  monitored <- build_gof_statistics(model, checks, homophily)
  distributions <- get_gof_distributions(model$directed, checks)
  requests <- build_simulation_requests(model, fit, nsim, seed, monitored, FALSE, fit$control)
  requests <- lapply(requests, function(request) {
    list(simulation = request, distributions = as.list(distributions$type))
  })
  results <- run_java_tasks("GofTask", requests, "Simulating", threads)
  by_network <- lapply(results, label_gof_counts, monitored$rows, distributions)
  rows <- bind_network_tables(model, lapply(by_network, `[[`, "rows"))
  counts <- do.call(cbind, lapply(by_network, `[[`, "counts"))
  simulated <- structure(counts[-1, , drop = FALSE], dimnames = list(NULL, rows$statistic))
  structure(
    cbind(rows, summarise_simulations(counts[1, ], unname(simulated), level), row.names = NULL),
    simulated = simulated, level = level, class = c("hergm_gof", "data.frame")
  )
}

#' @rdname gof_hergm
#' @exportS3Method ergm::gof
gof.hergm_fit <- function(object, ...) { # nolint: object_name_linter.
  gof_hergm(object, ...)
}

max_distance_node_count <- 5000

read_gof_checks <- function(checks, node_count = 0) {
  all_checks <- c(
    "ties", "triangles", "homophily", "model", "degree", "shared partners", "distance", "triads"
  )
  if (!is.null(checks) && length(checks) == 0) {
    abort_argument(checks, "checks", encodeString(all_checks, quote = "\""))
  }
  default_checks <- setdiff(all_checks, if (node_count > max_distance_node_count) "distance")
  vapply(checks %||% default_checks, read_choice, "", "checks", all_checks, USE.NAMES = FALSE)
}

# The checks that are model terms. Returns their `rows` in the result table, and the `statistics`
# to monitor on each network.
build_gof_statistics <- function(model, checks, homophily) {
  build_check <- function(check, columns, statistics, label = columns$name) {
    rows <- data.frame(check = check, statistic = columns$name, label = label)
    list(rows = rows, statistics = statistics)
  }
  build_term_check <- function(check, term_call, ...) {
    term <- read_term(list(call = term_call, scope = NA), model$networks, baseenv())
    build_check(check, term$columns, term$statistics, ...)
  }
  build_homophily_checks <- function(attribute_name) {
    level_selector <- get_level_selector(homophily)
    attribute <- read_categorical_attribute(attribute_name, model$networks, level_selector)
    check <- paste("homophily:", attribute$name)
    differential_call <- call("nodematch", attribute$name, diff = TRUE, levels = level_selector)
    list(
      build_term_check(check, call("nodematch", attribute$name, levels = level_selector), "(any)"),
      build_term_check(check, differential_call, as.character(attribute$levels))
    )
  }
  term_checks <- c(
    if ("ties" %in% checks) list(build_term_check("ties", quote(edges()))),
    if ("triangles" %in% checks) list(build_term_check("triangles", quote(triangle()))),
    do.call(c, lapply(
      if ("homophily" %in% checks) read_homophily_attributes(model, homophily),
      build_homophily_checks
    )),
    if ("model" %in% checks) list(build_check("model", model$columns, model$statistics))
  )
  if (length(term_checks) == 0 && all(checks == "homophily")) {
    abort_jhergm(
      "{.arg homophily} must name at least one attribute: {.val homophily} is the only check, and
       it has no attribute to use.",
      "argument"
    )
  }
  list(
    rows = do.call(rbind, lapply(term_checks, `[[`, "rows")),
    statistics = lapply(seq_along(model$networks), function(network_index) {
      do.call(c, lapply(term_checks, function(check) check$statistics[[network_index]]))
    })
  )
}

# The checks that are histograms. `type` is a constant of Java's gof.Distribution, and `prefix`
# starts ergm's name for each bin.
get_gof_distributions <- function(directed, checks) {
  build_rows <- function(type, check, prefix) data.frame(type, check, prefix)
  degree_rows <- if (directed) {
    build_rows(c("in_degree", "out_degree"), c("in-degree", "out-degree"), c("idegree", "odegree"))
  } else {
    build_rows("out_degree", "degree", "degree")
  }
  other_rows <- rbind(
    build_rows("shared_partners", "shared partners", if (directed) "esp.OTP" else "esp"),
    build_rows("distance", "distance", "distance"),
    build_rows("triads", "triads", "triadcensus.")
  )
  rbind(if ("degree" %in% checks) degree_rows, other_rows[other_rows$check %in% checks, ])
}

directed_triad_types <- c(
  "003", "012", "102", "021D", "021U", "021C", "111D", "111U", "030T", "030C", "201", "120D",
  "120U", "120C", "210", "300"
)

# Binds GofTask's matrices into the matrix `counts`. Row i of `rows` describes its column i.
label_gof_counts <- function(count_matrices, rows, distributions) {
  counts <- if (!is.null(rows)) count_matrices$statistics
  for (distribution in split(distributions, seq_len(nrow(distributions)))) {
    bins <- count_matrices[[distribution$type]]
    labels <- seq_len(ncol(bins)) - 1
    if (distribution$type == "distance") {
      # Java's bin 0 counts the dyads at infinite distance.
      bins <- cbind(bins[, -1, drop = FALSE], bins[, 1])
      labels <- c(labels[-1], Inf)
    } else if (distribution$type == "triads" && ncol(bins) == length(directed_triad_types)) {
      labels <- directed_triad_types
    }
    counts <- cbind(counts, bins)
    rows <- rbind(rows, data.frame(
      check = distribution$check, statistic = paste0(distribution$prefix, labels),
      label = as.character(labels)
    ))
  }
  list(rows = rows, counts = counts)
}

is_distribution_check <- function(check) {
  check %in% get_gof_distributions(TRUE, read_gof_checks(NULL))$check | check == "degree"
}

is_outside_interval <- function(gof_table) {
  (gof_table$observed < gof_table$lower | gof_table$observed > gof_table$upper) &
    gof_table$p_value < 1
}
