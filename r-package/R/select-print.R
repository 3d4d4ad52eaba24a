# Prints the result of select_blocks(), and converts it to a data frame.

#' @rdname select_blocks
#' @export
print.hergm_selection <- function(x, ...) {
  table <- x$table
  format_with_se <- function(column_name) {
    sprintf("%.1f (%.1f)", table[[column_name]], table[[paste0(column_name, "_se")]])
  }
  cells <- cbind(
    c("Max", "blocks", paste0(ifelse(table$recommended, "* ", ""), table$max_blocks)),
    c("Non-empty", "blocks", sprintf("%.1f", table$blocks)),
    c("ELPD", "difference", format_with_se("difference")),
    c("RMSE,", "ties", format_with_se("rmse_ties")),
    c("RMSE,", "triangles", format_with_se("rmse_triangles")),
    c("CRPS,", "ties", sprintf("%.1f", table$crps_ties)),
    c("CRPS,", "tri.", sprintf("%.1f", table$crps_triangles)),
    c("", "Coverage", sprintf("%.2f", table$coverage))
  )
  unconverged <- table$max_blocks[!table$converged]
  writeLines(c(
    "Selection of the number of blocks, with standard errors in parentheses",
    trimws(apply(apply(cells, 2, format, justify = "right"), 1, paste, collapse = "  "), "right"),
    paste0("* Recommended: max_blocks = ", x$recommended, "."),
    if (x$recommended == max(table$max_blocks)) {
      "This is the largest candidate, so try larger values of `max_blocks`."
    },
    if (length(unconverged) > 0) {
      paste0("The chains did not converge for max_blocks = ", toString(unconverged), ".")
    }
  ))
  invisible(x)
}

#' @rdname select_blocks
#' @export
as.data.frame.hergm_selection <- function(x, row.names = NULL, # nolint: object_name_linter.
                                          optional = FALSE, ...) {
  x$table
}
