# Detects distinct levels that are equal after normalisation, and so are probably misspellings.

# Raises an error if two levels differ only by case, surrounding whitespace or Unicode form, unless
# both are in `explicit_levels`.
check_level_spellings <- function(values, name, explicit_levels = NULL) {
  if (!is.character(values) && !is.factor(values)) {
    return(invisible())
  }
  levels <- get_sorted_levels(values)
  groups <- compute_spelling_groups(levels)
  ambiguous_indices <- which(
    groups %in% groups[duplicated(groups)] & !levels %in% as_utf8(explicit_levels)
  )
  if (length(ambiguous_indices) > 0) {
    abort_jhergm(
      c(
        "{.val {name}} has levels that differ only by case, surrounding whitespace or Unicode form:
         {.val {levels[groups == groups[ambiguous_indices[1]]]}}.",
        i = "Recode them to one spelling. If they are distinct categories, rename them, or list each
             in the term's {.arg levels}."
      ),
      "levels"
    )
  }
}

# A key for each level, equal for levels with the same normalised text. Printable ASCII needs only
# case folding; other text needs Java's Unicode normalisation.
compute_spelling_groups <- function(levels) {
  trimmed_levels <- trim_whitespace(levels)
  if (!any(grepl("[^ -~]", trimmed_levels, perl = TRUE))) {
    return(fold_case(trimmed_levels))
  }
  code_points <- lapply(trimmed_levels, utf8ToInt)
  request <- list(
    codePoints = as_java_ints(unlist(code_points)), lengths = as_java_ints(lengths(code_points))
  )
  run_java_task("SpellingVariantsTask", request)$firstIndices
}
