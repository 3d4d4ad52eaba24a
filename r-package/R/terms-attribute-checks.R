# Resolves attribute names, and rejects values that would silently give a wrong model.

# The attribute's name as each network spells it.
resolve_attribute_name <- function(name, nets) {
  resolve_name(name, lapply(nets, function(net) names(net$attributes)), "attribute")
}

# Matches `name` against each network's names: exactly, or else by a unique case-insensitive match.
# `noun` is what messages call the named object, such as "tie attribute".
resolve_name <- function(name, names_by_network, noun) {
  resolved_names <- vapply(seq_along(names_by_network), function(i) {
    candidates <- as.character(names_by_network[[i]])
    matches <- if (name %in% candidates) {
      name
    } else {
      candidates[fold_case(candidates) %in% fold_case(name)]
    }
    if (length(matches) != 1) {
      network_label <- if (length(names_by_network) > 1) paste("Network", i) else "The network"
      suggestions <- if (length(matches) > 1) matches else get_nearest_name(name, candidates)
      abort_jhergm(
        c(
          paste(network_label, "has no {noun} {.val {name}}."),
          i = if (length(suggestions) > 0) "Did you mean {.or {.val {suggestions}}}?",
          i = if (length(suggestions) == 0) "It has no {noun}s."
        ),
        "attribute"
      )
    }
    matches
  }, "")
  if (any(resolved_names != name)) {
    inform_jhergm(
      "Using the {noun} {.val {setdiff(resolved_names, name)}}, a case-insensitive match for
       {.val {name}}.",
      "attribute"
    )
  }
  resolved_names
}

check_attribute_complete <- function(values, name, net) {
  if (!is.atomic(values) || length(values) != net$size) {
    abort_jhergm(
      "Attribute {.val {name}} must be an atomic vector with one value for each node ({net$size}),
       not {.obj_type_friendly {values}} of length {length(values)}.",
      "attribute"
    )
  }
  blank_ids <- net$ids[is_blank(values)]
  if (length(blank_ids) > 0) {
    abort_jhergm(
      c(
        "Attribute {.val {name}} is missing or blank for {length(blank_ids)} node{?s}:
         {format_examples(blank_ids)}.",
        i = "Supply the values, assign these nodes a separate level such as {.val unknown}, or
             remove them from the network."
      ),
      "attribute"
    )
  }
}

check_attribute_numeric <- function(values, name) {
  if (is.numeric(values) || is.logical(values)) {
    return(invisible(values))
  }
  abort_jhergm(
    c(
      "This term requires numeric values, but {.val {name}} is {.obj_type_friendly {values}} with
       values such as {.val {get_non_numeric_value(values)}}.",
      i = "Convert it to numeric, or use a categorical term such as {.code nodematch}."
    ),
    "attribute"
  )
}

# An example for an error message: the first value that does not parse as a number, or the first
# value if all of them parse.
get_non_numeric_value <- function(values) {
  strings <- as.character(values[!is.na(values)])
  c(strings[is.na(suppressWarnings(as.numeric(strings)))], strings)[1]
}
