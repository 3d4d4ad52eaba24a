# Formats ids, numbers and headings for messages and printed output.

format_ids <- function(ids) {
  if (is.character(ids)) ids else sprintf("%.0f", as.double(ids))
}

# Lists the first `max_count` of `ids`, and the number of those omitted.
format_examples <- function(ids, max_count = 5, quote = "\"") {
  examples <- utils::head(ids, max_count)
  examples <-
    if (is.character(examples)) encodeString(examples, quote = quote) else format_ids(examples)
  paste0(
    toString(examples), if (length(ids) > max_count) paste(" and", length(ids) - max_count, "more")
  )
}

format_large_number <- function(number) {
  format(number, big.mark = ",", scientific = FALSE, trim = TRUE)
}

# Rounds to an integer if the absolute value is at least 100, and otherwise to 3 significant digits.
format_count <- function(count) {
  rounded <- as.double(ifelse(abs(count) >= 100, round(count), signif(count, 3)))
  trimws(formatC(rounded, format = "fg", digits = 15))
}

format_interval_names <- function(level) {
  paste(format(50 * c(1 - level, 1 + level), trim = TRUE, digits = 3), "%")
}

# Formats each element of `heading` as "name: text", with the texts aligned and wrapped.
format_heading <- function(heading) {
  labels <- format(paste0(names(heading), ": "))
  unlist(Map(function(label, text) {
    lines <- strwrap(strsplit(text, "\n")[[1]], getOption("width") - nchar(label))
    paste0(format(c(label, character(length(lines) - 1))), lines)
  }, labels, heading))
}
