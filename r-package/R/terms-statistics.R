# What every term uses: the constructors of its entry and of its statistics.

# A term's description of itself. The defaults are correct for any term.
#
# build               A function of `nets`, the model's networks, and then of ergm's arguments in
#                     ergm's order. It returns new_term().
# help                One line of Markdown for help("jhergm-terms").
# examples            An expression() of calls. The help page shows the first, and the tests compare
#                     each with ergm. They may use the node attributes `group`, `year` and `wealth`,
#                     and the network attribute `distance`.
# direction           The networks that it accepts: "any", "directed" or "undirected".
# alternatives        The terms to suggest for a network of the other direction.
# aliases             ergm's other names for it.
# reads_attributes    Whether it can depend on node attributes. If so, counterfactual() evaluates it
#                     again when they change.
# degeneracy_hint     Advice for a degenerate likelihood fit that has the term.
# undirected_payoff   list(multiplier, per), if payoffs() uses another unit than that of its kind.
# undocumented_parameters   Parameters that exist only for ergm's order, and are not in the help.
new_term_entry <- function(build, help, examples, direction = "any", alternatives = NULL,
                           aliases = NULL, reads_attributes = TRUE, degeneracy_hint = NULL,
                           undirected_payoff = NULL, undocumented_parameters = NULL) {
  as.list(environment())
}

max_statistic_count <- 10000

# The statistics of a term on given networks. `build_spec(statistic_index, network_index)` returns
# one of them: the stable `type` id of its Java class, and that class's fields. The other arguments
# become the `columns` of a model, which model-object.R describes.
new_term <- function(statistic_names, kind, build_spec, continuous = FALSE, centre = FALSE,
                     reference = NA_character_, categorical_attribute = NA_character_) {
  if (length(statistic_names) > max_statistic_count) {
    abort_jhergm(
      "This term has {length(statistic_names)} statistics; the maximum is {max_statistic_count}.
       Merge the attribute's levels, or select fewer with {.arg levels}.",
      "limit"
    )
  }
  list(
    names = statistic_names, kind = kind, build_spec = build_spec,
    continuous = continuous, centre = centre, reference = reference,
    categorical_attribute = categorical_attribute
  )
}

is_directed <- function(nets) {
  nets[[1]]$directed
}

check_direction <- function(nets, entry) {
  network_direction <- if (is_directed(nets)) "directed" else "undirected"
  if (!entry$direction %in% c("any", network_direction)) {
    article <- if (is_directed(nets)) "an" else "a"
    abort_jhergm(
      c(
        "This term requires {article} {entry$direction} network, but the network is
         {network_direction}.",
        i = if (!is.null(entry$alternatives)) "Use {.or {.code {entry$alternatives}}}."
      ),
      "direction"
    )
  }
}

check_distinct_counts <- function(counts, argument_name, min) {
  for (count in as.list(counts)) {
    check_whole_number(count, argument_name, min = min)
  }
  if (length(counts) == 0 || anyDuplicated(counts)) {
    abort_jhergm(
      "{.arg {argument_name}} must be one or more distinct whole numbers, not
       {.code {deparse1(counts)}}.",
      "argument"
    )
  }
  counts
}

check_no_attribute <- function(...) {
  supplied_names <- names(Filter(function(value) !is.null(value) && !isFALSE(value), list(...)))
  if (length(supplied_names) > 0) {
    abort_jhergm(
      c(
        "{.arg {supplied_names[1]}} is not supported: jhergm cannot restrict this term by an
         attribute.",
        i = "To count a term within groups, pass the groups as {.arg blocks}."
      ),
      "term"
    )
  }
}
