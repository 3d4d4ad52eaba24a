# Converts the listed dyads of a network source to ties and missing dyads.
#
# A set of dyads is a list of `from`, `to` and `state`. States are ordered as in three-valued logic,
# so that OR over a dyad's two directions is the maximum, and AND the minimum.

dyad_states <- c(none = 0L, missing = 1L, tie = 2L)

check_tie_settings <- function(directed, threshold, symmetrize) {
  check_flag(directed, "directed", allow_null = TRUE)
  if (!is.null(threshold) && !(is_number(threshold) && threshold > 0)) {
    abort_argument(threshold, "threshold", c("a positive number", "NULL"))
  }
  if (!is.null(symmetrize)) {
    read_choice(symmetrize[1], "symmetrize", c("weak", "strong", "upper", "lower"))
    if (isTRUE(directed)) {
      abort_jhergm("{.arg symmetrize} must be NULL if {.code directed = TRUE}.", "argument")
    }
  }
}

resolve_dyads <- function(source, directed, threshold, symmetrize) {
  if (!is.null(symmetrize)) {
    directed <- FALSE
  }
  if (source$format == "edge list" && is.null(directed)) {
    abort_jhergm(
      c(
        "{.arg directed} must be set for an edge list.",
        i = "Use {.code hergm_network(x, nodes, directed = FALSE)}, or {.code directed = TRUE}."
      ),
      "direction"
    )
  }
  # Whether the source distinguishes (i, j) from (j, i).
  is_ordered <- switch(source$format,
    graph = source$directed,
    adjacency = TRUE,
    directed || !is.null(symmetrize)
  )
  dyads <- read_source_dyads(source, threshold)
  dyads <- merge_duplicate_dyads(if (is_ordered) dyads else sort_endpoints(dyads), source$ids)
  if (is.null(directed)) {
    directed <- if (source$format == "graph") is_ordered else is_directed_table(dyads)
  }
  if (is_ordered && !directed) {
    dyads <- symmetrize_dyads(dyads, symmetrize, source$ids)
  } else if (directed && !is_ordered) {
    dyads <- sort_dyads(Map(c, dyads, list(dyads$to, dyads$from, dyads$state)))
  }

  select_dyads <- function(state) {
    has_state <- dyads$state == dyad_states[[state]]
    matrix(c(dyads$from[has_state], dyads$to[has_state]), ncol = 2)
  }
  missing_dyads <- select_dyads("missing")
  if (source$format != "graph" && nrow(missing_dyads) > 0) {
    inform_jhergm(
      "{nrow(missing_dyads)} dyad{?s} {?is/are} blank or NA, and treated as missing.", "missing"
    )
  }
  list(directed = directed, ties = select_dyads("tie"), missing = missing_dyads)
}

read_source_dyads <- function(source, threshold) {
  is_loop <- source$from == source$to
  loop_count <- sum(source$weights[is_loop] != 0, na.rm = TRUE)
  if (loop_count > 0) {
    inform_jhergm("Dropped {loop_count} self-loop{?s}.", "loops")
  }
  weights <- source$weights[!is_loop]
  if (is.null(threshold)) {
    check_unweighted(weights, source$format)
  }
  is_tie <- if (is.null(threshold)) weights > 0 else weights >= threshold
  list(
    from = as.integer(source$from[!is_loop]),
    to = as.integer(source$to[!is_loop]),
    state = replace(is_tie * dyad_states[["tie"]], is.na(is_tie), dyad_states[["missing"]])
  )
}

# An edge list or a graph lists its ties explicitly, so it needs no threshold if all `weights` are
# positive.
check_unweighted <- function(weights, source_format) {
  nonbinary_weights <- weights[!is.na(weights) & weights != 0 & weights != 1]
  if (length(nonbinary_weights) == 0) {
    return(invisible())
  }
  hint <- "Set {.arg threshold} in {.fn hergm_network} to the minimum weight of a tie."
  if (source_format == "adjacency" || any(weights <= 0, na.rm = TRUE)) {
    abort_jhergm(
      c("Tie values must be 0 or 1, but one is {nonbinary_weights[1]}.", i = hint), "weights"
    )
  }
  inform_jhergm(c("Weights are ignored: every positive weight is a tie.", i = hint), "weights")
}

subset_dyads <- function(dyads, rows) {
  lapply(dyads, `[`, rows)
}

sort_dyads <- function(dyads) {
  subset_dyads(dyads, order(dyads$from, dyads$to, method = "radix"))
}

sort_endpoints <- function(dyads) {
  list(from = pmin(dyads$from, dyads$to), to = pmax(dyads$from, dyads$to), state = dyads$state)
}

# Whether each dyad has the same endpoints as the previous one.
is_duplicate_dyad <- function(sorted_dyads) {
  diff(c(0L, sorted_dyads$from)) == 0L & diff(c(0L, sorted_dyads$to)) == 0L
}

merge_duplicate_dyads <- function(dyads, ids) {
  dyads <- sort_dyads(dyads)
  is_duplicate <- is_duplicate_dyad(dyads)
  conflicting_rows <- which(is_duplicate & diff(c(0L, dyads$state)) != 0L)
  if (length(conflicting_rows) > 0) {
    abort_jhergm(
      c(
        "The dyad of {format_dyad(dyads, conflicting_rows[1], ids)} is listed more than once, with
         conflicting tie values.",
        i = "List it once. If the entries are its two directions, set {.arg symmetrize}."
      ),
      "ties"
    )
  }
  duplicate_count <- sum(dyads$state[is_duplicate] == dyad_states[["tie"]])
  if (duplicate_count > 0) {
    inform_jhergm("Merged {duplicate_count} duplicate tie{?s}.", "repeats")
  }
  subset_dyads(dyads, !is_duplicate)
}

format_dyad <- function(dyads, row, ids) {
  paste(format_examples(ids[dyads$from[row]]), "and", format_examples(ids[dyads$to[row]]))
}

# Returns each unordered pair of nodes once, with its states in the `upper` and `lower` triangles of
# the adjacency matrix.
group_reciprocal_dyads <- function(dyads) {
  pairs <- sort_dyads(c(sort_endpoints(dyads), list(is_upper = dyads$from < dyads$to)))
  is_first <- !is_duplicate_dyad(pairs)
  pair_indices <- cumsum(is_first)
  get_states <- function(rows) {
    replace(integer(sum(is_first)), pair_indices[rows], pairs$state[rows])
  }
  list(
    from = pairs$from[is_first], to = pairs$to[is_first],
    upper = get_states(pairs$is_upper), lower = get_states(!pairs$is_upper)
  )
}

is_directed_table <- function(dyads) {
  pairs <- group_reciprocal_dyads(dyads)
  if (identical(pairs$upper, pairs$lower)) {
    return(FALSE)
  }
  has_ties <-
    vapply(pairs[c("upper", "lower")], function(states) any(states == dyad_states[["tie"]]), NA)
  if (sum(has_ties) == 1) {
    abort_jhergm(
      c(
        "Only the {names(which(has_ties))} triangle of the adjacency table has ties.",
        i = "If they are undirected, set {.code symmetrize = \"{names(which(has_ties))}\"} in
             {.fn hergm_network}. Otherwise, set {.code directed = TRUE}."
      ),
      "direction"
    )
  }
  TRUE
}

symmetrize_dyads <- function(dyads, symmetrize, ids) {
  pairs <- group_reciprocal_dyads(dyads)
  asymmetric_rows <- which(pairs$upper != pairs$lower)
  if (is.null(symmetrize) && length(asymmetric_rows) > 0) {
    abort_jhergm(
      c(
        "{.arg directed} is FALSE, but the network has {length(asymmetric_rows)} asymmetric
         dyad{?s}, such as that of {format_dyad(pairs, asymmetric_rows[1], ids)}.",
        i = "Set {.arg symmetrize} to {.val weak} for a tie in either direction, {.val strong} for
             both, or {.val upper} or {.val lower} for one triangle."
      ),
      "direction"
    )
  }
  state <- switch(c(symmetrize, "upper")[1],
    weak = pmax(pairs$upper, pairs$lower),
    strong = pmin(pairs$upper, pairs$lower),
    upper = pairs$upper,
    lower = pairs$lower
  )
  list(from = pairs$from, to = pairs$to, state = state)
}
