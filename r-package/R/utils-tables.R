# Result tables: data frames with a title, a truncating print method and a plot method.

new_result_table <- function(table, class, title, ...) {
  rownames(table) <- NULL
  structure(table, title = title, ..., class = c(class, "hergm_table", "data.frame"))
}

#' Print a table of results
#'
#' [link_surplus()], [player_utilities()], [pairwise_stable()], [payoffs()], [counterfactual()] and
#' [predict()][predict.hergm_fit] return data frames that print their first rows under a title.
#'
#' @param x The result of one of these functions.
#' @param n The maximum number of rows to print.
#' @param digits The minimum number of significant digits.
#' @param ... Passed to [print.data.frame()].
#' @return `x`, invisibly.
#' @examples
#' print(player_utilities(school ~ edges + triangles, c(-2, 1)), n = 3)
#' @export
print.hergm_table <- function(x, n = 30, digits = 3, ...) {
  check_whole_number(n, "n", allow_inf = TRUE)
  writeLines(strwrap(attr(x, "title") %||% character()))
  printed_rows <- as.data.frame(x)[seq_len(min(n, nrow(x))), , drop = FALSE]
  if (nrow(printed_rows) > 0) {
    print(printed_rows, digits = digits, ...)
  }
  omitted_count <- nrow(x) - n
  if (omitted_count > 0) {
    noun <- ngettext(omitted_count, "row", "rows")
    writeLines(paste("... and", format_large_number(omitted_count), "more", noun))
  }
  invisible(x)
}

# Prefixes each row's label with its network name, if `table` has a `network` column.
prefix_network_names <- function(table, labels) {
  paste0(if ("network" %in% names(table)) paste0(table$network, ": "), labels)
}
