#' Summarise a fit
#'
#' `print()` shows the network, the quantities that do not depend on the labels of blocks, and
#' whether the chains have converged. `summary()` adds the largest blocks. ergm's
#' `mcmc.diagnostics()` shows the diagnostics of the label-free quantities, and plots their traces.
#'
#' Coefficients are log-odds, as in ergm. Each row has the posterior mean, standard deviation
#' and central interval, then R-hat, which should be near 1, and the bulk effective sample size.
#'
#' A block's *size* is its posterior mean number of nodes. Its *members* are the nodes for which it
#' is the most probable block, and its *certainty* is their mean probability of being in it.
#'
#' @inheritSection hergm_draws Hyperparameters
#' @param object,x A fit from [fit_hergm()], or for `print()` also its summary.
#' @param blocks The maximum number of blocks to show, by decreasing size. `Inf` shows all.
#' @param level The probability level of the intervals.
#' @param digits The minimum number of decimal places. Small coefficients are printed with more.
#' @param ... For `summary()`, must be empty. Otherwise ignored.
#' @return `summary()` returns a list with the data frames `label_free` and `block_coefficients`, as
#'   from [tidy()][hergm_estimates], and `blocks`, with each block's `size`, `members` and
#'   `certainty`.
#' @examples
#' fit <- fit_hergm(school ~ edges + nodematch("race"), blocks = "grade", seed = 1, threads = 2)
#' fit
#' summary(fit, blocks = 3)
#' @export
summary.hergm_fit <- function(object, blocks = 5, level = 0.95, ...) {
  object <- read_fit(object)
  check_dots_empty(...)
  check_whole_number(blocks, "blocks", allow_inf = TRUE)
  check_probability(level, "level")
  parameters <- object$parameters
  label_free_indices <-
    setdiff(select_quantities(object, "all"), which(parameters$scope == "block"))
  block_sizes <- compute_block_sizes(object)
  displayed_blocks <- select_largest_blocks(block_sizes, if (object$plan$one_block) 0 else blocks)
  displayed_rows <- order(match(parameters$block, displayed_blocks), na.last = NA)
  block_table <- summarise_blocks(object, displayed_blocks, block_sizes)
  estimator <- describe_estimator(object)
  structure(
    list(
      heading = format_fit_heading(object, estimator), level = level, latent = object$plan$latent,
      label_free = cbind(
        build_estimate_table(object, label_free_indices, level),
        section = get_summary_sections(object, label_free_indices)
      ),
      references = format_reference_levels(object$model$columns),
      blocks = block_table, block_titles = format_block_titles(object, block_table),
      block_count = sum(block_sizes > 0),
      block_coefficients = cbind(
        build_estimate_table(object, displayed_rows, level),
        name = object$blocks$name[parameters$block[displayed_rows]]
      ),
      estimate_headers = estimator$estimate_headers, convergence = estimator$notes
    ),
    class = "summary.hergm_fit"
  )
}

summarise_blocks <- function(fit, block_rows, block_sizes) {
  member_probabilities <- if (length(block_rows) > 0) {
    modal_blocks <- compute_modal_blocks(fit)
    unname(split(
      modal_blocks$probability, factor(match(modal_blocks$block, block_rows), seq_along(block_rows))
    ))
  }
  compute_certainty <- function(probabilities) {
    if (length(probabilities) > 0) mean(probabilities) else NA_real_
  }
  cbind(
    build_block_columns(fit, block_rows),
    name = fit$blocks$name[block_rows], size = block_sizes[block_rows],
    members = lengths(member_probabilities),
    certainty = vapply(member_probabilities, compute_certainty, 0)
  )
}

# The title of the section in which each label-free quantity is printed.
get_summary_sections <- function(fit, quantity_indices) {
  titles <- c(
    shared = if (fit$plan$one_block) "Coefficients" else "Shared by all dyads",
    between = "Between blocks", within = "Within every block",
    distribution = "Mean and sd over blocks", fixed = "Fixed",
    partition = "Partition"
  )
  quantity_names <- get_quantity_names(fit)[quantity_indices]
  scopes <- fit$parameters$scope[quantity_indices]
  is_hyperparameter <- is.na(scopes)
  scopes[is_hyperparameter] <- ifelse(
    endsWith(quantity_names[is_hyperparameter], ")"), "distribution", "partition"
  )
  factor(unname(titles[scopes]), titles)
}

#' @rdname summary.hergm_fit
#' @export
print.hergm_fit <- function(x, digits = 2, ...) {
  fit <- read_fit(x)
  print(summary(fit, blocks = 0), digits = digits)
  if (!fit$plan$one_block) {
    writeLines("summary() shows the largest blocks, and tidy() every coefficient.")
  }
  invisible(x)
}

#' @rdname summary.hergm_fit
#' @export
print.summary.hergm_fit <- function(x, digits = 2, ...) {
  check_whole_number(digits, "digits", max = 15)
  label_free <- x$label_free[order(x$label_free$section), ]
  column_names <- setdiff(names(label_free), "section")
  lines <- format_estimates(
    rbind(label_free[column_names], x$block_coefficients[column_names]), x$estimate_headers,
    x$level, digits
  )
  lines_by_section <- split(lines[1 + seq_len(nrow(label_free))], label_free$section, drop = TRUE)
  lines_by_block <- split(
    lines[-seq_len(1 + nrow(label_free))], factor(x$block_coefficients$name, x$blocks$name)
  )
  writeLines(c(
    "Hierarchical ERGM", format_heading(x$heading), "", lines[1],
    unlist(Map(c, names(lines_by_section), lines_by_section)),
    if (nrow(x$blocks) > 0) {
      c("", format_blocks_section_title(x), unlist(Map(c, x$block_titles, lines_by_block)))
    },
    if (length(x$references) > 0) c("", "Reference levels", paste0("  ", x$references)),
    if (length(x$convergence) > 0) c("", strwrap(x$convergence, getOption("width")))
  ))
  invisible(x)
}

format_blocks_section_title <- function(fit_summary) {
  displayed_count <- nrow(fit_summary$blocks)
  if (displayed_count == fit_summary$block_count) {
    return("Blocks, by decreasing size")
  }
  # The number of latent blocks can differ between draws.
  total_text <- if (!fit_summary$latent) paste(" of", fit_summary$block_count)
  if (displayed_count == 1) {
    paste0("The largest block", total_text)
  } else {
    paste0("The ", displayed_count, " largest blocks", total_text)
  }
}

format_block_titles <- function(fit, blocks) {
  descriptions <- if (fit$plan$latent) {
    format_latent_blocks(fit, blocks)
  } else {
    sprintf("size %.0f", blocks$size)
  }
  sprintf("Block %s: %s", blocks$name, descriptions)
}

# A header line, and then a line for each row of `estimates`, with aligned columns.
format_estimates <- function(estimates, estimate_headers, level, digits) {
  values <- as.matrix(estimates[c("estimate", "std.error", "conf.low", "conf.high")])
  # A small coefficient, such as one per dollar, needs enough decimal places for two significant
  # digits of the row's maximum absolute value.
  max_magnitudes <- apply(abs(replace(values, !is.finite(values), 0)), 1, max)
  decimals <- ifelse(
    max_magnitudes > 0, pmin(pmax(digits, 1 - floor(log10(max_magnitudes))), 15), digits
  )
  decimals[estimates$term == "within_dyads"] <- 0
  # A positive standard error needs one significant digit, so that it does not print as 0.
  error_decimals <- -floor(log10(estimates$std.error))
  decimals <- pmax(decimals, ifelse(error_decimals <= 15, error_decimals, 0), na.rm = TRUE)
  header <- c(estimate_headers, paste0(signif(50 * c(1 - level, 1 + level), 3), "%"))
  cells <- cbind(
    rbind(header, matrix(sprintf("%.*f", as.integer(decimals), values), ncol = 4)),
    format_diagnostic_cells(estimates)
  )
  cells[] <- apply(cells, 2, format, justify = "right")
  paste(" ", format(c("", estimates$term)), apply(cells, 1, paste, collapse = "  "))
}

# A matrix of strings, with a header row, for the diagnostic columns that `estimates` has.
format_diagnostic_cells <- function(estimates) {
  formats <- c(rhat = "%.2f", ess_bulk = "%.0f", statistic = "%.2f", p.value = "%.4f")
  headers <- c(rhat = "R-hat", ess_bulk = "ESS", statistic = "z", p.value = "p")
  vapply(intersect(names(formats), names(estimates)), function(column_name) {
    cells <- sprintf(formats[[column_name]], estimates[[column_name]])
    c(headers[[column_name]], sub("^0.0000$", "<0.0001", cells))
  }, character(nrow(estimates) + 1))
}
