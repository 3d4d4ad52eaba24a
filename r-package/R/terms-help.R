#' Terms of a model
#'
#' Terms have the names, arguments, statistics and coefficient names of the ergm package, which
#' need not be installed. They are joined by `+`.
#'
#' @section Ties and reciprocity:
#' These have a coefficient in each block, and one between blocks.
#'
#' `r format_term_table(get_dyad_terms(), "Statistic")`
#'
#' @section Covariate terms:
#' These have one coefficient for all dyads. Each is a sum over the ties from i to j.
#'
#' `r format_term_table(get_covariate_terms(), "Contribution of a tie")`
#'
#' `nodefactor` and its directed forms omit the first level unless `levels` is given, and `nodemix`
#' omits the first cell unless `levels2` is given.
#'
#' The `x` of `edgecov` is a matrix, a network, the name of a network attribute that holds one, or
#' a list with one for each network. Its row and column names, if any, are matched to the node ids.
#'
#' @section Dependence terms:
#' These have a coefficient in each block, and count only the ties inside blocks.
#'
#' `r format_term_table(get_dependence_terms(), "Statistic")`
#'
#' The geometric weight of a count \eqn{c} is \eqn{e^a (1 - (1 - e^{-a})^c)}, where \eqn{a} is
#' `decay`. The decay is not estimated, so `fixed = TRUE` is required. In a directed network, `type`
#' defines when k is a shared partner of (i, j): `"OTP"` (i to k to j, the default), `"ITP"` (j to k
#' to i), `"OSP"` (both send to k), `"ISP"` (both receive from k) or `"RTP"` (mutual ties with k).
#'
#' ergm's arguments that restrict `mutual` or a dependence term by an attribute raise an error.
#'
#' @section Operators:
#' | Operator | Coefficients | Names |
#' |---|---|---|
#' | `by_block(terms)` | One per block, and one between | `absdiff.age[1]`, `absdiff.age[between]` |
#' | `pooled(terms)` | One for all blocks, and one between | `edges[within]`, `edges[between]` |
#' | `offset(term)` | Fixed by `offset_coef` | `offset(edges)` |
#'
#' A dependence term never has a coefficient between blocks.
#'
#' @section Attributes:
#' `attr` is a name (`"race"`), several names, a formula (`~ log(income)`, in which `.` is the
#' network), a function of the network, or values inside `I()`. `COLLAPSE_SMALLEST(attr, n, into)`
#' merges the `n` rarest levels. Missing and blank values are errors.
#'
#' @section Levels:
#' Levels are in a factor's order, in numerical order, or in an alphabetical order that is the same
#' in every locale. `levels` selects from them by index (`-1`, `2:3`, `TRUE`), by label
#' (`c("a", "b")`), by value (`I(c(7, 8))`) or by frequency (`-LARGEST`, `SMALLEST(2)`), or is a
#' function or formula of the levels that returns one of these. `levels2` selects cells of the
#' mixing matrix in the same way, or is a logical matrix, a two-column matrix of indices, or a
#' character matrix that labels groups of cells.
#'
#' @seealso [network_stats()]
#' @name jhergm-terms
NULL

# The Markdown table of `entries` in the help page above.
format_term_table <- function(entries, statistic_heading) {
  rows <- vapply(names(entries), function(term_name) {
    entry <- entries[[term_name]]
    parameter_names <- setdiff(names(formals(entry$build))[-1], entry$undocumented_parameters)
    usage <- paste0(
      term_name, if (length(parameter_names) > 0) paste0("(", toString(parameter_names), ")")
    )
    sprintf(
      "| %s | %s | %s | `%s` |", paste0("`", c(usage, entry$aliases), "`", collapse = ", "),
      entry$direction, entry$help, deparse1(entry$examples[[1]])
    )
  }, "")
  header <- c(sprintf("| Term | Network | %s | Example |", statistic_heading), "|---|---|---|---|")
  paste(c(header, rows), collapse = "\n")
}
