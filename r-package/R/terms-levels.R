# The levels of a categorical attribute: their order, and ergm's forms of level selection.

# Concatenates the values of several networks. The result is a factor only if every element is.
concatenate_values <- function(values_by_network) {
  vectors <- lapply(unname(values_by_network), function(values) {
    class(values) <- setdiff(oldClass(values), "AsIs")
    values
  })
  if (all(vapply(vectors, is.factor, NA))) {
    concatenated <- do.call(c, vectors)
    return(factor(as_utf8(as.character(concatenated)), unique(as_utf8(levels(concatenated)))))
  }
  concatenated <- unlist(lapply(vectors, function(values) {
    if (is.object(values)) as.character(values) else as.vector(values)
  }))
  if (is.character(concatenated)) as_utf8(concatenated) else concatenated
}

# Factors keep their level order, and numbers sort by value. Strings sort by code point with A to Z
# case-folded, and then by exact code point, so the reference level does not depend on the locale.
get_sorted_levels <- function(values) {
  if (is.factor(values)) {
    return(levels(droplevels(values)))
  }
  distinct_values <- unique(values[!is.na(values)])
  if (!is.character(distinct_values)) {
    return(sort(distinct_values))
  }
  distinct_values[order(fold_case(distinct_values), distinct_values, method = "radix")]
}

# Evaluates a `selection` that is a function or a formula. Other forms are returned unchanged.
evaluate_levels <- function(selection, all_levels, values, nets) {
  values <- if (is.factor(values)) as.character(values) else values
  if (is.function(selection)) {
    parameter_names <- names(formals(args(selection)))
    switch(min(max(length(setdiff(parameter_names, "...")), 1), 3),
      selection(all_levels),
      selection(all_levels, values),
      selection(all_levels, values, network::as.network(nets[[1]]))
    )
  } else if (inherits(selection, "formula")) {
    env <- build_network_environment(get_formula_environment(selection), nets[[1]], ".nw")
    eval(
      selection[[length(selection)]], list(. = all_levels, .levels = all_levels, .attr = values),
      env
    )
  } else {
    selection
  }
}

# The indices in `all_levels` of the levels that `selection` specifies by label, value or index.
select_levels <- function(selection, all_levels, argument_name) {
  if (is.null(selection)) {
    return(seq_along(all_levels))
  }
  if (!inherits(selection, "AsIs") && !is.character(selection) && !is.factor(selection)) {
    return(select_indices(selection, all_levels, argument_name))
  }
  requested_levels <- concatenate_values(
    list(if (is.list(selection)) unlist(selection) else selection)
  )
  indices <- match(requested_levels, all_levels)
  if (anyNA(indices)) {
    unknown_level <- as.character(requested_levels[is.na(indices)][1])
    abort_jhergm(
      c(
        "{.arg {argument_name}} contains the unknown level {.val {unknown_level}}.",
        i = "Did you mean {.val {get_nearest_name(unknown_level, as.character(all_levels))}}?"
      ),
      "levels"
    )
  }
  unique(indices)
}

select_indices <- function(selection, choices, argument_name) {
  is_valid <- if (is.logical(selection)) {
    length(selection) <= length(choices)
  } else {
    is.numeric(selection) &&
      all(selection == round(selection) & abs(selection) <= length(choices)) &&
      (all(selection <= 0) || all(selection >= 0))
  }
  if (anyNA(selection) || !isTRUE(is_valid)) {
    abort_jhergm(
      c(
        "{.arg {argument_name}} must be valid indices into {length(choices)} element{?s}:
         {format_examples(as.character(choices))}.",
        i = if (argument_name == "levels") {
          "To select numeric levels by value, write {.code levels = I(c(7, 8))}."
        }
      ),
      "levels"
    )
  }
  unique(seq_along(choices)[selection])
}

# ergm's older `base` argument lists the indices of the levels to omit, with 0 or NULL for none.
as_level_selection <- function(base) {
  if (is.null(base) || identical(as.numeric(base), 0)) TRUE else -base
}

format_omitted_levels <- function(omitted_levels) {
  if (length(omitted_levels) == 0) NA_character_ else paste(omitted_levels, collapse = ", ")
}

# ergm's LARGEST and SMALLEST. Called with levels and values, the selector returns the indices of
# `level_count` levels. Called with a number n alone, it returns the selector for n levels. Of
# levels with equal frequency, the earlier is selected.
new_frequency_selector <- function(largest, level_count = 1) {
  force(level_count)
  select_by_frequency <- function(levels, values) {
    if (missing(values)) {
      return(new_frequency_selector(largest, check_whole_number(levels, "n", min = 1)))
    }
    frequencies <- tabulate(match(values, levels), length(levels))
    ranking <- order(if (largest) -frequencies else frequencies)
    if (level_count < length(levels) &&
          frequencies[ranking[level_count]] == frequencies[ranking[level_count + 1]]) {
      inform_jhergm(
        "Levels {.val {levels[ranking[level_count + 0:1]]}} have equal frequency; the first is
         selected.",
        "levels"
      )
    }
    sort(utils::head(ranking, level_count))
  }
  structure(select_by_frequency, class = "jhergm_selector")
}

negate_selector <- function(selector) {
  function(levels, values) -selector(levels, values)
}

# ergm's COLLAPSE_SMALLEST, with ergm's parameter names.
new_collapsed_attribute <- function(object, n, into) {
  check_whole_number(n, "n", min = 1)
  if (!is.atomic(into) || length(into) != 1 || is.na(into)) {
    abort_argument(into, "into", "a single non-missing value")
  }
  structure(list(attr = object, level_count = n, merged_level = into), class = "jhergm_collapsed")
}

collapse_rare_levels <- function(values, level_count, merged_level) {
  all_levels <- get_sorted_levels(values)
  select_rarest <- new_frequency_selector(largest = FALSE, level_count)
  is_rare <- values %in% all_levels[select_rarest(all_levels, values)]
  if (is.factor(values)) {
    levels(values) <- union(levels(values), merged_level)
  }
  replace(values, is_rare, merged_level)
}
