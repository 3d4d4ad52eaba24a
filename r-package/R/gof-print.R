# Prints the result of gof_hergm().

gof_value_columns <- c("observed", "median", "lower", "upper", "p_value")

# Subsetting keeps the class, but may drop every row or a column that print() and plot() require.
is_complete_gof <- function(gof_table) {
  required_columns <- c("check", "statistic", "label", "mean", "sd", gof_value_columns)
  nrow(gof_table) > 0 && all(required_columns %in% names(gof_table))
}

# The section title of each row, as a factor whose levels are in order of first appearance.
format_gof_titles <- function(gof_table, titles = gof_table$check) {
  titles <- paste0(if ("network" %in% names(gof_table)) paste0(gof_table$network, ": "), titles)
  factor(titles, unique(titles))
}

#' @rdname gof_hergm
#' @param all Whether to print every row. By default, each distribution prints only the first five
#'   rows whose observed value is outside the predictive interval.
#' @export
print.hergm_gof <- function(x, all = FALSE, ...) {
  if (!is_complete_gof(x)) {
    return(print(as.data.frame(x), ...))
  }
  check_flag(all, "all")
  is_outside <- is_outside_interval(x)
  is_abridged <- !all & is_distribution_check(x$check)
  titles <- format_gof_titles(x)
  is_printed <- !is_abridged | (is_outside & stats::ave(is_outside + 0, titles, FUN = cumsum) <= 5)

  formatted_counts <- vapply(x[gof_value_columns[1:4]], format_count, character(nrow(x)))
  cells <- rbind(
    c("Observed", "Median", "Lower", "Upper", "p"),
    cbind(matrix(formatted_counts, nrow(x)), sprintf("%.2f", x$p_value))[is_printed, , drop = FALSE]
  )
  cells[] <- apply(cells, 2, format, justify = "right")
  lines <- paste0(
    "  ", format(c("", x$statistic[is_printed])), " ", apply(cells, 1, paste, collapse = "  "),
    c("", ifelse(is_outside[is_printed], " *", ""))
  )
  outside_counts <- sprintf(": %d of %d outside", tapply(is_outside, titles, sum), table(titles))
  headings <- paste0(levels(titles), ifelse(tapply(is_abridged, titles, any), outside_counts, ""))
  writeLines(c(
    "Goodness of fit of a hierarchical ERGM", lines[1],
    unlist(Map(c, headings, split(lines[-1], titles[is_printed]))),
    "", paste0("* Outside the ", format_gof_interval(x), ".")
  ))
  invisible(x)
}

format_gof_interval <- function(gof_table) {
  if (is.null(attr(gof_table, "level"))) {
    return("predictive interval")
  }
  sprintf(
    "%s%% interval of %d simulations", 100 * attr(gof_table, "level"),
    nrow(attr(gof_table, "simulated"))
  )
}
