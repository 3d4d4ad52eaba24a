read_network_quietly <- function(...) {
  suppressMessages(hergm_network(...), classes = "jhergm_message")
}

# A two-column matrix of node indices, filled by row, in the format of a hergm_network's `ties`.
build_dyad_matrix <- function(...) {
  matrix(as.integer(c(...)), ncol = 2, byrow = TRUE)
}

# The adjacency matrix of the path 1 - 2 - 3, and the isolate 4.
build_path_matrix <- function(ids = NULL) {
  adjacency <- matrix(0, 4, 4, dimnames = if (!is.null(ids)) list(ids, ids))
  adjacency[build_dyad_matrix(1, 2, 2, 1, 2, 3, 3, 2)] <- 1
  adjacency
}

# Writes `table` with write.csv(), and reads it back with read.csv(...).
round_trip_csv <- function(table, ..., row_names = TRUE) {
  csv_lines <- utils::capture.output(utils::write.csv(table, row.names = row_names))
  utils::read.csv(text = csv_lines, ...)
}
