# Reads the `attr` argument of a term, in any of ergm's forms, on every network of a model.

# Returns list(names, values): `values` has for each network a list of numeric vectors.
read_numeric_attribute <- function(attr, nets) {
  attribute <- read_attribute(attr, nets)
  column_names <- names(attribute$values[[1]])
  for (columns in attribute$values) {
    Map(check_attribute_numeric, columns, column_names)
    infinite_names <- column_names[vapply(columns, function(column) any(is.infinite(column)), NA)]
    if (length(infinite_names) > 0) {
      abort_jhergm(
        "Attribute {.val {infinite_names[1]}} must be finite for every node.", "attribute"
      )
    }
  }
  list(names = column_names, values = attribute$values)
}

# As read_numeric_attribute(), for a term that takes a single number for each node.
read_scalar_attribute <- function(attr, nets) {
  attribute <- read_numeric_attribute(attr, nets)
  if (length(attribute$names) != 1) {
    abort_jhergm(
      "{.arg attr} must evaluate to one number for each node, not {length(attribute$names)}.",
      "attribute"
    )
  }
  attribute
}

# Returns list(name, first_name, levels, omitted, values, codes). `first_name` is that of the first
# of several attributes. `levels` are the selected levels and `omitted` the others. `values`
# concatenates the nodes of all networks. `codes` has for each network the nodes' indices in
# `levels`, with NA for an omitted level.
read_categorical_attribute <- function(attr, nets, levels) {
  attribute <- read_attribute(attr, nets)
  columns <- lapply(seq_along(attribute$values[[1]]), function(column_index) {
    concatenate_values(lapply(attribute$values, `[[`, column_index))
  })
  values <- if (length(columns) == 1) columns[[1]] else do.call(paste, c(columns, sep = "."))
  if (inherits(attr, "jhergm_collapsed")) {
    values <- collapse_rare_levels(values, attr$level_count, attr$merged_level)
  }
  all_levels <- get_sorted_levels(values)
  selection <- evaluate_levels(levels, all_levels, values, nets)
  for (column in if (length(columns) == 1) list(values) else columns) {
    check_level_spellings(
      column, attribute$name, explicit_levels = if (is.character(selection)) selection
    )
  }
  selected_indices <- select_levels(selection, all_levels, "levels")
  list(
    name = attribute$name, first_name = names(attribute$values[[1]])[1],
    levels = all_levels[selected_indices],
    omitted = all_levels[setdiff(seq_along(all_levels), selected_indices)],
    values = values, codes = split_by_network(match(values, all_levels[selected_indices]), nets)
  )
}

# Returns list(name, values): `values` has for each network a named list of columns, none of which
# has a missing or blank value.
read_attribute <- function(attr, nets) {
  if (inherits(attr, "jhergm_collapsed")) {
    return(read_attribute(attr$attr, nets))
  }
  if (is.character(attr) && !inherits(attr, "AsIs") && length(attr) > 0) {
    resolved_names <- lapply(attr, resolve_attribute_name, nets)
    column_names <- vapply(resolved_names, `[`, "", 1, USE.NAMES = FALSE)
    name <- paste(column_names, collapse = ".")
    values <- lapply(seq_along(nets), function(i) {
      columns <- lapply(resolved_names, function(spellings) nets[[i]]$attributes[[spellings[i]]])
      stats::setNames(columns, column_names)
    })
  } else {
    results <- evaluate_attribute(attr, nets)
    name <- format_attribute_name(attr, results[[1]])
    values <- Map(split_attribute_columns, results, nets, name, !inherits(attr, "AsIs"))
  }
  for (i in seq_along(nets)) {
    if (length(values[[i]]) != length(values[[1]])) {
      abort_jhergm(
        "Attribute {.val {name}} must have the same columns in every network, but has
         {length(values[[1]])} in network 1 and {length(values[[i]])} in network {i}.",
        "attribute"
      )
    }
    Map(check_attribute_complete, values[[i]], names(values[[i]]), nets[i])
  }
  list(name = name, values = values)
}

evaluate_attribute <- function(attr, nets) {
  if (inherits(attr, "AsIs")) {
    rep(list(attr), length(nets))
  } else if (is.function(attr)) {
    lapply(nets, function(net) attr(network::as.network(net)))
  } else if (inherits(attr, "formula")) {
    evaluate_node_expression(attr[[length(attr)]], get_formula_environment(attr), nets)
  } else {
    expected_forms <- c("an attribute name", "a formula", "a function", "values inside I()")
    abort_argument(attr, "attr", expected_forms)
  }
}

evaluate_node_expression <- function(expression, env, nets) {
  # A variable that is unbound in `env`, or bound to a function, may be an attribute name that is
  # misspelt or differs in case.
  variables <- setdiff(all.vars(expression), c(".", ".nw"))
  unbound_names <- Filter(
    function(name) !exists(name, env) || is.function(get(name, env)), variables
  )
  attribute_names <- unlist(lapply(nets, function(net) names(net$attributes)))
  matched_names <- unbound_names[fold_case(unbound_names) %in% fold_case(attribute_names)]
  resolved_names <- lapply(stats::setNames(nm = matched_names), resolve_attribute_name, nets)
  lapply(seq_along(nets), function(i) {
    data_mask <- as.list(nets[[i]]$attributes)
    data_mask[matched_names] <- lapply(resolved_names, function(spellings) {
      data_mask[[spellings[i]]]
    })
    tryCatch(
      eval(expression, data_mask, build_network_environment(env, nets[[i]], c(".", ".nw"))),
      error = function(error) {
        # If the error cites an undefined variable, resolve_attribute_name() raises one that
        # suggests the nearest attribute name.
        undefined_names <- Filter(
          function(name) !exists(name, env), setdiff(unbound_names, names(data_mask))
        )
        is_cited <- vapply(undefined_names, grepl, NA, conditionMessage(error), fixed = TRUE)
        lapply(undefined_names[is_cited], resolve_attribute_name, nets)
        stop(error)
      }
    )
  })
}

# ergm's naming rule: the result's "name" attribute, else a formula's left side, else the deparsed
# code without whitespace.
format_attribute_name <- function(attr, result) {
  format_code <- function(code) gsub("[[:space:]]", "", deparse1(code))
  explicit_name <- attributes(result)[["name"]]
  if (is_string(explicit_name)) {
    explicit_name
  } else if (is.function(attr)) {
    strtrim(format_code(body(attr)), 80)
  } else if (!inherits(attr, "formula")) {
    ""
  } else if (length(attr) == 3) {
    as.character(eval(attr[[2]], get_formula_environment(attr)))[1]
  } else {
    format_code(attr[[2]])
  }
}

# Splits a vector, matrix or data frame into named columns with a value for each node. With
# `allow_recycling`, a single row applies to every node.
split_attribute_columns <- function(result, net, name, allow_recycling) {
  if (NROW(result) != net$size && !(allow_recycling && NROW(result) == 1)) {
    abort_jhergm(
      "{.arg attr} evaluates to {NROW(result)} value{?s}, but the network has {net$size} nodes.",
      "attribute"
    )
  }
  if (length(dim(result)) != 2) {
    return(stats::setNames(list(rep(result, length.out = net$size)), name))
  }
  column_names <- colnames(result)
  if (is.null(column_names) || !all(nzchar(column_names))) {
    column_names <- if (ncol(result) == 1) name else paste(name, seq_len(ncol(result)), sep = ".")
  } else if (all(grepl("^[0-9]+$", column_names))) {
    column_names <- paste(name, column_names, sep = ".")
  }
  lapply(stats::setNames(seq_along(column_names), column_names), function(column_index) {
    rep(result[, column_index, drop = TRUE], length.out = net$size)
  })
}
